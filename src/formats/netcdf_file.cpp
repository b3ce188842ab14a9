#include "formats/netcdf_file.hpp"

#include <fmt/format.h>
#include <netcdf.h>
#include <netcdf_mem.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/words.hpp"

namespace undula::formats {

NetcdfFile::NetcdfFile(InputFile file, std::string remedy)
    : file_(std::move(file)), remedy_(std::move(remedy)) {
  check(nc_open_mem("input", NC_NOWRITE, file_.bytes.size(), file_.bytes.data(), &id_));
}

NetcdfFile::~NetcdfFile() {
  nc_close(id_);
}

void NetcdfFile::refuse(const std::string& message) const {
  throw InputError(file_.name + ": " + message);
}

std::vector<std::string> NetcdfFile::variable_names() const {
  int count = 0;
  check(nc_inq_nvars(id_, &count));
  std::vector<std::string> names;
  for (int variable = 0; variable < count; ++variable) {
    std::array<char, NC_MAX_NAME + 1> name{};
    check(nc_inq_varname(id_, variable, name.data()));
    names.emplace_back(name.data());
  }
  return names;
}

int NetcdfFile::variable(const std::string& name) const {
  int variable = 0;
  if (nc_inq_varid(id_, name.c_str(), &variable) != NC_NOERR) {
    refuse(fmt::format("has no variable {}. {}", in_quotes(name), remedy_));
  }
  return variable;
}

int NetcdfFile::rank(const std::string& name) const {
  int variable = 0;
  if (nc_inq_varid(id_, name.c_str(), &variable) != NC_NOERR) return -1;
  return static_cast<int>(std::ranges::count_if(
      any_dimensions(variable), [](const Dimension& one) { return one.size != 1; }));
}

std::vector<Dimension> NetcdfFile::any_dimensions(int variable) const {
  int count = 0;
  check(nc_inq_varndims(id_, variable, &count));
  std::vector<int> ids(count);
  check(nc_inq_vardimid(id_, variable, ids.data()));
  std::vector<Dimension> found;
  for (const int id : ids) {
    std::array<char, NC_MAX_NAME + 1> name{};
    std::size_t size = 0;
    check(nc_inq_dim(id_, id, name.data(), &size));
    found.push_back({name.data(), size});
  }
  return found;
}

std::vector<Dimension> NetcdfFile::dimensions(int variable) const {
  std::vector<Dimension> found = any_dimensions(variable);
  for (const auto& [name, size] : found) {
    if (size == 0 || size > 10'000'000) refuse(fmt::format("{} has {} values.", name, size));
  }
  return found;
}

std::string NetcdfFile::text(int variable, const char* attribute) const {
  nc_type type = NC_NAT;
  std::size_t size = 0;
  if (nc_inq_att(id_, variable, attribute, &type, &size) != NC_NOERR) return "";
  if (type == NC_STRING && size == 1) {
    char* held = nullptr;
    check(nc_get_att_string(id_, variable, attribute, &held));
    std::string value = held ? held : "";
    nc_free_string(1, &held);
    return value;
  }
  if (type != NC_CHAR) return "";
  std::string value(size, '\0');
  check(nc_get_att_text(id_, variable, attribute, value.data()));
  return value.substr(0, value.find('\0'));
}

std::vector<double> NetcdfFile::values(int variable, const std::vector<std::size_t>& start,
                                       const std::vector<std::size_t>& count) const {
  double size = 1;
  for (const std::size_t length : count) size *= static_cast<double>(length);
  if (size > limits::bed_values) {
    refuse(fmt::format("has {:g} values to a variable, and the limit is {:g} million. Crop it.",
                       size, limits::bed_values / 1e6));
  }
  std::vector<double> read(static_cast<std::size_t>(size));
  check(nc_get_vara_double(id_, variable, start.data(), count.data(), read.data()));
  const double fill = number(variable, "_FillValue", default_fill(variable));
  const double missing = number(variable, "missing_value", NAN);
  const double scale = number(variable, "scale_factor", 1);
  const double offset = number(variable, "add_offset", 0);
  for (double& value : read) {
    const bool is_missing =
        value == fill || value == missing || value == static_cast<float>(missing);
    value = is_missing ? NAN : value * scale + offset;
  }
  return read;
}

std::vector<double> NetcdfFile::all_values(int variable) const {
  std::vector<std::size_t> count;
  for (const Dimension& dimension : dimensions(variable)) count.push_back(dimension.size);
  return values(variable, std::vector<std::size_t>(count.size()), count);
}

std::vector<double> NetcdfFile::coordinate(const Dimension& dimension) const {
  const int id = variable(dimension.name);
  if (dimensions(id).size() != 1) refuse(dimension.name + " is not a list of values.");
  std::vector<double> read = values(id, {0}, {dimension.size});
  if (!std::ranges::all_of(read, [](double value) { return std::isfinite(value); })) {
    refuse(dimension.name + " has missing values.");
  }
  return read;
}

void NetcdfFile::check(int status) const {
  if (status == NC_NOERR) return;
  refuse(fmt::format("cannot be read as NetCDF ({}). Check that it is complete.",
                     nc_strerror(status)));
}

double NetcdfFile::number(int variable, const char* attribute, double otherwise) const {
  std::size_t size = 0;
  if (nc_inq_attlen(id_, variable, attribute, &size) != NC_NOERR || size != 1) return otherwise;
  double value = 0;
  check(nc_get_att_double(id_, variable, attribute, &value));
  return value;
}

/// What the library leaves where nothing was written.
double NetcdfFile::default_fill(int variable) const {
  nc_type type = NC_NAT;
  check(nc_inq_vartype(id_, variable, &type));
  return type == NC_SHORT ? NC_FILL_SHORT : type == NC_INT ? NC_FILL_INT : NC_FILL_DOUBLE;
}

std::vector<double> transposed(const std::vector<double>& values, std::size_t rows) {
  const std::size_t columns = values.size() / rows;
  std::vector<double> turned(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    turned[i % columns * rows + i / columns] = values[i];
  }
  return turned;
}

}  // namespace undula::formats

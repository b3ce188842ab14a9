#include "formats/netcdf_file.hpp"

#include <fmt/format.h>
#include <netcdf.h>
#include <netcdf_mem.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "formats/cells.hpp"
#include "formats/hdf5_file.hpp"

namespace undula::formats {
namespace {

/// Bytes. The library reads a classic header in blocks, and fails if one ends beyond the memory.
constexpr std::ptrdiff_t padding = 16384;

bool is_classic(const InputFile& file) {
  return file.bytes.starts_with("CDF");
}

/// What the library leaves where nothing was written.
double default_fill(nc_type type) {
  switch (type) {
    case NC_BYTE:
      return NC_FILL_BYTE;
    case NC_UBYTE:
      return NC_FILL_UBYTE;
    case NC_SHORT:
      return NC_FILL_SHORT;
    case NC_USHORT:
      return NC_FILL_USHORT;
    case NC_INT:
      return NC_FILL_INT;
    case NC_UINT:
      return NC_FILL_UINT;
    case NC_INT64:
      return static_cast<double>(NC_FILL_INT64);
    case NC_UINT64:
      return static_cast<double>(NC_FILL_UINT64);
    default:
      return NC_FILL_DOUBLE;
  }
}

bool is_real(nc_type type) {
  return type == NC_FLOAT || type == NC_DOUBLE;
}

double first_or(const std::vector<double>& numbers, double otherwise) {
  return numbers.empty() ? otherwise : numbers[0];
}

}  // namespace

NetcdfFile::NetcdfFile(InputFile file, std::string remedy)
    : file_(std::move(file)), remedy_(std::move(remedy)) {
  hdf5_contents(file_);
  if (is_classic(file_)) file_.bytes.append(padding, '\0');
  // The library would take the user's name for an address if it looked like one.
  check(nc_open_mem("input", NC_NOWRITE, file_.bytes.size(), file_.bytes.data(), &id_));
  // In a header that is cut short, the padding reads as an empty list.
  if (!is_classic(file_) || !variable_names().empty()) return;
  nc_close(id_);
  check(EPERM);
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

std::vector<double> NetcdfFile::numbers(int variable, const char* attribute) const {
  nc_type type = NC_NAT;
  std::size_t size = 0;
  if (nc_inq_att(id_, variable, attribute, &type, &size) != NC_NOERR || size == 0) return {};
  if (type == NC_CHAR || type == NC_STRING) {
    const std::optional<double> number = to_number(trimmed(text(variable, attribute), " f"));
    return number ? std::vector{*number} : std::vector<double>{};
  }
  std::vector<double> read(size);
  check(nc_get_att_double(id_, variable, attribute, read.data()));
  return read;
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
  if (is_classic(file_) && !read.empty()) {
    std::vector<std::size_t> last = start;
    for (std::size_t k = 0; k < count.size(); ++k) last[k] += count[k] - 1;
    check_is_stored(variable, last);
  }
  unpack(variable, read);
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
                     status == EPERM ? "it ends too soon" : nc_strerror(status)));
}

/// A value that changes with the padding lies beyond the end of the file.
void NetcdfFile::check_is_stored(int variable, const std::vector<std::size_t>& index) const {
  std::array<std::uint64_t, 2> seen{};
  for (const int byte : {1, 0}) {
    std::fill(file_.bytes.end() - padding, file_.bytes.end(), static_cast<char>(byte));
    check(nc_get_var1(id_, variable, index.data(), &seen[byte]));
  }
  if (seen[0] != seen[1]) check(EPERM);
}

/// By sections 2.5.1 and 8.1 of CF, and `_Unsigned` from the NetCDF User Guide.
void NetcdfFile::unpack(int variable, std::vector<double>& values) const {
  nc_type type = NC_NAT;
  std::size_t bytes = 0;
  std::array<char, NC_MAX_NAME + 1> name{};
  check(nc_inq_var(id_, variable, name.data(), &type, nullptr, nullptr, nullptr));
  check(nc_inq_type(id_, type, nullptr, &bytes));
  const bool is_unsigned = !is_real(type) && lower_case(text(variable, "_Unsigned")) == "true";
  const double wrap = is_unsigned ? std::exp2(8.0 * static_cast<double>(bytes)) : 0;
  const auto as_stored = [&](double value) -> double {
    if (type == NC_FLOAT && std::abs(value) < 3.4028235e38) return static_cast<float>(value);
    return value < 0 ? value + wrap : value;
  };
  const double scale = first_or(numbers(variable, "scale_factor"), 1);
  const double offset = first_or(numbers(variable, "add_offset"), 0);

  std::vector<double> marks = numbers(variable, "missing_value");
  // Read without its sign, the default lies in the middle of the values.
  marks.push_back(
      first_or(numbers(variable, "_FillValue"), is_unsigned ? NAN : default_fill(type)));
  std::ranges::transform(marks, marks.begin(), as_stored);

  std::array<double, 2> valid{-HUGE_VAL, HUGE_VAL};
  const auto limit = [&](const char* attribute, std::size_t item, std::size_t side) {
    const std::vector<double> stated = numbers(variable, attribute);
    if (item >= stated.size()) return;
    nc_type own = NC_NAT;
    check(nc_inq_atttype(id_, variable, attribute, &own));
    // Real limits to packed whole numbers can only be meant for the unpacked values.
    if (is_real(own) && !is_real(type) && (scale != 1 || offset != 0)) {
      valid[scale < 0 ? 1 - side : side] = std::round((stated[item] - offset) / scale);
    } else {
      valid[side] = as_stored(stated[item]);
    }
  };
  // An axis has no missing values, and its range is often left over from another convention.
  if (int axis = 0; nc_inq_dimid(id_, name.data(), &axis) != NC_NOERR) {
    limit("valid_min", 0, 0);
    limit("valid_max", 0, 1);
    limit("valid_range", 0, 0);
    limit("valid_range", 1, 1);
  }
  for (double& value : values) {
    value = as_stored(value);
    const bool is_missing =
        value < valid[0] || value > valid[1] || std::ranges::count(marks, value) > 0;
    value = is_missing ? NAN : value * scale + offset;
  }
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

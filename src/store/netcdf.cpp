#include "store/netcdf.hpp"

#include <fmt/format.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <string_view>
#include <utility>

namespace undula::netcdf {
namespace {

using hdf5::check;
using Extent = std::vector<hsize_t>;

// CF keeps the standard name "time" and the axis "T" for times since a date.
constexpr Quantity time{.name = "time", .long_name = "time since the start", .units = "s"};

Extent extent_of(const Shape& shape) {
  return {shape.begin(), shape.end()};
}

Shape shape_of(const Variable& variable) {
  Shape shape;
  for (const Dimension& dimension : variable.dimensions) shape.push_back(dimension.length);
  return shape;
}

hid_t file_type(Storage storage) {
  if (storage == Storage::int32) return H5T_STD_I32LE;
  return storage == Storage::float32 ? H5T_IEEE_F32LE : H5T_IEEE_F64LE;
}

/// HDF5 would end a string at a NUL, which so becomes Unicode's replacement character.
std::string without_nul(const std::string& text) {
  std::string stored;
  for (const char letter : text) stored += letter == '\0' ? "\uFFFD" : std::string_view(&letter, 1);
  return stored;
}

void set_attribute(hid_t object, const char* name, hid_t type, const void* value) {
  const Handle scalar(H5Screate(H5S_SCALAR));
  const Handle attribute(check(H5Aexists(object, name)) > 0
                             ? H5Aopen(object, name, H5P_DEFAULT)
                             : H5Acreate2(object, name, type, scalar, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, type, value));
}

void set_reals(hid_t object, const char* name, std::span<const double> values, hid_t type) {
  const Handle attribute(H5Acreate2(object, name, type, hdf5::dataspace(Extent{values.size()}),
                                    H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, H5T_NATIVE_DOUBLE, values.data()));
}

void set_attributes(hid_t object, const std::vector<Attribute>& attributes) {
  for (const auto& [name, value] : attributes) {
    if (const auto* word = std::get_if<std::string>(&value)) {
      set_word(object, name.c_str(), word->c_str());
    } else if (const auto* real = std::get_if<double>(&value)) {
      set_attribute(object, name.c_str(), H5T_NATIVE_DOUBLE, real);
    } else {
      set_reals(object, name.c_str(), std::get<std::vector<double>>(value), H5T_IEEE_F64LE);
    }
  }
}

/// CF wants the attribute to have the variable's own type.
void mark_nan_as_missing(hid_t dataset, Storage storage) {
  constexpr std::array nan{std::numeric_limits<double>::quiet_NaN()};
  if (storage != Storage::int32) set_reals(dataset, "_FillValue", nan, file_type(storage));
}

Handle create_dataset(hid_t group, const Quantity& quantity, hid_t type, hid_t space,
                      hid_t properties) {
  Handle dataset(
      H5Dcreate2(group, quantity.name, type, space, H5P_DEFAULT, properties, H5P_DEFAULT));
  for (const auto& [name, word] : {std::pair{"long_name", quantity.long_name},
                                   {"units", quantity.units},
                                   {"standard_name", quantity.standard_name},
                                   {"axis", quantity.axis},
                                   {"coordinates", quantity.coordinates},
                                   {"grid_mapping", quantity.grid_mapping}}) {
    if (word != nullptr) set_word(dataset, name, word);
  }
  return dataset;
}

Handle create_fixed(hid_t group, const Quantity& quantity, hid_t type, const Shape& shape) {
  return create_dataset(group, quantity, type, hdf5::dataspace(extent_of(shape)),
                        hdf5::creation_properties(H5P_DATASET_CREATE));
}

void write_all(hid_t dataset, hid_t memory_type, const void* values) {
  check(H5Dwrite(dataset, memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
}

Handle write_numbers(hid_t group, const Variable& variable) {
  std::vector<double> values(variable.size());
  variable.read(values);
  if (variable.blank) variable.blank(values);
  Handle dataset =
      create_fixed(group, variable.quantity, file_type(variable.storage), shape_of(variable));
  write_all(dataset, H5T_NATIVE_DOUBLE, values.data());
  if (variable.dimensions.size() > 1) mark_nan_as_missing(dataset, variable.storage);
  return dataset;
}

Handle write_labels(hid_t group, const Variable& variable) {
  std::vector<std::string> stored(variable.labels.size());
  std::ranges::transform(variable.labels, stored.begin(), without_nul);
  std::vector<const char*> pointers(stored.size());
  std::ranges::transform(stored, pointers.begin(), [](const auto& label) { return label.c_str(); });
  const Handle type = hdf5::string_type();
  Handle dataset = create_fixed(group, variable.quantity, type, shape_of(variable));
  write_all(dataset, type, static_cast<const void*>(pointers.data()));
  return dataset;
}

Handle create_series(hid_t group, const Variable& variable, std::size_t expected_rows) {
  const hid_t type = file_type(variable.storage);
  Shape shape = shape_of(variable);
  shape.insert(shape.begin(), expected_rows);
  const Extent chunk = extent_of(chunk_shape(shape, H5Tget_size(type)));
  Extent extent = extent_of(shape);
  Extent limit = extent;
  extent.front() = 0;
  limit.front() = H5S_UNLIMITED;
  const int rank = static_cast<int>(shape.size());
  const Handle space(H5Screate_simple(rank, extent.data(), limit.data()));
  const Handle properties = hdf5::creation_properties(H5P_DATASET_CREATE);
  check(H5Pset_chunk(properties, rank, chunk.data()));
  check(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
  Handle dataset = create_dataset(group, variable.quantity, type, space, properties);
  if (rank > 1) mark_nan_as_missing(dataset, variable.storage);
  return dataset;
}

/// A group's dimensions. netCDF holds each as a dataset that HDF5 calls a scale.
class Scales {
 public:
  explicit Scales(hid_t group) : group_(group) {}

  void add(const std::string& name, Handle dataset, const std::string& mark) {
    check(H5DSset_scale(dataset, mark.c_str()));
    scales_[name] = std::move(dataset);
  }

  /// A dimension that has no coordinates is made when it is first used.
  void attach(hid_t dataset, const Dimension& dimension, unsigned axis) {
    const auto& [name, length] = dimension;
    if (!scales_.contains(name)) {
      // Readers know such a dimension by these very words.
      add(name, create_fixed(group_, {name.c_str()}, H5T_IEEE_F32BE, {length}),
          fmt::format("This is a netCDF dimension but not a netCDF variable.{:10}", length));
    }
    check(H5DSattach_scale(dataset, scales_.at(name), axis));
  }

  void attach_all(hid_t dataset, const Variable& variable, unsigned axis) {
    for (const Dimension& dimension : variable.dimensions) attach(dataset, dimension, axis++);
  }

 private:
  hid_t group_;
  std::map<std::string, Handle> scales_;
};

Handle open_group(hid_t file, const std::string& name) {
  return Handle(H5Gopen2(file, name == Group::root ? "/" : name.c_str(), H5P_DEFAULT));
}

}  // namespace

void set_word(hid_t object, const char* name, const char* word) {
  const Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, std::strlen(word)));
  // WKT may hold degree signs, which h5netcdf garbles unless it is told.
  const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 128; };
  if (!std::ranges::all_of(std::string_view(word), is_ascii)) {
    check(H5Tset_cset(type, H5T_CSET_UTF8));
  }
  set_attribute(object, name, type, word);
}

void set_text(hid_t object, const char* name, const std::string& text) {
  const std::string stored = without_nul(text);
  const char* characters = stored.c_str();
  set_attribute(object, name, hdf5::string_type(), static_cast<const void*>(&characters));
}

void set_integer(hid_t object, const char* name, int value) {
  set_attribute(object, name, H5T_NATIVE_INT, &value);
}

std::string get_text(hid_t object, const char* name) {
  if (check(H5Aexists(object, name)) == 0) return {};
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) return {};
  char* characters = nullptr;
  check(H5Aread(attribute, hdf5::string_type(), static_cast<void*>(&characters)));
  std::string text = characters == nullptr ? "" : characters;
  H5free_memory(characters);
  return text;
}

bool has_member(hid_t group, const std::string& name) {
  return check(H5Lexists(group, name.c_str(), H5P_DEFAULT)) > 0;
}

std::size_t bytes_of(const Variable& variable) {
  constexpr std::size_t label_overhead = 48;
  std::size_t bytes = variable.size() * (variable.storage == Storage::float64 ? 8 : 4);
  for (const std::string& label : variable.labels) bytes += label.size() + label_overhead;
  for (const Attribute& attribute : variable.attributes) {
    if (const auto* word = std::get_if<std::string>(&attribute.value)) bytes += word->size();
  }
  return bytes;
}

void add_group(hid_t file, const Group& group) {
  const Handle stored =
      group.name == Group::root
          ? open_group(file, group.name)
          : Handle(H5Gcreate2(file, group.name.c_str(), H5P_DEFAULT,
                              hdf5::creation_properties(H5P_GROUP_CREATE), H5P_DEFAULT));
  if (group.attributes) set_attributes(stored, group.attributes());
  Scales scales(stored);
  for (const Variable& variable : group.constants) {
    Handle dataset = (variable.read ? write_numbers : write_labels)(stored, variable);
    set_attributes(dataset, variable.attributes);
    const std::string name = variable.quantity.name;
    if (variable.dimensions.size() == 1 && variable.dimensions.front().name == name) {
      scales.add(name, std::move(dataset), name);
    } else {
      scales.attach_all(dataset, variable, 0);
    }
  }
  if (group.series.empty()) return;
  scales.add(time.name, create_series(stored, {time}, group.expected_rows), time.name);
  for (const Variable& variable : group.series) {
    const Handle dataset = create_series(stored, variable, group.expected_rows);
    scales.attach(dataset, {time.name}, 0);
    scales.attach_all(dataset, variable, 1);
  }
}

Table::Table(hid_t file, const Group& group) {
  const Handle stored = open_group(file, group.name);
  const auto open = [&](const Variable& variable) {
    if (!has_member(stored, variable.quantity.name)) return false;
    Series series(Handle(H5Dopen2(stored, variable.quantity.name, H5P_DEFAULT)));
    if (Shape(series.shape.begin() + 1, series.shape.end()) != shape_of(variable)) return false;
    series_.push_back(std::move(series));
    return true;
  };
  if (!open({time})) throw hdf5::Error("a group has no time axis");
  is_whole_ = std::ranges::all_of(group.series, open);
  rows_ = series_.front().shape.front();
  for (const Series& series : series_) rows_ = std::min(rows_, series.shape.front());
}

Table::Series::Series(Handle opened)
    : dataset(std::move(opened)), value_bytes(H5Tget_size(Handle(H5Dget_type(dataset)))) {
  const Handle space(H5Dget_space(dataset));
  const int rank = check(H5Sget_simple_extent_ndims(space));
  Extent extent(rank);
  check(H5Sget_simple_extent_dims(space, extent.data(), nullptr));
  shape.assign(extent.begin(), extent.end());
  check(H5Pget_chunk(Handle(H5Dget_create_plist(dataset)), rank, extent.data()));
  chunk.assign(extent.begin(), extent.end());
}

std::optional<double> Table::last_time() const {
  if (rows_ == 0) return std::nullopt;
  const Series& times = series_.front();
  const Handle source(H5Dget_space(times.dataset));
  const hsize_t last = rows_ - 1;
  check(H5Sselect_elements(source, H5S_SELECT_SET, 1, &last));
  double seconds = 0;
  check(H5Dread(times.dataset, H5T_NATIVE_DOUBLE, hdf5::dataspace(Extent{1}), source, H5P_DEFAULT,
                &seconds));
  return seconds;
}

void Table::cut_back(std::size_t rows) {
  for (Series& series : series_) series.resize(rows);
  rows_ = rows;
}

std::size_t Table::bytes_to_append(std::size_t rows) const {
  std::size_t bytes = 0;
  for (const Series& series : series_) {
    Shape grown = series.shape;
    grown.front() += rows;
    bytes += chunked_bytes(grown, series.chunk, series.value_bytes) -
             chunked_bytes(series.shape, series.chunk, series.value_bytes);
  }
  return bytes;
}

void Table::append(std::size_t rows, std::span<const std::vector<double>> values) {
  for (std::size_t i = 0; i < series_.size(); ++i) series_[i].append(rows, values[i].data());
  rows_ += rows;
}

void Table::append_level(std::size_t level, std::span<const std::vector<double>> values) {
  constexpr std::size_t with_levels = 4;
  if (level == 0) ++rows_;
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    if (series.shape.size() < with_levels) {
      if (level == 0) series.append(1, values[i].data());
      continue;
    }
    if (level == 0) series.resize(rows_);
    series.write({rows_ - 1, level, 0, 0}, {1, 1, series.shape[2], series.shape[3]},
                 values[i].data());
  }
}

void Table::Series::resize(std::size_t rows) {
  shape.front() = rows;
  check(H5Dset_extent(dataset, extent_of(shape).data()));
}

void Table::Series::append(std::size_t rows, const double* values) {
  Shape start(shape.size(), 0);
  start.front() = shape.front();
  Shape count = shape;
  count.front() = rows;
  resize(shape.front() + rows);
  write(start, count, values);
}

void Table::Series::write(const Shape& start, const Shape& count, const double* values) const {
  const Handle target(H5Dget_space(dataset));
  check(H5Sselect_hyperslab(target, H5S_SELECT_SET, extent_of(start).data(), nullptr,
                            extent_of(count).data(), nullptr));
  check(H5Dwrite(dataset, H5T_NATIVE_DOUBLE, hdf5::dataspace(extent_of(count)), target, H5P_DEFAULT,
                 values));
}

}  // namespace undula::netcdf

#include "store/netcdf.hpp"

#include <fmt/format.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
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

Shape shape_of(const Dimensions& dimensions) {
  Shape shape;
  for (const Dimension* dimension : dimensions) shape.push_back(dimension->length);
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

/// CF wants the attribute to have the variable's own type.
void mark_nan_as_missing(hid_t dataset, Storage storage) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  if (storage == Storage::int32) return;
  const Handle attribute(H5Acreate2(dataset, "_FillValue", file_type(storage),
                                    hdf5::dataspace(Extent{1}), H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, H5T_NATIVE_DOUBLE, &nan));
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

void attach(hid_t dataset, const Dimensions& dimensions, unsigned first_axis = 0) {
  for (unsigned i = 0; i < dimensions.size(); ++i) {
    check(H5DSattach_scale(dataset, dimensions[i]->scale, first_axis + i));
  }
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

void set_real(hid_t object, const char* name, double value) {
  set_attribute(object, name, H5T_NATIVE_DOUBLE, &value);
}

void set_reals(hid_t object, const char* name, std::span<const double> values) {
  const Handle attribute(H5Acreate2(object, name, H5T_IEEE_F64LE,
                                    hdf5::dataspace(Extent{values.size()}), H5P_DEFAULT,
                                    H5P_DEFAULT));
  check(H5Awrite(attribute, H5T_NATIVE_DOUBLE, values.data()));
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

Handle add_group(hid_t parent, const char* name) {
  return Handle(H5Gcreate2(parent, name, H5P_DEFAULT, hdf5::creation_properties(H5P_GROUP_CREATE),
                           H5P_DEFAULT));
}

Dimension add_dimension(hid_t group, const char* name, std::size_t length) {
  Handle scale = create_fixed(group, {.name = name}, H5T_IEEE_F32BE, {length});
  // Readers know such a dimension by these very words.
  const auto mark =
      fmt::format("This is a netCDF dimension but not a netCDF variable.{:10}", length);
  check(H5DSset_scale(scale, mark.c_str()));
  return {std::move(scale), length};
}

Dimension add_coordinate(hid_t group, const Quantity& quantity, std::span<const double> values) {
  Handle scale = create_fixed(group, quantity, H5T_IEEE_F64LE, {values.size()});
  write_all(scale, H5T_NATIVE_DOUBLE, values.data());
  check(H5DSset_scale(scale, quantity.name));
  return {std::move(scale), values.size()};
}

void add_variable(hid_t group, const Quantity& quantity, Storage storage,
                  const Dimensions& dimensions, std::span<const double> values) {
  const Handle dataset = create_fixed(group, quantity, file_type(storage), shape_of(dimensions));
  write_all(dataset, H5T_NATIVE_DOUBLE, values.data());
  if (dimensions.size() > 1) mark_nan_as_missing(dataset, storage);
  attach(dataset, dimensions);
}

void add_labels(hid_t group, const Quantity& quantity, const Dimension& dimension,
                const std::vector<std::string>& labels) {
  std::vector<std::string> stored(labels.size());
  std::ranges::transform(labels, stored.begin(), without_nul);
  std::vector<const char*> pointers(labels.size());
  std::ranges::transform(stored, pointers.begin(), [](const auto& label) { return label.c_str(); });
  const Handle type = hdf5::string_type();
  const Handle dataset = create_fixed(group, quantity, type, {dimension.length});
  write_all(dataset, type, static_cast<const void*>(pointers.data()));
  attach(dataset, {&dimension});
}

Table::Table(hid_t group, std::size_t expected_rows) : expected_rows_(expected_rows) {
  add_series(group, time, Storage::float64, {});
  check(H5DSset_scale(series_.front().dataset, time.name));
}

Table::Table(hid_t group) {
  H5G_info_t members{};
  check(H5Gget_info(group, &members));
  for (hsize_t n = 0; n < members.nlinks; ++n) {
    adopt_if_series(
        Handle(H5Oopen_by_idx(group, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, n, H5P_DEFAULT)));
  }
  if (series_.empty()) throw hdf5::Error("a group has no time axis");
  rows_ = series_.front().shape.front();
  for (const Series& series : series_) rows_ = std::min(rows_, series.shape.front());
}

void Table::adopt_if_series(Handle object) {
  if (H5Iget_type(object) != H5I_DATASET) return;
  const Handle space(H5Dget_space(object));
  const int rank = check(H5Sget_simple_extent_ndims(space));
  Extent extent(rank);
  Extent limit(rank);
  check(H5Sget_simple_extent_dims(space, extent.data(), limit.data()));
  if (rank == 0 || limit.front() != H5S_UNLIMITED) return;
  Extent chunk(rank);
  check(H5Pget_chunk(Handle(H5Dget_create_plist(object)), rank, chunk.data()));
  const std::size_t value_bytes = H5Tget_size(Handle(H5Dget_type(object)));
  series_.push_back({std::move(object), Shape(extent.begin(), extent.end()),
                     Shape(chunk.begin(), chunk.end()), value_bytes});
}

std::vector<std::size_t> Table::widths() const {
  std::vector<std::size_t> widths;
  for (const Series& series : std::span(series_).subspan(1)) {
    widths.push_back(std::accumulate(series.shape.begin() + 1, series.shape.end(), std::size_t{1},
                                     std::multiplies()));
  }
  return widths;
}

std::optional<double> Table::last_time() const {
  if (rows_ == 0) return std::nullopt;
  const Series& times = series_.front();
  if (times.shape.size() != 1) throw hdf5::Error("a group has no time axis");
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

void Table::add(hid_t group, const Quantity& quantity, Storage storage,
                const Dimensions& dimensions) {
  add_series(group, quantity, storage, shape_of(dimensions));
  if (!dimensions.empty()) mark_nan_as_missing(series_.back().dataset, storage);
  check(H5DSattach_scale(series_.back().dataset, series_.front().dataset, 0));
  attach(series_.back().dataset, dimensions, 1);
}

void Table::add_series(hid_t group, const Quantity& quantity, Storage storage, Shape shape) {
  const std::size_t value_bytes = H5Tget_size(file_type(storage));
  shape.insert(shape.begin(), expected_rows_);
  const Shape chunk = chunk_shape(shape, value_bytes);
  shape.front() = 0;

  const int rank = static_cast<int>(shape.size());
  Extent limit = extent_of(shape);
  limit.front() = H5S_UNLIMITED;
  const Handle space(H5Screate_simple(rank, extent_of(shape).data(), limit.data()));
  const Handle properties = hdf5::creation_properties(H5P_DATASET_CREATE);
  check(H5Pset_chunk(properties, rank, extent_of(chunk).data()));
  check(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
  series_.push_back({create_dataset(group, quantity, file_type(storage), space, properties), shape,
                     chunk, value_bytes});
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

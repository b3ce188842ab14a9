#include "input/survey/bed_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "formats/text_file.hpp"
#include "input/gis/map.hpp"
#include "kernels/errors.hpp"

namespace undula::input {
namespace {

constexpr std::string_view matrix_keys =
    "shape origin spacing rows x_file y_file x_sha256 y_sha256";

bool starts_with_any(const std::string& bytes, const Words& marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return bytes.starts_with(mark); });
}

/// TIFF and BigTIFF in either byte order, and Surfer's three grids.
bool is_raster(const std::string& bytes) {
  using namespace std::string_view_literals;
  return starts_with_any(bytes,
                         {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv, "DSAA", "DSBB", "DSRB"});
}

BedFile read_gdal_raster(const Entry& section, const InputFile& file) {
  require_gdal("Reading " + file.name, "ESRI ASCII and NetCDF are read without it.");
  const Entry band = section["variable"];
  Raster raster = naming_keys(section, [&] {
    return read_raster(file, band.given() ? std::optional(band.integer(1, 65535)) : std::nullopt);
  });
  if (!raster.transform) {
    throw InputError(file.name +
                     ": does not say where it lies. If a world file does, put that into it with "
                     "gdal_translate.");
  }
  const auto [x0, x_per_column, x_per_row, y0, y_per_column, y_per_row] = *raster.transform;
  BedFile bed;
  if (x_per_row != 0 || y_per_column != 0)
    bed.turn = {{0, 0}, std::atan2(y_per_column, x_per_column)};
  const auto [left, top] = bed.turn.to_grid({x0, y0});
  const double dx = bed.turn.to_grid({x_per_column, y_per_column})[0];
  const auto [shear, dy] = bed.turn.to_grid({x_per_row, y_per_row});
  if (!(std::abs(shear) * raster.rows <= 0.01 * std::abs(dx))) {
    throw InputError(file.name + ": has cells that are not rectangles. Resample it with gdalwarp.");
  }
  bed.format = raster.format;
  bed.x = even_axis(left + dx / 2, dx, raster.columns);
  bed.y = even_axis(top + dy / 2, dy, raster.rows);
  bed.values = std::move(raster.values);
  bed.units = raster.unit;
  bed.crs = raster.crs;
  return bed;
}

BedFile read_any_format(const Entry& section, InputFile file) {
  const std::string name = file.name;
  const auto has_no_use = [&](std::string_view keys) {
    refuse_keys(section, keys, "has no use with " + name + ", whose format settles it");
  };
  if (starts_with_any(file.bytes, {"CDF\1", "CDF\2", "CDF\5", "\x89HDF"}) ||
      is_raster(file.bytes)) {
    has_no_use(matrix_keys);
    has_no_use("columns");
    return is_raster(file.bytes) ? read_gdal_raster(section, file)
                                 : read_netcdf_bed(section, std::move(file));
  }
  if (starts_with_any(file.bytes, {"PK\3\4", "\x1F\x8B"})) {
    throw InputError(name + ": is an archive or a workbook. Unpack it, or save the sheet as CSV.");
  }
  const std::string text = to_text(std::exchange(file.bytes, {}), name);
  if (std::optional<BedFile> grid = read_ascii_grid(section, text, name)) {
    has_no_use(matrix_keys);
    has_no_use("columns variable");
    return std::move(*grid);
  }
  if (std::ranges::none_of(split(matrix_keys, ' '),
                           [&](auto key) { return section[key].given(); })) {
    return read_bed_table(section, parse_table(text, name));
  }
  refuse_keys(section, "columns variable", "has no use with a bare matrix");
  return read_bare_matrix(section, text, name);
}

void check_places(const Entry& file, const BedFile& bed) {
  for (const std::vector<double>* axis : {&bed.x, &bed.y}) {
    const auto far =
        std::ranges::find_if(*axis, [](double at) { return !(std::abs(at) < limits::metres); });
    if (far == axis->end()) continue;
    file.refuse("has a coordinate of {:g}, which is on no map. Correct it.", *far);
  }
}

/// True if the axis had to be reversed.
bool make_rise(const Entry& file, std::vector<double>& axis, char label) {
  const bool falls = axis.size() > 1 && axis.front() > axis.back();
  if (falls) std::ranges::reverse(axis);
  const auto wrong = std::ranges::adjacent_find(axis, std::not_fn(std::less()));
  if (wrong != axis.end()) {
    file.refuse("its {} goes from {:.10g} to {:.10g}, but must rise or fall throughout. Sort it.",
                label, wrong[0], wrong[1]);
  }
  return falls;
}

void make_axes_rise(const Entry& file, BedFile& bed) {
  if (bed.y.size() == 1) bed.y.clear();
  if (bed.x.size() < 2) file.refuse("needs at least two values along x.");
  const auto nx = std::ssize(bed.x);
  const auto ny = std::ssize(bed.values) / nx;
  const auto row = [&](std::ptrdiff_t j) { return bed.values.begin() + j * nx; };
  if (make_rise(file, bed.x, 'x')) {
    for (std::ptrdiff_t j = 0; j < ny; ++j) std::reverse(row(j), row(j + 1));
  }
  if (make_rise(file, bed.y, 'y')) {
    for (std::ptrdiff_t j = 0; j < ny / 2; ++j)
      std::swap_ranges(row(j), row(j + 1), row(ny - 1 - j));
  }
}

}  // namespace

std::vector<double> even_axis(double first, double step, std::size_t count) {
  std::vector<double> axis(count);
  for (std::size_t n = 0; n < count; ++n) axis[n] = first + step * static_cast<double>(n);
  return axis;
}

BedFile read_bed_file(const Entry& section) {
  BedFile bed = read_any_format(section, read_input_file(section));
  check_places(section["file"], bed);
  if (bed.kind == BedFile::Kind::soundings) recognise_layout(bed);
  if (bed.kind == BedFile::Kind::soundings && bed.values.size() > limits::soundings) {
    section["file"].refuse("has {} scattered points, and the limit is {}. Crop or thin them.",
                           bed.values.size(), limits::soundings);
  }
  if (bed.kind != BedFile::Kind::soundings) make_axes_rise(section["file"], bed);
  return bed;
}

}  // namespace undula::input

// Puts a file's bed on the map, and gives the domain its defaults.
#include "input/survey/survey.hpp"

#include <algorithm>
#include <cmath>

#include "formats/beds/layout.hpp"
#include "input/gis/map.hpp"
#include "input/sections.hpp"
#include "input/survey/extent.hpp"

namespace undula::input {
namespace {

using Kind = BedFile::Kind;

constexpr std::string_view file_keys =
    "sha256 companion_hash positive units xy_units crs nodata variable columns smoothing gaps "
    "max_gap shape "
    "origin spacing rows x_file y_file x_sha256 y_sha256";
/// Degrees of longitude. Beyond about two zones, no one projection suits a file.
constexpr double widest_for_utm = 12;

bool fits_degrees(const Extent& box) {
  return box.west >= -361 && box.east <= 361 && box.south >= -90.01 && box.north <= 90.01;
}

/// A bed that would be deeper or higher than it is wide.
bool looks_like_degrees(const BedFile& bed) {
  const Extent box = extent_of(bed);
  const double width = std::max(box.east - box.west, box.north - box.south);
  return !bed.y.empty() && fits_degrees(box) &&
         std::ranges::any_of(bed.values, [&](double value) { return std::abs(value) > width; });
}

void scale_places(BedFile& bed, double metres) {
  for (double& x : bed.x) x *= metres;
  for (double& y : bed.y) y *= metres;
}

/// For a file that is in no coordinate system.
void convert_places_to_metres(const Entry& section, BedFile& bed) {
  const Entry entry = section["xy_units"];
  if (entry.given() || !bed.xy_units.empty()) {
    scale_places(bed, read_length_unit(entry, bed.xy_units).in_si);
    return;
  }
  if (!section["crs"].given() && !section["spacing"].given() && looks_like_degrees(bed)) {
    const Extent box = extent_of(bed);
    section["crs"].refuse(
        "is missing, and the file's x from {:g} to {:g} and y from {:g} to {:g} look like "
        "longitudes and latitudes. Give `crs: EPSG:4326` if they are, or `crs: local` if they are "
        "metres.",
        box.west, box.east, box.south, box.north);
  }
  if (read_length_unit(section["units"], "").in_si == 1 || section["spacing"].given()) return;
  entry.warn(
      "is missing, so the file's x and y are taken as metres though its values are not. "
      "Give `xy_units: m`, or their unit.");
}

/// As in the heading "Easting (UTM 33N)".
bool names_system(const std::string& text) {
  const std::size_t digit = text.find_first_of("0123456789");
  return !find_length(text) && !find_unit(text) &&
         !is_ambiguous_length(text.substr(0, text.find(' '))) &&
         (holds(lower_case(text), "utm") ||
          (digit > 2 && digit != std::string::npos && !holds(text.substr(0, digit), " ")));
}

/// For a file whose x and y may be in another unit than their system's, as kilometres often are.
void convert_places_to_system(const Entry& section, const Crs& own, BedFile& bed) {
  const Entry entry = section["xy_units"];
  if (own.is_geographic) return refuse_keys(section, "xy_units", "has no use with degrees");
  // A file that says "feet" means those of its system.
  const auto is_the_systems = [&](const Unit& unit) {
    return std::abs(unit.in_si / own.metres_per_unit - 1) < 2e-5;
  };
  const std::optional<Unit> stated = find_length(bed.xy_units);
  const bool agrees =
      stated ? is_the_systems(*stated) : bed.xy_units.empty() || names_system(bed.xy_units);
  if (agrees && !entry.given()) return;
  const Unit unit = read_length_unit(entry, bed.xy_units);
  if (!is_the_systems(unit)) scale_places(bed, unit.in_si / own.metres_per_unit);
}

void check_degrees(const Entry& crs, const BedFile& bed) {
  const Extent box = extent_of(bed);
  if (fits_degrees(box)) return;
  crs.refuse(
      "is in degrees, but the file's x lies from {:g} to {:g} and its y from {:g} to {:g}. Give "
      "its "
      "true system, or put longitude before latitude.",
      box.west, box.east, box.south, box.north);
}

/// The file's own if that is a true map in metres or feet, and else a UTM zone.
Crs choose_map(const Entry& entry, const Crs& own, const BedFile& bed) {
  const auto [x, y] = middle_of(bed);
  if (!own.is_geographic) {
    Crs map = in_metres(own);
    const double east = x * own.metres_per_unit;
    const double north = y * own.metres_per_unit;
    if (!(distortion_at(map, east, north) > 0.005) && !is_mirrored(map, east, north)) return map;
  }
  const Extent box = extent_of(bed);
  const std::optional<Crs> zone = utm_zone_at(own, x, y);
  if (zone && !(own.is_geographic && box.east - box.west > widest_for_utm)) return *zone;
  entry.refuse(
      "is missing, and the file is too wide or too near a pole for one UTM zone. Give the map's "
      "system, such as EPSG:32633 for zone 33 north, and domain.x and domain.y in its metres.");
}

std::string describe_places(const Entry& units, const std::optional<Crs>& own) {
  if (!own) return (units.given() ? units.text() : "m") + ", with no coordinate system";
  const std::string system = own->is_local ? "the local system " + in_quotes(own->name) : own->name;
  return units.given() ? units.text() + " of " + system : system;
}

/// The line that says how the file was read.
std::string describe(const Entry& section, const BedFile& bed, const std::optional<Crs>& own) {
  const std::string count =
      bed.kind == Kind::soundings ? fmt::format("{} soundings", bed.values.size())
      : bed.y.empty()             ? fmt::format("{} values along x", bed.x.size())
                                  : fmt::format("{} x {} values", bed.x.size(), bed.y.size());
  const bool has_companions = section["companion_hash"].given() || !bed.companion_crs.empty();
  return fmt::format("{}{}; {} in {}, positive {}; {} in {}", bed.format,
                     has_companions ? ", with the files beside it" : "", count,
                     section["units"].text(), section["positive"].word(),
                     bed.y.empty() ? "x" : "x and y", describe_places(section["xy_units"], own));
}

std::string describe_extent(const BedFile& bed) {
  const Extent box = extent_of(bed);
  const std::string x = fmt::format("x from {:.9g} to {:.9g}", box.west, box.east);
  return bed.y.empty() ? x : fmt::format("{} and y from {:.9g} to {:.9g}", x, box.south, box.north);
}

/// Soundings are moved onto the map. A lattice stays in its system, to remain a lattice.
void place(const Entry& root, const Crs& own, BedFile& bed, Survey& survey) {
  const Entry section = root["bathymetry"];
  convert_places_to_system(section, own, bed);
  if (own.is_local) {
    scale_places(bed, own.metres_per_unit);
    return;
  }
  if (bed.y.empty()) section["crs"].refuse("needs a y, which the file lacks. Give `crs: local`.");
  if (own.is_geographic) check_degrees(section["crs"], bed);
  if (!survey.map) {
    const Entry entry = root["domain"]["crs"];
    if (entry.given()) entry.refuse("cannot be local, as the file is in {}. Remove it.", own.name);
    survey.map = choose_map(entry, own, bed);
    entry.set_default(survey.map->code);
  }
  if (own.code == survey.map->code) return;
  if (bed.kind == Kind::soundings) {
    put_on_map(section["file"], own, survey.map, bed.x, bed.y);
  } else {
    survey.own = own;
  }
}

std::unique_ptr<BedSurface> make_surface(const Entry& section, BedFile bed) {
  const Entry max_gap = section["max_gap"];
  const double widest = max_gap.given() ? max_gap.positive() : 0;
  if (bed.kind != Kind::soundings) {
    if (max_gap.given())
      max_gap.warn("has no use, as the file's points form a lattice. Remove it.");
    return lattice_surface(std::move(bed));
  }
  std::unique_ptr<BedSurface> surface = soundings_surface(bed, widest);
  if (surface) return surface;
  section["file"].refuse(
      "its soundings lie on one line. Give a profile as two columns, distance and depth, or choose "
      "those with `columns`.");
}

}  // namespace

std::shared_ptr<const Survey> open_survey(const Entry& root) {
  const Entry section = root["bathymetry"];
  if (bed_entry(root).name() != "file") {
    refuse_keys(section, file_keys, "belongs to a `file`");
    return nullptr;
  }
  BedFile bed = read_bed_file(section);
  const std::optional<Crs> own = read_file_crs(section, section["file"].text(), bed.crs);
  convert_to_depths(section, own, bed);

  auto survey = std::make_shared<Survey>();
  survey->map = read_map_crs(root);
  if (own) {
    place(root, *own, bed, *survey);
  } else {
    convert_places_to_metres(section, bed);
  }
  section["file"].tell_reading("{}", describe(section, bed, own));
  default_domain(root, bed, *survey);
  survey->extent = describe_extent(bed) + (survey->own ? " in " + survey->own->name : "");
  survey->is_scattered = bed.kind == Kind::soundings;
  survey->middle_x = middle_of(bed)[0];
  if (survey->own && survey->own->is_geographic) repeat_round_globe(bed);
  survey->surface = make_surface(section, std::move(bed));
  return survey;
}

}  // namespace undula::input

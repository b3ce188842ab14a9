#include "setup/files/map.hpp"

#include "base/numbers.hpp"
#include "formats/text_file.hpp"

namespace undula::input {
namespace {

constexpr std::string_view local_instead = "If its x and y are metres, `crs: local` does without.";

Crs known_crs(const Text& key, const std::string& text, std::string_view origin) {
  if (const std::optional<Crs> crs = find_crs(text)) return *crs;
  key.refuse(
      "{}{} is no known coordinate system{}. Give a code such as EPSG:32633, WKT, a PROJ string or "
      "`local`.",
      in_quotes(text), origin, origin.empty() ? "" : ", or lacks parameters");
}

/// The system that a key names. Nothing if it is left out or says `local`.
std::optional<Crs> crs_of(Text& key) {
  if (!key.has_value()) return {};
  std::string text(trimmed(key(), " \t\n"));
  if (lower_case(text) == "local") return {};
  require_gdal("The coordinate system " + in_quotes(text), local_instead);
  if (text.find_first_not_of("0123456789") == std::string::npos) text.insert(0, "EPSG:");
  if (lower_case(text).starts_with("epsg")) std::erase(text, ' ');
  return known_crs(key, text, "");
}

/// The longitudes and latitudes of a point of the map, and of those `step` further along x and y.
std::array<std::array<double, 3>, 2> on_earth(const Crs& map, Point at, double step) {
  std::array lon{at.x, at.x + step, at.x};
  std::array lat{at.y, at.y, at.y + step};
  project(map, longitude_latitude(), lon, lat);
  return {lon, lat};
}

}  // namespace

void require_gdal(const std::string& what, std::string_view otherwise) {
  if (has_gdal()) return;
  throw EnvironmentError(
      fmt::format("{} needs GDAL, which is {}. {}", what, gdal_version(), otherwise));
}

std::optional<Crs> map_crs(Spec& spec) {
  std::optional<Crs> crs = crs_of(spec.domain.crs);
  if (crs && (crs->is_geographic || crs->metres_per_unit != 1)) {
    spec.domain.crs.refuse(
        "{} is not in metres, as the domain is. Give one that is, such as a UTM zone. A file's own "
        "system goes beside its name, as in bathymetry.crs.",
        crs->name);
  }
  return crs && crs->is_local ? std::nullopt : crs;
}

std::optional<std::string> read_companion(const std::string& file, const std::string& extension) {
  std::string upper = extension;
  std::ranges::transform(upper, upper.begin(), [](char c) { return std::toupper(c); });
  for (const std::string& spelling : {extension, upper}) {
    const std::filesystem::path path = std::filesystem::path(file).replace_extension(spelling);
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) {
      return read_bytes(path, limits::data_megabytes);
    }
  }
  return {};
}

std::optional<Crs> file_crs(Text& key, const std::string& file, const std::string& own) {
  if (key.has_value()) return crs_of(key);
  const std::optional<std::string> beside = own.empty() ? read_companion(file, ".prj") : "";
  if (!beside) return {};
  require_gdal("The coordinate system of " + file, local_instead);
  if (!own.empty()) return known_crs(key, own, ", from " + file + ",");
  key.set_text(trimmed(to_text(*beside, file + "'s .prj file"), " \t\n"));
  return known_crs(key, key(), ", from the .prj file beside " + file + ",");
}

std::optional<Crs> utm_zone_at(const Crs& crs, Point at) {
  const auto [lon, lat] = on_earth(crs, at, 0);
  if (!(lat[0] >= -80 && lat[0] <= 84)) return {};
  const int zone = static_cast<int>(std::floor((std::remainder(lon[0], 360) + 180) / 6)) % 60 + 1;
  return find_crs(fmt::format("EPSG:{}", (lat[0] < 0 ? 32700 : 32600) + zone));
}

double distortion_at(const Crs& map, Point at) {
  constexpr double step = 100;
  constexpr double radius = 6378137;  // WGS 84
  constexpr double eccentricity_squared = 0.00669438;
  const auto [lon, lat] = on_earth(map, at, step);
  std::array<std::array<double, 3>, 3> in_space{};
  for (int n = 0; n < 3; ++n) {
    const double sine = std::sin(lat[n] * degree);
    const double normal = radius / std::sqrt(1 - eccentricity_squared * sine * sine);
    const double ring = normal * std::cos(lat[n] * degree);
    in_space[n] = {ring * std::cos(lon[n] * degree), ring * std::sin(lon[n] * degree),
                   normal * (1 - eccentricity_squared) * sine};
  }
  const auto error = [&from = in_space[0]](const std::array<double, 3>& to) {
    return std::abs(step / std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) - 1);
  };
  return std::max(error(in_space[1]), error(in_space[2]));
}

bool is_mirrored(const Crs& map, Point at) {
  const auto [lon, lat] = on_earth(map, at, 1);
  // Within a kilometre of a pole, longitudes and latitudes are too curved to tell.
  return std::abs(lat[0]) < 89.99 && std::remainder(lon[1] - lon[0], 360) * (lat[2] - lat[0]) <
                                         std::remainder(lon[2] - lon[0], 360) * (lat[1] - lat[0]);
}

double meridian_bearing(const Crs& map, Point at) {
  constexpr double step = 1e-3;  // in degrees of latitude, or about 100 m
  auto [x, y] = on_earth(map, at, 0);
  if (std::isnan(y[0])) return NAN;
  y[0] = std::max(y[0] - step, -90.0);
  y[1] = std::min(y[1] + step, 90.0);
  project(longitude_latitude(), map, x, y);
  // Rounded, so that the sea does not hang on the last digits of one version of PROJ.
  return std::round(1000 * (std::atan2(x[1] - x[0], y[1] - y[0]) / degree)) / 1000 + 0.0;
}

void put_on_map(const Key& blamed, const std::optional<Crs>& from, const std::optional<Crs>& map,
                std::span<double> x, std::span<double> y) {
  if (!from) return;
  if (from->is_local) {
    for (double& value : x) value *= from->metres_per_unit;
    for (double& value : y) value *= from->metres_per_unit;
    return;
  }
  if (!map && !from->is_geographic && from->metres_per_unit == 1) return;
  if (!map) {
    blamed.refuse(
        "is in {}, but the map has no coordinate system to convert it to. Give domain.crs, or "
        "`crs: local` here if these are the map's own metres.",
        from->name);
  }
  project(*from, *map, x, y);
  const auto lost = std::ranges::find_if(x, [](double value) { return std::isnan(value); });
  if (lost == x.end()) return;
  blamed.refuse(
      "its point {} cannot be converted from {} to {}. Check `crs`, and that x comes before y. "
      "`crs: local` takes them as the map's own metres.",
      lost - x.begin() + 1, from->name, map->name);
}

}  // namespace undula::input

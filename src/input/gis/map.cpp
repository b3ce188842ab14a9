#include "input/gis/map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/errors.hpp"
#include "formats/cells.hpp"
#include "formats/text_file.hpp"

namespace undula::input {
namespace {

constexpr std::string_view local_instead = "If its x and y are metres, `crs: local` does without.";

Crs known_crs(const Entry& entry, const std::string& text, std::string_view origin) {
  const std::optional<Crs> crs = find_crs(text);
  if (crs) return *crs;
  entry.refuse(
      "{}{} is no known coordinate system{}. Give a code such as EPSG:32633, WKT, a PROJ string or "
      "`local`.",
      in_quotes(text), origin, origin.empty() ? "" : ", or lacks parameters");
}

}  // namespace

void require_gdal(const std::string& what, std::string_view otherwise) {
  if (has_gdal()) return;
  throw EnvironmentError(fmt::format("{} needs GDAL, which is {}.{}{}", what, gdal_version(),
                                     otherwise.empty() ? "" : " ", otherwise));
}

std::optional<Crs> read_crs(const Entry& entry) {
  if (!entry.given()) return {};
  std::string text(trimmed(entry.text(), " \t\n"));
  if (lower_case(text) == "local") return {};
  require_gdal("The coordinate system " + in_quotes(text), local_instead);
  if (text.find_first_not_of("0123456789") == std::string::npos) text.insert(0, "EPSG:");
  if (lower_case(text).starts_with("epsg")) std::erase(text, ' ');
  return known_crs(entry, text, "");
}

std::optional<Crs> read_map_crs(const Entry& root) {
  const Entry entry = root["domain"]["crs"];
  std::optional<Crs> crs = read_crs(entry);
  if (crs && (crs->is_geographic || crs->metres_per_unit != 1)) {
    entry.refuse(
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
    if (std::filesystem::is_regular_file(path, ignored))
      return read_bytes(path, limits::data_megabytes);
  }
  return {};
}

std::optional<Crs> read_file_crs(const Entry& section, const std::string& file,
                                 const std::string& own) {
  const Entry entry = section["crs"];
  if (entry.given()) return read_crs(entry);
  const std::optional<std::string> beside = own.empty() ? read_companion(file, ".prj") : "";
  if (!beside) return {};
  require_gdal("The coordinate system of " + file, local_instead);
  if (!own.empty()) return known_crs(entry, own, ", from " + file + ",");
  const std::string text(trimmed(to_text(*beside, file + "'s .prj file"), " \t\n"));
  const Crs crs = known_crs(entry, text, ", from the .prj file beside " + file + ",");
  entry.set_default(text);
  return crs;
}

std::optional<Crs> utm_zone_at(const Crs& crs, double x, double y) {
  project(crs, longitude_latitude(), {&x, 1}, {&y, 1});
  if (!(y >= -80 && y <= 84)) return {};
  const int zone = static_cast<int>(std::floor((std::remainder(x, 360) + 180) / 6)) % 60 + 1;
  return find_crs(fmt::format("EPSG:{}", (y < 0 ? 32700 : 32600) + zone));
}

double distortion_at(const Crs& map, double x, double y) {
  constexpr double step = 100;
  constexpr double degree = std::numbers::pi / 180;
  constexpr double radius = 6378137;  // WGS 84
  constexpr double eccentricity_squared = 0.00669438;
  std::array lon{x, x + step, x};
  std::array lat{y, y, y + step};
  project(map, longitude_latitude(), lon, lat);
  const auto in_space = [&](int n) {
    const double sine = std::sin(lat[n] * degree);
    const double normal = radius / std::sqrt(1 - eccentricity_squared * sine * sine);
    const double ring = normal * std::cos(lat[n] * degree);
    return std::array{ring * std::cos(lon[n] * degree), ring * std::sin(lon[n] * degree),
                      normal * (1 - eccentricity_squared) * sine};
  };
  const auto error = [&](int n) {
    const auto from = in_space(0);
    const auto to = in_space(n);
    return std::abs(step / std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) - 1);
  };
  return std::max(error(1), error(2));
}

bool is_mirrored(const Crs& map, double x, double y) {
  std::array lon{x, x + 1, x};
  std::array lat{y, y, y + 1};
  project(map, longitude_latitude(), lon, lat);
  // Within a kilometre of a pole, longitudes and latitudes are too curved to tell.
  return std::abs(lat[0]) < 89.99 && std::remainder(lon[1] - lon[0], 360) * (lat[2] - lat[0]) <
                                         std::remainder(lon[2] - lon[0], 360) * (lat[1] - lat[0]);
}

void put_on_map(const Entry& blamed, const std::optional<Crs>& from, const std::optional<Crs>& map,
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

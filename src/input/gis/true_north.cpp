#include "input/gis/true_north.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "input/gis/map.hpp"

namespace undula::input {
namespace {

/// The degrees clockwise from the map's y axis to the meridian through the middle of the domain.
/// NaN if that point is not on the Earth.
double meridian_bearing(const Crs& map, const Grid& grid) {
  constexpr double step = 1e-3;  // in degrees of latitude, or about 100 m
  auto [lon, lat] =
      grid.frame.to_map({(grid.x.lower + grid.x.upper) / 2, (grid.y.lower + grid.y.upper) / 2});
  const Crs earth = longitude_latitude();
  project(map, earth, {&lon, 1}, {&lat, 1});
  if (std::isnan(lat)) return NAN;
  std::array x{lon, lon};
  std::array y{std::max(lat - step, -90.0), std::min(lat + step, 90.0)};
  project(earth, map, x, y);
  const double degrees = std::atan2(x[1] - x[0], y[1] - y[0]) * 180 / std::numbers::pi;
  // Rounded, so that the sea does not hang on the last digits of one version of PROJ.
  return std::round(1000 * degrees) / 1000 + 0.0;
}

/// A run keeps the north that it was started with, which is the map's y axis if it stored none.
void keep_north(const Entry& entry, const Value& stored) {
  const bool is_stored = stored.shape == Value::Shape::scalar;
  // As a default, the zero agrees with a case that lacks the key.
  if (!is_stored && entry.given() && entry.number() == 0) entry.erase();
  static_cast<void>(entry.or_default(is_stored ? stored.text : "0"));
}

}  // namespace

void read_north(const Entry& root, Value& resumed, Draft& result) {
  const Entry entry = root["domain"]["north"];
  const std::optional<Crs> map = read_map_crs(root);
  if (map && resumed.shape == Value::Shape::map) {
    keep_north(entry, resumed.child("domain").child("north"));
  }
  const double meridian = map ? meridian_bearing(*map, result.site->grid) : NAN;
  if (!entry.given() && std::isnan(meridian)) return;
  const double north = entry.or_default(meridian).number();
  if (std::abs(north) > 360) entry.refuse("cannot be {} degrees. Give -360 to 360.", north);
  result.notes.north = fmt::format(
      "compass directions count from {}, {:.2f} degrees {}clockwise from the map's y axis",
      north == meridian ? "true north" : "domain.north", std::abs(north), north < 0 ? "anti" : "");
}

double north_of(const Entry& root) {
  const Entry entry = root["domain"]["north"];
  return entry.given() ? entry.number() : 0;
}

}  // namespace undula::input

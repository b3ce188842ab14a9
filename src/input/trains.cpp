// The section `waves`.
#include <algorithm>
#include <cmath>
#include <optional>

#include "input/fields.hpp"
#include "input/gis/true_north.hpp"
#include "input/sections.hpp"
#include "input/trains.hpp"

namespace undula::input {
namespace {

constexpr double rounding = 1e-9;

struct WaveType {
  std::string_view name;
  std::string_view keys;  ///< Besides `common_keys`.
  WaveSource (*read)(const Entry&, const Placement&, Draft&);
  /// In place of that, if the placement depends on a file, which gives the default direction.
  TrainReader (*open)(const Entry&, const Grid&, double north) = nullptr;
};

constexpr std::string_view common_keys = "type direction from position depth ramp";
constexpr std::string_view regular_keys = "height period length phase mean_flow";
constexpr std::string_view sea_keys = "hs tp gamma spread frequencies seed order amplitudes repeat";

constexpr WaveType wave_types[] = {
    {"linear", regular_keys, read_regular_wave},
    {"stream_function", regular_keys, read_regular_wave},
    {"solitary", "height", read_solitary_wave},
    {"jonswap", sea_keys, read_random_sea},
    {"pierson_moskowitz", sea_keys, read_random_sea},
    {"tma", sea_keys, read_random_sea},
    {"focused", "amplitude tp gamma spread frequencies time order", read_focused_group},
    {"record",
     "file sha256 separator decimal skip_rows column time_column units start offset frequencies "
     "order",
     read_record},
    {"spectrum",
     "file sha256 separator decimal skip_rows variable site record column units convention spread "
     "frequencies seed order amplitudes repeat",
     nullptr, open_spectrum},
    {"components", "file sha256 separator decimal skip_rows order", nullptr, open_listed_sea},
};

void check_keys_of_type(const Entry& train, const WaveType& type) {
  const Words own = split(type.keys, ' ');
  const Words common = split(common_keys, ' ');
  for (const Entry& key : train.items()) {
    if (!key.given() || is_among(key.name(), table_keys) ||
        std::ranges::count(own, key.name()) + std::ranges::count(common, key.name()) > 0)
      continue;
    key.refuse("does not belong to waves of type {}, whose own keys are {}.", type.name,
               listed(own, "and"));
  }
}

/// In radians on the grid. True north is `north` degrees clockwise from the map's y axis.
double read_direction(const Entry& train, const Grid& grid, double north) {
  const double turn = grid.frame.rotation() / degree;
  const Entry entry = train.either("direction", "from").or_default(turn);
  const bool is_nautical = entry.name() == "from";
  const double degrees = (is_nautical ? 270 - entry.number() - north : entry.number()) - turn;
  const double off_axis = std::remainder(degrees, 180);
  if (!grid.is_flume() || std::abs(off_axis) <= rounding) {
    return std::remainder(degrees, 360) * degree;
  }
  const std::string remedy = fmt::format(
      "Use {:.12g} or {:.12g}, or give domain.y to make a basin.",
      is_nautical ? 270 - north - turn : turn, is_nautical ? 90 - north - turn : 180 + turn);
  // A flume's bearing may be read off the map's grid, or rounded, and still leave no doubt of the
  // end.
  constexpr double slack = 0.5;
  if (!is_nautical || north == 0 || std::abs(off_axis) > std::min(std::abs(north), 45.0) + slack) {
    entry.refuse("waves in a flume go along x. {}", remedy);
  }
  if (std::abs(off_axis) > slack) {
    entry.warn(
        "counts from true north, so it is {:.1f} degrees off the flume, along which the waves go. "
        "{}",
        std::abs(off_axis), remedy);
  }
  return std::abs(std::remainder(degrees, 360)) < 90 ? 0 : 180 * degree;
}

std::array<double, 2> read_position(const Entry& entry, const Grid& grid) {
  if (!entry.given() && !grid.frame.is_identity()) {
    entry.set(grid.frame.origin()[0]);
    entry.wrap(Value::Shape::list);
    entry.append(grid.frame.origin()[1]);
  }
  return read_point(entry.or_default(0), grid, true);
}

/// The generation zone through which a train enters most squarely.
std::optional<Side> generating_side(const Model& model, double direction) {
  std::optional<Side> best;
  for (const Side side : {west, east, south, north}) {
    if (!makes_waves(model, side)) continue;
    if (!best || inward_part(direction, side) > inward_part(direction, *best) + rounding)
      best = side;
  }
  return best;
}

double read_depth(const Entry& entry, const Model& model, std::optional<Side> side) {
  const DepthSummary bed = side ? depth_along(model, *side) : depth_overall(model);
  const double depth = entry.or_default(bed.mean).positive();
  if (depth < 0.95 * bed.least || depth > 1.05 * bed.greatest) {
    entry.warn(
        "{:g} m is far from the mean depth of {:.4g} m {}, so the waves will not suit the bed. "
        "Leave it out to use that depth.",
        depth, bed.mean, side ? "along the generating side" : "in the domain");
  }
  return depth;
}

Placement read_placement(const Entry& train, const Model& model, double north, bool at_start) {
  const double direction = read_direction(train, model.site->grid, north);
  const std::optional<Side> side = generating_side(model, direction);
  const auto [x0, y0] = read_position(train["position"], model.site->grid);
  return {.direction = direction,
          .x0 = x0,
          .y0 = y0,
          .depth = read_depth(train["depth"], model, side),
          .drift = model.sea.current.dot({std::cos(direction), std::sin(direction)}),
          .side = side,
          .at_start = at_start};
}

void warn_if_idle(const Entry& train, const Placement& place, const WaveSource& source) {
  if (!place.is_used()) {
    train.warn("nothing uses these waves. Make a side a generation zone, or add `initial: waves`.");
  } else if (place.side && !source.sea && inward_part(place.direction, *place.side) < rounding) {
    train.either("direction", "from")
        .warn(
            "these waves do not head into the domain from any generation zone. Turn them, or "
            "generate them on another side.");
  }
}

WaveSource read_train(const Entry& train, Draft& model, double north, bool at_start) {
  const WaveType& type = *std::ranges::find(wave_types, train["type"].word(), &WaveType::name);
  check_keys_of_type(train, type);
  const TrainReader of_file = type.open ? type.open(train, model.site->grid, north) : nullptr;
  const Placement place = read_placement(train, model, north, at_start);
  WaveSource source = of_file ? of_file(place, model) : type.read(train, place, model);
  source.type = type.name;
  source.drift = place.drift;
  warn_if_idle(train, place, source);
  return source;
}

}  // namespace

double read_ramp(const Entry& train, const Placement& place, double period) {
  return train["ramp"].or_default(place.at_start ? 0 : 3 * period).non_negative();
}

bool makes_waves(const Model& model, Side side) {
  const Paddle* paddle = model.site->paddle(side);
  return model.site->zone(side).type == Zone::Type::generation ||
         (paddle && !paddle->measured_velocity);
}

double inward_part(double direction, Side side) {
  const double part = side == west || side == east ? std::cos(direction) : std::sin(direction);
  return side == west || side == south ? part : -part;
}

bool uses_waves(const Entry& root, const Model& model) {
  return starts_with_waves(root) || generating_side(model, 0).has_value();
}

std::vector<Entry> train_entries(const Entry& root) {
  const Entry waves = root["waves"];
  if (!waves.given()) return {};
  return waves.is_list() ? waves.items() : std::vector{waves};
}

void read_trains(const Entry& root, Draft& model) {
  for (const Entry& train : train_entries(root)) {
    model.sea.sources.push_back(read_train(train, model, north_of(root), starts_with_waves(root)));
  }
}

}  // namespace undula::input

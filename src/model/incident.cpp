#include "model/incident.hpp"

#include "base/numbers.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

/// Waves that are turned by less than this many radians meet a side squarely, or run along it.
constexpr double square = 0.1 * degree;

bool runs_along(const WaveSource& source, Side side) {
  return source.side && source.spread == 0 && source.kind != WaveSource::Kind::solitary &&
         std::abs(inward_part(source.direction, side)) < square;
}

/// The depth in metres along the middle of a side's zone. It is zero on land and, unless the case
/// asks for waves all along the side, behind the first land or wall.
std::vector<double> depths_along(const Site& site, Side side, Side from) {
  const Grid& grid = site.grid;
  const Axis& across = axis_across(grid, side);
  const Zone zone = site.zone(side);
  const int from_wall =
      site.given || zone.type != Zone::Type::open ? zone.nodes(site.grid, side) / 2 : 0;
  const int line = is_lower(side) ? from_wall : across.n - 1 - from_wall;
  const int count = axis_along(grid, side).n;
  std::vector<double> depths(count);
  bool is_begun = false;
  for (int n = 0; n < count; ++n) {
    const int place = is_lower(from) ? n : count - 1 - n;
    const auto column = [&](int at) {
      return ends_x(side) ? std::pair(line, at) : std::pair(at, line);
    };
    const auto [i, j] = column(place);
    const auto [a, b] = column(is_lower(from) ? place : place + 1);
    const bool is_wet = site.is_under_still_water(grid.index(i, j));
    if (is_begun && zone.type != Zone::Type::generation &&
        !(is_wet && is_joined_behind(site, a, b, ends_x(side) ? 1 : 0)))
      break;
    is_begun = is_wet;
    if (is_wet) depths[place] = site.depth[grid.index(i, j)];
  }
  return depths;
}

}  // namespace

bool is_oblique(const WaveSource& source) {
  return source.side &&
         (source.spread > 0 ||
          std::abs(inward_part(source.direction, ends_of(*source.side)[0])) > square);
}

bool holds_incident(const Model& model, Side side) {
  const std::vector<WaveSource>& sources = model.sea.sources;
  const auto stays = [&](const WaveSource& one) { return one.side && one.side != opposite(side); };
  const auto passes = [&](const WaveSource& one) { return runs_along(one, side); };
  switch (model.site->zone(side).type) {
    case Zone::Type::generation:
      return true;
    case Zone::Type::open:
      return std::ranges::any_of(sources, stays);
    case Zone::Type::absorption:
      return !sources.empty() && std::ranges::all_of(sources, passes);
    default:
      return false;
  }
}

double reach_in(const Model& model, double depth) {
  double full_depth = model.site->has_shore() ? 2 * model.sea.height() : 0;
  for (const WaveSource& source : model.sea.sources) {
    full_depth = std::min(full_depth, 0.9 * source.wave.depth);
  }
  return depth < full_depth ? depth / full_depth : 1;
}

std::optional<IncidentAlong> IncidentAlong::of(const Model& model, Side side,
                                               const std::vector<double>& rates) {
  const WaveSource* waves = model.sea.highest();
  if (!holds_incident(model, side) || waves == nullptr || !waves->side) return {};
  if (ends_x(*waves->side) == ends_x(side)) return {};
  return IncidentAlong(model, side, *waves->side, rates);
}

IncidentAlong::IncidentAlong(const Model& model, Side side, Side from,
                             const std::vector<double>& rates)
    : from_(from),
      gravity_(model.site->gravity),
      along_(axis_along(model.site->grid, side)),
      depth_(depths_along(*model.site, side, from)),
      kept_(depth_.size(), 1),
      velocity_(depth_.size()),
      set_down_(depth_.size()),
      surf_(depth_.size()),
      calm_(depth_.size()) {
  const WaveSource& highest = *model.sea.highest();
  const SteadyWave& wave = highest.wave;
  const Point way{std::cos(highest.direction), std::sin(highest.direction)};
  const std::vector<std::complex<double>> growth =
      factors(wave.omega, wave.wavenumber * way, wave.depth);
  const bool ends_in_still_water = !rates.empty() && !holds_incident(model, opposite(from));
  const double own_set_down = undula::set_down(1, wave.wavenumber, wave.depth);
  // Hm0 settles at a lower share of the depth than the height of a regular wave.
  const double limit = std::max(highest.sea ? 0.6 : 0.7, model.sea.height() / wave.depth);
  const bool is_asked_for = model.site->zone(side).type == Zone::Type::generation;
  const auto far_zone = static_cast<std::size_t>(
      model.site->zone(opposite(from)).nodes(model.site->grid, opposite(from)));
  double left = 1;
  double undamped = 1;
  double surf = 0;
  bool is_begun = false;
  for (std::size_t n = 0; n < depth_.size(); ++n) {
    const std::size_t at = place(n);
    const double h = depth_[at];
    is_begun = is_begun || h > 0;
    surf_[at] = is_begun ? 1 : 0;
    if (h == 0) continue;
    const double unbroken = model.sea.height() * std::abs(growth[at]);
    if (is_asked_for) std::tie(left, surf) = std::pair(1, 0);
    left = std::min(left, limit * h / unbroken);
    surf_[at] = surf = std::clamp((unbroken / (limit * h) - 0.5) / 0.25, surf, 1.0);
    const double k = wavenumber_of(wave.omega, h, gravity_);
    calm_[at] = surf > 0 ? 0 : std::clamp((0.45 - unbroken / (limit * h)) / 0.15, 0.0, 1.0);
    if (ends_in_still_water && n + far_zone >= depth_.size()) {
      undamped *= std::exp(-rates[at] * along_.spacing(static_cast<int>(at)) *
                           std::abs(inward_part(way, from)) / group_speed(k, h, gravity_));
    }
    const double sine = std::clamp(wave.wavenumber / k * (ends_x(from) ? way.y : way.x), -1.0, 1.0);
    const double cosine = (is_lower(from) ? 1 : -1) * std::sqrt(1 - sine * sine);
    velocity_[at] =
        gravity_ * k * h / wave.omega * (ends_x(from) ? Point{cosine, sine} : Point{sine, cosine});
    kept_[at] = left * undamped / reach_in(model, h);
    const double lowering = undula::set_down(left * undamped * std::abs(growth[at]), k, h);
    set_down_[at] =
        own_set_down > 0 ? (1 - surf) * model.sea.set_down * lowering / own_set_down : 0;
  }
}

std::vector<std::complex<double>> IncidentAlong::factors(double omega, Point k,
                                                         double depth) const {
  // Waves that deeper water turns back grow no further than this on their way there.
  constexpr double most_refraction = 1.5;
  const double along = inward_part(k, from_);
  const double across = ends_x(from_) ? k.y : k.x;
  const double own = wavenumber_of(omega, depth, gravity_);
  const double own_speed = group_speed(own, depth, gravity_);
  std::vector<std::complex<double>> factors(depth_.size());
  double phase = 0;
  double excess = 0;  ///< The wavenumber along the side, less that over the level bed.
  double gain = 1;
  for (std::size_t n = 0; n < depth_.size(); ++n) {
    const double h = depth_[place(n)];
    if (h == 0) continue;
    const double before = excess;
    if (h != (n == 0 ? depth : depth_[place(n - 1)])) {
      const double local = wavenumber_of(omega, h, gravity_);
      const double squared = std::pow(k.length() * local / own, 2) - across * across;
      if (squared < 0) break;
      excess = std::copysign(std::sqrt(squared), along) - along;
      const double turning = squared > 0 ? std::abs(along) * local / (own * std::sqrt(squared)) : 1;
      gain = std::sqrt(own_speed / group_speed(local, h, gravity_)) *
             std::min(std::sqrt(turning), most_refraction);
    }
    if (n > 0)
      phase +=
          along_.gap(static_cast<int>(std::min(place(n), place(n - 1)))) * (before + excess) / 2;
    factors[place(n)] = std::polar(gain * kept_[place(n)], phase);
  }
  return factors;
}

}  // namespace undula

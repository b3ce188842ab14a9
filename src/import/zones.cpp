// Relaxation and damping zones, which may lie anywhere, as one zone against each wall; and the
// flux through a wall as a paddle.
#include <algorithm>
#include <cmath>

#include "import/companions.hpp"
#include "import/frame.hpp"
#include "import/sections.hpp"

namespace undula::oceanwave3d {
namespace {

/// An old zone, cut to the domain.
struct Strip {
  int line = 0;
  int axis = 0;  ///< The old one along which it grows.
  Deck::Box box{};
  int strong_end =
      0;  ///< Where it holds the surface hardest: 0 for its lower end, 1 for its upper.
  bool generates = false;
  std::array<bool, 2> reaches_wall{};  ///< The lower and the upper, itself or through others.

  [[nodiscard]] double width() const { return box.at(axis)[1] - box.at(axis)[0]; }
};

/// From the wall at `end` of a strip's axis, to its nearer and further edges.
std::array<double, 2> distances(const Deck& deck, const Strip& strip, int end) {
  const auto [lower, upper] = strip.box.at(strip.axis);
  const double length = deck.mesh.axes.at(strip.axis).length;
  return end == 0 ? std::array{lower, upper} : std::array{length - upper, length - lower};
}

/// Bounds this near each other fall on the same node or on neighbours.
double slack(const Deck& deck, int axis) {
  return 1.5 * deck.mesh.axes.at(axis).spacing();
}

Strip cut_to_domain(const Deck& deck, Strip strip) {
  const char label = strip.axis == 0 ? 'x' : 'y';
  if (!deck.mesh.axes.at(strip.axis).exists()) {
    deck.refuse(strip.line, "the zone grows along {}, across the flume. Turn it, or remove it.",
                label);
  }
  for (const int axis : {0, 1}) {
    const double length = std::max(deck.mesh.axes.at(axis).length, 0.0);
    for (double& bound : strip.box.at(axis)) bound = std::clamp(bound, 0.0, length);
  }
  if (strip.width() <= 0) {
    deck.refuse(strip.line, "the zone holds no water. Give {0}1 below {0}2, within 0 to {1:g} m.",
                label, deck.mesh.axes.at(strip.axis).length);
  }
  return strip;
}

bool makes_waves(const Deck& deck, const Deck::Zone& zone, Draft& draft) {
  if (!zone.generates) return false;
  if (deck.has_steady_wave()) return true;
  if (deck.start.wave != Incident::linear) {
    draft.warn(
        zone.line,
        "this zone is set to generate but only absorbs, as in the program of 2022, because line {} "
        "names no wave for it. For the wave of line {}, write 1 after `case` there.",
        deck.start.line, deck.steady.line);
    return false;
  }
  if (axis_named(deck, zone.line, "wavedir", zone.heading.axis) == 0) return true;
  draft.note(zone.line, "This zone only absorbs, as linear waves need a `wavedir` of X.");
  return false;
}

Strip relaxation_strip(const Deck& deck, const Deck::Zone& zone, Draft& draft) {
  const int type = std::abs(zone.type);
  if (type < 9 || type > 14) {
    deck.refuse(zone.line, "zones of type {} have no equal. Give 9 to 14, with either sign.",
                zone.type);
  }
  const bool grows = type == 9 || type >= 13;
  return cut_to_domain(deck, {.line = zone.line,
                              .axis = axis_named(deck, zone.line, "axis", zone.axis),
                              .box = zone.box,
                              .strong_end = grows == (zone.type > 0) ? 1 : 0,
                              .generates = makes_waves(deck, zone, draft)});
}

void add_damping(const Deck& deck, const Deck::Damping& zone, std::vector<Strip>& strips,
                 Draft& draft) {
  if (zone.on_phi < 0 || zone.on_eta < 0) {
    deck.refuse(zone.line,
                "damping that feeds the waves has no equal. Give cphi and ceta from 0 up.");
  }
  if (zone.on_phi == 0 && zone.on_eta == 0) {
    return draft.note(zone.line, "This damping zone has no strength, and is left out.");
  }
  strips.push_back(cut_to_domain(deck, {.line = zone.line, .box = zone.box, .strong_end = 1}));
}

/// A gap of a quarter of a zone's width holds too little water to matter.
void chain_to_wall(const Deck& deck, int axis, int end, std::vector<Strip>& strips) {
  std::ranges::stable_sort(strips, {}, [&](const Strip& s) { return distances(deck, s, end)[0]; });
  double reach = 0;
  for (Strip& strip : strips) {
    const auto [near, far] = distances(deck, strip, end);
    if (strip.axis != axis || near - reach > std::max(slack(deck, axis), strip.width() / 4))
      continue;
    strip.reaches_wall.at(end) = true;
    reach = std::max(reach, far);
  }
}

int end_of(const Deck& deck, const Strip& strip) {
  if (strip.reaches_wall[0] != strip.reaches_wall[1]) return strip.reaches_wall[0] ? 0 : 1;
  if (!strip.reaches_wall[0]) {
    deck.refuse(strip.line,
                "a zone in mid-domain has no equal. Extend it to a wall, or end the domain at it.");
  }
  const double to_lower = distances(deck, strip, 0)[0];
  const double to_upper = distances(deck, strip, 1)[0];
  if (to_lower == to_upper) return strip.strong_end;
  return to_lower < to_upper ? 0 : 1;
}

std::string lines_of(const std::vector<Strip>& strips) {
  std::vector<std::string> lines;
  lines.reserve(strips.size());
  for (const Strip& strip : strips) lines.push_back(std::to_string(strip.line));
  return listed(Words(lines.begin(), lines.end()), "and");
}

/// The innermost of the strips decides what the domain sees.
SideZone merge(const Deck& deck, std::vector<Strip> strips, int side, Draft& draft) {
  const int end = side % 2;
  const auto reach = [&](const Strip& strip) { return distances(deck, strip, end)[1]; };
  std::ranges::stable_sort(strips, {},
                           [&](const Strip& s) { return std::pair(reach(s), s.generates); });
  const Strip& inner = strips.back();
  if (!inner.generates && std::ranges::any_of(strips, &Strip::generates)) {
    deck.refuse(
        inner.line,
        "an absorbing zone in front of a generating one has no equal. Make it generate too, "
        "or remove it.");
  }
  draft.note(
      strips.front().line,
      "{} Undula's {} zone from the {} wall to {:g} m off it, with its own profile and rate.",
      strips.size() == 1 ? "This zone becomes"
                         : fmt::format("The zones of lines {} become", lines_of(strips)),
      inner.generates ? "generation" : "absorption", side_names.at(side), reach(inner));
  if (inner.generates) {
    draft.note(inner.line,
               "Within a quarter of a wavelength of the {} wall, the waves are too low.",
               side_names.at(side));
  }
  if (inner.strong_end != end) {
    draft.note(inner.line,
               "This zone was strongest at its inner edge, and sent back the waves that "
               "met it. The new one takes them up, unless it has a high `strength`.");
  }
  return {inner.line, inner.generates, reach(inner)};
}

/// A zone may leave the corners to the zones beside it, and a third of the rest to be filled in.
void check_span(const Deck& deck, const Strip& strip, const Zones& zones, Draft& draft) {
  const int across = 1 - strip.axis;
  const double length = deck.mesh.axes.at(across).length;
  const auto [lower, upper] = strip.box.at(across);
  const double first = zones.sides.at(2 * across).width;
  const double last = length - zones.sides.at(2 * across + 1).width;
  if (std::max(lower - first, last - upper) <= slack(deck, across)) return;
  if (std::min(upper, last) - std::max(lower, first) >= 2 * (last - first) / 3) {
    return draft.warn(strip.line,
                      "this zone ran only from {:g} to {:g} m along its side, and now runs along "
                      "all of it. Waves near the rest of that side will differ.",
                      lower, upper);
  }
  deck.refuse(strip.line, "a zone along part of a side has no equal. Let {} run from 0 to {:g} m.",
              across == 0 ? 'x' : 'y', length);
}

void write_paddle(const Deck& deck, const Clock& clock, Draft& draft) {
  const int line = deck.flux.line;
  const Signal velocity = read_flux_file(deck);
  std::string table = "time (s),velocity (m/s)\n";
  for (std::size_t n = 0; n < velocity.values.size(); ++n) {
    const double t = n * velocity.step;
    const double s = t < deck.flux.ramp ? t / deck.flux.ramp : 1;
    table += fmt::format("{},{}\n", number(t), number(s * s * (3 - 2 * s) * velocity.values[n]));
  }
  draft.put(line,
            "  west: {{type: paddle, motion: piston, file: {}, quantity: velocity, start: {}}}",
            draft.attach(line, "paddle", std::move(table)), number(clock.start));
  draft.note(line,
             "The wall's velocity, with its ramp, drives a piston. A spline joins the samples, "
             "and it acts at every stage of a step, where the old one acted at whole steps.");
  const double span = (velocity.values.size() - 1) * velocity.step - clock.start;
  if (span < (deck.time.levels - 1.5) * clock.step) {
    draft.note(line, "The flux file ends at t = {:g} s, before the run. The piston then rests.",
               span);
  }
}

}  // namespace

Zones find_zones(const Deck& deck, Draft& draft) {
  Zones zones;
  std::vector<Strip> strips;
  for (const Deck::Zone& zone : deck.relaxation.zones) {
    strips.push_back(relaxation_strip(deck, zone, draft));
    if (strips.back().generates) zones.generators.push_back(zone);
  }
  for (const Deck::Damping& zone : deck.damping) add_damping(deck, zone, strips, draft);
  for (int side = 0; side < 4; ++side) chain_to_wall(deck, side / 2, side % 2, strips);
  std::array<std::vector<Strip>, 4> by_side;
  for (const Strip& strip : strips) {
    by_side.at(2 * (strip.axis - main_axis(deck)) + end_of(deck, strip)).push_back(strip);
  }
  for (int side = 0; side < 4; ++side) {
    if (!by_side.at(side).empty())
      zones.sides.at(side) = merge(deck, by_side.at(side), side, draft);
  }
  for (const Strip& strip : strips) {
    if (!deck.is_flume()) check_span(deck, strip, zones, draft);
  }
  return zones;
}

void write_boundaries(const Deck& deck, const Zones& zones, const Clock& clock, Draft& draft) {
  if (deck.has_flux() && !deck.x().exists()) {
    deck.refuse(deck.start.line, "a flux through x = 0 crosses this flume. Lay the flume along x.");
  }
  if (const int line = zones.sides[west].line; deck.has_flux() && line != 0) {
    deck.refuse(line, "a zone in front of the wall's flux has no equal. Remove either.");
  }
  const auto is_wall = [](const SideZone& zone) { return zone.line == 0; };
  if (!deck.has_flux() && std::ranges::all_of(zones.sides, is_wall)) return;
  draft.section(deck.relaxation.line, "A side that is not named is a wall.");
  draft.put(deck.relaxation.line, "boundaries:");
  if (deck.has_flux()) write_paddle(deck, clock, draft);
  for (int side = 0; side < 4; ++side) {
    const SideZone& zone = zones.sides.at(side);
    if (is_wall(zone)) continue;
    const double strength = matching_strength(deck, zones, side, clock.step);
    if (strength > 1) {
      draft.put(zone.line, "  # So strong a zone sets the waves free where the old one did.");
    }
    draft.put(zone.line, "  {}: {{type: {}, width: {}{}}}", side_names.at(side),
              zone.generates ? "generation" : "absorption", number(zone.width),
              strength > 1 ? fmt::format(", strength: {:.0f}", strength) : "");
  }
}

}  // namespace undula::oceanwave3d

// Relaxation and damping zones, which may lie anywhere, as one zone against each wall; and the
// flux through a wall as a paddle.
#include "import/sections.hpp"
#include "waves/dispersion.hpp"

namespace undula::oceanwave3d {
namespace {

/// An old zone, cut to the domain.
struct Strip {
  Source source;
  int axis = 0;  ///< The old axis along which it grows.
  Box box{};
  int strong_end = 0;  ///< It holds the surface hardest at its lower (0) or upper (1) end.
  bool generates = false;
  std::array<bool, 2> reaches_wall{};  ///< It or a chain of others touches the lower or upper wall.

  [[nodiscard]] double width() const { return box.at(axis)[1] - box.at(axis)[0]; }
};

/// Returns the distances from the wall at `end` of a strip's axis to its nearer and further edges.
Pair distances(const Deck& deck, const Strip& strip, int end) {
  const auto [lower, upper] = strip.box.at(strip.axis);
  const double length = deck.extent(strip.axis).length;
  return end == 0 ? std::array{lower, upper} : std::array{length - upper, length - lower};
}

/// Bounds within this distance of each other fall on the same node or on neighbours.
double slack(const Deck& deck, int axis) {
  return 1.5 * deck.extent(axis).spacing();
}

Strip cut_to_domain(const Deck& deck, Strip strip) {
  const char label = strip.axis == 0 ? 'x' : 'y';
  if (!deck.extent(strip.axis).exists()) {
    strip.source.refuse("the zone grows along {}, across the flume. Turn it, or remove it.", label);
  }
  for (const int axis : {0, 1}) {
    const double length = std::max(deck.extent(axis).length, 0.0);
    for (double& bound : strip.box.at(axis)) bound = std::clamp(bound, 0.0, length);
  }
  if (strip.width() <= 0) {
    strip.source.refuse("the zone holds no water. Give {0}1 below {0}2, within 0 to {1:g} m.",
                        label, deck.extent(strip.axis).length);
  }
  return strip;
}

bool makes_waves(const Deck& deck, const RelaxationZone& zone, Draft& draft) {
  if (!zone.generates) return false;
  if (deck.has_steady_wave()) return true;
  if (!deck.linear) {
    draft.warn(
        zone,
        "this zone is set to generate but only absorbs, as in the program of 2022, because line {} "
        "names no wave for it. For the wave of line {}, write 1 after `case` there.",
        deck.start.line, deck.steady.line);
    return false;
  }
  if (axis_named(zone, "wavedir", zone.heading.axis) == 0) return true;
  draft.note(zone, "This zone only absorbs, as linear waves need a `wavedir` of X.");
  return false;
}

Strip relaxation_strip(const Deck& deck, const RelaxationZone& zone, Draft& draft) {
  const int type = std::abs(zone.type);
  if (type < 9 || type > 14) {
    zone.refuse("zones of type {} have no equal. Give 9 to 14, with either sign.", zone.type);
  }
  const bool grows = type == 9 || type >= 13;
  return cut_to_domain(deck, {.source = zone,
                              .axis = axis_named(zone, "axis", zone.axis),
                              .box = zone.box,
                              .strong_end = grows == (zone.type > 0) ? 1 : 0,
                              .generates = makes_waves(deck, zone, draft)});
}

void add_damping(const Deck& deck, const DampingZone& zone, std::vector<Strip>& strips,
                 Draft& draft) {
  if (zone.on_phi < 0 || zone.on_eta < 0) {
    zone.refuse("damping that feeds the waves has no equal. Give cphi and ceta from 0 up.");
  }
  if (zone.on_phi == 0 && zone.on_eta == 0) {
    return draft.note(zone, "This damping zone has no strength, and is left out.");
  }
  strips.push_back(cut_to_domain(deck, {.source = zone, .box = zone.box, .strong_end = 1}));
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
    strip.source.refuse(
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
  for (const Strip& strip : strips) lines.push_back(std::to_string(strip.source.line));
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
    inner.source.refuse(
        "an absorbing zone in front of a generating one has no equal. Make it generate too, "
        "or remove it.");
  }
  draft.note(
      strips.front().source,
      "{} Undula's {} zone from the {} wall to {:g} m off it, with its own profile and rate.",
      strips.size() == 1 ? "This zone becomes"
                         : fmt::format("The zones of lines {} become", lines_of(strips)),
      inner.generates ? "generation" : "absorption", side_names.at(side), reach(inner));
  if (inner.generates) {
    draft.note(inner.source,
               "Within a quarter of a wavelength of the {} wall, the waves are too low.",
               side_names.at(side));
  }
  if (inner.strong_end != end) {
    draft.note(inner.source,
               "This zone was strongest at its inner edge, and sent back the waves that "
               "met it. The new one takes them up, unless it has a high `strength`.");
  }
  return {inner.source, inner.generates, reach(inner)};
}

/// A zone may leave the corners to the zones beside it, and a third of the rest to be filled in.
void check_span(const Deck& deck, const Strip& strip, const std::array<SideZone, 4>& sides,
                Draft& draft) {
  const int across = 1 - strip.axis;
  const double length = deck.extent(across).length;
  const auto [lower, upper] = strip.box.at(across);
  const double first = sides.at(2 * across).width;
  const double last = length - sides.at(2 * across + 1).width;
  if (std::max(lower - first, last - upper) <= slack(deck, across)) return;
  if (std::min(upper, last) - std::max(lower, first) >= 2 * (last - first) / 3) {
    return draft.warn(strip.source,
                      "this zone ran only from {:g} to {:g} m along its side, and now runs along "
                      "all of it. Waves near the rest of that side will differ.",
                      lower, upper);
  }
  strip.source.refuse("a zone along part of a side has no equal. Let {} run from 0 to {:g} m.",
                      across == 0 ? 'x' : 'y', length);
}

/// Returns the share of the surface that an old zone keeps in a step, at a place along its axis.
double kept_by(const Deck& deck, const RelaxationZone& zone, int axis, double place) {
  const double lower = node_from(deck, axis, zone.box.at(axis)[0]);
  const double upper = node_from(deck, axis, zone.box.at(axis)[1]);
  if (place <= lower || place >= upper) return 1;
  const double s = (zone.type > 0 ? place - lower : upper - place) / (upper - lower);
  const double rising = std::expm1(std::pow(s, zone.exponent)) / (std::numbers::e - 1);
  const double bell = std::exp(-std::pow((1 - s) / zone.exponent, 2) / 2);
  const std::array by_type = {
      1 - std::pow(s, zone.exponent), s * s * (3 - 2 * s), rising, bell, 1 - bell, 1 - rising};
  return by_type.at(std::abs(zone.type) - 9);
}

/// Linear waves start to change as soon as a zone lets them go, so to repeat an old run the new
/// zone must do so at the same place: where a disturbance from its inner edge is down to 1/e.
double matching_strength(const Deck& deck, const Draft& draft, int side) {
  const SideZone& zone = draft.sides.at(side);
  if (!zone.generates || !deck.linear || deck.linear->depth <= 0) return 1;
  const int axis = side / 2 + deck.main_axis();
  const double g = deck.constants.gravity;
  const double depth = deck.linear->depth;
  const double period = deck.linear->period;
  // With no peak period, the energy moves as a long wave's does.
  const double k = period > 0 ? wavenumber_of(two_pi / period, depth, g) : 0;
  const double speed = group_speed(k, depth, g);
  constexpr int slices = 1000;
  double decay = 0;
  double share = 0;  // of the zone's width
  for (int slice = 0; slice < slices && decay < 1; ++slice) {
    share = (slice + 0.5) / slices;
    const double from_wall = (1 - share) * zone.width;
    const double place = side % 2 == 0 ? from_wall : deck.extent(axis).length - from_wall;
    for (const RelaxationZone& old : draft.generators) {
      if (axis_named(old, "axis", old.axis) != axis) continue;
      decay -=
          std::log(kept_by(deck, old, axis, place)) * zone.width / (slices * speed * draft.step);
    }
  }
  const double plain = Zone::rate_at_wall / 4 * std::pow(share, 4) * std::sqrt(g * depth) / speed;
  return plain < 1 ? std::round(std::min(1 / plain, 1e4)) : 1;
}

/// Reads a row of the flux file, whose velocity must be the same at all its `positions`.
double read_velocity(Records& in, int positions) {
  in.real("t");
  const double velocity = in.real("u");
  for (int j = 1; j < positions; ++j) {
    if (std::abs(in.real("u") - velocity) <= 1e-9) continue;
    in.refuse(
        "the velocity differs along the wall, and a segmented wave maker has no equal. Give one "
        "position, or make oblique waves in a relaxation zone.");
  }
  return velocity;
}

void write_paddle(const Deck& deck, Draft& draft) {
  Records in = deck.flux->open(deck.flux->file, "flux file");
  in.begin("dt nt np");
  const double step = in.time_step();
  const int rows = in.integer("nt");
  const int positions = in.integer("np");
  if (rows < 2 || positions < 1 || std::cmp_greater(positions, limits::table_columns)) {
    in.refuse("cannot have {} times at {} positions. Give their numbers as `nt np`.", rows,
              positions);
  }
  in.begin("y_1 ... y_np");
  for (int j = 0; j < positions; ++j) in.real("y");
  std::string table = "time (s),velocity (m/s)\n";
  for (int n = 0; n < rows; ++n) {
    in.begin_row("t u_1 ... u_np", n, rows);
    const double t = n * step;
    const double s = t < deck.flux->ramp ? t / deck.flux->ramp : 1;
    table += fmt::format("{},{}\n", number(t),
                         number(s * s * (3 - 2 * s) * read_velocity(in, positions)));
  }
  draft.put(*deck.flux,
            "  west: {{type: paddle, motion: piston, file: {}, quantity: velocity, start: {}}}",
            draft.attach(*deck.flux, "paddle", std::move(table)), number(draft.start));
  draft.note(*deck.flux,
             "The wall's velocity, with its ramp, drives a piston. A spline joins the samples, "
             "and it acts at every stage of a step, where the old one acted at whole steps.");
  const double span = (rows - 1) * step - draft.start;
  if (span < (deck.time.levels - 1.5) * draft.step) {
    draft.note(*deck.flux,
               "The flux file ends at t = {:g} s, before the run. The piston then rests.", span);
  }
}

}  // namespace

void find_zones(const Deck& deck, Draft& draft) {
  std::vector<RelaxationZone> generators;
  std::vector<Strip> strips;
  for (const RelaxationZone& zone : deck.relaxation.zones) {
    strips.push_back(relaxation_strip(deck, zone, draft));
    if (strips.back().generates) generators.push_back(zone);
  }
  for (const DampingZone& zone : deck.damping) add_damping(deck, zone, strips, draft);
  for (int side = 0; side < 4; ++side) chain_to_wall(deck, side / 2, side % 2, strips);
  std::array<std::vector<Strip>, 4> by_side;
  for (const Strip& strip : strips) {
    by_side.at(2 * (strip.axis - deck.main_axis()) + end_of(deck, strip)).push_back(strip);
  }
  std::array<SideZone, 4> sides;
  for (int side = 0; side < 4; ++side) {
    if (!by_side.at(side).empty()) sides.at(side) = merge(deck, by_side.at(side), side, draft);
  }
  for (const Strip& strip : strips) {
    if (!deck.is_flume()) check_span(deck, strip, sides, draft);
  }
  // The later sections see no zones if these are refused.
  draft.sides = sides;
  draft.generators = std::move(generators);
}

void write_boundaries(const Deck& deck, Draft& draft) {
  if (deck.flux && !deck.x().exists()) {
    deck.start.refuse("a flux through x = 0 crosses this flume. Lay the flume along x.");
  }
  if (deck.flux && draft.sides[west].line != 0) {
    draft.sides[west].refuse("a zone in front of the wall's flux has no equal. Remove either.");
  }
  const auto is_wall = [](const SideZone& zone) { return zone.line == 0; };
  if (!deck.flux && std::ranges::all_of(draft.sides, is_wall)) return;
  draft.section(deck.relaxation, "A side without a zone is a wall.");
  draft.put(deck.relaxation, "boundaries:");
  if (deck.flux) write_paddle(deck, draft);
  for (int side = 0; side < 4; ++side) {
    const SideZone& zone = draft.sides.at(side);
    if (is_wall(zone)) {
      // Left out, the sides beside oblique waves would be open.
      if (!deck.is_flume() && !(deck.flux && side == west))
        draft.put(deck.relaxation, "  {}: wall", side_names.at(side));
      continue;
    }
    const double strength = matching_strength(deck, draft, side);
    if (strength > 1) {
      draft.put(zone, "  # So strong a zone sets the waves free where the old one did.");
    }
    draft.put(zone, "  {}: {{type: {}, width: {}{}}}", side_names.at(side),
              zone.generates ? "generation" : "absorption", number(zone.width),
              strength > 1 ? fmt::format(", strength: {:.0f}", strength) : "");
  }
}

}  // namespace undula::oceanwave3d

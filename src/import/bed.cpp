// The built-in beds as expressions, and a depth file as a table.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "import/companions.hpp"
#include "import/frame.hpp"
#include "import/sections.hpp"

namespace undula::oceanwave3d {
namespace {

using std::numbers::pi;

struct Bed {
  int line = 0;
  std::string remark;
  std::vector<std::string> yaml;
  double least = 0;
  bool is_level = false;
};

Bed level(int line, double depth) {
  return {line, "A level bed.", {"depth: " + number(depth)}, depth, true};
}

/// Each of the `parts` of the expression gets a line.
Bed built_in(const Deck& deck, std::string remark, double least,
             const std::vector<std::string>& parts) {
  Bed bed{deck.start.line, std::move(remark), {"depth: >-"}, least};
  for (const std::string& part : parts) bed.yaml.push_back("  " + part);
  return bed;
}

/// From `deep` to `shallow` as the expression `s` goes from 0 to 1.
Bed smooth_step(const Deck& deck, std::string remark, double deep, double shallow,
                const std::string& s) {
  return built_in(
      deck, std::move(remark), shallow,
      {fmt::format("if({0} <= 0, {1}, if({0} >= 1, {2},", s, number(deep), number(shallow)),
       fmt::format("{} - {}*tanh(sin(pi*({} - 0.5))", number((deep + shallow) / 2),
                   number((deep - shallow) / 2), s),
       fmt::format("/(1 - (2*{} - 1)^2))))", s)});
}

Bed from_file(const Deck& deck, Draft& draft) {
  const int line = deck.mesh.line;
  const DepthFile file = read_depth_file(deck);
  if (file.has_slopes) {
    draft.note(line, "The bed's slopes are found from its depths, and not taken from the file.");
  }
  if (file.has_more_rows) {
    draft.note(line,
               "The depth file has more rows than the grid has nodes. As in the old run, the "
               "rest are not read: check that it was made for this grid.");
  }
  const auto [least, greatest] = std::ranges::minmax(file.depths);
  if (least == greatest) return level(line, least);
  return {line,
          fmt::format("The depths of {}, node by node.", in_quotes(deck.mesh.depth_file)),
          {"file: " + draft.attach(line, "depth", node_table(deck, "depth", {file.depths})),
           "crs: local", "nodata: none", "smoothing: none"},
          least};
}

Bed smooth_basin(const Deck& deck, Draft& draft) {
  if (deck.x().length != 1 || deck.y().length != 1) {
    deck.refuse(deck.mesh.line, "case 2 is a basin of 1 m by 1 m. Set Lx and Ly to 1.");
  }
  draft.note(deck.start.line, "The bed is the one intended: the old program misplaced its depths.");
  const double k = 2 * pi * std::numbers::sqrt2;
  return smooth_step(deck, "A basin that shoals away from one corner.", pi / k, 0.5 / k,
                     fmt::format("sqrt({}^2 + {}^2)", coordinate(deck, 0), coordinate(deck, 1)));
}

Bed whalin(const Deck& deck) {
  const int along = deck.x().nodes > deck.y().nodes ? 0 : 1;
  // The old program keeps half a cell from the side wall, where the contours' slope is infinite.
  const std::string across = fmt::format("max({}, {})", coordinate(deck, 1 - along),
                                         number(deck.mesh.axes.at(1 - along).spacing() / 2));
  return built_in(
      deck, "Whalin's shoal.", 0.1524,
      {fmt::format("max(0.1524, min(0.4572, 0.4572 + 0.04*(10.67 - {}", coordinate(deck, along)),
       fmt::format("- sqrt(max(0, {0}*(6.096 - {0}))))))", across)});
}

/// The node at the lower or upper `end` of a zone, from 0, along the new x.
double zone_edge(const Deck& deck, std::size_t zone, int end) {
  if (deck.relaxation.zones.size() <= zone) {
    deck.refuse(deck.relaxation.line,
                "the bed of case {} is placed by zone {}. Turn relaxation on, and give that zone.",
                static_cast<int>(deck.start.setting), zone + 1);
  }
  const int axis = main_axis(deck);
  return node_from(deck, axis, deck.relaxation.zones[zone].box.at(axis).at(end));
}

Bed smooth_beach(const Deck& deck) {
  const double length = deck.positive(deck.steady.line, "L", deck.steady.length);
  const double toe = zone_edge(deck, 0, 1);
  const double top = zone_edge(deck, 1, 0);
  if (top <= toe) {
    deck.refuse(deck.relaxation.zones[1].line,
                "the beach of case 6 lies between zones 1 and 2. Start this one beyond {:g} m.",
                toe);
  }
  return smooth_step(deck, "A smooth beach between the first two zones.", length / 2, length / 40,
                     fmt::format("(x - {})/{}", number(toe), number(top - toe)));
}

Bed bar(const Deck& deck) {
  if (deck.y().exists()) deck.refuse(deck.mesh.line, "case 15 is a flume along x. Set Ny to 1.");
  const double edge = zone_edge(deck, 0, 1);
  return {deck.start.line,
          "Beji and Battjes's bar, whose toe is 6 m from the last node of the first zone.",
          {fmt::format("profile: [[{}, 0.4], [{}, 0.1], [{}, 0.1], [{}, 0.4]]", number(edge + 6),
                       number(edge + 12), number(edge + 14), number(edge + 17))},
          0.1};
}

Bed berkhoff(const Deck& deck) {
  const double middle = (deck.x().length + deck.mesh.ghosts[0] * deck.x().spacing()) / 2;
  const std::string x = fmt::format("({} - {})", coordinate(deck, 0), number(middle));
  const std::string y = fmt::format("({} - 11)", coordinate(deck, 1));
  const std::string a = fmt::format("({}*cos(pi/9) - {}*sin(pi/9))", x, y);
  const std::string b = fmt::format("({}*sin(pi/9) + {}*cos(pi/9))", x, y);
  return built_in(
      deck, "Berkhoff's elliptic shoal, on a slope that is turned by 20 degrees.", 0.1,
      {fmt::format("max(0.1, 0.45 - 0.02*max(0, 5.82 + {})", b), fmt::format("+ if(({}/4)^2", a),
       fmt::format("+ ({}/3)^2 < 1,", b), fmt::format("0.3 - 0.5*sqrt(max(0, 1 - ({}/5)^2", a),
       fmt::format("- ({}/3.75)^2)), 0))", b)});
}

Bed vincent_briggs(const Deck& deck) {
  const double ghost = deck.y().exists() ? deck.mesh.ghosts[1] * deck.y().spacing() : 0;
  const std::string x = fmt::format("({} - 10.61)", coordinate(deck, 0));
  const std::string y = fmt::format("({} - {})", coordinate(deck, 1), number(13.72 - ghost));
  return built_in(
      deck, "Vincent and Briggs's elliptic mound.", 0.1524,
      {fmt::format("if(({}/3.05)^2 + ({}/3.96)^2 < 1,", x, y),
       fmt::format("0.9144 - 0.762*sqrt(max(0, 1 - ({}/3.81)^2 - ({}/4.95)^2)), 0.4572)", x, y)});
}

Bed bed_of(const Deck& deck, Draft& draft) {
  const Deck::Mesh& mesh = deck.mesh;
  const double length = mesh.axes.at(main_axis(deck)).length;
  switch (deck.start.setting) {
    case Setting::restart:
    case Setting::still:
    case Setting::group:
      return mesh.lz > 0 ? level(mesh.line, mesh.lz) : from_file(deck, draft);
    case Setting::bar:
      return mesh.lz > 0 ? bar(deck) : from_file(deck, draft);
    case Setting::standing_wave:
    case Setting::swense_standing_wave:
      return level(deck.start.line, 2);
    case Setting::smooth_basin:
      return smooth_basin(deck, draft);
    case Setting::whalin:
      return whalin(deck);
    case Setting::deep_cosine:
      return level(mesh.line, length);
    case Setting::shallow_cosine:
      return level(mesh.line, length / (4 * pi));
    case Setting::smooth_beach:
      return smooth_beach(deck);
    case Setting::berkhoff:
      return berkhoff(deck);
    case Setting::vincent_briggs:
      return vincent_briggs(deck);
    case Setting::self_test:
      deck.refuse(
          deck.start.line,
          "case 12 tests the old program's derivatives, and is no simulation. Give another.");
    default:
      return level(deck.steady.line, deck.positive(deck.steady.line, "h", deck.steady.depth));
  }
}

}  // namespace

std::optional<double> write_bed(const Deck& deck, bool keeps_shallows, Draft& draft) {
  const Bed bed = bed_of(deck, draft);
  draft.section(bed.line, bed.remark);
  draft.put(bed.line, "bathymetry:");
  for (const std::string& line : bed.yaml) draft.put(bed.line, "  {}", line);
  if (keeps_shallows) {
    draft.section(bed.line, "The old run had no land, so even the shallowest node stays water.");
    draft.put(bed.line, "coast: {{min_depth: {:.3g}}}", bed.least / 2);
  }
  return bed.is_level ? std::optional(bed.least) : std::nullopt;
}

}  // namespace undula::oceanwave3d

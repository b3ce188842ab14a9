// Snapshots, and the selections of nodes as gauges, columns and a volume.
#include <algorithm>
#include <cstdint>
#include <numeric>

#include "import/frame.hpp"
#include "import/sections.hpp"

namespace undula::oceanwave3d {
namespace {

using Selections = std::vector<Deck::Selection>;

/// A selection of no more nodes than this is also given as gauges and columns.
constexpr std::int64_t few_nodes = 10;

struct Place {
  int line = 0;
  std::string name;
  std::string at;
};

void check_nodes(const Deck& deck, const Deck::Selection& selection) {
  for (const int axis : {0, 1}) {
    const auto [first, last, stride] = selection.nodes.at(axis);
    const int nodes = deck.mesh.axes.at(axis).nodes;
    if (first >= 1 && first <= last && last <= nodes && stride >= 1) continue;
    deck.refuse(
        selection.line,
        "{0} cannot run from {1} to {2} by {3}. Give nodes from 1 to {4}, and a stride from 1.",
        axis == 0 ? 'i' : 'j', first, last, stride, nodes);
  }
}

/// The first and last of the old steps that are stored: the multiples of the stride.
std::array<std::int64_t, 2> stored_steps(const Deck::Selection& selection) {
  const auto [first, last, stride] = selection.levels;
  return {(std::int64_t{first} + stride - 2) / stride * stride, (last - 1) / stride * stride};
}

void fit_levels(const Deck& deck, Deck::Selection& selection, Draft& draft) {
  const auto [first, last, stride] = selection.levels;
  selection.levels[1] = std::min(last, deck.time.levels);
  if (first < 1 || last < 1 || stride < 1 ||
      stored_steps(selection)[0] > stored_steps(selection)[1]) {
    deck.refuse(selection.line,
                "no time level from {} to {} by {} is stored. Give levels from 1 to Nsteps, {}.",
                first, last, stride, deck.time.levels);
  }
  if (last > deck.time.levels) {
    draft.note(selection.line, "These levels end with the run, at {}.", deck.time.levels);
  }
}

std::int64_t node_count(const Deck::Selection& selection) {
  std::int64_t count = 1;
  for (const auto [first, last, stride] : selection.nodes) count *= (last - first) / stride + 1;
  return count;
}

/// They are named by their old numbers.
void add_nodes(const Deck& deck, const Deck::Selection& selection, std::vector<Place>& places) {
  const auto [along_x, along_y] = selection.nodes;
  for (std::int64_t j = along_y[0]; j <= along_y[1]; j += along_y[2]) {
    for (std::int64_t i = along_x[0]; i <= along_x[1]; i += along_x[2]) {
      const std::string name = fmt::format("i{}_j{}", i, j);
      if (std::ranges::count(places, name, &Place::name) > 0) continue;
      places.push_back(
          {selection.line, name, place(deck, {deck.x().node(i - 1), deck.y().node(j - 1)})});
    }
  }
}

void write_places(std::string_view key, const std::vector<Place>& places, Draft& draft) {
  draft.put(places.front().line, "    {}:", key);
  for (const auto& [line, name, at] : places) draft.put(line, "      {}: {}", name, at);
}

void write_gauges(const std::vector<Place>& places, Draft& draft) {
  draft.put(places.front().line, "  gauges:");
  write_places("points", places, draft);
}

/// One schedule that holds the levels of all.
void write_schedule(const Selections& selections, const Clock& clock, Draft& draft) {
  auto [first, last] = stored_steps(selections.front());
  int stride = 0;
  for (const Deck::Selection& selection : selections) {
    first = std::min(first, stored_steps(selection)[0]);
    last = std::max(last, stored_steps(selection)[1]);
    stride = std::gcd(stride, selection.levels[2]);
  }
  const int line = selections.front().line;
  draft.put(line, "    start: {}", number(first * clock.step));
  draft.put(line, "    end: {}", number(last * clock.step));
  draft.put(line, "    every: {}", number(stride * clock.step));
}

void write_columns(const std::vector<Place>& places, const Selections& selections,
                   const Clock& clock, Draft& draft) {
  draft.put(places.front().line, "  kinematics:");
  write_places("columns", places, draft);
  write_schedule(selections, clock, draft);
}

/// Around all the selections, with the `margin` of nodes that their derivatives need.
std::string region_along(const Deck& deck, int axis, const Selections& selections, int margin) {
  const Extent& extent = deck.mesh.axes.at(axis);
  int first = extent.nodes;
  int last = 1;
  for (const Deck::Selection& selection : selections) {
    first = std::min(first, selection.nodes.at(axis)[0] - margin);
    last = std::max(last, selection.nodes.at(axis)[1] + margin);
  }
  return fmt::format("[{}, {}]", number(extent.node(std::max(first, 1) - 1)),
                     number(extent.node(std::min(last, extent.nodes) - 1)));
}

void write_volume(const Deck& deck, const Selections& selections, const Clock& clock, int order,
                  Draft& draft) {
  const int line = selections.front().line;
  const int axis = main_axis(deck);
  draft.put(line, "  # Only the export of Kinematics01.bin and its like needs this.");
  draft.put(line, "  volume:");
  draft.put(line, "    region: {{x: {}{}}}", region_along(deck, axis, selections, order / 2),
            deck.is_flume() ? "" : ", y: " + region_along(deck, 1, selections, order / 2));
  write_schedule(selections, clock, draft);
  if (selections.size() == 1) return;
  draft.note(line,
             "One volume spans the nodes and levels of all selections, so the result may be much "
             "larger than the old files. `undula check` gives its size.");
}

/// What the export needs to write the old files.
void write_export(const Deck& deck, const Selections& selections, const Clock& clock,
                  Draft& draft) {
  const int line = deck.output.line;
  const int axis = main_axis(deck);
  if (deck.output.stride <= 0 && clock.start == 0 && selections.empty()) return;
  draft.put(line, "  oceanwave3d:");
  if (deck.output.stride > 0) draft.put(line, "    snapshots: binary");
  if (clock.start != 0) draft.put(line, "    t0: {}", number(clock.start));
  if (!selections.empty()) draft.put(line, "    kinematics:");
  const auto level = [&](std::int64_t old) { return (old - 1) * clock.substeps + 1; };
  for (const Deck::Selection& selection : selections) {
    const auto [i1, i2, di] = selection.nodes.at(axis);
    const auto [j1, j2, dj] = selection.nodes.at(1 - axis);
    const auto [m1, m2, dm] = selection.levels;
    draft.put(selection.line, "      - [{}, {}, {}, {}, {}, {}, {}, {}, {}]", i1, i2, di, j1, j2,
              dj, level(m1), level(m2), std::int64_t{dm} * clock.substeps);
  }
}

/// Returns the selections, cut to the run.
Selections write_kinematics(const Deck& deck, const Clock& clock, int order, Draft& draft) {
  Selections all = deck.output.selections;
  Selections small;
  std::vector<Place> places;
  for (Deck::Selection& selection : all) {
    check_nodes(deck, selection);
    fit_levels(deck, selection, draft);
    if (node_count(selection) > few_nodes) continue;
    small.push_back(selection);
    add_nodes(deck, selection, places);
  }
  if (!places.empty()) {
    write_gauges(places, draft);
    write_columns(places, small, clock, draft);
  }
  write_volume(deck, all, clock, order, draft);
  if (deck.output.format == 21) {
    draft.note(deck.output.line, "The export has one file for all levels, as with format 20.");
  }
  return all;
}

void write_profiles(const Deck& deck, const Clock& clock, Draft& draft) {
  Selections selections = deck.output.selections;
  std::vector<Place> places;
  for (Deck::Selection& selection : selections) {
    fit_levels(deck, selection, draft);
    places.push_back(
        {selection.line, fmt::format("column{}", places.size() + 1), place(deck, selection.place)});
  }
  write_columns(places, selections, clock, draft);
  draft.note(deck.output.line,
             "The profiles are the result's /columns, all at the same times. "
             "They are not exported as files of format 22.");
}

void write_wave_gauges(const Deck& deck, Draft& draft) {
  std::vector<Place> places;
  for (Deck::Selection selection : deck.output.selections) {
    for (Deck::Range& range : selection.nodes) range[2] = 1;
    check_nodes(deck, selection);
    if (node_count(selection) > 1) {
      deck.refuse(selection.line, "a gauge of format 30 is one node. Make i2 = i1 and j2 = j1.");
    }
    const auto [along_x, along_y] = selection.nodes;
    places.push_back({selection.line, fmt::format("wg{}", places.size() + 1),
                      place(deck, {deck.x().node(along_x[0] - 1), deck.y().node(along_y[0] - 1)})});
  }
  write_gauges(places, draft);
}

}  // namespace

void write_outputs(const Deck& deck, const Clock& clock, int order, Draft& draft) {
  const Deck::Output& output = deck.output;
  const bool selects = !output.selections.empty();
  if (std::ranges::count(std::array{0, 1, 20, 21, 22, 30}, output.format) == 0) {
    draft.note(output.line, "Format {} is unknown. Only `stride` is used.", output.format);
  }
  if (!selects && output.stride == 0 && clock.start == 0) {
    return draft.section(output.line,
                         "The old run stored only its last state. With no `output`, "
                         "this one also stores about 100 snapshots.");
  }
  draft.section(output.line, "The first and last states are always stored.");
  draft.put(output.line, "output:");
  if (output.stride != 0) {
    draft.put(output.line, "  surface: {{every: {}}}",
              number(std::abs(output.stride) * clock.step));
  }
  Selections exported;
  if (selects && output.format == 22) {
    write_profiles(deck, clock, draft);
  } else if (selects && output.format == 30) {
    write_wave_gauges(deck, draft);
  } else if (selects) {
    exported = write_kinematics(deck, clock, order, draft);
  }
  write_export(deck, exported, clock, draft);
}

}  // namespace undula::oceanwave3d

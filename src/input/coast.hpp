// What the readers of land and structures share.
#pragma once

#include <vector>

#include "input/entry.hpp"
#include "model/model.hpp"

namespace undula::input {

/// A structure, and the item of `structures` that it comes from.
struct ListedStructure {
  Entry item;
  Structure structure;
};

std::vector<ListedStructure> read_structures(const Entry& root, const Grid& grid);

/// Those of a key that holds one section or a list of them. The resolved case gets a list.
std::vector<Entry> listed_sections(const Entry& entry);

/// In the grid's coordinates, with no point repeated.
Outline read_polygon(const Entry& entry, const Grid& grid);

double read_reflection(const Entry& entry);

/// Warns of structures that miss the water, or are too fine for the grid.
void advise_on_obstacles(const std::vector<ListedStructure>& structures, const Model& model,
                         double min_depth);

/// Of land in an expression or a profile that holds no node.
void warn_of_hidden_land(const Entry& root, const Model& model, double min_depth);

/// Makes the stretches of thin walls that lie along a side of the domain act there.
std::vector<Structure> fitted_to_sides(const Structure& structure, const Grid& grid);

/// What `coast.min_depth` is if the case leaves it out. `model` has its bed but no walls.
double default_min_depth(const Entry& root, const Model& model);

/// Those in `item.file` that reach the domain. If they `are_areas`, lines are closed into polygons.
std::vector<Structure> read_outline_file(const Entry& root, const Entry& item, const Grid& grid,
                                         bool are_areas);

/// Refuses an outline that reaches further from the grid than walls can be cut.
void check_reach(const Entry& entry, const Outline& outline, const Grid& grid);

}  // namespace undula::input

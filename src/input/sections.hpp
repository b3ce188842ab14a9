// The readers of a case's sections, in the order in which they are called. Each takes the whole
// case as `root`, and from `model` only what those before it have filled in.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "input/draft.hpp"
#include "input/entry.hpp"
#include "reading/read_case.hpp"

namespace undula {
struct Arrays;
}

namespace undula::input {

struct Survey;

/// From `domain.origin` and `domain.rotation`.
MapFrame read_frame(const Entry& root);

/// The ends of the axes, their frame, and the order of the grid.
Grid read_domain(const Entry& root);

/// Marks the periodic axes of `grid`, and gives the types of the zones but not their widths.
std::array<Boundary, 4> read_sides(const Entry& root, Grid& grid);

/// Refuses one that a side contradicts.
void read_current(const Entry& root, Draft& model);

/// If the case has waves but no grid sizes, writes sizes and levels into it and returns true.
/// `resumed` is the case of the run that this one continues, or empty.
bool choose_grid(const Entry& root, const Draft& model, const Survey* bed_file,
                 const Arrays& arrays, Value& resumed);

/// The levels, and the numbers of nodes, which depend on whether an axis is periodic.
void read_nodes(const Entry& root, Grid& grid);

/// Names the map's system, and warns of one whose lengths are off in the domain.
void read_map(const Entry& root, Draft& result);

/// `bed_file` is what `open_survey` gave. `note` is told what was done to it.
std::vector<double> read_bathymetry(const Entry& root, const Grid& grid, const Survey* bed_file,
                                    std::string* note = nullptr);

/// The depth at any place on the grid, or nothing if the bed is a file's.
std::function<double(double x, double y)> bed_between_nodes(const Entry& root, const Grid& grid);

/// Reads `coast`, `structures` and the sides' reflections. The depth of dry nodes is left as it is.
Coast read_walls(const Entry& root, Draft& model, const Survey* bed_file);

/// The land alone, and the bed of a file smoothed, on a provisional grid. It writes no defaults of
/// the coast into the case.
void survey_land(const Entry& root, Draft& model, const Survey* bed_file);

/// Returns a description of the waves of each measured motion, to follow those of the trains.
std::vector<WaveSource> read_paddles(const Entry& root, Draft& model);

bool starts_with_waves(const Entry& root);

/// Adds the waves of every kind, and a source for each train.
void read_trains(const Entry& root, Draft& model);

/// Refuses waves that only a generation zone can make, in a case that has paddles instead.
void check_paddles_can_make_waves(const Entry& root, const Model& model);

void read_zone_widths(const Entry& root, Draft& model);

/// What must be made for a record to arrive at its position depends on its zone's width.
void aim_records(const Entry& root, Draft& model);

/// Blends the bed under the generation zones that ask for it to the depth of their waves.
void flatten_zones(const Entry& root, Draft& model);

/// Makes the bed what the solver needs beside walls, and warns if that changes it much.
Deepening fit_bed(const Entry& root, Draft& model);

void read_initial_state(const Entry& root, Draft& model);

void read_initial_file(const Entry& initial, Draft& model);

/// `pressure` and `bathymetry.uplift`.
void read_forcing(const Entry& root, Draft& model);

/// Refuses a current that the bed, land or a structure contradicts.
void check_current(const Entry& root, const Model& model);

/// Sets the time step and the number of steps.
void read_time(const Entry& root, Draft& result, Value& resumed);

/// Refuses a pressure or an uplift that cannot be, and warns of one that the run cannot follow.
void advise_on_forcing(const Entry& root, Draft& result);

OutputPlan read_output(const Entry& root, const Model& result, Value& resumed);

/// Warns of a grid or a time step that is too coarse.
void advise_on_resolution(const Entry& root, const Model& model);

/// Warns of a bed too rough for the grid, and of waves that must break on it but may not.
void advise_on_bed(const Entry& root, const Model& model);

/// Warns of zones that are too narrow for the waves, or that they meet too obliquely.
void advise_on_zones(const Entry& root, const Model& model);

/// Warns of land or structures in a generation zone or at a paddle.
void advise_on_wave_makers(const Entry& root, const Model& model);

/// Warns of seas that the grid, the zones or the length of the run do not suit.
void advise_on_seas(const Entry& root, const Model& model);

// What several of them share.

/// `step`, or a part of it that follows the pressure and the uplift.
double step_for_forcing(const Model& model, double step, double end);

/// `depth`, `profile` or `file`, whichever gives the bed.
Entry bed_entry(const Entry& root);

Entry side_entry(const Entry& root, Side side);

/// The length of the longest train at the mean depth along a side; 0 with no trains.
double longest_wave_along(const Model& model, Side side);

/// That which a zone needs for the trains that go against a current; 0 if none does.
double width_against_current(const Model& model);

/// The part of a direction that points into the domain from a side.
double inward_part(double direction, Side side);

/// Whether a generation zone or the initial state takes up the trains.
bool uses_waves(const Entry& root, const Model& model);

/// One entry for each train, whether `waves` is a list or not.
std::vector<Entry> train_entries(const Entry& root);

/// The place on the grid of `entry`'s x and y on the map. In a flume it must lie on its line.
std::array<double, 2> point_on_grid(const Entry& entry, std::span<const double> on_map,
                                    const Grid& grid);

/// Reads `[x, y]` on the map, and gives its place on the grid. In a flume, or if `y_optional`, it
/// may also be `[x]` or a number.
std::array<double, 2> read_point(const Entry& entry, const Grid& grid, bool y_optional);

/// Refuses a train that would jump across the ends of a periodic axis.
void check_periodic_fit(const Entry& entry, const WaveTrain& train, const Grid& grid,
                        const std::function<SteadyWave(double length)>& wave_of_length);

}  // namespace undula::input

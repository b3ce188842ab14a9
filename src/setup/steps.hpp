// The steps of `set_up`, and their way from the map, on which a case gives its points and fields,
// to the grid.
#pragma once

#include <span>

#include "case/spec.hpp"
#include "model/geometry.hpp"
#include "setup/setup.hpp"

namespace undula::input {

/// A function of x and y, which are in metres on the grid unless it is said to be on the map.
using Field = std::function<double(double x, double y)>;

/// Says whether a place on the grid lies in a region.
using Area = std::function<bool(Point)>;

Field along_grid(Field on_map, const Grid& grid);

/// A key's expression, with a warning if it uses y in a flume.
Expression expression_of(Function& key, const Grid& grid);
Expression suited_to(const Grid& grid, const Key& key, Expression expression);

/// A field's value at every column. Refuses `blamed` if one is not finite.
std::vector<double> sample(const Key& blamed, const Field& field, const Grid& grid);

/// Refuses an expression whose value at the place `where` is NaN or infinite.
[[noreturn]] void refuse_not_finite(const Key& blamed, double value, const std::string& where);

/// Refuses a field that clearly jumps across the ends of a periodic axis, and warns of one that
/// may. `scale` is the size against which a jump is judged.
void check_seams(const Key& blamed, const Field& field, const Grid& grid, double scale);

/// The place on the grid of an x, and maybe a y, on the map. In a flume it must lie on its line.
Point point_on_grid(const Key& blamed, std::span<const double> on_map, const Grid& grid);

/// The place on the grid of a key's `[x, y]`, which in a flume may be `[x]` or a number.
Point point_of(Numbers& key, const Grid& grid);

struct Survey;
struct WaveMakers;

/// The data that a case names, which are read once however many grids they are tried on.
struct Sources {
  const Arrays& arrays;
  std::shared_ptr<const Survey> survey;  ///< The bed in a file, or null if there is none.
  std::shared_ptr<const WaveMakers> waves;
  const CommonChoices* common = nullptr;  ///< Those of its study, if it is a member.
};

// The steps follow in their order. Each takes from the model only what those before it have filled
// in. A step that is given no sea state builds a part of the site that needs none.

/// Refuses a case that cannot take these arrays, or needs others.
void check_arrays(Spec& spec, const Arrays& arrays);

/// Whether the grid is given more than one node along y.
bool has_width(GridSpec& keys);
MapFrame frame_of(DomainSpec& keys);
/// A grid with the ends of its axes, its frame and its order, but not yet its numbers of nodes.
Grid domain_of(Spec& spec);
/// Names the map's coordinate system and finds true north. Returns the summary's line on that.
std::string set_map(Spec& spec, Site& site);
/// Sets the kind of each side, and marks the periodic axes. The zones get their widths later.
void set_sides(BoundariesSpec& keys, Site& site);
/// The current in m/s along the grid's axes. Refuses one that a side contradicts.
Point current_of(Spec& spec, const Site& site);
/// Chooses the numbers of nodes from the waves. Returns false if there are no waves.
bool choose_grid(Spec& spec, const Sources& sources, const Model& model);
/// Makes the choices of a case that is to share them. `spec` gets its own grid.
CommonChoices choose_provisionally(Spec& spec, const Sources& sources, const Model& model);
/// The `wall_depths` of `CommonChoices`, which are 0 where the case gives them.
std::vector<double> chosen_wall_depths(CoastSpec& keys);
/// Takes the levels and the walls' depths as defaults.
void adopt(const CommonChoices& common, Spec& spec);
/// Whether the case leaves the nodes along x and y to the program.
bool leaves_spacing_open(const GridSpec& keys);
/// Returns false, and leaves the axis as it is, unless `grid.refine` has a stretch along it.
bool grade_axis(GridSpec& keys, bool is_x, Axis& axis);
/// Sets the numbers of nodes, which depend on whether an axis is periodic, and the fewest levels
/// that the grid may get.
void count_nodes(GridSpec& keys, Grid& grid);
void take_levels(GridSpec& keys, Grid& grid);

/// Tells the caller of the grid, and takes the depth and the initial fields that it passes.
void read_arrays(Spec& spec, const Arrays& arrays, bool is_provisional, Site& site, SeaState& sea);
/// The depth anywhere in a basin whose bed is an array, or nothing if `finer` gives none.
Field array_between_nodes(BathymetrySpec& keys, const ArraySource& finer, const Grid& grid);
/// Sets the depth at every node, unless an array has. Returns the summary's lines on a file's bed.
std::string lay_bed(BathymetrySpec& keys, const Survey* survey, Site& site);
/// The depth of an expression or a profile at any place on the grid. Empty for any other bed.
Field bed_between_nodes(BathymetrySpec& keys, const Grid& grid);
/// Raises the nearer node to the crest of a dike or a parapet that lies between two nodes, one of
/// which is land. The way between them is searched in so many `looks`.
void keep_crests(const Field& bed, int looks, Site& site);
/// Raises the nearer node to the crest of land that an expression or a profile has between two wet
/// nodes.
void keep_narrow_land(BathymetrySpec& keys, Site& site);
/// The depth in metres for a wall along the coast within an area, where the sea does not yet break.
double default_wall_depth(const Spec& spec, const Sources& sources, const Site& site,
                          const SeaState& sea, const Area& holds);
/// Traces the coast where it is a wall, and builds the walls of land, structures and absorbing
/// sides.
void build_walls(Spec& spec, const Sources& sources, const SeaState& sea, Site& site,
                 SetupNotes& notes);
/// Builds the walls of the land alone, on a provisional grid, and gives dry nodes the greatest
/// depth.
void outline_land(Spec& spec, const Sources& sources, const SeaState& sea, Site& site);
/// The shore moves wherever walls leave ground above the water.
void find_moving_shore(Site& site);
/// A polygon of a case, or a ring of a file, on the grid. Each is refused if it has no area or
/// crosses itself.
Outline polygon_of(List<Numbers>& key, const Grid& grid);
Outline checked_ring(const File& file, Outline ring, const Grid& grid, std::string_view or_else);
/// The outlines of an item of `structures`, on the grid.
std::vector<Structure> shapes_of(StructureSpec& item, const Grid& grid);
/// Raises the bed to the structures that have a crest, and lays their stones.
void raise_mounds(Spec& spec, Site& site);
/// Adds the case's other structures, and for each the index of the item that it comes from.
void add_structures(Spec& spec, const Grid& grid, Obstacles& obstacles,
                    std::vector<std::size_t>& items);
/// The polygons of a region, on the grid.
std::vector<Structure> areas_of(AreaSpec& keys, const Grid& grid);
Area area_within(std::vector<Structure> areas);

/// Translates muParser's bytecode, whose host pointers a GPU cannot follow, into instructions.
Formula formula_of(const Expression& expression);
/// Sets the pressure and the uplift.
void set_forcing(Spec& spec, Site& site, SeaState& sea);
/// Refuses a current that the bed, land or a structure contradicts.
void check_current(const Key& key, const Site& site, Point current);
/// Opens the sides that the case leaves out, at the ends of a zone that makes oblique waves.
void open_lateral_sides(BoundariesSpec& keys, const SeaState& sea, Site& site);
/// Sets the width and the margin of an open side's zone.
void size_layer(SideSpec& keys, const Model& model, Side side, Zone& zone);
/// Sets the zones' widths from the model's waves. `site` is the model's.
void size_zones(BoundariesSpec& keys, const Model& model, Site& site);
/// Blends the bed under each zone that asks for it to the depth of the train that enters most
/// squarely there.
void flatten_zones(const SeaState& sea, Site& site);
/// Gives the nodes behind walls the water's greatest depth, which keeps them out of its range.
void fill_dry_depths(Site& site);
/// Chooses the levels, unless the case gives them.
void choose_levels(Spec& spec, const SeaState& sea, Site& site);
void set_initial_state(Spec& spec, const Site& site, SeaState& sea);
/// Sets the initial surface to that of the regular trains, to which the solver adds the rest.
void start_with_waves(const Site& site, SeaState& sea);
/// The elevation and the potential in `initial.file` at every column. They may hold NaN.
std::array<std::vector<double>, 2> read_initial_file(File& file, const Grid& grid);

/// Sets the roughness that a map of `friction` gives.
void set_roughness(FrictionSpec& keys, Site& site);
/// Sets the friction, and whether the site has shallows.
void set_shallows(Spec& spec, const SeaState& sea, Site& site);

/// The number of steps that reach `time.end`. The step must have a value.
std::int64_t count_steps(TimeSpec& keys);
/// Sets the time step and the number of steps.
void set_time(Spec& spec, Model& model);
/// Samples a pressure or an uplift over a run of `end` seconds.
ForcingFigures sample_forcing(const Formula& formula, const Site& site, double step, double end,
                              bool is_uplift);
/// Samples both for the notes, and refuses one that cannot be.
void check_forcing(Spec& spec, Model& model);

/// Moves a place that is outside the domain only by rounding onto its edge. Of any other it returns
/// what is wrong, and of one inside nothing.
std::optional<std::string> bring_inside(Gauge& place, const Grid& grid, std::string_view noun);
std::vector<Berth> berths_of(BerthsSpec& keys, const Site& site);
void plan_loads(LoadsSpec& keys, const Model& model, OutputPlan& plan);
OutputPlan plan_output(OutputSpec& keys, const Model& model);

}  // namespace undula::input

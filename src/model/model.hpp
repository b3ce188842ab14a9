// A case that is ready to run: validated, with every default filled in and every file read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "base/numbers.hpp"
#include "grid/sampling.hpp"
#include "kernels/surface/formula.hpp"
#include "laplace/options.hpp"
#include "model/boundary.hpp"
#include "walls/walls.hpp"
#include "waves/record.hpp"
#include "waves/sea.hpp"
#include "waves/steady_wave.hpp"

namespace undula {

/// Depths in metres. The mean is weighted by area.
struct DepthSummary {
  double least = 0;
  double mean = 0;
  double greatest = 0;
};

/// An elevation that the waves are to have at their `position`, for which a flume corrects them.
struct GaugeRecord {
  EvenSamples samples;
  OmegaRange band;
  Point flux;           ///< Its part in `SeaState::returned_flux`,
  double set_down = 0;  ///< and in `SeaState::set_down`.
};

/// What defaults, advice and summaries need to know of waves of any kind.
struct WaveSource {
  /// The height of `wave` is a regular or solitary wave's own, a random sea's Hm0, twice a
  /// group's crest, or a record's range.
  enum class Kind { regular, random, group, solitary };

  Kind kind = Kind::regular;
  std::string type;  ///< The type as a case names it.
  /// The regular wave that stands for the source, of its peak or characteristic period, at its
  /// depth. Like every frequency here but the band's, it is seen from the current.
  SteadyWave wave;
  double drift = 0;          ///< The part of the current that goes along `direction`, in m/s.
  double direction = 0;      ///< The mean direction, in radians anticlockwise from +x.
  double spread = 0;         ///< The spread of directions, in radians.
  Point position;            ///< The origin of a train's phase, in metres on the grid.
  std::optional<Side> side;  ///< The generating side that a train enters most squarely.
  DepthSummary bed;          ///< The bed along that side before it is flattened, or else all over.
  bool is_nautical = false;  ///< The case gives the direction as `from`.
  double low = 0;            ///< A sea's band, in hertz.
  double high = 0;
  /// The top frequency that matters, in rad/s: 5% of a sea, or of a record's rms, lies above it.
  double short_omega = 0;
  /// At second order, bound waves matter down to half the length of a free wave of this frequency.
  double bound_omega = 0;
  bool has_free_harmonics = false;  ///< Its waves are so long that their harmonics are not bound.
  double repeat = HUGE_VAL;         ///< The period of repeats, in s.
  std::optional<double> focus_time;
  std::optional<std::size_t> sea;  ///< The source's index among the model's seas.
  /// The index among the model's plane waves of those that are bound to that sea.
  std::optional<std::size_t> bound_waves;
  std::shared_ptr<const GaugeRecord> record;  ///< Null unless a flume is to correct the waves.
  /// What the zones of some sides make in the place of the sea and its bound waves.
  std::array<std::shared_ptr<const PlaneWave>, 4> corrected;
  int corrections = 0;    ///< The most that a flume may still try on its wave maker.
  double gain = 1;        ///< The factor on a sea's amplitudes at the wave maker.
  double share_made = 1;  ///< The Hm0 that it then has beyond the wave maker, over its own.
  std::string note;       ///< Further lines for the summary.
  std::string place;      ///< The train's file, line and key, with which a warning begins.

  [[nodiscard]] bool is_irregular() const { return kind == Kind::random || kind == Kind::group; }
  /// The period in s, at a fixed point, of a wave going the source's way; infinite if it stands.
  [[nodiscard]] double local_period(const SteadyWave& one) const {
    return 2 * std::numbers::pi / std::abs(one.omega + one.wavenumber * drift);
  }
  [[nodiscard]] double local_period() const { return local_period(wave); }

  /// The largest height to expect, in metres. One wave in 3000 of a random sea is over twice Hm0.
  [[nodiscard]] double largest_height() const {
    return (kind == Kind::random ? 2 : 1) * wave.height;
  }
};

/// The porous stones under a node's bed.
struct Rubble {
  double thickness = 0;  ///< In metres.
  double porosity = 1;
  double size = 1;  ///< Dn50 in metres.
};

/// The place in which the waves run: its grid, bed, walls and sides.
struct Site {
  Grid grid;
  /// Once the site has the layers outside its open sides, this is the site that the case gives.
  std::shared_ptr<const Site> given;
  std::array<int, 4> layers{};  ///< The nodes that those add on each side.
  std::string crs_name;         ///< The map's coordinate system, or empty if it has none.
  std::string crs_wkt;
  double gravity = 9.81;  ///< In m/s².
  double density = 1025;  ///< In kg/m³.
  /// The still-water depth in metres at every column. It is negative on the land of a moving
  /// shore. Behind a wall and in structures it is the water's greatest.
  std::vector<double> depth;
  Formula uplift;  ///< The rise of the bed above `depth`, in metres.
  /// The least depth in metres that the uplift leaves, by a sample, for defaults and advice alone.
  double least_lifted_depth = HUGE_VAL;
  Extremes tide_range{
      0, 0};  ///< The tide's fall and rise from its level at t = 0, in metres, likewise.
  bool has_moving_shore = false;  ///< The bed rises out of the water, and is no wall there.
  /// Water no deeper than this, in metres, does not flow. It is 0 unless the case has shallows.
  double dry_depth = 0;
  /// At every column, Nikuradse's roughness in metres, or minus Manning's n, or NaN for no
  /// friction. Where it is infinite, or if it is empty, the bed has `surf_roughness` in surf and
  /// swash, and no friction elsewhere.
  std::vector<double> roughness;
  double surf_roughness = 5e-4;        ///< That of concrete, or of fine sand.
  std::vector<Rubble> rubble;          ///< At every column, or empty if no mound is porous.
  std::shared_ptr<const Walls> walls;  ///< Null if the domain's sides, which reflect, are all.
  std::array<Boundary, 4> sides;       ///< Indexed by `Side`. Opposite zones do not overlap.

  [[nodiscard]] const Site& domain() const { return given ? *given : *this; }
  /// The nodes of `grid` that are the domain's.
  [[nodiscard]] Patch inside() const {
    return {layers[west], layers[south], domain().grid.x.n, domain().grid.y.n};
  }

  /// Picks their values from those of all columns.
  [[nodiscard]] std::vector<double> inside(std::vector<double> all) const {
    return values_on(inside(), grid, std::move(all));
  }

  [[nodiscard]] Zone zone(int side) const {
    const Zone* zone = std::get_if<Zone>(&sides.at(side));
    return zone != nullptr ? *zone : Zone{};
  }
  /// Null if the side is no paddle.
  [[nodiscard]] const Paddle* paddle(int side) const {
    return std::get_if<Paddle>(&sides.at(side));
  }
  template <class Kind>
  [[nodiscard]] bool has_side() const {
    const auto is_one = [](const Boundary& side) { return std::holds_alternative<Kind>(side); };
    return std::ranges::any_of(sides, is_one);
  }
  [[nodiscard]] bool has_generation_zone() const {
    return std::ranges::any_of(all_sides, [&](Side side) { return zone(side).generates(); });
  }

  [[nodiscard]] bool has_land() const { return walls && walls->has_land(); }
  [[nodiscard]] bool is_wet(std::size_t column) const { return !walls || walls->is_wet(column); }
  [[nodiscard]] bool has_shore() const { return has_land() || has_moving_shore; }
  /// Whether some nodes are land or structures that stay put. A bed that moves lifts its land too.
  [[nodiscard]] bool has_fixed_ground() const { return !uplift && (walls || has_moving_shore); }
  /// Whether water may run thin or dry, or the bed is too rough for the high order.
  [[nodiscard]] bool has_shallows() const { return dry_depth > 0; }
  /// The thickness in metres up to which water on land counts as a film, and the land as dry.
  [[nodiscard]] double film_depth() const { return 100 * dry_depth; }
  [[nodiscard]] bool is_under_still_water(std::size_t column) const {
    return is_wet(column) && depth[column] > 0;
  }
  [[nodiscard]] double water_area() const { return walls ? walls->water_area() : grid.area(); }
  /// Whether water may flow through a wall, or into stones.
  [[nodiscard]] bool has_open_walls() const {
    return has_side<Paddle>() || !rubble.empty() || (walls && !walls->absorbing().empty());
  }
};

/// What moves the water at a site: its waves, its current, a pressure and the initial surface.
struct SeaState {
  std::vector<WaveTrain> waves;
  std::vector<Sea> seas;
  std::vector<std::shared_ptr<const PlaneWave>> plane_waves;
  std::vector<WaveSource> sources;  ///< Describes those three, in the order of the case's trains.
  std::vector<double> initial_eta;  ///< In metres at every column, or empty for zero.
  std::vector<double> initial_phi;  ///< In m²/s at every column, or empty for zero.
  /// With `initial: waves`, this gives the regular trains' surface in place of those two maps, so
  /// that a rank finds only its own part. Otherwise it is empty.
  std::function<SurfaceValue(Point)> initial_trains;
  bool starts_with_seas = false;  ///< The solver adds `seas` and `plane_waves` to that surface.
  /// A uniform current in m/s, along the grid's axes. The bed and every wall run along it, but
  /// those behind zones.
  Point current;
  Formula pressure;  ///< The pressure on the surface, in Pa.
  Formula tide;      ///< The water level in metres, if it varies in time. Only its change counts.
  /// The metres by which the water level has risen since t = 0.
  [[nodiscard]] double tide_at(double time) const { return tide({}, time) - tide({}, 0); }
  /// The volume that lasting waves carry along, in m^2/s: that which a current in the generation
  /// zones must send back, and that which the absorption zones must let out.
  Point returned_flux;
  Point passing_flux;
  double set_down = 0;  ///< The metres by which those waves lower the mean level under them.

  /// The height in metres of all sources together, which add as squares.
  [[nodiscard]] double height() const {
    double all = 0;
    for (const WaveSource& source : sources) all = std::hypot(all, source.wave.height);
    return all;
  }
  /// The seconds after which all waves are made at their full height.
  [[nodiscard]] double longest_ramp() const {
    double ramp = 0;
    for (const WaveTrain& train : waves) ramp = std::max(ramp, train.ramp);
    for (const Sea& one : seas) ramp = std::max(ramp, one.ramp);
    return ramp;
  }
  /// The `seas` as zones and paddles make them, each times the gain of its source.
  [[nodiscard]] std::vector<Sea> made_seas() const {
    std::vector<Sea> made = seas;
    for (const WaveSource& source : sources) {
      if (!source.sea) continue;
      for (Component& wave : made[*source.sea].components) wave.amplitude *= source.gain;
    }
    return made;
  }
  /// The highest of the sources, or null if there is none.
  [[nodiscard]] const WaveSource* highest() const {
    const auto height = [](const WaveSource& source) { return source.wave.height; };
    return sources.empty() ? nullptr : &*std::ranges::max_element(sources, {}, height);
  }
};

/// A time within this share of a step counts as that step, and a place likewise as a node.
inline constexpr double step_slack = 1e-6;
/// The share of the depth by which a point that is meant to be on the bed may miss the grid's.
inline constexpr double bed_slack = 1e-3;

/// The steps first, first + every, ... up to last, at which an output is taken. Step 0 is t = 0.
struct Schedule {
  std::int64_t first = 0;
  std::int64_t last = -1;
  std::int64_t every = 1;

  [[nodiscard]] bool includes(std::int64_t step) const {
    return step >= first && step <= last && (step - first) % every == 0;
  }
  [[nodiscard]] std::int64_t count() const { return last < first ? 0 : (last - first) / every + 1; }
};

/// A named place, in metres along the grid's axes.
struct Gauge {
  std::string name;
  double x = 0;
  double y = 0;
  double z = 0;  ///< Only a point at which kinematics are taken has a height.
};

/// A named line, along the grid's axes. In a flume, a line across it is one point.
struct NamedLine {
  std::string name;
  std::vector<Point> points;
};

/// An area whose waves are sampled, along the grid's axes.
struct Berth {
  std::string name;
  std::vector<Point> outline;  ///< In a flume, its two ends.
  std::vector<Point> samples;
};

/// A side, or the structures of one name, on which loads are found.
struct LoadedBody {
  std::string name;
  std::optional<Side> side;
  std::vector<Structure> parts;
  double crest = HUGE_VAL;  ///< The z of its top, if it is a cliff of the bed.
};

/// A slender, upright cylinder that the waves do not feel.
struct Pile {
  std::string name;
  Point at;
  double diameter = 0;  ///< In metres.
  double cm = 0;
  double cd = 0;
  double curling = 0;        ///< The share of a breaker's crest that slams it.
  bool is_convected = true;  ///< Its inertia takes the water's acceleration, and not the local one.
};

/// Besides these checkpoints, one is taken when the run ends, whatever ends it.
struct CheckpointPlan {
  bool enabled = false;
  double wall_seconds = 600;
  Schedule steps;
};

/// What a run stores, and when.
struct OutputPlan {
  bool double_precision = false;
  Schedule surface;  ///< The first and last states are written as well.
  Schedule gauge_times;
  std::vector<Gauge> gauges;
  Schedule kinematics_times;
  std::vector<Gauge> points;
  std::vector<Gauge> columns;
  Schedule volume_times;
  Patch volume;
  Schedule statistics;
  Schedule runup_times;
  std::vector<NamedLine> transects;
  double edge_depth = 0;  ///< The thickness in metres that counts as the water's edge.
  Schedule discharge_times;
  std::vector<NamedLine> lines;
  Schedule paddle_times;
  Schedule load_times;
  std::vector<LoadedBody> bodies;
  std::vector<Pile> piles;
  Schedule berth_times;
  std::vector<Berth> berths;
  CheckpointPlan checkpoints;
};

struct Numerics {
  double time_step = 0;  ///< In seconds.
  std::int64_t steps = 0;
  /// The case's time in seconds at step 0. The model counts from there, and only what users see
  /// has this added.
  double start_time = 0;
  SolverOptions solver;
  double filter_strength = 1;  ///< Scales the filter's damping; 0 turns it off.
  bool breaking = true;

  /// The case's time in seconds at a step.
  [[nodiscard]] double time_of(std::int64_t step) const {
    return start_time + static_cast<double>(step) * time_step;
  }
};

/// What the summary tells of the land.
struct Coast {
  double min_depth = 0;  ///< The depth in metres at which the coast is a wall, or 0.
  bool min_depth_was_chosen = false;
  Extremes region_depths;     ///< Those of the regions that are walls.
  std::vector<bool> is_land;  ///< Whether each column's bed, as given, is land.
};

/// A narrow way past a structure or through the coast.
struct Passage {
  static constexpr std::size_t no_structure = SIZE_MAX;

  Gap gap;
  double width;           ///< Its least, in metres.
  std::size_t structure;  ///< The structure's index among the obstacles', or `no_structure`.
};

/// What a pressure or an uplift does during a run, from a sample of its nodes and steps.
struct ForcingFigures {
  /// A measure at its greatest, and the column and the time in seconds at which it is so.
  struct Peak {
    double value = 0;
    std::size_t column = 0;
    double time = 0;
  };

  double least = 0;
  double greatest = 0;
  std::optional<Peak> not_finite;  ///< The earliest such value. The rest then means nothing.
  Peak over_depth;                 ///< The value over the depth.
  Peak slope;                      ///< The slope along an axis.
  Peak in_time;   ///< The second difference in half steps, over the range. A jump has 1.
  Peak in_space;  ///< The second difference along an axis, over the range.
  Peak at_seam;   ///< The difference between the ends of a periodic axis, over the range.
  bool stays_in_a_zone = false;  ///< It acts within a zone whenever it acts anywhere.
};

/// How the model came about, for the summary and for advice. No step depends on it.
struct SetupNotes {
  bool step_was_chosen = false;  ///< The case left out `time.step`.
  bool grid_was_chosen = false;  ///< It left out the sizes of the grid.
  bool initial_is_file = false;  ///< It gave `initial.file`.
  double end_time = 0;  ///< The seconds from `time.start` to `time.end`. The last step may pass it.
  std::string bed_key;  ///< The path of the key that gives its bed.
  /// The item of `structures`, from 0, that each of the obstacles' structures comes from.
  std::vector<std::size_t> structure_items;
  std::vector<Passage> long_passages;  ///< Those that are too long to become one link.
  Coast coast;
  ForcingFigures pressure;            ///< In Pa.
  ForcingFigures uplift;              ///< In metres.
  std::string north;                  ///< How far true north is turned from the map's y axis.
  std::string bed;                    ///< What a file's bed is, and how much it was changed.
  std::vector<std::string> readings;  ///< A line for each file: its name, and how it was read.
};

struct Model {
  std::string title;
  /// Models that differ only in their sea can share one.
  std::shared_ptr<const Site> site;
  SeaState sea;
  Numerics numerics;
  OutputPlan output;
  SetupNotes notes;
  std::string resolved_yaml;          ///< A case file with every default filled in.
  std::vector<std::string> warnings;  ///< Each names file, line and remedy.

  /// Whether nothing adds energy or takes it away.
  [[nodiscard]] bool is_closed() const {
    return !site->has_side<Zone>() && !site->has_open_walls() && !sea.pressure && !site->uplift;
  }

  /// Gives the model a copy of its site, which may be changed until the model is copied.
  Site& own_site() {
    auto copy = site ? std::make_shared<Site>(*site) : std::make_shared<Site>();
    site = copy;
    return *copy;
  }
};

}  // namespace undula

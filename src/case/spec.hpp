// Every key that a case file may hold, one to a row. A row gives the key's type, name, meaning,
// default and range. Its reading, its errors, its entry in the JSON Schema and its place in the
// resolved case all follow, and the manual's reference is made from that schema.
//
// Keep the order of the rows, and what they say of quotes and implied defaults: a run is known by a
// checksum of its resolved case.
#pragma once

#include <climits>
#include <filesystem>

#include "case/output_keys.hpp"

// The rows are laid out as a table: name and meaning first, and then the rules.
// clang-format off
namespace undula::input {

inline constexpr Range share_of_height{0, 1, "a share of the waves' height,"};
inline constexpr std::string_view long_waves_meaning =
    "the share that comes back of waves beyond twice the longest peak period";

struct DomainSpec : Section {
  using Section::Section;
  Numbers x{this, "x", "the west and east ends in metres, as [lower, upper]", ends};
  Numbers y{this, "y", "the south and north ends in metres, as [lower, upper]", ends};
  Numbers origin{this, "origin",
      "the place on the map of the grid's x = 0, y = 0, as [east, north]",
      {.form = {2, 2, "[east, north]"}}};
  Number rotation{this, "rotation", "the degrees anticlockwise from the map's x axis to the grid's",
      {.usual = "0", .is_implied = true}};
  Number north{this, "north", "the degrees clockwise from the map's y axis to true north",
      {.usual = "0", .is_implied = true}};
  Text crs{this, "crs", "the map's coordinate system, such as EPSG:32633"};
};

struct RefineSpec : Section {
  using Section::Section;
  Numbers x{this, "x", "the stretch of x in metres, as [lower, upper]", ends};
  Number dx{this, "dx", "the spacing along that stretch in metres", positive_number};
  Numbers y{this, "y", "the stretch of y in metres, as [lower, upper]", ends};
  Number dy{this, "dy", "the spacing along that stretch in metres", positive_number};
};

struct GridSpec : Section {
  using Section::Section;
  Number nx{this, "nx", "the number of nodes along x"};
  Number ny{this, "ny", "the number of nodes along y"};
  Number dx{this, "dx", "the spacing along x in metres", positive_number};
  Number dy{this, "dy", "the spacing along y in metres", positive_number};
  List<RefineSpec> refine{this, "refine", "a list of stretches that have a finer spacing",
      {.most_items = limits::refinements, .remedy = "Join those that are near each other."}};
  Number nz{this, "nz", "the number of levels from bed to surface"};
  Number stretch{this, "stretch", "how much further the levels crowd towards the surface",
      {.usual = "0", .range = at_least_zero}};
  Number order{this, "order", "the order of the finite differences", {.usual = "6"}};
};

struct BathymetrySpec : SurveySpec {
  BathymetrySpec(Key* holder, std::string_view name, std::string_view meaning)
      : SurveySpec(holder, name, meaning, true) {}
  /// `depth`, `profile` or `file`, whichever gives the bed.
  Key& source() { return either<Key>(either<Key>(depth, profile), file); }

  Function depth{this, "depth", "the still-water depth in metres, positive down",
      {.is_quoted = true}};
  List<Numbers> profile{this, "profile", "depths along x, as [[x, depth], ...]",
      {.form = {2, 2, "[x, depth]"}}};
  Level water_level{this, "water_level", "metres added to every depth, which may vary with t",
      {.usual = "0", .varies_in_time = true}};
  Function uplift{this, "uplift", "the bed's rise in metres, in x, y and t",
      {.varies_in_time = true}};
};

/// A section that marks out a part of the domain.
struct AreaSpec : TableSection {
  using TableSection::TableSection;
  List<Numbers> polygon{this, "polygon", "the corners, as [[x, y], ...]"};
  OutlineFile file{this, "file", "the path of a GIS file or a table of x and y"};
  Numbers x{this, "x", "its ends along a flume in metres, as [lower, upper]", ends};
};

struct RegionSpec : AreaSpec {
  using AreaSpec::AreaSpec;
  Number reflection{this, "reflection", "the share of a wave's height that comes back there",
      {.range = share_of_height}};
  Number long_wave_reflection{this, "long_wave_reflection", long_waves_meaning,
      {.usual = "1", .range = share_of_height, .is_implied = true}};
  Number min_depth{this, "min_depth", "the depth in metres at which its coast is a wall",
      positive_number};
};

struct CoastSpec : Section {
  using Section::Section;
  Number min_depth{this, "min_depth", "the depth in metres at which the coast is a wall",
      positive_number};
  Number reflection{this, "reflection", "the share of a wave's height that the shore sends back",
      {.usual = "0", .range = share_of_height}};
  Number long_wave_reflection{this, "long_wave_reflection", long_waves_meaning,
      {.usual = "1", .range = share_of_height, .is_implied = true}};
  List<RegionSpec> regions{this, "regions", "a list of stretches of the coast that are walls",
      {.most_items = limits::structures, .remedy = "Join those that are alike."}};
};

/// A number or an expression may stand in the place of this section.
struct RoughnessSpec : SurveySpec {
  RoughnessSpec(Key* holder, std::string_view name, std::string_view meaning)
      : SurveySpec(holder, name, meaning, false) {}
  void read() override { is_map() ? Section::read() : static_cast<void>(expression()); }
  Expression expression() {
    return as_expression("a number, an expression in x and y, or {file: PATH}");
  }
};

struct RoughnessKeys {
  Section* in;
  RoughnessSpec roughness{in, "roughness", "Nikuradse's roughness of the bed in metres"};
  RoughnessSpec manning{in, "manning", "Manning's n in s/m^(1/3)"};
};

struct FrictionRegionSpec : AreaSpec {
  using AreaSpec::AreaSpec;
  RoughnessKeys bed{this};
};

struct FrictionSpec : Section {
  using Section::Section;
  void read() override;
  RoughnessKeys bed{this};
  List<FrictionRegionSpec> regions{this, "regions", "a list of areas with a roughness of their own",
      {.most_items = limits::structures, .remedy = "Join those that are alike."}};
};

struct CircleSpec : Section {
  using Section::Section;
  Numbers center{this, "center", "the centre, as [x, y]"};
  Number radius{this, "radius", "the radius in metres", positive_number};
};

struct StructureSpec : TableSection {
  using TableSection::TableSection;
  Text name{this, "name", "the name by which output.loads knows it"};
  Numbers x{this, "x", "its ends along a flume in metres, as [lower, upper]", ends};
  List<Numbers> polygon{this, "polygon", "the corners, as [[x, y], ...]"};
  CircleSpec circle{this, "circle", "a cylinder, as {center: [x, y], radius}"};
  List<Numbers> wall{this, "wall", "the line of a thin wall, as [[x, y], ...]"};
  OutlineFile file{this, "file", "the path of a GIS file or a table of x and y"};
  Word shape{this, "shape", "what the file's lines are",
      {.words = "polygon wall", .needs_file = true}};
  Number reflection{this, "reflection", "the share of a wave's height that it sends back",
      {.usual = "1", .range = share_of_height}};
  Number long_wave_reflection{this, "long_wave_reflection", long_waves_meaning,
      {.usual = "1", .range = share_of_height, .is_implied = true}};
  Number transmission{this, "transmission", "the share of a wave's height that it lets through",
      {.usual = "0", .range = {0, 0.8, "a share of the wave's height"}, .is_implied = true}};
  Number crest{this, "crest", "the height of a mound's crest over the bed's datum, in metres"};
  Number slope{this, "slope", "the run of a mound's faces over their rise",
      {.usual = "0", .range = {0, 1000}}};
  Number porosity{this, "porosity", "the share of a mound that is pores",
      {.usual = "0", .range = {0, 0.9}}};
  Number stone{this, "stone", "the stones' size Dn50 in metres", {.range = {1e-4, 10, "a size in metres"}}};
};

/// In these rows, `regular` stands for linear and stream-function waves, and `random` for the three
/// standard spectra.
struct TrainSpec : TableSection {
  using TableSection::TableSection;
  std::string_view type_name() override;
  std::string why_unused(const Key& key, bool suits_type) override;

  Word type{this, "type", "the wave theory",
      {.words = "linear stream_function solitary jonswap pierson_moskowitz tma focused "
       "spectrum record components"}};
  Number height{this, "height", "the height from trough to crest in metres",
      {.range = above_zero, .types = "regular solitary"}};
  Number period{this, "period", "the period in seconds", {.range = above_zero, .types = "regular"}};
  Number length{this, "length", "the wavelength in metres",
      {.range = above_zero, .types = "regular"}};
  Number direction{this, "direction", "where the waves go, in degrees anticlockwise from +x"};
  Number from{this, "from", "where the waves come from, in degrees clockwise from true north"};
  Number phase{this, "phase", "the phase at `position` at t = 0, in degrees",
      {.usual = "0", .types = "regular"}};
  Numbers position{this, "position", "the point from which the phase is measured"};
  Number depth{this, "depth", "the depth in metres for which the wave is computed",
      positive_number};
  Word mean_flow{this, "mean_flow", "which mean flow is zero",
      {.words = "eulerian mass", .types = "regular random spectrum components"}};
  Number ramp{this, "ramp", "the seconds over which a generation zone starts the waves",
      {.range = at_least_zero}};
  Number hs{this, "hs", "the significant height Hm0 in metres",
      {.range = above_zero, .types = "random"}};
  Number tp{this, "tp", "the peak period in seconds",
      {.range = above_zero, .types = "random focused"}};
  Number gamma{this, "gamma", "the peak enhancement factor",
      {.usual = "3.3", .range = {1, 100}, .types = "random focused"}};
  Number spread{this, "spread", "the standard deviation of the directions in degrees",
      {.usual = "0", .range = at_least_zero, .types = "random focused spectrum"}};
  Numbers frequencies{this, "frequencies", "the band in hertz, as [low, high]",
      {.form = {2, 2, "[low, high]"}, .types = "random focused spectrum record"}};
  Number seed{this, "seed", "the number from which the phases are drawn",
      {.usual = "1", .range = whole_number(0, INT_MAX), .types = "random spectrum"}};
  Number order{this, "order", "the order of the wave theory",
      {.usual = "2", .range = whole_number(1, 2),
       .types = "random focused spectrum record components"}};
  Word amplitudes{this, "amplitudes", "whether amplitudes are drawn too",
      {.usual = "fixed", .words = "fixed random", .types = "random spectrum"}};
  Number repeat{this, "repeat", "the seconds after which the sea repeats",
      {.range = above_zero, .types = "random spectrum"}};
  Number amplitude{this, "amplitude", "the height of the focused crest in metres",
      {.range = above_zero, .types = "focused"}};
  Number time{this, "time", "the time of the focus in seconds", {.types = "focused"}};
  File file{this, "file", "the path of the spectrum, record or components",
      {.types = "spectrum record components"}};
  Text variable{this, "variable", "the NetCDF variable that holds the spectra",
      {.types = "spectrum"}};
  Word convention{this, "convention", "how the file counts its directions",
      {.words = "from to cartesian", .types = "spectrum", .is_quoted = true}};
  Number site{this, "site", "which of the file's sites, from 1",
      {.usual = "1", .types = "spectrum"}};
  Text record{this, "record", "which of the file's spectra: a number from 1, or a date",
      {.usual = "1", .types = "spectrum"}};
  Number corrections{this, "corrections", "how often a flume may correct the wave maker",
      {.range = whole_number(0, 30), .types = "random spectrum components record"}};
  SeriesKeys series{this, false};
};

struct SideSpec : TableSection {
  static constexpr std::string_view types = "wall periodic generation absorption open paddle";

  SideSpec(Key* holder, std::string_view name, std::string_view meaning)
      : TableSection(holder, name, meaning, {.usual = "wall", .words = types}) {}
  /// A bare word becomes the side's `type`.
  void read() override;
  std::string_view type_name() override { return type(); }
  std::string why_unused(const Key& key, bool suits_type) override;

  Word type{this, "type", "what the side does to waves", {.words = types}};
  Number width{this, "width", "the width of the zone in metres",
      {.range = above_zero, .types = "generation absorption open"}};
  Number margin{this, "margin", "the metres of free water between an open side and its zone",
      {.range = at_least_zero, .types = "open"}};
  Number strength{this, "strength", "the factor on the rate at which the zone acts",
      {.usual = "1", .range = {1, 1e4}, .types = "generation absorption open",
       .is_implied = true}};
  Flag flatten{this, "flatten", "whether to level the bed under the zone",
      {.usual = "false", .types = "generation"}};
  Number reflection{this, "reflection", "the share of a wave's height that a wall sends back",
      {.usual = "1", .range = share_of_height, .types = "wall", .is_implied = true}};
  Number long_wave_reflection{this, "long_wave_reflection", long_waves_meaning,
      {.usual = "1", .range = share_of_height, .types = "wall", .is_implied = true}};
  Word motion{this, "motion", "how the paddle moves",
      {.usual = "piston", .words = "piston flap", .types = "paddle"}};
  Number hinge{this, "hinge", "the z of a flap's hinge in metres", {.types = "paddle"}};
  Flag absorb{this, "absorb", "whether the paddle takes up the waves that come back to it",
      {.types = "paddle"}};
  Number order{this, "order", "the order of the theory by which the paddle moves",
      {.range = whole_number(1, 2), .types = "paddle"}};
  File file{this, "file", "the path of the measured motion", {.types = "paddle"}};
  SeriesKeys series{this, true};
};

struct BoundariesSpec : Section {
  using Section::Section;
  /// The sides count from 0 in the order of their rows.
  SideSpec& operator[](int side) { return static_cast<SideSpec&>(*members().at(side)); }

  SideSpec west{this, "west", "the side at the lower end of x"};
  SideSpec east{this, "east", "the side at the upper end of x"};
  SideSpec south{this, "south", "the side at the lower end of y"};
  SideSpec north{this, "north", "the side at the upper end of y"};
};

struct InitialSpec : TableSection {
  using TableSection::TableSection;
  Function eta{this, "eta", "the surface elevation in metres", {.usual = "0"}};
  Function phi{this, "phi", "the potential on the surface in m^2/s", {.usual = "0"}};
  File file{this, "file", "the path of a table of x, y, eta and phi"};
};

struct TimeSpec : Section {
  using Section::Section;
  Number start{this, "start", "the sea's time in seconds at which the run begins",
      {.usual = "0", .range = at_least_zero, .is_implied = true}};
  Number end{this, "end", "the time to simulate in seconds", positive_number};
  Number step{this, "step", "the time step in seconds", positive_number};
};

struct SolverSpec : Section {
  using Section::Section;
  Number tolerance{this, "tolerance",
      "the relative change in surface velocity at which a solve stops",
      {.usual = "auto", .range = {1e-12, 0.1}, .words = "auto"}};
  Number max_iterations{this, "max_iterations", "the most iterations that one solve may take",
      {.usual = "200", .range = whole_number(1, 1e6)}};
  Flag low_memory{this, "low_memory", "whether to trade speed for memory", {.usual = "false"}};
};

struct FilterSpec : Section {
  using Section::Section;
  Number strength{this, "strength", "a factor on the damping", {.range = at_least_zero}};
};

/// A map from key paths to lists, whose values only the members' own keys can read.
struct VariedKeys : Key {
  using Key::Key;
  void read() override { if (!is_map()) refuse_shape("key paths with lists, as {waves.hs: [1, 2]}"); }
};

struct StudySpec : TableSection {
  using TableSection::TableSection;
  VariedKeys vary{this, "vary", "a map from key paths to lists, whose combinations are the members"};
  File table{this, "table", "the path of a table with a key path over each column"};
  Number seeds{this, "seeds", "the number of seeds with which each member is repeated",
      {.range = whole_number(1, limits::members)}};
};

/// A case as typed values. Setup adds its choices, and `resolved` then gives the resolved case.
struct Spec : Section {
  /// Makes a blank case, which serves as the list of keys.
  Spec() : Section(nullptr, "", "the case") {}
  /// Reads a document, in which paths are relative to `base`. `earlier` is the resolved case of any
  /// run that this one continues. Throws InputError.
  Spec(Value tree, std::filesystem::path base, Value earlier = {});
  /// What is chosen in a copy, and what it warns of, leave the original as it is.
  Spec(const Spec& other);
  Spec& operator=(const Spec&) = delete;

  /// Finds a key by a path as --set takes it, such as "waves.0.height". The key must exist.
  [[nodiscard]] const Key& find(std::string_view key_path) const;

  Text title{this, "title", "a name for the case"};
  Number gravity{this, "gravity", "the acceleration of gravity in m/s^2",
      {.usual = "9.81", .range = above_zero}};
  Number density{this, "density", "the density of the water in kg/m^3",
      {.usual = "1025", .range = above_zero}};
  DomainSpec domain{this, "domain", "the extent of the basin"};
  GridSpec grid{this, "grid", "the nodes on which the flow is computed"};
  BathymetrySpec bathymetry{this, "bathymetry", "the bed"};
  CoastSpec coast{this, "coast", "where land begins, and what it does to waves"};
  FrictionSpec friction{this, "friction", "the friction of the bed",
      {.usual = "auto", .words = "auto false"}};
  List<StructureSpec> structures{this, "structures", "a list of polygons, circles and walls",
      {.most_items = limits::structures, .remedy = "Give them in a GeoJSON `file`."}};
  List<TrainSpec> waves{this, "waves", "one wave train, or a list of them that is summed",
      {.most_items = limits::trains, .remedy = "Give the sea as a spectrum or a record."}};
  BoundariesSpec boundaries{this, "boundaries", "the four sides"};
  Numbers current{this, "current", "a uniform current in m/s, as [u, v]"};
  Function pressure{this, "pressure", "the pressure on the surface in Pa, in x, y and t",
      {.varies_in_time = true}};
  InitialSpec initial{this, "initial", "the state at t = 0",
      {.usual = "still", .words = "still waves"}};
  TimeSpec time{this, "time", "the length of the run and of its steps"};
  SolverSpec solver{this, "solver", "the solver of Laplace's equation"};
  FilterSpec filter{this, "filter", "the damping of the shortest waves on the grid"};
  Flag breaking{this, "breaking", "whether waves that are too steep break", {.usual = "true"}};
  OutputSpec output{this, "output", "what the result file holds"};
  StudySpec study{this, "study", "the cases to run that differ from this one"};

  std::filesystem::path folder;       ///< Paths in the case are relative to it.
  std::vector<std::string> warnings;  ///< Each names file, line, key and remedy.

 private:
  std::shared_ptr<const Value> document_;
  std::shared_ptr<const Value> stored_document_;
};

/// The blank case, for looking up rows.
const Spec& blank_spec();

/// Every key with its path as the manual writes it, in which SIDE stands for any side and SECTION
/// for any section that has a `file`.
std::vector<std::pair<std::string, const Key*>> case_keys();

/// The keys as a JSON Schema, with their names, shapes and defaults. It leaves ranges, and which
/// keys go together, unsaid.
std::string case_schema();

/// What to tell someone who wrote the unknown key `name` in `section`.
std::string advice_on_unknown(const Key& section, std::string_view name);

}  // namespace undula::input
// clang-format on

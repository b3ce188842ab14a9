// The rows of the section `output`. See case/spec.hpp.
#pragma once

#include <array>

#include "case/file_keys.hpp"

// The rows are laid out as a table: name and meaning first, and then the rules.
// clang-format off
namespace undula::input {

/// The keys that say when an output is taken.
struct Window {
  /// The meanings of `start`, `end` and `every`, for two kinds of output.
  static constexpr std::array snapshots{"the time of the first snapshot in seconds",
                                        "the time after which there are no snapshots",
                                        "the seconds between snapshots"};
  static constexpr std::array samples{"the time of the first sample in seconds",
                                      "the time after which there are no samples",
                                      "the seconds between samples"};

  Section* in;
  std::array<const char*, 3> meanings;
  Number start{in, "start", meanings[0], {.usual = "0", .range = at_least_zero}};
  Number end{in, "end", meanings[1], {.range = at_least_zero}};
  Number every{in, "every", meanings[2], positive_number};
};

inline constexpr Rules list_of_places{
    .most_items = limits::places, .remedy = "Use fewer, or store `surface` or `volume` instead."};

struct SurfaceSpec : Section {
  using Section::Section;
  Window window{this, Window::snapshots};
};

struct GaugesSpec : TableSection {
  using TableSection::TableSection;
  List<Numbers> points{this, "points", "a list of [x, y], or a map from names to them",
      list_of_places};
  PlaceFile file{this, "file", "the path of a GIS file or a table of names, x and y"};
  Window window{this, Window::samples};
};

struct KinematicsSpec : Section {
  using Section::Section;
  List<Numbers> points{this, "points", "a list of [x, y, z], or a map from names to them",
      list_of_places};
  List<Numbers> columns{this, "columns", "a list of [x, y], or a map from names to them",
      list_of_places};
  Window window{this, Window::samples};
};

struct PatchSpec : Section {
  using Section::Section;
  Numbers x{this, "x", "its west and east ends in metres, as [lower, upper]", ends};
  Numbers y{this, "y", "its south and north ends in metres, as [lower, upper]", ends};
};

struct VolumeSpec : Section {
  using Section::Section;
  PatchSpec region{this, "region", "the part of the domain that is stored"};
  Window window{this, Window::snapshots};
};

struct StatisticsSpec : Section {
  using Section::Section;
  Window window{this,
      {"the time from which they are gathered in seconds",
       "the time until which they are gathered", "the seconds between the states that count"}};
};

struct RunupSpec : Section {
  using Section::Section;
  List<List<Numbers>> transects{this, "transects",
      "a map from names to [[x, y], [x, y]], from sea to land", list_of_places};
  Number depth{this, "depth", "the thickness in metres that counts as the water's edge",
      positive_number};
  Window window{this, Window::samples};
};

struct DischargeSpec : Section {
  using Section::Section;
  List<List<Numbers>> lines{this, "lines",
      "a map from names to [[x, y], ...], or to [x] in a flume", list_of_places};
  Window window{this, Window::samples};
};

struct PileSpec : Section {
  using Section::Section;
  Numbers at{this, "at", "its place, as [x, y]"};
  Number diameter{this, "diameter", "its diameter in metres", positive_number};
  Number cm{this, "cm", "Morison's coefficient of inertia", {.usual = "2", .range = {0, 100}}};
  Number cd{this, "cd", "Morison's coefficient of drag", {.usual = "1", .range = {0, 100}}};
  Number curling{this, "curling", "the share of a breaker's crest that slams it",
      {.usual = "0.4", .range = {0, 1}}};
  Word acceleration{this, "acceleration", "the acceleration that its inertia takes",
      {.usual = "material", .words = "material local"}};
};

struct LoadsSpec : Section {
  using Section::Section;
  List<Text> bodies{this, "bodies", "a list of names of structures or sides", list_of_places};
  NamedList<PileSpec> piles{this, "piles", "a map from names to {at: [x, y], diameter, cm, cd}",
      list_of_places};
  Window window{this, Window::samples};
};

/// Its own keys take single values, so whatever else it holds is a berth.
struct BerthsSpec : TableSection {
  BerthsSpec(Key* holder, std::string_view name, std::string_view meaning)
      : TableSection(holder, name, meaning) {
    last_members_ = 0;
  }

  OutlineFile file{this, "file", "the path of a GIS file or a table of named polygons"};
  Window window{this, Window::samples};
  std::deque<List<Numbers>> areas;

 private:
  Key* add_item(std::string_view name) override {
    state_.is_quoted = true;  // The names are the user's words.
    return &areas.emplace_back(this, name, "a polygon, as [[x, y], [x, y], ...]");
  }
};

struct StrokesSpec : Section {
  using Section::Section;
  Window window{this, Window::samples};
};

/// Only an export reads these keys, but a mistake in them should not wait for it.
struct ExportSpec : Section {
  using Section::Section;
  Word snapshots{this, "snapshots", "the form of the snapshots", {.words = "text binary"}};
  Number t0{this, "t0", "the time that its files give to the start of the run"};
  List<Numbers> kinematics{this, "kinematics",
      "the nodes and levels of each file, as [[i1, i2, di, j1, j2, dj, m1, m2, dm], ...]",
      {.form = {9, 9, "[i1, i2, di, j1, j2, dj, m1, m2, dm]"}}};
};

struct CheckpointSpec : Section {
  using Section::Section;
  Number wall_time{this, "wall_time", "the seconds of wall time between checkpoints",
      {.usual = "600", .range = above_zero}};
  Number every{this, "every", "the simulated seconds between further checkpoints", positive_number};
};

struct OutputSpec : Section {
  using Section::Section;
  Word precision{this, "precision", "the precision in which fields are stored",
      {.usual = "single", .words = "single double"}};
  SurfaceSpec surface{this, "surface", "snapshots of the surface"};
  GaugesSpec gauges{this, "gauges", "time series of the elevation at points"};
  KinematicsSpec kinematics{this, "kinematics",
      "time series of velocity, acceleration and pressure"};
  VolumeSpec volume{this, "volume", "snapshots of the whole flow"};
  StatisticsSpec statistics{this, "statistics", "maps of wave height, period and extremes"};
  RunupSpec runup{this, "runup", "time series of the water's edge on the shore"};
  DischargeSpec discharge{this, "discharge", "time series of the water that crosses lines"};
  LoadsSpec loads{this, "loads", "time series of forces and moments"};
  BerthsSpec berths{this, "berths",
      "a map from names to polygons, or to [lower, upper] in a flume; or a `file`"};
  StrokesSpec paddles{this, "paddles", "time series of the paddles' strokes, for a real tank"};
  ExportSpec oceanwave3d{this, "oceanwave3d", "what is exported in OceanWave3D's formats"};
  CheckpointSpec checkpoint{this, "checkpoint", "whether and when the run is saved for --resume",
      {.usual = "true", .words = "true false"}};
};

}  // namespace undula::input
// clang-format on

// OceanWave3D.inp as it is written. A record's members are its fields in the file's order, each
// read by its initialiser, so `Deck deck{path}` reads the whole file. It throws InputError.
#pragma once

#include <array>
#include <cstdlib>
#include <filesystem>

#include "import/records.hpp"

namespace undula::oceanwave3d {

using Pair = std::array<double, 2>;  ///< Values along x and y, or a lower and an upper bound.
using Box = std::array<Pair, 2>;     ///< The bounds in metres along x and along y.
using Range = std::array<int, 3>;    ///< The first, last and stride of nodes or levels, from 1.

Range read_range(Records& in, const std::string& letter);
Box read_box(Records& in);

template <class Record, class... Args>
std::vector<Record> read_list(int count, Args&&... args) {
  std::vector<Record> list;
  while (std::ssize(list) < count) list.push_back({args...});
  return list;
}

template <class Record>
std::optional<Record> read_if(bool is_there, Records& in) {
  if (!is_there) return std::nullopt;
  return Record{in};
}

/// GCC 12 mishandles a string in a member's conditional initialiser if a later member throws.
inline std::string word_if(bool is_there, Records& in, const char* name) {
  if (!is_there) return {};
  return in.word(name);
}

/// An axis with nodes from 0 to `length` metres. A single node lies at `length`.
struct Extent {
  double length = 0;
  int nodes = 1;

  [[nodiscard]] bool exists() const { return nodes > 1; }
  [[nodiscard]] double spacing() const { return exists() ? length / (nodes - 1) : length; }
  /// Returns the coordinate of node i, counted from 0.
  [[nodiscard]] double node(int i) const { return exists() ? i * spacing() : length; }
};

/// The values of `case`.
enum class Setting {
  restart = -1,
  still,
  standing_wave,
  smooth_basin,
  whalin,
  deep_cosine,
  shallow_cosine,
  smooth_beach,
  steady_wave,
  basin_mode,
  berkhoff,
  swense_still,
  half_ring,
  self_test,
  swense_basin_mode,
  swense_standing_wave,
  bar,
  group,
  vincent_briggs
};

/// The values of `wave`.
enum class Incident { none, stream_function, linear, flux, stream_and_current, flux_and_current };

struct Start {
  Records& in;
  int line = in.begin("case [wave [accel]]");
  Setting setting = static_cast<Setting>(in.integer("case", -1, 17));
  Incident wave = static_cast<Incident>(in.optional_integer("wave", 0, 5));
  /// Crests are smoothed from this downward acceleration, in units of g.
  double smoothing = in.optional_real().value_or(1000);
};

struct Mesh {
  Records& in;
  int line = in.begin("Lx Ly Lz Nx Ny Nz gridx gridy gridz gx gy gz [depthfile]");
  Pair size{in.real("Lx"), in.real("Ly")};
  double lz = in.real("Lz");
  std::array<Extent, 2> axes{{{size[0], in.count("Nx", 1)}, {size[1], in.count("Ny", 1)}}};
  int nz = in.count("Nz", 2);
  std::array<int, 3> clustering{in.integer("gridx"), in.integer("gridy"), in.flag("gridz")};
  std::array<int, 3> ghosts{in.flag("gx"), in.flag("gy"), in.flag("gz")};
  std::string depth_file = in.optional_word().value_or("");
};

struct Stencils {
  Records& in;
  int line = in.begin("ax ay az px py pz");
  std::array<int, 3> half_widths{in.integer("ax"), in.integer("ay"), in.integer("az")};
};

struct Time {
  Records& in;
  int line = in.begin("Nsteps dt scheme CFL extrapolate [t0]");
  int levels = in.count("Nsteps", 0);
  double step = in.real("dt");
  int scheme = in.integer("scheme", 1, 2);
  double cfl = in.real("CFL");
  int extrapolate = in.optional_integer("extrapolate");
  double start = in.optional_real().value_or(0);
};

struct Constants {
  Records& in;
  int line = in.begin("g [rho]");
  double gravity = in.real("g");
  double rho = in.optional_real().value_or(0);
  double density = rho > 0 ? rho : 1000;  ///< The old program made no use of rho, which may be 0.
};

/// Reads past the solver's record, of which nothing carries over, and returns its line.
int read_solver(Records& in);

struct StreamFunction {
  Records& in;
  int line = in.begin("H h L T given U Ukind hsteps modes", true);
  double height = in.real("H");
  double depth = in.real("h");
  double length = in.real("L");
  double period = in.real("T");
  bool period_holds = in.integer("given") != 0;
  double current = in.real("U");
  bool current_is_of_mass = in.integer("Ukind") != 0;
  std::array<int, 2> resolution{in.integer("hsteps"), in.integer("modes")};
};

/// The nodes and time levels of an output. Format 22 gives a place for the nodes.
struct Selection {
  Records& in;
  bool is_by_place = false;
  int line = in.begin(is_by_place ? "x y m1 m2 dm" : "i1 i2 di j1 j2 dj m1 m2 dm");
  Pair place = is_by_place ? Pair{in.real("x"), in.real("y")} : Pair{};
  std::array<Range, 2> nodes{is_by_place ? Range{} : read_range(in, "i"),
                             is_by_place ? Range{} : read_range(in, "j")};
  Range levels = read_range(in, "m");
};
std::vector<Selection> read_selections(Records& in, int format);

struct Output {
  Records& in;
  int line = in.begin("stride format [on nout]");
  int stride = in.integer("stride");
  int format = in.optional_integer("format");
  std::vector<Selection> selections = read_selections(in, format);
};

struct Equations {
  Records& in;
  int line = in.begin("nonlinear pressure");
  bool nonlinear = in.flag("nonlinear");
  int pressure = in.optional_integer("pressure", 0, 4);
};

/// A record of which only the first field, a whole number, matters.
struct Switch {
  int line = 0;
  int value = 0;
};
Switch read_switch(Records& in, std::string_view fields);
Switch read_filter(Records& in);
Switch read_roller(Records& in);

struct Heading {
  std::string axis;
  double angle = 0;  ///< The angle is in degrees.
};

struct RelaxationZone {
  Records& in;
  int line = in.begin("x1 x2 y1 y2 type p axis generate wavedir angle");
  Box box = read_box(in);
  int type = in.integer("type");
  double exponent = in.real("p");
  std::string axis = in.word("axis");
  bool generates = in.flag("generate");
  Heading heading{in.word("wavedir"), in.real("angle")};
};

struct Relaxation {
  Records& in;
  int line = in.begin("on ramp nzones dir angle", true);
  bool on = in.flag("on");
  double ramp = in.real("ramp");
  int count = in.integer("nzones");
  Heading heading{in.optional_word().value_or("X"), in.optional_real().value_or(0)};
  std::vector<RelaxationZone> zones = read_list<RelaxationZone>(on ? count : 0, in);
};

struct DampingZone {
  Records& in;
  int line = in.begin("x1 x2 y1 y2 cphi ceta kind");
  Box box = read_box(in);
  double on_phi = in.real("cphi");
  double on_eta = in.real("ceta");
  bool kind = in.flag("kind");
};
std::vector<DampingZone> read_damping(Records& in);

int read_spectrum(Records& in);

struct LinearWaves {
  Records& in;
  int line =
      in.begin("spectrum Tp Hs h0 khmax seed1 seed2 x0 y0 [file | gamma | file beta s gamma]");
  int spectrum = read_spectrum(in);
  double period = in.real("Tp");
  double height = in.real("Hs");
  double depth = in.real("h0");
  double greatest_kh = in.real("khmax");
  int unused_seed = in.integer("seed1");
  int seed = in.integer("seed2");
  Pair origin{in.real("x0"), in.real("y0")};
  bool has_heading = std::abs(spectrum) >= 30;
  std::string file = word_if(spectrum == 2 || has_heading, in, "file");
  double heading = has_heading ? in.real("beta") : 0;
  double spreading = has_heading ? in.real("s") : 0;
  /// Older files with a heading end before the peak's enhancement.
  double gamma = spectrum == 3 || (has_heading && in.goes_on()) ? in.real("gamma") : 3.3;
  bool is_regular = spectrum == -1 || spectrum == -30;
};

struct Flux {
  Records& in;
  int line = in.begin("ramp points file");
  double ramp = in.real("ramp");
  int points = in.integer("points");
  std::string file = in.word("file");
};

struct Discharge {
  Records& in;
  int line = in.begin("Q");
  double value = in.real("Q");
};

Records read_records(const std::filesystem::path& file, int most_megabytes);

struct Deck {
  std::filesystem::path file;
  Records in = read_records(file, limits::case_megabytes);
  Start start{in};
  Mesh mesh{in};
  Stencils stencils{in};
  Time time{in};
  Constants constants{in};
  int solver_line = read_solver(in);
  StreamFunction steady{in};
  Output output{in};
  Equations equations{in};
  Switch filter = read_filter(in);
  Switch roller = read_roller(in);
  Relaxation relaxation{in};
  std::vector<DampingZone> damping = read_damping(in);
  Switch swense = read_switch(in, "swense ramp dir west east north south");
  Switch curvilinear = read_switch(in, "curvilinear");
  std::optional<LinearWaves> linear =
      read_if<LinearWaves>(has(Incident::linear) && relaxation.on, in);
  std::optional<Flux> flux =
      read_if<Flux>(has(Incident::flux) || has(Incident::flux_and_current), in);
  std::optional<Discharge> discharge =
      read_if<Discharge>(has(Incident::stream_and_current) || has(Incident::flux_and_current), in);

  [[nodiscard]] bool has(Incident wave) const { return start.wave == wave; }
  [[nodiscard]] bool has_steady_wave() const {
    return has(Incident::stream_function) || has(Incident::stream_and_current);
  }
  [[nodiscard]] const Extent& extent(int axis) const { return mesh.axes.at(axis); }
  [[nodiscard]] const Extent& x() const { return mesh.axes[0]; }
  [[nodiscard]] const Extent& y() const { return mesh.axes[1]; }
  [[nodiscard]] bool is_flume() const { return !x().exists() || !y().exists(); }
  [[nodiscard]] std::size_t nodes() const {
    return static_cast<std::size_t>(x().nodes) * y().nodes;
  }
  /// Returns the old axis that becomes x: it is y (1) in a flume along y, and else x (0).
  [[nodiscard]] int main_axis() const { return x().exists() ? 0 : 1; }
  [[nodiscard]] const Extent& along() const { return extent(main_axis()); }

  template <class... Args>
  [[noreturn]] void refuse(int line, fmt::format_string<Args...> message, Args&&... args) const {
    formats::refuse_line(file.string(), line, message, std::forward<Args>(args)...);
  }
  /// Returns `value`, or refuses it if it is not above zero.
  double positive(int line, std::string_view field, double value) const;  // NOLINT(*-nodiscard)
  /// Opens a file of that `kind` that lies beside the deck, and that `line` asks for.
  [[nodiscard]] Records open(int line, const std::string& name, std::string_view kind) const;
};

}  // namespace undula::oceanwave3d

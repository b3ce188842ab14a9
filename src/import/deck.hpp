// OceanWave3D.inp as it is written, with the line of each record.
#pragma once

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "formats/cells.hpp"

namespace undula::oceanwave3d {

/// Nodes from 0 to `length`. A single one lies at `length`.
struct Extent {
  double length = 0;
  int nodes = 1;

  [[nodiscard]] bool exists() const { return nodes > 1; }
  [[nodiscard]] double spacing() const { return exists() ? length / (nodes - 1) : length; }
  /// From 0.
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

struct Deck {
  struct Start {
    int line = 0;
    Setting setting = Setting::still;
    Incident wave = Incident::none;
    double smoothing = 1000;  ///< The downward acceleration, in g, from which crests are smoothed.
  };
  struct Mesh {
    int line = 0;
    std::array<Extent, 2> axes;
    double lz = 0;
    int nz = 0;
    std::array<int, 3> clustering{};
    std::array<int, 3> ghosts{};
    std::string depth_file;
  };
  struct Stencils {
    int line = 0;
    std::array<int, 3> half_widths{};
  };
  struct Time {
    int line = 0;
    int levels = 0;
    double step = 0;
    int scheme = 1;
    double cfl = 0;
    double start = 0;
  };
  struct Constants {
    int line = 0;
    double gravity = 0;
    double density = 1000;
  };
  struct SteadyWave {
    int line = 0;
    double height = 0;
    double depth = 0;
    double length = 0;
    double period = 0;
    bool period_holds = false;
    double current = 0;
    bool current_is_of_mass = false;
  };
  /// The first, last and stride of nodes or time levels, from 1.
  using Range = std::array<int, 3>;
  struct Selection {
    int line = 0;
    std::array<Range, 2> nodes{};
    Range levels{};
    std::array<double, 2> place{};  ///< In place of `nodes`, with format 22.
  };
  struct Output {
    int line = 0;
    int stride = 0;
    int format = 0;
    std::vector<Selection> selections;
  };
  struct Equations {
    int line = 0;
    bool nonlinear = true;
    int pressure = 0;
  };
  /// A record of which only the first value matters.
  struct Switch {
    int line = 0;
    int value = 0;
  };
  struct Heading {
    std::string axis = "X";
    double angle = 0;
  };
  /// Its lower and upper bounds along x and y.
  using Box = std::array<std::array<double, 2>, 2>;
  struct Zone {
    int line = 0;
    Box box{};
    int type = 0;
    double exponent = 0;
    std::string axis;
    bool generates = false;
    Heading heading;
  };
  struct Relaxation {
    int line = 0;
    bool on = false;
    double ramp = 0;
    Heading heading;
    std::vector<Zone> zones;
  };
  struct Damping {
    int line = 0;
    Box box{};
    double on_phi = 0;
    double on_eta = 0;
  };
  struct LinearWaves {
    int line = 0;
    int spectrum = 0;
    double period = 0;
    double height = 0;
    double depth = 0;
    double greatest_kh = 0;
    int seed = 0;
    std::array<double, 2> origin{};
    std::string file;
    double heading = 0;
    double spreading = 0;
    double gamma = 3.3;

    [[nodiscard]] bool is_regular() const { return spectrum == -1 || spectrum == -30; }
  };
  struct Flux {
    int line = 0;
    double ramp = 0;
    std::string file;
  };
  struct Discharge {
    int line = 0;
    double value = 0;
  };

  std::filesystem::path file;
  std::string title;
  Start start;
  Mesh mesh;
  Stencils stencils;
  Time time;
  Constants constants;
  int solver_line = 0;
  SteadyWave steady;
  Output output;
  Equations equations;
  Switch filter;
  Switch roller;
  Relaxation relaxation;
  std::vector<Damping> damping;
  Switch swense;
  Switch curvilinear;
  LinearWaves linear;
  Flux flux;
  Discharge discharge;

  [[nodiscard]] const Extent& x() const { return mesh.axes[0]; }
  [[nodiscard]] const Extent& y() const { return mesh.axes[1]; }
  [[nodiscard]] bool is_flume() const { return !x().exists() || !y().exists(); }
  [[nodiscard]] bool has_steady_wave() const {
    return start.wave == Incident::stream_function || start.wave == Incident::stream_and_current;
  }
  [[nodiscard]] bool has_flux() const {
    return start.wave == Incident::flux || start.wave == Incident::flux_and_current;
  }

  template <class... Args>
  [[noreturn]] void refuse(int line, fmt::format_string<Args...> message, Args&&... args) const {
    formats::refuse_line(file.string(), line, fmt::format(message, std::forward<Args>(args)...));
  }
  /// Returns `value`, if it is above zero.
  [[nodiscard]] double positive(int line, std::string_view field, double value) const;
};

/// Throws InputError.
Deck read_deck(const std::filesystem::path& file);

}  // namespace undula::oceanwave3d

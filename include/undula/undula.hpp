// Undula as a library: run a case into a result file, or step it and couple it to another model.
//
// Units are SI. A field has a value for each node, row by row: that at x[i] and y[j] has the index
// j * x.size() + i. It needs C++17.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// Write `undula::`. The name `undula_v1` only keeps binaries of different versions apart.
namespace undula_v1 {

/// The base of all errors. Its message is the one that the command would print.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The case or an argument is wrong.
struct InputError : Error {
  using Error::Error;
};

/// The solution broke down.
struct NumericalError : Error {
  using Error::Error;
};

/// The machine lacks a device, memory or a place to write.
struct ResourceError : Error {
  using Error::Error;
};

/// Returns the library's version, such as "0.1.0".
std::string version();

// NOLINTBEGIN(readability-redundant-member-init): `= {}` lets callers omit a member unwarned.

/// Where a grid lies on the map, and what else is needed to put a field on its nodes.
struct Placement {
  std::array<double, 2> origin = {};  ///< The place on the map of the grid's x = 0, y = 0.
  double rotation = 0;                ///< Radians anticlockwise from the map's x to the grid's.
  std::string crs = {};               ///< The map's coordinate system as WKT, if it has one.
  std::array<bool, 2> periodic = {};  ///< Whether x and y wrap, with no node at the upper end.
  double water_level = 0;             ///< Metres added to a depth that is an array; else 0.
  /// True if the program chooses the grid, and only looks at the bed on this one first.
  bool is_provisional = false;
};

struct Case {
  /// A function that takes the grid's nodes, and returns a field. It must not call this library. If
  /// the case leaves the grid to the program, `depth` is first asked for on a provisional one.
  using Array = std::function<std::vector<double>(const std::vector<double>& x,
                                                  const std::vector<double>& y)>;

  /// The case file. Paths in the case are relative to its folder.
  std::filesystem::path file = {};
  /// YAML to read instead of the file, which then need not exist.
  std::string text = {};
  /// Changes to the case, each written `key.path=value`.
  std::vector<std::string> overrides = {};
  /// These give `bathymetry.depth`, `initial.eta` and `initial.phi`, where the case says `array`.
  Array depth = {};
  Array eta = {};
  Array phi = {};
  /// This function is told of each grid before an array is asked for on it.
  std::function<void(const Placement&)> place = {};
  /// If the bed is known more finely than at the nodes, this gives it on small lattices between
  /// them, so that narrow channels stay open. It is called after `depth`, and may return nothing.
  Array finer_depth = {};
};

struct Options {
  std::string device = "auto";  ///< "auto", "cpu" or "cuda".
  int threads = 0;              ///< Number of CPU threads; 0 for all.
  /// This function is given each warning. By default they go to standard error.
  std::function<void(const std::string&)> warn = {};
};

struct Progress {
  std::int64_t steps_done = 0;
  std::int64_t steps = 0;  ///< Number of steps in the whole run.
  double time = 0;
};

struct Output {
  std::filesystem::path file = {};
  bool overwrite = false;
  bool resume = false;
  /// This is called at the start and after every step. It returns false to interrupt the run.
  std::function<bool(const Progress&)> progress = {};
};
// NOLINTEND(readability-redundant-member-init)

/// Runs a case as `undula run` does. Returns false if it was interrupted, which leaves a
/// checkpoint. An exception from `progress` or `warn` interrupts it too, and is thrown on.
bool run(const Case& setup, const Output& output, const Options& options = {});

/// A point on the map, with z up from still water. A flume along the map's x ignores y.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// The flow at some points, with a value for each. Vectors are along the map's axes.
struct Flow {
  std::vector<double> u, v, w;           ///< Velocity, in m/s.
  std::vector<double> dudt, dvdt, dwdt;  ///< Local acceleration, in m/s^2.
  std::vector<double> ax, ay, az;        ///< Material acceleration, in m/s^2.
  std::vector<double> pressure;          ///< Pa above the atmosphere's, with the hydrostatic part.
};

/// A case in motion, which writes no file. Calls from several threads take turns.
class Simulation {
 public:
  explicit Simulation(const Case& setup, const Options& options = {});
  /// Leaves `other` fit only to be assigned to or destroyed.
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Takes `count` steps. After a NumericalError the simulation keeps the last good state.
  void step(std::int64_t count = 1);

  [[nodiscard]] std::int64_t steps_done() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] double time_step() const;

  /// Return the coordinates of the nodes, along the grid. A flume has one y.
  [[nodiscard]] std::vector<double> x() const;
  [[nodiscard]] std::vector<double> y() const;

  [[nodiscard]] Placement placement() const;

  /// Return fields, with NaN on land and in structures.
  [[nodiscard]] std::vector<double> depth() const;
  [[nodiscard]] std::vector<double> eta() const;
  [[nodiscard]] std::vector<double> phi() const;

  /// Replaces the surface. An empty field stays as it is, and values out of the water are ignored.
  /// After an error the simulation keeps the surface that it had.
  void set_surface(std::vector<double> eta, std::vector<double> phi);

  /// Returns the flow at `points`, or NaN out of the water. A point outside the domain is an
  /// InputError. Asking never changes the solution.
  [[nodiscard]] Flow flow(const std::vector<Position>& points);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace undula_v1

namespace undula {
using namespace undula_v1;
}

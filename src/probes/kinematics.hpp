// Velocity, acceleration and pressure under the surface.
//
// The potential's rate at fixed z is harmonic too, and Bernoulli's equation gives it on the
// surface. So one more Laplace solve yields accelerations and pressure from a single state, with no
// differences in time. It has a solver of its own, and the simulation's is only read.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "grid/sampling.hpp"
#include "model/model.hpp"
#include "surface/memory.hpp"
#include "surface/solved_flow.hpp"

namespace undula {

class Executor;
class StateReader;
class StateWriter;

struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// Where the flow is wanted. Any of them may be empty.
struct FlowSites {
  std::vector<Position> points;
  std::vector<Position> columns;  ///< Their z is not used.
  Patch volume;
};

class Kinematics {
 public:
  /// A span for each quantity. All ranks read together, and only the first need give any room.
  using Row = std::span<const std::span<double>>;

  Kinematics() = default;
  Kinematics(const Kinematics&) = delete;
  Kinematics& operator=(const Kinematics&) = delete;
  virtual ~Kinematics() = default;

  /// `model` must outlive it.
  static std::unique_ptr<Kinematics> make(Executor& executor, const Model& model,
                                          const FlowSites& sites);
  static MemoryNeed memory(const Model& model, const FlowSites& sites);
  static std::size_t saved_bytes_per_column(const Model& model);

  /// Makes ready to read the flow, until the next step. Throws NumericalError, which names `time`.
  virtual void solve(const AnySolvedFlow& flow, double time) = 0;

  /// u, v, w, their local rates, their material rates and pressure. NaN above the surface.
  virtual void read_points(Row row) = 0;
  /// The same at other points.
  virtual void read_at(const std::vector<Position>& points, Row row) = 0;
  /// The same and z, level by level from the bed, and then eta.
  virtual void read_columns(Row row) = 0;
  /// The potential, u, v, w, pressure, eta and any uplift on one level, counted from the bed. The
  /// last two are the same on all, and are read only with the first.
  virtual void read_volume(int level, Row row) = 0;

  /// All that lasts from one solve to the next is its guess.
  virtual void save(StateWriter& writer) const = 0;
  virtual void restore(const StateReader& reader) = 0;
};

/// Turns vectors from the grid's axes to the map's. `x_parts` says where in the row each begins.
void turn_to_map(const MapFrame& frame, Kinematics::Row row, const std::vector<int>& x_parts);

}  // namespace undula

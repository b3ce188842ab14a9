// What another program does to a simulation between its steps.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "probes/kinematics.hpp"

namespace undula {

class Simulation;

/// Fields have a value for every column, and NaN out of the water.
class Coupling {
 public:
  /// The quantities of `Kinematics::read_at`, each at every point.
  using Flow = std::array<std::vector<double>, 10>;

  Coupling(const Model& model, Simulation& simulation) : model_(model), simulation_(simulation) {}

  [[nodiscard]] std::vector<double> depth() const;
  [[nodiscard]] std::vector<double> eta() const;
  [[nodiscard]] std::vector<double> phi() const;

  /// An empty field stays as it is, and values out of the water are ignored. Throws InputError or
  /// NumericalError, and then keeps the surface that it had.
  void set_surface(std::vector<double> eta, std::vector<double> phi);

  /// Places and vectors are the map's. NaN above the surface, under the bed and behind walls.
  /// Throws InputError for a point outside the domain, and NumericalError.
  Flow flow_at(std::span<const Position> points);

 private:
  [[nodiscard]] std::vector<double> with_dry_columns(std::vector<double> values) const;
  void prepare(const char* name, std::vector<double>& values) const;
  [[nodiscard]] double uplift_at(Point point) const;
  void read_batch(std::span<const Position> points, std::size_t first, Flow& flow);

  const Model& model_;
  Simulation& simulation_;
  std::unique_ptr<Kinematics> kinematics_;  ///< Takes no memory until the flow is asked for.
};

}  // namespace undula

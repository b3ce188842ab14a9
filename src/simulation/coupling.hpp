// What another program does to a simulation between its steps.
#pragma once

#include "probes/kinematics.hpp"
#include "simulation/simulation.hpp"

namespace undula {

/// In metres: x and y on the map, and z above still water.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// Fields have a value for every column, and NaN out of the water.
class Coupling {
 public:
  /// The quantities of `Kinematics::read_at`, each at every point.
  using Flow = std::array<std::vector<double>, 10>;

  Coupling(const Model& model, Simulation& simulation)
      : site_(model.site->domain()), whole_(*model.site), simulation_(simulation) {}

  [[nodiscard]] std::vector<double> depth() const;
  [[nodiscard]] std::vector<double> eta() const {
    return where_wet(whole_.inside(simulation_.eta()));
  }
  [[nodiscard]] std::vector<double> phi() const {
    return where_wet(whole_.inside(simulation_.phi()));
  }

  /// An empty field stays as it is, and so does dry ground where the value is NaN. Values behind
  /// walls are ignored. Where phi changes, the flow loses its vorticity. Throws InputError or
  /// NumericalError, and then keeps the surface that it had.
  void set_surface(std::vector<double> eta, std::vector<double> phi);

  /// Places and vectors are the map's. NaN above the surface, under the bed and behind walls.
  /// Throws InputError for a point outside the domain, and NumericalError.
  Flow flow_at(std::span<const Position> points);

 private:
  /// Returns `all` with the domain's `values` put in.
  [[nodiscard]] std::vector<double> within(std::vector<double> all,
                                           const std::vector<double>& values) const;
  [[nodiscard]] std::vector<bool> wet_columns() const;
  [[nodiscard]] std::vector<double> where_wet(std::vector<double> values) const;
  void prepare(const char* name, std::vector<double>& values,
               const std::vector<double>& present) const;
  [[nodiscard]] double uplift_at(Point point) const;
  void read_batch(std::span<const Position> points, std::size_t first, Flow& flow);

  const Site& site_;
  const Site& whole_;  ///< The site with the layers outside its open sides.
  Simulation& simulation_;
  std::unique_ptr<Kinematics> kinematics_;  ///< Takes no memory until the flow is asked for.
};

}  // namespace undula

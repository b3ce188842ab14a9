// What matches a zone in a basin to waves at every angle: (Z5) and (Z6).
#pragma once

#include "kernels/surface/matching.hpp"
#include "stepping/own_state.hpp"
#include "stepping/registry.hpp"

namespace undula {

/// A flume has no oblique waves, and on a current the terms would feed some.
bool needs_matching(const Model& model);

/// Every rank keeps one for each zone, even if it has no part of it.
template <class Real>
class Matching {
 public:
  /// `rates` has the zones' gamma along x and along y. `shares` has a weight for each place.
  Matching(Context& context, const ColumnBasis& basis, Side side, const Region& zone,
           std::array<const double*, 2> rates, const std::vector<double>& shares);

  static Cost cost(const Model& model, const Region& zone);

  /// Takes the zones' terms (Z1) of a stage into the memories. It must precede every `add_flow`.
  void remember(const Stage& stage);
  /// Adds the flow along the zone to eta's term.
  void add_flow(const Stage& stage, const ZoneLevel* level);

  void save(StateWriter& writer, const Stage& state) const;
  void restore(const StateReader& reader, const Stage& state);

 private:
  void set_lines(const ColumnBasis& basis, const std::vector<double>& shares);
  [[nodiscard]] std::string saved_name() const;
  [[nodiscard]] ArrayForm saved_form() const;

  Context& context_;
  Executor& executor_;
  Side side_;
  ZoneLines lines_;
  Region own_;
  std::size_t plane_;
  OwnState memories_;
  Buffer<double> theta_;
  Buffer<double> leaks_;
  Real largest_step_ = 0;
  AdvanceMemories advance_{};
  std::array<Buffer<FourModes<Real>>, 3> systems_;
  std::array<Buffer<float>, 2> bed_;
  Buffer<double> stiffness_;
  Buffer<Real> widths_;
  Buffer<FourModes<Real>> weights_;
  Buffer<double> matched_;
  FactorLines<Real> factor_{};
  LineSweep<Real> sweep_{};
};

}  // namespace undula

// The rollers' momentum from step to step. See docs/breaking.md.
#pragma once

#include "grid/saved_field.hpp"
#include "kernels/surf/rollers.hpp"
#include "processes/processes.hpp"

namespace undula {

/// Its calls stand for the hooks of a `Process`, while breaking is awake.
template <class Real>
class Rollers {
 public:
  explicit Rollers(Context& context) : context_(context) {
    for (Field<Real>& momentum : momenta_) momentum = {executor_, layout_, 2};
  }

  static std::size_t bytes(const Layout& layout) { return 2 * Field<Real>::bytes(layout, 2); }
  static bool are_saved(const StateReader& reader, const Layout& layout) {
    return reader.form_of(saved_as) == field_form<Real>(layout, 2);
  }

  [[nodiscard]] bool are_rolling() const { return are_rolling_; }

  void after_step(const StepEnd& end, const Real* pressure) {
    const Site& site = *context_.model.site;
    const auto [along_x, along_y] = context_.shared<ShoreState<Real>>().conductance;
    const Field<Real>& before = momenta_.at(end.step % 2);
    const Field<Real>& after = momenta_.at((end.step + 1) % 2);
    const Region nodes{layout_, 1};
    executor_.for_each_node(
        nodes,
        CarryRollers<Real>{.grid = face_grid<Real>(context_),
                           .gravity = static_cast<Real>(site.gravity),
                           .time_step = static_cast<Real>(context_.model.numerics.time_step),
                           .surface = context_.solver.as<Real>().surface(),
                           .pressure = pressure,
                           .conductance = {along_x, along_y},
                           .is_inner = {inner_x_.data(), inner_y_.data()},
                           .before = {before.data(0), before.data(1)},
                           .after = {after.data(0), after.data(1)},
                           .vortical = end.vortical,
                           .lively = context_.lively},
        count_.data());
    executor_.exchange<Real>(nodes, {after.data(), 2});
  }

  void collect() { has_found_ = executor_.ranks().largest(*count_.data()) > 0; }

  void accept(const Stage& state) {
    const bool were_rolling = std::exchange(are_rolling_, has_found_);
    // The next roller may start on a step of either parity.
    if (were_rolling && !are_rolling_) momenta_.at((state.step + 1) % 2).clear();
  }

  void save(StateWriter& writer, const Stage& state) const {
    if (are_rolling_) save_field(writer, saved_as, momenta_.at(state.step % 2), layout_);
  }

  void restore(const StateReader& reader, const Stage& state) {
    restore_field(reader, saved_as, momenta_.at(state.step % 2), layout_);
    are_rolling_ = true;
  }

 private:
  static constexpr const char* saved_as = "state/rollers";

  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  Buffer<Real> inner_x_ = inner_nodes<Real>(executor_, context_.grid.x);
  Buffer<Real> inner_y_ = inner_nodes<Real>(executor_, context_.grid.y);
  Buffer<double> count_{executor_, 1, Memory::shared};
  std::array<Field<Real>, 2> momenta_;  ///< Step n goes from number n % 2 to the other.
  bool are_rolling_ = false;
  bool has_found_ = false;
};

}  // namespace undula

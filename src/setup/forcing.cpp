// The keys `pressure` and `bathymetry.uplift`.
#include "setup/steps.hpp"

namespace undula::input {
namespace {

Formula compile(Function& key, const Grid& grid) {
  if (!key.given()) return {};
  try {
    return formula_of(expression_of(key, grid));
  } catch (const ExpressionError& error) {
    key.refuse("{} is not an expression in x, y and t. {}", in_quotes(key.text()), error.what());
  }
}

ForcingFigures checked_figures(const Key& key, const Formula& formula, const Model& model) {
  if (!formula) return {};
  const ForcingFigures found =
      sample_forcing(formula, *model.site, model.numerics.time_step, model.notes.end_time);
  if (!found.not_finite) return found;
  refuse_not_finite(key, found.not_finite->value, position_of(model.site->grid, *found.not_finite));
}

}  // namespace

void set_forcing(Spec& spec, Site& site, SeaState& sea) {
  sea.pressure = compile(spec.pressure, site.grid);
  site.uplift = compile(spec.bathymetry.uplift, site.grid);
  if (!site.uplift) return;
  if (site.uplift.uses(Instruction::Op::t)) {
    // There is no step yet. A bed that comes out of the water is refused once there is one.
    const double end = spec.time.end();
    const auto top = sample_forcing(site.uplift, site, end / 1000, end).over_depth;
    if (top.value > 0) {
      site.least_lifted_depth = std::max(1 - top.value, 0.02) * site.depth[top.column];
    }
    return;
  }
  if (const auto [op, value] = site.uplift.code.back();
      op != Instruction::Op::number || value != 0) {
    spec.bathymetry.uplift.refuse(
        "does not depend on t, so the bed would never move and lift no water. Multiply it by a "
        "rise in time, such as min(1, t/10).");
  }
  site.uplift = {};
}

void check_forcing(Spec& spec, Model& model) {
  model.notes.pressure = checked_figures(spec.pressure, model.sea.pressure, model);
  model.notes.uplift = checked_figures(spec.bathymetry.uplift, model.site->uplift, model);
  const ForcingFigures::Peak& top = model.notes.uplift.over_depth;
  if (top.value < 1) return;
  const double depth = model.site->depth[top.column];
  spec.bathymetry.uplift.refuse(
      "lifts the bed by {:.4g} m at {}, out of water {:.4g} m deep, but the shore cannot move. "
      "Lower it there, or make land of that water with a greater coast.min_depth.",
      top.value * depth, position_of(model.site->grid, top), depth);
}

}  // namespace undula::input

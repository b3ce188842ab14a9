// The keys `pressure` and `bathymetry.uplift`.
#include <algorithm>
#include <cmath>

#include "input/fields.hpp"
#include "input/forcing_survey.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

using Op = Instruction::Op;

/// Second differences over the range: of a sine at ten steps a period and at five, and of one at
/// six nodes to its length.
constexpr double smooth_in_time = 0.05;
constexpr double rough_in_time = 0.2;
constexpr double rough_in_space = 0.5;

Formula read_formula(const Entry& entry, const Grid& grid) {
  if (!entry.given()) return {};
  Formula formula = entry.formula();
  if (formula.uses(Op::y)) warn_of_y_in_flume(entry, grid);
  return formula;
}

std::string where(const Model& model, const ForcingSurvey::Peak& peak) {
  return fmt::format("{}, t = {:.6g} s", position_of(model.site->grid, peak.column), peak.time);
}

/// Before there is a step. A bed that comes out of the water is refused once there is one.
double least_lifted_depth(const Model& model, double end) {
  const auto top = survey_forcing(model.site->uplift, model, end / 1000, end).over_depth;
  if (top.value == 0) return model.site->least_lifted_depth;
  return std::max(1 - top.value, 0.02) * model.site->depth[top.column];
}

ForcingSurvey check_forcing(const Entry& entry, const Formula& formula, const Model& model,
                            double end) {
  const ForcingSurvey survey = survey_forcing(formula, model, model.numerics.time_step, end);
  if (survey.not_finite) {
    entry.refuse(
        "is {} at {}. Look for a division by zero, or a root or logarithm of a negative number.",
        std::isnan(survey.not_finite->value) ? "not a number" : "infinite",
        where(model, *survey.not_finite));
  }
  if (survey.in_time.value > rough_in_time) {
    entry.warn(
        "changes faster at {} than steps of {:g} s can follow. Let it change over five steps or "
        "more, or shorten time.step.",
        where(model, survey.in_time), model.numerics.time_step);
  }
  if (survey.in_space.value > rough_in_space) {
    entry.warn(
        "is too sharp for the grid at {}, so its shortest waves will be wrong. Spread its edges "
        "over four cells or more, as with tanh, or refine the grid.",
        where(model, survey.in_space));
  }
  if (survey.at_seam.value > 0.01) {
    entry.warn(
        "differs by {:.2g}% of its range between the ends of a periodic axis at t = {:.6g} s. An "
        "expression does not wrap round: make it periodic, or keep it clear of the ends.",
        100 * survey.at_seam.value, survey.at_seam.time);
  }
  if (survey.stays_in_a_zone) {
    entry.warn(
        "reaches into a zone, which undoes its work there and draws the level back to zero. Keep "
        "it clear of the zones, or enlarge the domain.");
  }
  return survey;
}

Extremes check_pressure(const Entry& entry, const Model& model, double end) {
  const ForcingSurvey survey = check_forcing(entry, model.sea.pressure, model, end);
  const double head =
      (survey.greatest - survey.least) / (model.site->density * model.site->gravity);
  if (!model.sea.pressure.uses(Op::x) && !model.sea.pressure.uses(Op::y)) {
    entry.warn("is the same everywhere, so it moves no water. Let it vary with x or y.");
  } else if (const double deepest = std::ranges::max(model.site->depth); head > deepest) {
    entry.warn(
        "varies by as much as {:.3g} m of water, which is only {:.3g} m deep. Check that it is in "
        "pascals.",
        head, deepest);
  }
  return {survey.least, survey.greatest};
}

Extremes check_uplift(const Entry& entry, const Model& model, double end) {
  const ForcingSurvey survey = check_forcing(entry, model.site->uplift, model, end);
  if (const auto& top = survey.over_depth; top.value >= 1) {
    const double depth = model.site->depth[top.column];
    entry.refuse(
        "lifts the bed by {:.4g} m at {}, out of water {:.4g} m deep, but the shore cannot move. "
        "Lower it there, or make land of that water with a greater coast.min_depth.",
        top.value * depth, where(model, top), depth);
  }
  // The levels crowd towards the surface, and the flow round a steep hump is near the bed.
  if (const double needed = 1 + std::ceil(8 * survey.slope.value); needed > model.site->grid.nz) {
    entry.warn(
        "has a slope of {:.2g} at {}, round which {} levels cannot follow the flow, so water may "
        "be gained or lost. Make it gentler, or raise grid.nz to {:g}.",
        survey.slope.value, where(model, survey.slope), model.site->grid.nz,
        std::min<double>(needed, Grid::max_levels));
  }
  return {survey.least, survey.greatest};
}

}  // namespace

void read_forcing(const Entry& root, Draft& model) {
  model.sea.pressure = read_formula(root["pressure"], model.site->grid);
  const Entry uplift = root["bathymetry"]["uplift"];
  model.site->uplift = read_formula(uplift, model.site->grid);
  if (!model.site->uplift) return;
  if (model.site->uplift.uses(Op::t)) {
    model.site->least_lifted_depth = least_lifted_depth(model, root["time"]["end"].positive());
    return;
  }
  if (const Instruction last = model.site->uplift.code.back();
      last.op == Op::number && last.value == 0) {
    model.site->uplift = {};
    return;
  }
  uplift.refuse(
      "does not depend on t, so the bed would never move and lift no water. Multiply it by a rise "
      "in time, such as min(1, t/10).");
}

double step_for_forcing(const Model& model, double step, double end) {
  const auto follows = [&](double shorter) {
    return std::ranges::all_of(
        std::array{&model.sea.pressure, &model.site->uplift}, [&](const Formula* one) {
          return !one->uses(Op::t) ||
                 survey_forcing(*one, model, shorter, end).in_time.value <= smooth_in_time;
        });
  };
  for (const double parts : {1, 2, 4, 10}) {
    if (follows(step / parts)) return step / parts;
  }
  return step;  // It has a jump, which no step follows.
}

void advise_on_forcing(const Entry& root, Draft& result) {
  const Model& model = result;
  const double end = root["time"]["end"].number();
  if (model.sea.pressure) result.notes.pressure = check_pressure(root["pressure"], model, end);
  if (model.site->uplift)
    result.notes.uplift = check_uplift(root["bathymetry"]["uplift"], model, end);
}

}  // namespace undula::input

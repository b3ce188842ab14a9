// A pressure on the surface, as a term in the dynamic condition.
#include "processes/processes.hpp"
#include "stepping/formula_field.hpp"

namespace undula {
namespace {

class Pressure final : public Process {
 public:
  /// `head` takes the pressure over the density.
  Pressure(Context& context, Field<double>* head)
      : formula_(context, context.model.sea.pressure),
        head_(head->data()),
        density_(context.model.site->density),
        is_steady_(!context.model.sea.pressure.uses(Instruction::Op::t)) {
    context.forcing.head = head_;
  }

  void before_solve(const Stage& stage) override {
    if (!stage.is_new_time || (is_steady_ && stage.half_steps > 0)) return;
    formula_.evaluate(stage.half_steps, head_, 1 / density_);
  }

 private:
  FormulaField formula_;
  double* head_;
  double density_;
  bool is_steady_;
};

}  // namespace

void add_pressure(Registry& registry) {
  if (registry.model().sea.pressure) registry.process<Pressure>(&registry.field());
}

}  // namespace undula

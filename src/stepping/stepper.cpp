// Classical RK4, with a Laplace solve for each stage.
//
// A step ends with the solve for its new state, which is the next step's first stage. So the flow
// is known whenever the state is observed, and a state is accepted only if it can be solved for.
#include "stepping/stepper.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "base/errors.hpp"
#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "kernels/surface/advance_field.hpp"
#include "kernels/surface/observe.hpp"
#include "kernels/tile_map.hpp"
#include "model/geometry.hpp"
#include "model/leeway.hpp"
#include "stepping/initial_fields.hpp"

namespace undula {
namespace {

constexpr int stages = Stage::count;
/// The copy of each evolving field that holds the stages within a step.
constexpr int within = 2;

constexpr const char* saved_surplus = "guesses/surplus";

/// When the host learns whether the solves have converged. Only `after_step` can be recorded.
enum class Check { each_solve, after_step };

int slot_of(std::int64_t step) {
  return static_cast<int>(step % 2);
}

Rates rates_for(const Site& site) {
  return site.has_open_walls() ? Rates::with_inflow : Rates::plain;
}

TileMap water_of(Executor& executor, const Site& site, const Layout& layout) {
  if (!site.has_fixed_ground()) return {};
  // Stones soak up the last of a puddle, which would otherwise keep its tile marked.
  return {executor, layout, [&](int i, int j) {
            const std::size_t column = site.grid.index(i, j);
            return site.is_under_still_water(column) ||
                   (!site.rubble.empty() && site.rubble[column].thickness > 0);
          }};
}

template <class Real>
class RungeKutta final : public Stepper {
 public:
  RungeKutta(Executor& executor, Registry& registry, const Model& model, Explain explain)
      : executor_(executor),
        registry_(registry),
        site_(*model.site),
        explain_(std::move(explain)),
        time_step_(model.numerics.time_step),
        eta_(registry.evolving()[0]),
        phi_(registry.evolving()[1]),
        counter_(executor, 1),
        report_(executor, 1, Memory::shared),
        water_(water_of(executor, site_, registry.layout())),
        lively_(site_.has_shallows()
                    ? TileMap(executor, registry.layout(), [](int, int) { return false; })
                    : TileMap()),
        solver_(executor, site_.grid, site_.depth, site_.walls.get(), model.numerics.solver,
                rates_for(site_)),
        per_surf_(per_surf_depth(model)),
        history_(executor, site_.grid, site_.depth, site_.walls.get(), model.numerics.solver,
                 solver_.basis(), {.per_surf = per_surf_, .water = water_.tiles()}),
        context_{.model = model,
                 .grid = site_.grid,
                 .executor = executor,
                 .layout = registry.layout(),
                 .stepper = *this,
                 .wetness = registry.allocate(executor),
                 .steps_done = counter_.data(),
                 .solver = solver_,
                 .history = history_,
                 .water = water_.tiles(),
                 .lively = lively_.tiles(),
                 .forcing = {{model.sea.current.x, model.sea.current.y}}} {
    solver_.allow_leeway(leeway_of(model, counter_.data()), per_surf_);
    solver_.skip_land(water_.tiles());
    set_initial_surface(executor, model, eta_.copies[0], phi_.copies[0]);
    registry.make_processes(context_);
  }

  void begin() override {
    begin_here();
    recordings();
  }

  void start_step() override {
    if (!is_primed_) start_afresh();
    on_each(&Process::prepare, steps_done_);
    awake_.clear();
    for (const auto& process : context_.processes) {
      if (process->wakes()) awake_.push_back(process.get());
    }
    was_accelerated_ = solver_.is_accelerated();
    is_replaying_ = !was_accelerated_ && !executor_.is_profiling();
    if (is_replaying_) replay_step();
  }

  void finish_step() override {
    if (!(is_replaying_ ? collect(false) : try_checked_step())) {
      // A failure then depends on the state alone, from which a checkpoint can replay it.
      start_afresh();
      take_checked_step();
    }
    is_primed_ = true;
    history_.learn(++steps_done_);
    on_each(&Process::accept, present());
  }

  void set_surface(std::span<const double> eta, std::span<const double> phi) override {
    std::vector<std::vector<double>> old;
    for (const EvolvingField& field : registry_.evolving()) {
      old.push_back(field.copies.at(present().slot).download());
    }
    try {
      upload(eta_, eta);
      upload(phi_, phi);
      for (const int axis : {0, 1}) clear_vortical(axis, old[1], phi);
      begin_here();
    } catch (...) {
      for (std::size_t n = 0; n < old.size(); ++n) upload(registry_.evolving()[n], old[n]);
      throw;
    }
  }

  void save(StateWriter& writer) const override {
    writer.write_number("state/step", steps_done_);
    writer.write_number("state/time", context_.model.numerics.time_of(steps_done_));
    registry_.save(writer, present());
    writer.write_number("guesses/accelerated", is_primed_ ? is_accelerated() : was_accelerated_);
    if (!is_primed_) return;
    history_.save(writer, steps_done_);
    writer.write_list(saved_surplus, solver_.surplus().download());
  }

  void restore(const StateReader& reader) override {
    if (steps_done_ > 0) throw std::logic_error("only a new simulation can be restored");
    steps_done_ = reader.number<std::int64_t>("state/step");
    registry_.restore(reader, present());
    if (reader.flag("guesses/accelerated")) solver_.accelerate();
    was_accelerated_ = solver_.is_accelerated();
    is_primed_ = history_.restore(reader, steps_done_);
    set_clocks();
    if (is_primed_) {
      // This leaves all as the last solve did. Solving again would move the rates by the tolerance.
      set_up_solve(present());
      solver_.surplus().upload(reader.list(saved_surplus));
      find_sources(present());
      solver_.find_rates(context_.psi<Real>(steps_done_));
      on_each(&Process::with_flow, present());
    }
    executor_.queue().rejoin();
  }

  [[nodiscard]] Stage present() const override { return stage_of(steps_done_, 0); }
  [[nodiscard]] bool is_accelerated() const override { return solver_.is_accelerated(); }

  Stage solved() override {
    if (!is_primed_) start_afresh();
    return present();
  }

 private:
  template <class Hook, class... Arguments>
  void on_each(Hook hook, Arguments&&... arguments) {
    for (const auto& process : context_.processes) ((*process).*hook)(arguments...);
  }

  [[nodiscard]] SurfaceFields surface(int slot) const {
    return {eta_.copies.at(slot).data(), phi_.copies.at(slot).data()};
  }

  /// Stage 0 to 3 of step n, or with 4 its result.
  [[nodiscard]] Stage stage_of(std::int64_t n, int stage) const {
    const int slot = stage % stages == 0 ? slot_of(n + stage / stages) : within;
    return {n,    (stage + 1) / 2, stage == 0 || stage % 2 == 1,
            slot, surface(slot),   registry_.vortical(slot)};
  }

  bool try_checked_step() {
    try {
      take_checked_step();
    } catch (const NumericalError&) {
      return false;
    }
    return true;
  }

  void take_checked_step() {
    is_primed_ = false;
    launch_step(steps_done_, Check::each_solve);
    measure_if_due();
    if (!collect(false)) fail(stage_of(steps_done_, stages), {});
  }

  void replay_step() {
    is_primed_ = false;
    recordings()[steps_done_ % recordings().size()]();
    measure_if_due();
    // The device is busy meanwhile, unless it waits for the rest of a batch.
    if (!executor_.is_in_batch()) on_each(&Process::prepare, steps_done_ + 1);
  }

  /// Steps differ only in who is awake and in which fields they use, and those come round again.
  const std::vector<Work>& recordings() {
    std::vector<Work>& steps = recordings_[awake_];
    const int cycle = std::lcm(2, history_.cycle());
    while (std::ssize(steps) < cycle) {
      const std::int64_t n = cycle + std::ssize(steps);
      steps.push_back(executor_.queue().record([this, n] { launch_step(n, Check::after_step); }));
    }
    return steps;
  }

  /// Waits for the device. Returns false if a solve has failed, or a process rejects the state.
  bool collect(bool is_given) {
    executor_.queue().wait();
    const SolverStatus status = *report_.data();
    return status.verdict == Verdict::converged &&
           std::ranges::all_of(context_.processes,
                               [&](auto& process) { return process->collect(status, is_given); });
  }

  void set_clocks() {
    counter_.upload({&steps_done_, 1});
    on_each(&Process::prepare, steps_done_);
    on_each(&Process::start_at, steps_done_);
  }

  /// Solves for the present state from no guess, as if the run began here.
  void start_afresh() {
    solver_.reset();
    history_.restart(steps_done_);
    set_clocks();
    solve(steps_done_, 0, Check::each_solve);
    is_primed_ = true;
  }

  /// The values go into the memory at which recorded steps point.
  void upload(EvolvingField& field, std::span<const double> values) {
    is_primed_ = false;
    field.copies.at(present().slot).upload(values);
  }

  /// Zeroes U on the faces along an axis where phi has been given another value at either node.
  void clear_vortical(int axis, std::span<const double> before, std::span<const double> after) {
    EvolvingField* field = registry_.vortical().at(axis);
    if (field == nullptr) return;
    std::vector<double> kept = field->copies.at(present().slot).download();
    for_each_node(site_.grid, [&](int i, int j) {
      const std::size_t own = site_.grid.index(i, j);
      const std::size_t next = column_at(site_.grid, i + 1 - axis, j + axis);
      if (before[own] != after[own] || before[next] != after[next]) kept[own] = 0;
    });
    upload(*field, kept);
  }

  /// Solves for and measures a state that no step has led to.
  void begin_here() {
    start_afresh();
    measure(steps_done_, 0);
    if (!collect(true)) fail(present(), {});
  }

  void launch_step(std::int64_t n, Check check) {
    on_each(&Process::begin_step, n);
    for (int stage = 1; stage < stages; ++stage) {
      advance(n, stage - 1);
      on_each(&Process::after_stage, stage_of(n, stage));
      solve(n, stage, check);
    }
    advance(n, stages - 1);
    StepEnd end{n, surface(within), surface(slot_of(n + 1)), registry_.vortical(slot_of(n + 1))};
    on_each(&Process::after_step, end);
    if (end.surface.eta == surface(within).eta) copy(end.surface, end.spare);
    on_each(&Process::after_stage, stage_of(n, stages));
    solve(n, stages, check);
    measure(n + 1, 1);
  }

  /// Measures the state at the start of step n, then adds `steps` to the device's counter.
  void measure(std::int64_t n, int steps) {
    on_each(&Process::measure, stage_of(n, 0));
    executor_.for_each_index(1,
                             FinishStep{solver_.status(), counter_.data(), steps, report_.data()});
  }

  void measure_if_due() {
    history_.launch_samples(steps_done_ + 1);
    on_each(&Process::measure_if_due, stage_of(steps_done_ + 1, 0));
  }

  void set_up_solve(const Stage& stage) {
    on_each(&Process::before_solve, stage);
    solver_.set_surface(stage.surface.eta, stage.surface.phi, stage.vortical);
    on_each(&Process::with_surface, stage);
  }

  void find_sources(const Stage& stage) {
    std::vector<Source> sources;
    for (const auto& process : context_.processes) {
      if (Source add = process->sources(stage)) sources.push_back(std::move(add));
    }
    solver_.set_sources(std::move(sources));
  }

  /// Finds the flow under a stage of step n.
  void solve(std::int64_t n, int number, Check check) {
    const Stage stage = stage_of(n, number);
    set_up_solve(stage);
    find_sources(stage);
    Field<Real>& psi = history_.guess(stages * n + number);
    if (check == Check::after_step) {
      solver_.launch_solve(psi.data());
    } else if (const SolverStatus status = solver_.solve(psi);
               status.verdict != Verdict::converged) {
      executor_.queue().rejoin();
      fail(stage, status);
    }
    solver_.find_rates(psi.data());
    on_each(&Process::with_flow, stage);
    solver_.balance_volume();
    executor_.rejoin();
  }

  [[noreturn]] void fail(const Stage& stage, const SolverStatus& status) const {
    const Breakdown breakdown{
        context_.model.numerics.time_of(stage.step) + 0.5 * stage.half_steps * time_step_, status,
        solver_.depth().download(), eta_.copies.at(stage.slot).download(),
        phi_.copies.at(stage.slot).download()};
    throw NumericalError(executor_.ranks().is_first() ? explain_(breakdown) : "");
  }

  /// Applies the rates of a stage. Their weighted sum builds up where the next state will be.
  void advance(std::int64_t n, int stage) {
    on_each(&Process::add_rates, stage_of(n, stage));
    advance_surface(n, stage);
    const VorticalFields vortical = registry_.vortical();
    if (vortical[0] != nullptr) advance_fields(vortical, context_.lively, n, stage);
    for (EvolvingField& field : registry_.evolving() | std::views::drop(2)) {
      if (&field != vortical[0] && &field != vortical[1]) advance_fields({&field}, {}, n, stage);
    }
  }

  void advance_surface(std::int64_t n, int stage) {
    const SurfaceFields start = surface(slot_of(n));
    const SurfaceFields sum = surface(slot_of(n + 1));
    const SurfaceFields next = surface(within);
    const bool is_last = stage == stages - 1;
    const Region nodes{context_.layout, is_last ? max_halo : halo_of(site_.grid)};
    executor_.for_each_node(nodes, Advance<Real>{.flow = context_.flow<Real>(),
                                                 .strip_rates = context_.strip_rates,
                                                 .between_strips = context_.between_strips,
                                                 .gravity = site_.gravity,
                                                 .eta = stage == 0 ? start.eta : next.eta,
                                                 .start = is_last ? sum : start,
                                                 .sum_so_far = stage == 0 ? start : sum,
                                                 .sum = is_last ? SurfaceFields{} : sum,
                                                 .next = next,
                                                 .to_sum = Stage::to_sum.at(stage) * time_step_,
                                                 .to_next = Stage::to_next.at(stage) * time_step_});
    executor_.exchange<double>(nodes, {next.eta}, {next.phi});
  }

  /// The second field may be null. Both are zero where the tiles are idle.
  void advance_fields(std::array<EvolvingField*, 2> fields, Tiles tiles, std::int64_t n,
                      int stage) {
    const bool is_last = stage == stages - 1;
    Region nodes{context_.layout, is_last ? max_halo : halo_of(site_.grid)};
    nodes.layers = fields[1] != nullptr ? 2 : 1;
    AdvanceFields kernel{.nonzero = tiles};
    for (int k = 0; k < nodes.layers; ++k) {
      const EvolvingField& field = *fields.at(k);
      double* start = field.copies.at(slot_of(n)).data();
      double* sum = field.copies.at(slot_of(n + 1)).data();
      kernel.rates.at(k) = field.rate.data();
      kernel.stages.at(k) = {.start = is_last ? sum : start,
                             .sum_so_far = stage == 0 ? start : sum,
                             .sum = is_last ? nullptr : sum,
                             .next = field.at(stage_of(n, stage + 1)),
                             .to_sum = Stage::to_sum.at(stage) * time_step_,
                             .to_next = Stage::to_next.at(stage) * time_step_};
    }
    executor_.for_each_node(nodes, kernel);
    executor_.exchange<double>({nodes.layout, nodes.halo}, {kernel.stages[0].next},
                               {kernel.stages[1].next});
  }

  void copy(SurfaceFields from, SurfaceFields to) {
    const Region nodes{context_.layout, halo_of(site_.grid)};
    for (const auto& [source, target] : {std::pair(from.eta, to.eta), {from.phi, to.phi}}) {
      Combine<double> same{.sums = {target}};
      same.terms.add(source);
      executor_.for_each_node(nodes, same);
      executor_.for_each_node(nodes, FillHalo<double>{.field = target});
    }
    executor_.exchange<double>(nodes, {to.eta}, {to.phi});
  }

  Executor& executor_;
  Registry& registry_;
  const Site& site_;
  Explain explain_;
  double time_step_;
  EvolvingField& eta_;
  EvolvingField& phi_;
  Buffer<std::int64_t> counter_;  ///< `steps_done_`, for kernels.
  Buffer<SolverStatus> report_;   ///< How the solves of the last step went.
  TileMap water_;
  TileMap lively_;
  LaplaceSolver<Real> solver_;
  double per_surf_;
  History<Real> history_;
  Context context_;
  std::vector<Process*> awake_;  ///< The processes that are awake in the step under way.
  std::map<std::vector<Process*>, std::vector<Work>> recordings_;
  std::int64_t steps_done_ = 0;
  bool is_primed_ = false;     ///< The solver holds the flow under the present state.
  bool is_replaying_ = false;  ///< The step under way is a recorded one.
  /// The solver's mode before the last step was tried, which a replay of its failure needs.
  bool was_accelerated_ = false;
};

}  // namespace

void reserve_for_stepper(Registry& registry) {
  const Site& site = *registry.model().site;
  const Layout& layout = registry.layout();
  const int levels = site.grid.nz - 1;
  registry.in_precision([&]<class Real>(Real) {
    const int guesses = History<Real>::length(registry.model().numerics.solver) * levels;
    registry.reserve(
        {LaplaceSolver<Real>::bytes(site.grid, rates_for(site)) +
             PairWeights<Real>::bytes(site.grid, site.walls != nullptr, site.has_shallows()) +
             Field<Real>::bytes(layout, guesses) + 2 * TileMap::bytes(layout),
         guesses * sizeof(Real),
         {{on_fall_back, Anderson<Real>::bytes(layout, levels)}}});
  });
}

std::unique_ptr<Stepper> Stepper::make(Executor& executor, Registry& registry, Explain explain) {
  return registry.in_precision([&]<class Real>(Real) -> std::unique_ptr<Stepper> {
    return std::make_unique<RungeKutta<Real>>(executor, registry, registry.model(), explain);
  });
}

}  // namespace undula

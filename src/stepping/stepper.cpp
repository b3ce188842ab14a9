// Classical RK4, with a Laplace solve for each stage.
//
// A step ends with the solve for its new state, which is the next step's first stage. So the flow
// is known whenever the state is observed, and a state is accepted only if it can be solved for.
#include "stepping/stepper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "base/errors.hpp"
#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "laplace/history.hpp"
#include "laplace/solver.hpp"
#include "surface/absorbing_walls.hpp"
#include "processes/breaking/breakers.hpp"
#include "simulation/failure.hpp"
#include "surface/filter.hpp"
#include "stepping/initial_surface.hpp"
#include "surface/moving_bed.hpp"
#include "surface/paddles.hpp"
#include "surface/relaxation.hpp"
#include "surface/surface_forcing.hpp"
#include "stepping/wetness.hpp"

namespace undula {
namespace {

constexpr int stages = History<float>::stages;

/// Whether the host follows every solve, or the device is left to take a whole step alone.
enum class Host { watches, is_away };

template <class Real>
class RungeKutta final : public Stepper {
 public:
  RungeKutta(Executor& executor, const Model& model, const std::vector<Point>& gauges)
      : executor_(executor),
        setting_(model),
        grid_(model.site->grid),
        layout_(layout_of(grid_)),
        gravity_(model.site->gravity),
        time_step_(model.numerics.time_step),
        filter_(executor, model),
        openings_(executor, model),
        states_{State(executor, layout_), State(executor, layout_)},
        stage_(executor, layout_),
        counter_(executor, 1),
        solver_(executor, grid_, model.site->depth, model.site->walls.get(), model.numerics.solver,
                Kernels::fastest, model.site->uplift ? Bed::moves : Bed::stands),
        history_(executor, grid_, model.site->depth, model.site->walls.get(),
                 model.numerics.solver),
        forcing_(executor, model, openings_.view().share, counter_.data()),
        relaxation_(executor, model, openings_.view(), counter_.data()),
        paddles_(executor, model, solver_, counter_.data()),
        absorbing_walls_(executor, model, solver_),
        breakers_(executor, model, openings_.view()),
        observer_(executor, model, openings_.view(), breakers_.onset(), gauges),
        can_break_(model.numerics.breaking) {
    if (model.site->uplift) bed_.emplace(executor, model, openings_.view().share, counter_.data());
    set_initial_state(executor, model, states_[0]);
    begin_here();
    // Steps differ only in which fields they use, and those come round again.
    const int cycle = std::lcm(2, history_.cycle());
    for (int n = cycle; n < 2 * cycle; ++n) {
      recordings_.push_back(executor.queue().record([this, n] { launch_step(n, Host::is_away); }));
    }
  }

  static MemoryNeed memory(const Grid& grid, const SolverOptions& options) {
    const Layout layout = layout_of(grid);
    const int zone_axes = (grid.x.periodic ? 0 : 1) + (grid.y.periodic || grid.is_flume() ? 0 : 1);
    return {(3 + zone_axes) * State::bytes(layout) + LaplaceSolver<Real>::bytes(grid) +
                History<Real>::length(options) * Field<Real>::bytes(layout, grid.nz - 1),
            Anderson<Real>::bytes(layout, grid.nz - 1), Breakers::bytes(layout)};
  }

  void step() override {
    if (!is_primed_) start_afresh();
    prepare_waves(steps_done_);
    is_breaking_ = can_break_ && (observation_.starts_to_break || breakers_.any());
    was_accelerated_ = solver_.is_accelerated();
    if (!try_step()) {
      // A failure then depends on the state alone, from which a checkpoint can replay it.
      start_afresh();
      take_watched_step();
    }
    is_primed_ = true;
    if (is_breaking_) breakers_.accept(steps_done_);
    observation_.diagnostics.breaking = breakers_.any();
    history_.learn(++steps_done_);
    absorbing_walls_.end_step(state().eta.data());
  }

  void set_surface(std::span<const double> eta, std::span<const double> phi) override {
    const std::vector<double> old_eta = state().eta.download();
    const std::vector<double> old_phi = state().phi.download();
    try {
      upload(eta, phi);
      begin_here();
    } catch (...) {
      upload(old_eta, old_phi);
      throw;
    }
  }

  void save(StateWriter& writer) const override {
    writer.write_number("state/step", steps_done_);
    writer.write_number("state/time", static_cast<double>(steps_done_) * time_step_);
    save_field(writer, "state/eta", state().eta, layout_);
    save_field(writer, "state/phi", state().phi, layout_);
    observation_.save(writer);
    breakers_.save(writer, steps_done_);
    absorbing_walls_.save(writer);
    writer.write_number("guesses/accelerated", is_primed_ ? is_accelerated() : was_accelerated_);
    if (!is_primed_) return;
    history_.save(writer, steps_done_);
    save_field(writer, "guesses/w", solver_.w(), layout_);
  }

  void restore(const StateReader& reader) override {
    if (steps_done_ > 0) throw std::logic_error("only a new simulation can be restored");
    steps_done_ = reader.number<std::int64_t>("state/step");
    State& present = states_.at(steps_done_ % 2);
    restore_field(reader, "state/eta", present.eta, layout_);
    restore_field(reader, "state/phi", present.phi, layout_);
    breakers_.restore(reader, steps_done_);
    absorbing_walls_.restore(reader);
    observation_.restore(reader);
    observation_.gauges = observer_.read_gauges(present.eta.data());
    observation_.diagnostics.breaking = breakers_.any();
    if (reader.flag("guesses/accelerated")) solver_.accelerate();
    was_accelerated_ = solver_.is_accelerated();
    is_primed_ = history_.restore(reader, steps_done_);
    set_clocks();
    if (is_primed_) restore_flow(reader);
    executor_.queue().rejoin();
  }

  [[nodiscard]] std::int64_t steps_done() const override { return steps_done_; }
  [[nodiscard]] const State& state() const override { return states_.at(steps_done_ % 2); }
  [[nodiscard]] const Observation& observation() const override { return observation_; }
  [[nodiscard]] bool is_accelerated() const override { return solver_.is_accelerated(); }
  [[nodiscard]] const double* uplift() const override {
    return bed_ ? bed_->uplift(steps_done_) : nullptr;
  }

  AnySolvedFlow solved_flow() override {
    if (!is_primed_) start_afresh();
    return SolvedFlow<Real>{state().fields(),
                            flow(),
                            relaxation_.rates(),
                            history_.field_of(stages * steps_done_),
                            &paddles_,
                            &absorbing_walls_,
                            steps_done_,
                            breakers_.mixing_length(),
                            bed_ ? &*bed_ : nullptr};
  }

 private:
  [[nodiscard]] SurfaceFlow<Real> flow() const {
    return {solver_.geometry(), solver_.w().data(), forcing_.view()};
  }

  [[nodiscard]] bool is_routine() const {
    return !solver_.is_accelerated() && !executor_.is_profiling();
  }

  void prepare_waves(std::int64_t step) {
    relaxation_.prepare(step);
    paddles_.prepare(step);
  }

  bool try_step() {
    if (is_routine()) return try_unwatched_step();
    try {
      take_watched_step();
    } catch (const NumericalError&) {
      return false;
    }
    return true;
  }

  void take_watched_step() {
    is_primed_ = false;
    launch_step(steps_done_, Host::watches);
    if (observer_.collect(observation_)) return;
    fail(states_.at((steps_done_ + 1) % 2), static_cast<double>(steps_done_ + 1), {});
  }

  bool try_unwatched_step() {
    is_primed_ = false;
    if (is_breaking_) {
      replay_with_breakers();
    } else {
      recordings_[steps_done_ % recordings_.size()]();
    }
    prepare_waves(steps_done_ + 1);  // While the device is busy.
    return observer_.collect(observation_);
  }

  /// The host sizes the breakers' work, so it lies between two recordings.
  void replay_with_breakers() {
    const std::size_t cycle = recordings_.size();
    while (halves_.size() < cycle) {
      const auto n = static_cast<std::int64_t>(cycle + halves_.size());
      halves_.push_back({executor_.queue().record([this, n] { integrate(n, Host::is_away); }),
                         executor_.queue().record([this, n] { conclude(n, Host::is_away); })});
    }
    const auto& [before, after] = halves_[steps_done_ % cycle];
    before();
    dissipate(steps_done_);
    after();
  }

  void set_clocks() {
    counter_.upload({&steps_done_, 1});
    prepare_waves(steps_done_);
    relaxation_.begin_step();
    paddles_.begin_step();
    if (bed_) bed_->start_at(steps_done_);
  }

  /// Solves for the present state from nothing, as if the run began here.
  void start_afresh() {
    solver_.reset();
    history_.restart(steps_done_);
    set_clocks();
    evaluate(state(), steps_done_, 0, Host::watches);
    is_primed_ = true;
  }

  /// Into the memory at which recorded steps point.
  void upload(std::span<const double> eta, std::span<const double> phi) {
    is_primed_ = false;
    states_.at(steps_done_ % 2).eta.upload(eta);
    states_.at(steps_done_ % 2).phi.upload(phi);
  }

  /// For a state that no step has led to.
  void begin_here() {
    start_afresh();
    measure(steps_done_, 0);
    if (!observer_.collect_first(observation_)) fail(state(), static_cast<double>(steps_done_), {});
    observation_.diagnostics.breaking = breakers_.any();
  }

  /// Leaves all as the last solve did. Solving again would move w by the tolerance.
  void restore_flow(const StateReader& reader) {
    relaxation_.update(state().fields(), 0);
    force(steps_done_, 0);
    solver_.set_surface(state().eta.data(), state().phi.data());
    restore_field(reader, "guesses/w", solver_.w(), layout_);
  }

  void launch_step(std::int64_t n, Host host) {
    integrate(n, host);
    if (host == Host::watches && is_breaking_) dissipate(n);
    conclude(n, host);
  }

  void dissipate(std::int64_t n) {
    breakers_.dissipate(n, flow(), states_.at((n + 1) % 2).fields(), stage_.fields());
  }

  void integrate(std::int64_t n, Host host) {
    const State& next = states_.at((n + 1) % 2);
    relaxation_.begin_step();
    paddles_.begin_step();
    if (bed_) bed_->begin_step(n);
    for (int stage = 1; stage < stages; ++stage) {
      advance(n, stage - 1);
      evaluate(stage_, n, stage, host);
    }
    advance(n, stages - 1);
    filter_.apply(stage_.fields(), next.fields());
  }

  void conclude(std::int64_t n, Host host) {
    evaluate(states_.at((n + 1) % 2), n, stages, host);
    measure(n + 1, 1);
  }

  /// Of the state that step n starts from, to which the counter has `steps` to go.
  void measure(std::int64_t n, int steps) {
    const SurfaceFields state = states_.at(n % 2).fields();
    if (bed_) {
      observer_.measure_bed<Real>(state.phi,
                                  {bed_->uplift(n), bed_->rise(), history_.field_of(stages * n)});
    }
    observer_.measure(state, flow(), solver_.status(), counter_.data(), steps);
  }

  void force(std::int64_t n, int half_steps) {
    forcing_.update(half_steps);
    if (bed_) bed_->place(solver_, n, half_steps);
  }

  /// Finds the flow under `state`, which is stage 0 to 3 of step n, or with 4 its result.
  void evaluate(const State& state, std::int64_t n, int stage, Host host) {
    const int half_steps = (stage + 1) / 2;
    relaxation_.update(state.fields(), half_steps);
    if (stage == 0 || stage % 2 == 1) force(n, half_steps);  // The others share their times.
    solver_.set_surface(state.eta.data(), state.phi.data());
    solver_.set_sources({paddles_.sources(half_steps), absorbing_walls_.sources(state.eta.data())});
    Field<Real>& psi = history_.guess(stages * n + stage);
    if (host == Host::is_away) {
      solver_.launch_solve(psi.data());
      return executor_.rejoin();
    }

    const SolverStatus status = solver_.solve(psi);
    executor_.queue().rejoin();
    if (status.verdict == Verdict::converged) return;
    fail(state, static_cast<double>(n) + 0.5 * half_steps, status);
  }

  [[noreturn]] void fail(const State& state, double steps, const SolverStatus& status) const {
    const Failure failure{setting_,
                          steps * time_step_,
                          status,
                          solver_.depth().download(),
                          state.eta.download(),
                          state.phi.download()};
    throw NumericalError(executor_.ranks().is_first() ? explain(failure) : "");
  }

  /// Uses the rates of `stage`. Their weighted sum builds up where the next state will be.
  void advance(std::int64_t n, int stage) {
    constexpr std::array<double, stages> to_sum{1.0 / 6, 1.0 / 3, 1.0 / 3, 0};
    constexpr std::array<double, stages> to_next{0.5, 0.5, 1, 1.0 / 6};
    const SurfaceFields start = states_.at(n % 2).fields();
    const SurfaceFields sum = states_.at((n + 1) % 2).fields();
    const bool is_last = stage == stages - 1;
    const Region nodes{layout_, is_last ? max_halo : halo_of(grid_)};
    executor_.for_each_node(nodes, Advance<Real>{.flow = flow(),
                                                 .relaxation = relaxation_.rates(),
                                                 .between_zones = relaxation_.between_zones(),
                                                 .gravity = gravity_,
                                                 .eta = stage == 0 ? start.eta : stage_.eta.data(),
                                                 .start = is_last ? sum : start,
                                                 .sum_so_far = stage == 0 ? start : sum,
                                                 .sum = is_last ? SurfaceFields{} : sum,
                                                 .next = stage_.fields(),
                                                 .to_sum = to_sum.at(stage) * time_step_,
                                                 .to_next = to_next.at(stage) * time_step_});
    exchange(executor_, nodes, stage_.fields());
  }

  Executor& executor_;
  Setting setting_;
  Grid grid_;
  Layout layout_;
  double gravity_;
  double time_step_;
  SurfaceFilter filter_;
  OpeningFields openings_;
  std::array<State, 2> states_;  ///< Step n goes from number n % 2 to the other.
  State stage_;
  Buffer<std::int64_t> counter_;  ///< `steps_done_`, for kernels.
  LaplaceSolver<Real> solver_;
  History<Real> history_;
  SurfaceForcing forcing_;
  std::optional<MovingBed<Real>> bed_;
  Relaxation relaxation_;
  Paddles<Real> paddles_;
  AbsorbingWalls<Real> absorbing_walls_;
  Breakers breakers_;
  Observer observer_;
  Observation observation_;
  bool can_break_;
  bool is_breaking_ = false;  ///< The step under way has breakers to look after.
  std::vector<Work> recordings_;
  std::vector<std::array<Work, 2>> halves_;  ///< The same steps, parted where breakers come in.
  std::int64_t steps_done_ = 0;
  bool is_primed_ = false;        ///< The solver holds the flow under the present state.
  bool was_accelerated_ = false;  ///< Before the last step was tried, for a replay of its failure.
};

}  // namespace

MemoryNeed memory_need(const Grid& grid, const SolverOptions& solver, double greatest_depth) {
  return single_precision_suffices(grid, greatest_depth, solver)
             ? RungeKutta<float>::memory(grid, solver)
             : RungeKutta<double>::memory(grid, solver);
}

bool is_single_precision(const Model& model) {
  return single_precision_suffices(model.site->grid, std::ranges::max(model.site->depth),
                                   model.numerics.solver);
}

std::size_t Stepper::saved_bytes_per_column(const Model& model) {
  const bool absorbs = model.site->walls && !model.site->walls->absorbing().empty();
  const std::size_t state = 2 + (model.numerics.breaking ? 1 : 0) + (absorbs ? 1 : 0);
  const std::size_t guesses =
      1 + History<float>::length(model.numerics.solver) * (model.site->grid.nz - 1);
  return state * sizeof(double) +
         guesses * (is_single_precision(model) ? sizeof(float) : sizeof(double));
}

std::unique_ptr<Stepper> Stepper::make(Executor& executor, const Model& model,
                                       const std::vector<Point>& gauges) {
  if (is_single_precision(model)) {
    return std::make_unique<RungeKutta<float>>(executor, model, gauges);
  }
  return std::make_unique<RungeKutta<double>>(executor, model, gauges);
}

}  // namespace undula

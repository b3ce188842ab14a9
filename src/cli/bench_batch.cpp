#include "cli/bench_batch.hpp"

#include "simulation/run.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

struct Lap {
  WallClock::time_point ready;  ///< When its first step was done.
  WallClock::time_point start;
  BatchFigures figures;
  Fault fault;
};

class TimedRunner final : public Runner {
 public:
  TimedRunner(const Model& model, const Device& device, int untimed_steps, Lap& lap)
      : steps_(model.numerics.steps), untimed_steps_(untimed_steps), lap_(lap) {
    attempt([&] { simulation_.emplace(model, device); });
  }

  bool start_step() override {
    if (!simulation_) return false;
    const std::int64_t done = simulation_->steps_done();
    if (done == 1) lap_.ready = WallClock::now();
    if (done == untimed_steps_) lap_.start = WallClock::now();
    if (done < steps_) return attempt([&] { simulation_->stepper().start_step(); });
    lap_.figures.seconds = seconds_since(lap_.start);
    lap_.figures.bytes = static_cast<double>(simulation_->memory_used());
    return false;
  }

  void finish_step() override {
    const bool is_done = attempt([&] { simulation_->stepper().finish_step(); });
    if (is_done && simulation_->steps_done() > untimed_steps_)
      lap_.figures.iterations += simulation_->diagnostics().iterations;
  }

 private:
  bool attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      lap_.fault = Fault::current();
      simulation_.reset();
    }
    return simulation_.has_value();
  }

  std::int64_t steps_;
  int untimed_steps_;
  Lap& lap_;
  std::optional<Simulation> simulation_;
};

}  // namespace

BatchFigures time_batch(int count, const std::function<Model(int)>& make, int untimed_steps,
                        const Device& device, int threads) {
  const WallClock::time_point start = WallClock::now();
  std::vector<Model> models;
  models.reserve(count);
  for (int n = 0; n < count; ++n) models.push_back(make(n));
  const Grid& grid = models[0].site->grid;
  const Crew crew = Crew::for_cases(count, static_cast<double>(grid.columns()),
                                    static_cast<double>(grid.points()), device, threads);
  std::vector<Lap> laps(count);
  crew.run(count, device, [&](std::size_t n, const Device& own) {
    return std::make_unique<TimedRunner>(models[n], own, untimed_steps, laps[n]);
  });
  const auto steps = static_cast<double>(models[0].numerics.steps - untimed_steps);
  BatchFigures all{.start_up = std::chrono::duration<double>(laps[0].ready - start).count()};
  for (const Lap& lap : laps) {
    if (lap.fault.status != Fault::none) lap.fault.raise();
    all.seconds += lap.figures.seconds / steps / static_cast<double>(crew.size);
    all.iterations += lap.figures.iterations / steps / count;
    all.bytes += lap.figures.bytes / count;
  }
  return all;
}

}  // namespace undula

#include "simulation/memory_budget.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/memory_limit.hpp"
#include "base/format.hpp"
#include "store/result_writer.hpp"
#include "simulation/flow_outputs.hpp"
#include "simulation/simulation.hpp"

namespace undula {
namespace {

/// Depth, and the initial elevation and potential.
constexpr double case_bytes_per_column = 3 * sizeof(double);

/// Beyond this, the bytes of a simulation may overflow their count.
constexpr double most_countable_columns = 1e13;

/// What `ulimit` leaves for the run. It holds for each of a machine's ranks by itself.
double left_under_ulimit(const Device& device) {
  const std::size_t left = address_space_left();
  return static_cast<double>(left - std::min(left, starting_headroom)) *
         device.ranks->on_machine().count;
}

}  // namespace

MemoryBudget::MemoryBudget(const Grid& grid, const SolverOptions& solver, const Device& device,
                           double greatest_depth)
    : grid_(grid),
      on_gpu_(device.backend == Backend::cuda),
      sharers_(device.sharers),
      case_(case_bytes_per_column * static_cast<double>(grid.columns()) *
            device.ranks->on_machine().count),
      host_(case_),
      machine_free_(static_cast<double>(cpu_device().free_memory())),
      ulimit_free_(left_under_ulimit(device)),
      gpu_free_(on_gpu_ ? static_cast<double>(device.free_memory()) : 0) {
  split_among_ranks(grid_, device);
  if (device.ranks->is_first()) host_ += ResultWriter::buffer_bytes(grid_);
  if (static_cast<double>(grid.columns()) > most_countable_columns) return;
  const MemoryNeed need = memory_need(grid_, solver, greatest_depth);
  add_on_device(static_cast<double>(need.always));
  fall_back_ = sharers_ * static_cast<double>(need.fall_back);
  breaking_ = sharers_ * static_cast<double>(need.breaking);
}

MemoryBudget::MemoryBudget(const Model& setup, const Device& device)
    : MemoryBudget(setup.site->grid, setup.numerics.solver, device,
                   std::ranges::max(setup.site->depth)) {
  ulimit_free_ += case_;  // The case has been read, and has its share already.
  const MemoryNeed need = FlowOutputs::memory(setup);
  add_on_device(static_cast<double>(need.always + memory_for_seas(setup)));
  add_on_device(static_cast<double>(memory_for_walls(setup) + memory_for_forcing(setup)));
  fall_back_ += sharers_ * static_cast<double>(need.fall_back);
  if (device.ranks->is_first()) host_ += ResultWriter::flow_buffer_bytes(setup);
  // A checkpoint passes through main memory a plane at a time.
  if (setup.output.checkpoints.enabled) {
    host_ +=
        sizeof(double) * static_cast<double>(grid_.columns()) * device.ranks->on_machine().count;
  }
  if (!setup.numerics.breaking) breaking_ = 0;
  stores_volume_ = setup.output.volume.columns() > 0;
}

void MemoryBudget::add_on_device(double bytes) {
  (on_gpu_ ? gpu_ : host_) += sharers_ * bytes;
}

std::optional<std::string> MemoryBudget::shortfall() const {
  const bool gpu_is_short = gpu_ > gpu_free_;
  if (!gpu_is_short && host_ <= host_free()) return std::nullopt;
  if (!gpu_is_short && host_ <= machine_free_) {
    return fmt::format(
        "a grid of {} x {} x {} needs {} of main memory, and the limit on this process leaves {}. "
        "Raise that limit (ulimit -v or -d), or lower grid.nx, grid.ny or grid.nz",
        grid_.x.n, grid_.y.n, grid_.nz, format_bytes(host_), format_bytes(ulimit_free_));
  }
  return fmt::format(
      "a grid of {} x {} x {} needs {} of {} memory, and this machine has {} free. Lower grid.nx, "
      "grid.ny or grid.nz, {}or run it on {}{}",
      grid_.x.n, grid_.y.n, grid_.nz, format_bytes(gpu_is_short ? gpu_ : host_),
      gpu_is_short ? "GPU" : "main", format_bytes(gpu_is_short ? gpu_free_ : machine_free_),
      stores_volume_ ? "narrow output.volume.region, " : "",
      gpu_is_short ? "the CPU (--device cpu) or " : "",
      grid_.ranks > 1 ? "more machines" : "a larger machine");
}

void MemoryBudget::require() const {
  if (const auto lack = shortfall()) throw EnvironmentError(*lack);
}

std::string MemoryBudget::describe() const {
  const double need = on_gpu_ ? gpu_ : host_;
  const double free = on_gpu_ ? gpu_free_ : host_free();
  std::string text = fmt::format("{} of {} free", format_bytes(need), format_bytes(free));
  if (on_gpu_) text += fmt::format(" on the GPU, and {} of main memory", format_bytes(host_));
  if (breaking_ > 0) text += fmt::format("\n{} more if waves break", format_bytes(breaking_));
  if (need <= free && need + breaking_ > free) text += ", which would not fit";
  text += fmt::format("\n{} more if the solver falls back on Anderson acceleration",
                      format_bytes(fall_back_));
  if (need <= free && need + fall_back_ > free) text += ", which would not fit";
  return text;
}

}  // namespace undula

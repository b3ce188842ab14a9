#include "simulation/forecast.hpp"

#include <fmt/format.h>

#include "base/memory_limit.hpp"
#include "base/words.hpp"
#include "simulation/run.hpp"
#include "stepping/registry.hpp"
#include "store/result_writer.hpp"

namespace undula {
namespace {

/// The case holds the depth, and the initial elevation and potential.
constexpr double case_bytes_per_column = 3 * sizeof(double);

/// Beyond this, the bytes of a simulation may overflow their count.
constexpr double most_countable_columns = 1e13;

/// Every rank holds the case's fields for the whole grid.
double columns_on_machine(const Grid& grid, const Device& device) {
  return static_cast<double>(grid.columns()) * device.ranks->on_machine().count;
}

/// The bytes that `ulimit` leaves for the run. It holds for each of a machine's ranks by itself.
double left_under_ulimit(const Device& device) {
  const std::size_t left = address_space_left();
  return static_cast<double>(left - std::min(left, starting_headroom)) *
         device.ranks->on_machine().count;
}

/// A model that has nothing but a grid, and so the least that any model on it needs.
Model bare_model(const Grid& grid, const SolverOptions& solver, const Ranks& ranks) {
  Model model{.numerics = {.solver = solver}};
  Site& site = model.own_site();
  site.grid = grid;
  site.grid.ranks = ranks.count();
  site.grid.rank = ranks.rank();
  site.depth = {0};
  return model;
}

}  // namespace

MemoryBudget::MemoryBudget(const Grid& grid, const SolverOptions& solver, const Device& device)
    : MemoryBudget(bare_model(grid, solver, *device.ranks), device) {
  ulimit_free_ -= case_;  // The case's own fields have yet to be made.
}

MemoryBudget::MemoryBudget(const Model& model, const Device& device)
    : grid_(model.site->grid),
      on_gpu_(device.backend == Backend::cuda),
      stores_volume_(model.output.volume.columns() > 0),
      case_(case_bytes_per_column * columns_on_machine(grid_, device)),
      host_(case_),
      machine_free_(static_cast<double>(cpu_device().free_memory())),
      ulimit_free_(left_under_ulimit(device) + case_),
      gpu_free_(on_gpu_ ? static_cast<double>(device.free_memory()) : 0) {
  if (static_cast<double>(grid_.columns()) > most_countable_columns) return;
  const auto registry = declare(model);
  const double sharers = device.sharers;
  (on_gpu_ ? gpu_ : host_) += sharers * static_cast<double>(registry->cost().on_device);
  for (const auto& [occasion, bytes] : registry->cost().later) {
    later_.emplace_back(occasion, sharers * static_cast<double>(bytes));
  }
  if (device.ranks->is_first()) {
    for (const Output& output : registry->outputs()) host_ += buffer_bytes(buffered(model, output));
  }
  // A checkpoint passes through main memory a plane at a time.
  if (model.output.checkpoints.enabled) host_ += sizeof(double) * columns_on_machine(grid_, device);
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
  for (const auto& [occasion, bytes] : later_) {
    text += fmt::format("\n{} more {}", format_bytes(bytes), occasion);
    if (need <= free && need + bytes > free) text += ", which would not fit";
  }
  return text;
}

DiskForecast disk_forecast(const Model& model, const Features& extra) {
  const auto registry = declare(model, extra);
  const auto text = static_cast<double>(model.resolved_yaml.size());
  const std::vector<Group> groups = result_groups(*registry);
  DiskForecast forecast{.result = text, .snapshots = groups.front().expected_rows};
  for (const Group& group : groups) forecast.result += expected_bytes(group);
  if (model.output.checkpoints.enabled) {
    constexpr double structure = 40e3;  // Headers, numbers and short lists take so many bytes.
    forecast.checkpoint = structure + text +
                          static_cast<double>(registry->cost().saved_per_column) *
                              static_cast<double>(model.site->grid.columns());
  }
  return forecast;
}

void require_space(const DiskForecast& forecast, const Destination& destination) {
  destination.require_space(forecast.result);
  if (forecast.checkpoint == 0) return;
  std::error_code error;
  const auto last = static_cast<double>(fs::file_size(checkpoint_path(destination), error));
  Destination{checkpoint_path(destination), true}.require_writable();
  try {
    // The last checkpoint stays until the next is whole.
    destination.require_space(forecast.result + 2 * forecast.checkpoint - (error ? 0 : last));
  } catch (const EnvironmentError&) {
    const auto free = fs::space(destination.target().parent_path(), error).available;
    throw destination.cannot_write(fmt::format(
        "it would take {} and two checkpoints {} each, and the disk has {} free. Make room, write "
        "to another disk, or set solver.low_memory: true or output.checkpoint: false",
        format_bytes(forecast.result), format_bytes(forecast.checkpoint),
        format_bytes(static_cast<double>(free))));
  }
}

}  // namespace undula

// Runs kernels on a device. The algorithms above it exist once; only the loops below it differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "kernels/cpu/loops.hpp"
#include "kernels/cuda/loops.hpp"
#include "kernels/device.hpp"
#include "kernels/layout.hpp"
#include "kernels/queue.hpp"
#include "kernels/seams.hpp"

namespace undula {

class HaloExchange;

struct KernelTime {
  std::int64_t launches = 0;
  double seconds = 0;
  double bytes = 0;  ///< The fewest bytes that the launches had to read and write.
};

using Profile = std::map<std::string, KernelTime>;

class Executor {
 public:
  explicit Executor(const Device& device);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] bool on_gpu() const { return device_.backend == Backend::cuda; }
  [[nodiscard]] bool is_in_batch() const { return device_.batch != nullptr; }
  [[nodiscard]] Ranks& ranks() const { return *device_.ranks; }
  [[nodiscard]] Queue& queue() {
    finish_exchange();
    return *queue_;
  }

  /// Calls `Queue::rejoin` without finishing a halo exchange that is under way.
  void rejoin() { queue_->rejoin(); }

  /// Runs a node kernel over `region`. A reducing kernel, whose region has one layer, leaves its
  /// sums over this rank's nodes in `results`, or raises `results` to its maxima, which may not be
  /// negative. Both have the same bits every time, for any number of threads. The sums of
  /// `Reduction::both` are added to `results`, and a GPU rounds them up by 2^-26 for each block.
  template <class Kernel>
  void for_each_node(const Region& region, const Kernel& kernel, double* results = nullptr) {
    const auto run = [&](const Region& nodes) {
      launch(Kernel::name, nodes.count() * kernel.bytes_per_node(), [&] {
        if constexpr (cuda::is_built) {
          if (on_gpu()) return cuda::for_each_node(*queue_, nodes, kernel, results);
        }
        cpu::for_each_node(device_, nodes, kernel, results);
      });
    };
    if (!region.layout.is_split) return run(region);
    constexpr bool adds = Kernel::reduction == Reduction::sum;
    if (adds && region.is_empty()) queue().clear(results, Kernel::results * sizeof(double));
    over_own_part(region, !adds, std::cref(run));
  }

  /// Starts to fill the halos of up to two fields that kernels have just stored; kernels fill none
  /// on a split grid. The next kernel begins on the nodes that need no halo.
  template <class T>
  void exchange(const Region& region, Planes<T> one, Planes<T> other = {},
                std::span<const ExtraNode> extras = {}) {
    if (region.layout.is_split) start_exchange<T>(region, {one, other}, extras);
  }

  /// Folds the `count` numbers that `Reduction::both` has left on the device over the ranks.
  void fold_both(double* values, int count) { share(values, count, &Ranks::fold_both); }
  /// Replaces `count` numbers on the device by their sums over the ranks.
  void add_up(double* values, int count) { share(values, count, &Ranks::add_up); }

  /// Gives every rank `count` numbers on the device, of which one knows each and the others hold 0.
  void merge(double* values, int count) { share(values, count, &Ranks::merge); }

  /// Runs an index kernel on 0 to `count` - 1. `cost` is the work of one index, counted in nodes.
  template <class Kernel>
  void for_each_index(int count, const Kernel& kernel, int cost = 1) {
    finish_exchange();
    if (count == 0) return;
    launch(Kernel::name, 0, [&] {
      if constexpr (cuda::is_built) {
        if (on_gpu()) return cuda::for_each_index(*queue_, count, kernel);
      }
      cpu::for_each_index(device_, count, kernel, cost);
    });
  }

  /// A GPU spends longer starting a loop over so few nodes than running it, so a team of threads
  /// runs several such loops in one launch. A CPU has no teams.
  static constexpr int most_nodes_for_a_team = 1024;
  [[nodiscard]] bool has_teams() const { return on_gpu(); }

  /// Fewer nodes than this leave part of the device idle, unless their work is split into layers.
  [[nodiscard]] int nodes_to_fill() const { return on_gpu() ? 100000 : 0; }

  template <class Kernel>
  void for_each_team([[maybe_unused]] int count, [[maybe_unused]] const Kernel& kernel) {
    if constexpr (cuda::is_built) {
      launch(Kernel::name, 0, [&] { cuda::for_each_team(*queue_, count, kernel); });
    }
  }

  /// Runs do { body(); } while (condition()), with the condition evaluated on the device.
  template <class Condition>
  void repeat(const Work& body, const Condition& condition) {
    if constexpr (cuda::is_built) {
      if (on_gpu()) return cuda::repeat(*queue_, body, condition);
    }
    do {
      body();
    } while (condition());
  }

  /// While a profile is set every launch is timed into it, and recorded work must not be replayed.
  void set_profile(Profile* profile) { profile_ = profile; }
  [[nodiscard]] bool is_profiling() const { return profile_ != nullptr; }
  /// Runs `wait`, which a profile counts as waiting.
  void wait_for_ranks(const Work& wait) { launch("waiting for ranks", 0, wait); }

  /// Allocates memory, not cleared, that is given back when the last pointer to it dies.
  std::shared_ptr<void> allocate(std::size_t bytes, Memory memory);
  [[nodiscard]] std::size_t memory_used() const { return *memory_used_; }

 private:
  template <class Launch>
  void launch(const char* name, double bytes, const Launch& start) {
    if (profile_ == nullptr) return start();
    launch_timed(name, bytes, start);
  }
  void launch_timed(const char* name, double bytes, const Work& start);

  void share(double* values, int count, void (Ranks::*combine)(std::span<double>));

  template <class T>
  void start_exchange(const Region& region, std::array<Planes<T>, 2> fields,
                      std::span<const ExtraNode> extras);
  void finish_exchange() {
    if (rest_of_exchange_) std::exchange(rest_of_exchange_, nullptr)();
  }
  void over_own_part(Region region, bool can_overlap,
                     const std::function<void(const Region&)>& run);

  Device device_;
  std::shared_ptr<Queue> queue_;
  std::shared_ptr<std::size_t> memory_used_ = std::make_shared<std::size_t>(0);
  Profile* profile_ = nullptr;
  std::shared_ptr<HaloExchange> halos_;  ///< Null until the first exchange.
  Work rest_of_exchange_;
};

/// One rank's values on the device, row by row.
struct OwnValues {
  const void* first;
  std::size_t pitch;  ///< Values from one row to the next.
  std::size_t value_bytes;
};

/// Collects each rank's own values of `region` in the first rank's `whole`, row by row. The other
/// ranks do not use `whole`.
void gather(Executor& executor, const Region& region, const OwnValues& own, void* whole);

}  // namespace undula

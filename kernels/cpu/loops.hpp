// The CPU's loops: rows are shared among OpenMP threads, and each row runs in vector registers.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "kernels/device.hpp"
#include "kernels/layout.hpp"
#include "kernels/queue.hpp"

namespace undula::cpu {

std::unique_ptr<Queue> make_queue(int threads);

/// Calls `run` with parts [first, last) of [0, count), on one thread if `nodes` is too little work
/// to share. Denormal numbers, which are slow, count as zero meanwhile.
void share(int threads, int count, double nodes, const std::function<void(int, int)>& run);

/// Calls `run`, which must not throw, with each of [0, count) on whichever thread is free.
void side_by_side(int threads, int count, const std::function<void(int)>& run);

template <class Kernel>
inline constexpr int results_of = Kernel::results*(Kernel::reduction == Reduction::both ? 2 : 1);

/// Runs rows [first, last) of the region, counted from its first. Each row of a reducing kernel
/// leaves its own results in `row_results`. Compiled once for each width of register.
template <int VectorBytes, class Kernel>
void run_rows(const Region& region, const Kernel& kernel, int first, int last, double* row_results);

/// Folds the rows' results in row order, so that the number of threads cannot change the bits.
void reduce_rows(Reduction kind, int count, const std::vector<double>& rows, double* results);

template <class Kernel>
void for_each_node(const Device& device, const Region& region, const Kernel& kernel,
                   double* results) {
  auto* run = run_rows<UNDULA_NARROWEST_VECTOR, Kernel>;
#if UNDULA_WIDEST_VECTOR > UNDULA_NARROWEST_VECTOR
  if (device.vector_bytes == 32) run = run_rows<32, Kernel>;
  if (device.vector_bytes == 64) run = run_rows<64, Kernel>;
#endif
  const int rows = region.j1 - region.j0;
  std::vector<double> row_results(static_cast<std::size_t>(rows) * results_of<Kernel>);
  const auto part = [&](int first, int last) {
    run(region, kernel, first, last, row_results.data());
  };
  share(device.threads, rows, region.count() / region.layers, std::cref(part));
  if constexpr (Kernel::results > 0) {
    reduce_rows(Kernel::reduction, results_of<Kernel>, row_results, results);
  }
}

template <class Kernel>
void for_each_index(const Device& device, int count, const Kernel& kernel, int cost) {
  share(device.threads, count, static_cast<double>(count) * cost, [&](int first, int last) {
    for (int index = first; index < last; ++index) kernel(index);
  });
}

}  // namespace undula::cpu

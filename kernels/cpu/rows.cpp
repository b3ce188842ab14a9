// The loop along a row of each node kernel in UNDULA_CATALOGUE, for registers of
// UNDULA_VECTOR_BYTES.
#include UNDULA_CATALOGUE
#include "kernels/cpu/cursor.hpp"
#include "kernels/cpu/loops.hpp"

namespace undula::cpu {
namespace {

template <Reduction Kind, class T>
T fold(T total, T value) {
  if constexpr (Kind == Reduction::sum) return total + value;
  return value > total ? value : total;
}

template <class At, int Lanes, class Kernel>
void reduce_row(const Region& region, const Kernel& kernel, int j, double* results) {
  using Values = Pack<At, typename Kernel::Scalar>;
  Values lane_numbers{};
  for (int lane = 0; lane < Lanes; ++lane) lane_numbers[lane] = lane;

  constexpr bool has_both = Kernel::reduction == Reduction::both;
  std::array<Values, Kernel::results> totals{};
  std::array<Pack<At, double>, has_both ? Kernel::results : 0> sums{};
  for (int i = region.i0; i < region.i1; i += Lanes) {
    const At at(region, i, j, 0);
    const auto values = kernel(at);
    const auto is_active = lane_numbers < static_cast<typename Kernel::Scalar>(at.active());
    for (int r = 0; r < Kernel::results; ++r) {
      const Values value = is_active ? values[r] : Values{};
      totals[r] = fold<Kernel::reduction, Values>(totals[r], value);
      if constexpr (has_both) sums[r] += At::template convert<double>(value);
    }
  }
  for (int r = 0; r < Kernel::results; ++r) {
    results[r] = 0;
    for (int lane = 0; lane < Lanes; ++lane) {
      results[r] = fold<Kernel::reduction, double>(results[r], totals[r][lane]);
      if constexpr (has_both) results[Kernel::results + r] += sums[r][lane];
    }
  }
}

}  // namespace

template <int VectorBytes, class Kernel>
__attribute__((flatten)) void run_rows(const Region& region, const Kernel& kernel, int first,
                                       int last, [[maybe_unused]] double* row_results) {
  constexpr int lanes = VectorBytes / sizeof(typename Kernel::Scalar);
  using At = Cursor<VectorBytes, lanes>;
  for (int row = first; row < last; ++row) {
    const int j = region.j0 + row;
    if constexpr (Kernel::results > 0) {
      reduce_row<At, lanes>(region, kernel, j,
                            row_results + std::ptrdiff_t{row} * results_of<Kernel>);
    } else {
      for (int k = 0; k < region.layers; ++k) {
        for (int i = region.i0; i < region.i1; i += lanes) kernel(At(region, i, j, k));
      }
    }
  }
}

#define UNDULA_INSTANTIATE(...)                                                                    \
  template void run_rows<UNDULA_VECTOR_BYTES, __VA_ARGS__>(const Region&, const __VA_ARGS__&, int, \
                                                           int, double*);
UNDULA_NODE_KERNELS(UNDULA_INSTANTIATE)

}  // namespace undula::cpu

// What a kernel is.
//
// Comments cite equations by labels, such as (S1). Each is stated once, beside its code, on a line
// that starts with the label. The symbols are those of docs/method.md: h is the still depth,
// d = h + eta, Phi the potential, phi its value at the surface, psi = Phi - phi, and w the vertical
// velocity at the surface. <f> is a mean over the column, dt the step, dx a spacing, and
// ramp(x; a, b) goes linearly from 0 at a to 1 at b.
//
// A node kernel is a struct whose call operator does the arithmetic of one column, through a
// cursor `at`. A cursor stands on a run of nodes along x and deals in packs of their values: vector
// registers on a CPU, a few registers of one thread on a GPU. A kernel therefore never branches on
// a pack: it chooses with `where`. The cursor offers
//
//   at.i, at.j, at.k                 its first node, and its layer of the region
//   at.load(field, shift)            the values at its nodes, or whole rows or planes away
//   at.beside(field, nodes)          the values so many nodes along x
//   at.prefetch(field, shift)        a hint from a kernel that loads too much to ask for it at once
//   at.along_x(table)                a table's entries for its nodes
//   at.parents(first, merging)       the values of a coarser row that lie over its nodes
//   at.children(first, merging)      the first values of a finer row that lie under them
//   At::any(mask)                    whether any node has it. It may only spare work that is void
//   at.store(field, pack)            may also write to the padding beyond the end of a row
//   at.store_inside(field, pack)     writes nothing outside the region
//   at.store_with_halo(field, pack)  also writes every halo cell that mirrors or wraps the nodes
//   at.store_column_with_halo(field, packs, planes)    the same for several planes
//
// A load cannot start before an earlier store or branch, so kernels read first and write last.
//
// An index kernel is called with one integer, and is not vectorised. A team kernel is called with
// one integer too, by a whole block of GPU threads, which share its loops over nodes.
#pragma once

#include <limits>

#ifdef __CUDACC__
#define UNDULA_INLINE __host__ __device__ __forceinline__
#else
#define UNDULA_INLINE inline
#endif

// UNDULA_UNROLL makes nvcc unroll the next loop. Host compilers unroll it unasked.
#ifdef __CUDA_ARCH__
#define UNDULA_UNROLL _Pragma("unroll")
#else
#define UNDULA_UNROLL
#endif

namespace undula {

/// With `both` a launch gives the maxima of its results, and after them their sums.
enum class Reduction { none, max, sum, both };

/// The base of node kernels. `Widest` is the widest type computed in, which sets the number of
/// lanes. A reducing kernel returns an array of `Results` packs.
template <class Widest, Reduction Kind = Reduction::none, int Results = 0>
struct NodeKernel {
  using Scalar = Widest;
  static constexpr Reduction reduction = Kind;
  static constexpr int results = Results;
  /// Nodes for each GPU thread. Two share the work on addresses and weights, which would otherwise
  /// be half of all instructions.
  static constexpr int gpu_lanes = 2;
  /// If not zero, registers are limited so that a GPU's multiprocessor holds this many blocks.
  static constexpr int gpu_blocks = 0;
};

template <class At, class T>
using Pack = typename At::template Pack<T>;

/// Prefetches the fields that are not null, for a kernel whose branches would delay its loads.
template <class At, class... Field>
UNDULA_INLINE void prefetch_all(const At& at, const Field*... fields) {
  ((fields != nullptr ? at.prefetch(fields) : void()), ...);
}

template <class Mask, class P>
UNDULA_INLINE auto where(Mask mask, P chosen, P otherwise) -> decltype(mask ? chosen : P{}) {
  return mask ? chosen : otherwise;
}

template <class P>
UNDULA_INLINE P larger(P a, P b) {
  return where(a > b, a, b);
}

template <class P>
UNDULA_INLINE P smaller(P a, P b) {
  return where(a < b, a, b);
}

/// Returns the absolute value, with NaN turned to infinity so that a maximum cannot lose it.
template <class T, class P>
UNDULA_INLINE P magnitude(P value) {
  const P size = where(value < T(0), -value, value);
  const P infinite = P{} + std::numeric_limits<T>::infinity();
  return where(size <= std::numeric_limits<T>::max(), size, infinite);
}

}  // namespace undula

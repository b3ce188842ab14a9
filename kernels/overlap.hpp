// From compute capability 9.0, a recorded kernel is started while the one before it still runs,
// which hides the launch. All kernels before that one are complete by then.
#pragma once

#include "kernels/kernel.hpp"

namespace undula {

/// Waits until the previous kernel's results are complete, and lets the next kernel start.
UNDULA_INLINE void follow_previous_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// A loop waits for the previous kernel before it calls its own, unless that `starts_early`. Such
/// an index kernel must itself wait, before it stores or reads what the previous one wrote.
template <class Kernel>
concept StartsEarly = Kernel::starts_early;

}  // namespace undula

// The CUDA back end, as host code sees it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>

#include "kernels/batch.hpp"
#include "kernels/layout.hpp"
#include "kernels/queue.hpp"

namespace undula::cuda {

inline constexpr bool is_built = UNDULA_WITH_CUDA;

/// Chooses GPU number `turn`, modulo the number of GPUs.
void choose_device(int turn);
/// Makes the chosen GPU, or the first, ready and returns its name. Throws EnvironmentError.
std::string open_device();
/// Returns the GPU's UUID, which is the same however processes number their GPUs.
std::array<char, 16> identity();
std::size_t free_memory();
/// Unless `is_alone`, the host passes messages between launches, so none is recorded or run aside.
std::unique_ptr<Queue> make_queue(bool is_alone);
/// So many members may join the batch in all.
std::unique_ptr<Batch> make_batch(int seats);

// These loops exist for the kernels in a catalogue, and take a queue from `make_queue`.

template <class Kernel>
void for_each_node(Queue& queue, const Region& region, const Kernel& kernel, double* results);

template <class Kernel>
void for_each_index(Queue& queue, int count, const Kernel& kernel);

template <class Kernel>
void for_each_team(Queue& queue, int count, const Kernel& kernel);

template <class Condition>
void repeat(Queue& queue, const Work& body, const Condition& condition);

}  // namespace undula::cuda

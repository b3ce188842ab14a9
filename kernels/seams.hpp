// The cells along the seams between ranks, on their way into messages and out of them.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/kernel.hpp"

namespace undula {

/// Consecutive planes of a field.
template <class T>
struct Planes {
  T* first = nullptr;
  int count = first != nullptr ? 1 : 0;
};

/// The offset of a multigrid node that has no place in its level's grid, and the cell it lies in.
struct ExtraNode {
  std::ptrdiff_t offset;
  int i;
  int j;
};

/// Cells that follow each other in a row. A message holds its cells plane by plane, and messages
/// lie one after another.
struct CellRun {
  std::ptrdiff_t offset;
  int length;
  int place;  ///< Index of the run's first cell in its message.
  int cells_in_message;
  int cells_before_message;
};

/// Copies cells into messages if `Packs`, else out of them. It only moves data. An index is a run.
template <class T, bool Packs>
struct MoveCells {
  static constexpr const char* name = Packs ? "pack halos" : "unpack halos";
  std::array<Planes<T>, 2> fields;
  std::ptrdiff_t plane;
  const CellRun* runs;
  T* messages;

  UNDULA_INLINE void operator()(int index) const {
    const CellRun run = runs[index];
    const std::ptrdiff_t planes = fields[0].count + fields[1].count;
    T* values = messages + run.cells_before_message * planes + run.place;
    for (const Planes<T>& field : fields) {
      for (int p = 0; p < field.count; ++p, values += run.cells_in_message) {
        T* cells = field.first + run.offset + p * plane;
        copy(Packs ? values : cells, Packs ? cells : values, run.length);
      }
    }
  }

  /// Runs across a column of the halo are too short for a loop to pay.
  UNDULA_INLINE static void copy(T* to, const T* from, int length) {
    if (length > 3) {
      for (int n = 0; n < length; ++n) to[n] = from[n];
      return;
    }
    to[0] = from[0];
    to[length / 2] = from[length / 2];
    to[length - 1] = from[length - 1];
  }
};

}  // namespace undula

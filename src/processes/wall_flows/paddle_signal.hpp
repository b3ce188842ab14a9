// How a paddle moves, and the elevation that it expects to see at its face: (P3).
#pragma once

#include <list>

#include "stepping/sampled_sea.hpp"

namespace undula {

class PaddleSignal {
 public:
  /// The velocity is in m/s at still water, into the tank. The elevation is in metres.
  enum class Kind { velocity, elevation };

  /// Sums the paddles of `sides` at this rank's `nodes`, each a column and a row. A node on none of
  /// those sides gets zero.
  PaddleSignal(Context& context, const ColumnBasis& basis, Kind kind,
               const std::vector<std::array<int, 2>>& nodes, const std::vector<Side>& sides);

  /// About the most bytes that a side's signals take on the device.
  static std::size_t bytes(const Model& model, Side side);

  /// Takes the samples that `step` needs. This cannot be recorded.
  void prepare(std::int64_t step);
  void begin_step();
  /// The values 0, 1 or 2 half steps into that step. They are null if no paddle has a node here.
  [[nodiscard]] const double* values(int half_steps) const {
    return terms_.empty() ? nullptr : values_.data() + std::ptrdiff_t{half_steps} * count_;
  }
  /// The values of those three times in turn, and then some others.
  [[nodiscard]] std::vector<double> download() const { return values_.download(); }
  /// Their rate of change at the start of `step`. This cannot be recorded.
  [[nodiscard]] const double* rates(std::int64_t step);

 private:
  struct Term {
    template <class... Arguments>
    Term(Context& context, const std::vector<std::array<int, 2>>& read, Arguments&&... arguments)
        : nodes(context.executor, read), signal(context, std::forward<Arguments>(arguments)...) {}

    Buffer<std::array<int, 2>> nodes;
    SampledSea signal;
  };

  void add_paddle(Context& context, const ColumnBasis& basis, Kind kind,
                  const std::vector<std::array<int, 2>>& nodes, Side side);

  Executor& executor_;
  int count_;
  std::list<Term> terms_;
  Buffer<double> values_;  ///< Those of the three times of a step, and then the rates.
};

}  // namespace undula

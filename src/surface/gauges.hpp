// The elevation at points, each from the nodes on its own side of the walls.
#pragma once

#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/surface/observe.hpp"
#include "model/model.hpp"

namespace undula {

class Gauges {
 public:
  Gauges(Executor& executor, const Model& model, const std::vector<Point>& points);

  void read(double* eta);
  /// Once the device has done so. NaN out of the water.
  void collect(std::vector<double>& values) const;

 private:
  Executor& executor_;
  int order_;
  Layout layout_;
  std::size_t count_;
  bool has_fits_ = false;
  std::vector<std::size_t> own_;  ///< The numbers of those that this rank reads.
  Buffer<Probe> probes_;
  Buffer<ProbeTerm> terms_;
  Buffer<double> values_;
};

}  // namespace undula

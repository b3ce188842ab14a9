// Land and the inside of structures, which a result file holds as NaN.
#pragma once

#include <span>
#include <vector>

#include "grid/sampling.hpp"
#include "model/model.hpp"

namespace undula {

class DryNodes {
 public:
  DryNodes(const Model& model, const Patch& patch);
  /// Of the whole grid.
  explicit DryNodes(const Model& model)
      : DryNodes(model, {0, 0, model.site->grid.x.n, model.site->grid.y.n}) {}

  /// `maps` is any number of maps of the patch, one after another.
  void blank(std::span<double> maps) const;
  [[nodiscard]] std::vector<double> blanked(std::vector<double> maps) const {
    blank(maps);
    return maps;
  }

 private:
  struct Run {
    std::size_t first;
    std::size_t count;
  };

  std::size_t columns_;
  std::vector<Run> runs_;
};

}  // namespace undula

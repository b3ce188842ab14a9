// The small dense model behind Anderson acceleration and the first guess.
#pragma once

#include <vector>

namespace undula {

/// The weights, with sum 1, that make the weighted sum of `count` vectors shortest. `gram` holds
/// their inner products, row by row. Empty if those are not finite or a vector is zero.
std::vector<double> shortest_mean(const std::vector<double>& gram, int count);

}  // namespace undula

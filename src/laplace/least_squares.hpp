// The small least-squares problem behind Anderson acceleration and the first guess.
#pragma once

#include <vector>

namespace undula {

/// Returns the weights, with sum 1, that make a sum of `count` vectors shortest. `gram` holds their
/// inner products, row by row. Returns none if those are not finite or a vector is zero.
std::vector<double> shortest_mean(const std::vector<double>& gram, int count);

}  // namespace undula

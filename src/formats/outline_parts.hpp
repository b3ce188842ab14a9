// Where one outline ends and the next begins, in a table of their corners.
#pragma once

#include "formats/table.hpp"

namespace undula::formats {

/// Returns the rows of each outline. `x` and `y` are the columns of the corners, and the table has
/// its cells. Throws KeyError for `parts` if something may or may not be a mark between two
/// outlines, unless the user has said whether there `are_several`.
std::vector<std::vector<std::size_t>> find_parts(const Table& table, std::size_t x, std::size_t y,
                                                 std::optional<bool> are_several);

}  // namespace undula::formats

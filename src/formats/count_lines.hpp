// Lines that count the rows after them, as in the files of Fortran programs, Delft3D and Surfer.
#pragma once

#include <functional>

#include "formats/table_layout.hpp"

namespace undula::formats {

/// What speaks for the first line being a row, although its first number could be a count.
struct SignsOfARow {
  bool skip_rows_is_given = false;
  bool is_under_headings = false;
};

/// Takes the counts out of `rows`, with any names and headings beside them, and lists them in
/// `table`. Returns whether they also give the number of columns. Throws KeyError if a line may be
/// a count or a row.
bool remove_count_lines(std::vector<Line>& rows, const RowForm& form,
                        const std::function<bool(const Line&)>& is_row, SignsOfARow signs,
                        Table& table);

}  // namespace undula::formats

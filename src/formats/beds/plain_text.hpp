// Beds in text that has no header: tables, and bare matrices as FUNWAVE, SWAN and XBeach take them.
// Everything here throws InputError, or KeyError if a key of the case would settle the matter.
#pragma once

#include <functional>

#include "formats/beds/bed_file.hpp"
#include "formats/place_columns.hpp"

namespace undula::formats {

/// Chooses a table's columns of x, y and the bed, or for a profile those of x and the bed.
ColumnChoice find_bed_columns(const Table& table);

/// Soundings from three columns, or a profile from two.
BedFile read_bed_table(const Table& table, const std::vector<std::size_t>& columns);

/// `ny` rows of `nx` values. A row runs along x.
struct Matrix {
  std::vector<double> values;
  std::size_t nx = 0;
  std::size_t ny = 1;
};

/// A file's text, and the way to read it as a table, which it need not be.
struct MatrixText {
  const std::string& name;
  const std::string& text;
  std::function<Table()> table;
};

/// Reads a matrix that has a row to a line.
Matrix read_matrix(const MatrixText& source);

/// Reads a matrix of a known shape, in lines of any length.
Matrix read_matrix(const MatrixText& source, std::size_t nx, std::size_t ny);

/// Reads a coordinate for each of a matrix's values, or else `along` of them for its columns or
/// rows.
std::vector<double> read_coordinates(const InputFile& file, const Matrix& matrix,
                                     std::size_t along);

/// A lattice, or soundings if `x` or `y` has a coordinate for each value. A profile has no `y`.
BedFile bed_of_matrix(const MatrixText& source, Matrix matrix, const std::vector<double>& x,
                      const std::vector<double>& y);

}  // namespace undula::formats

// Values with no header, as FUNWAVE, SWAN and XBeach take them. The case says where they lie.
#include <algorithm>
#include <cmath>
#include <functional>

#include "base/errors.hpp"
#include "formats/cells.hpp"
#include "formats/text_file.hpp"
#include "input/survey/bed_file.hpp"

namespace undula::input {
namespace {

struct Matrix {
  std::vector<double> values;
  std::size_t nx = 0;
  std::size_t ny = 1;
};

/// A file's text, and the way to read it as a table, which it need not be.
struct Source {
  const std::string& name;
  const std::string& text;
  std::function<Table()> table;
};

/// One line or one column is a row along x.
Matrix from_table(const Table& table) {
  const std::size_t width = table.columns.size();
  const std::size_t lines = table.lines.size();
  Matrix matrix{std::vector<double>(width * lines), width, lines};
  for (std::size_t i = 0; i < width; ++i) {
    const std::vector<double>& column = table.numbers(i);
    for (std::size_t j = 0; j < lines; ++j) matrix.values[j * width + i] = column[j];
  }
  if (width == 1) std::swap(matrix.nx, matrix.ny);
  return matrix;
}

/// Lines that differ in length are no table, but still a list of values.
Matrix read_counted(const Source& source, std::size_t count, const std::string& reason) {
  const auto& [name, text, table] = source;
  const std::optional<Body> body = find_body(text, name, are_values);
  try {
    Matrix matrix = from_table(table());
    if (matrix.values.size() == count) return matrix;
  } catch (const InputError&) {
    // Empty cells would be lost from a list.
    if (!body || holds(text, ",,") || holds(text, ";;")) throw;
  }
  const Body whole{.text = text, .above = {.name = name, .titles = {}, .columns = {}, .lines = {}}};
  return {read_values(body.value_or(whole), count, reason), count, 1};
}

/// Whether the first row, or the first column, labels the others: it counts from 0 or 1, as pandas
/// and R write it, or it rises evenly from an empty corner, as a spreadsheet's coordinates do.
bool starts_with_labels(const Matrix& matrix, bool is_row) {
  const std::size_t length = is_row ? matrix.nx : matrix.ny;
  const std::size_t first = std::isnan(matrix.values[0]) ? 1 : 0;
  if (matrix.ny < 2 || length < 3) return false;
  const auto at = [&](std::size_t line, std::size_t n) {
    return matrix.values[is_row ? line * matrix.nx + n : n * matrix.nx + line];
  };
  const double start = at(0, first);
  const double step = at(0, first + 1) - start;
  const auto is_even = [&](std::size_t line) {
    for (std::size_t n = first + 1; n < length; ++n) {
      if (!(std::abs(at(line, n) - at(line, n - 1) - step) < 1e-3 * std::abs(step))) return false;
    }
    return true;
  };
  const bool counts = step == 1 && (start == 0 || (start == 1 && length > 4));
  // A plane rises evenly along every line, but seldom from exactly 0 on one line alone.
  const bool is_plane = is_even(1) && (start != 0 || step != 1 || at(1, first) == 0);
  return (counts || (first == 1 && length > 3)) && is_even(0) && !is_plane;
}

Matrix read_unshaped(const Entry& shape, const Source& source) {
  const std::string& name = source.name;
  Matrix matrix;
  try {
    matrix = from_table(source.table());
  } catch (const InputError& error) {
    if (!holds(error.what(), "values where most rows")) throw;
    shape.refuse("is missing. Give [nx, ny] if a row fills several lines. Read a row to a line, {}",
                 error.what());
  }
  for (const bool is_row : {true, false}) {
    if (!starts_with_labels(matrix, is_row)) continue;
    shape.refuse(
        "is missing, and the first {} of {} may be the numbers of its {}, or their places. Remove "
        "all such labels, or give [nx, ny].",
        is_row ? "row" : "column", name, is_row ? "columns" : "rows");
  }
  if (matrix.ny > 1 && matrix.nx <= 12 && matrix.ny > 4 * matrix.nx) {
    shape.refuse(
        "is missing, and the {} lines of {} values in {} may be longer rows cut into pieces. Give "
        "[nx, ny].",
        matrix.ny, matrix.nx, name);
  }
  return matrix;
}

Matrix read_matrix(const Entry& shape, const Source& source) {
  if (!shape.given()) return read_unshaped(shape, source);
  const std::size_t rank = shape.numbers(1, 2, "[nx, ny]").size();
  const std::size_t nx = shape.items()[0].integer(2, 100'000'000);
  const std::size_t ny = rank == 2 ? shape.items()[1].integer(1, 100'000'000) : 1;
  if (1.0 * nx * ny > limits::bed_values) {
    shape.refuse("makes {:g} values, and the limit is {:g} million. Crop the matrix.",
                 1.0 * nx * ny, limits::bed_values / 1e6);
  }
  Matrix matrix = read_counted(
      source, nx * ny,
      fmt::format("bathymetry.shape, with {} by {} values (one more than meshes),", nx, ny));
  if (matrix.ny > 1 && nx != ny && matrix.nx == ny) {
    shape.refuse("{} has {} lines of {} values, and a line runs along x. Give [{}, {}].",
                 source.name, nx, ny, ny, nx);
  }
  return {std::move(matrix.values), nx, ny};
}

/// One for each column or row, or one for each value.
std::vector<double> read_coordinates(const Entry& section, const std::string& label,
                                     const Matrix& matrix) {
  const InputFile file = read_input_file(section, label + "_");
  const std::string text = to_text(file.bytes, file.name);
  const Source source{file.name, text,
                      [&] { return parse_table(text, file.name, {.is_matrix = true}); }};
  const std::size_t along = label == "x" ? matrix.nx : matrix.ny;
  std::vector<double> values;
  try {
    values = read_counted(source, matrix.values.size(), "").values;
  } catch (const InputError&) {
    values = read_counted(source, along,
                          fmt::format("the bed, with {} by {} values,", matrix.nx, matrix.ny))
                 .values;
  }
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
    section[label + "_file"].refuse("{} has missing values. Give every coordinate.", file.name);
  }
  return values;
}

/// `axis` is 0 for x and 1 for y.
std::vector<double> read_axis(const Entry& section, std::size_t axis, const Matrix& matrix) {
  const std::string label = axis == 0 ? "x" : "y";
  const Entry origin = section["origin"];
  const std::vector<double> at = origin.given() ? origin.numbers(1, 2, "[x, y]") : std::vector{0.0};
  const double first = axis < at.size() ? at[axis] : 0;
  if (section[label + "_file"].given()) {
    std::vector<double> values = read_coordinates(section, label, matrix);
    for (double& value : values) value += first;
    return values;
  }
  const Entry spacing = section["spacing"];
  if (!spacing.given()) spacing.refuse("is missing. Give it as [dx, dy], or give {}_file.", label);
  const std::size_t given = spacing.numbers(1, 2, "[dx, dy]").size();
  std::vector<double> values =
      even_axis(first, spacing.items()[std::min(axis, given - 1)].positive(),
                axis == 0 ? matrix.nx : matrix.ny);
  if (axis == 1 && section["rows"].or_default("south_first").word() == "north_first") {
    std::ranges::reverse(values);
  }
  return values;
}

/// A model's grid may be turned or curved, and then has coordinates for every value.
void scatter(const Matrix& matrix, BedFile& bed) {
  const std::size_t count = matrix.nx * matrix.ny;
  std::vector<double> x(count);
  std::vector<double> y(count);
  for (std::size_t n = 0; n < count; ++n) {
    x[n] = bed.x[bed.x.size() == count ? n : n % matrix.nx];
    y[n] = bed.y[bed.y.size() == count ? n : n / matrix.nx];
  }
  bed.x = std::move(x);
  bed.y = std::move(y);
  bed.kind = BedFile::Kind::soundings;
}

}  // namespace

BedFile read_bare_matrix(const Entry& section, const InputFile& file, const std::string& text) {
  Matrix matrix = read_matrix(
      section["shape"],
      {file.name, text, [&] { return read_table(section, file, {.is_matrix = true}); }});
  const bool is_row = matrix.ny == 1;
  if (section["y_file"].given()) refuse_keys(section, "rows", "has no use beside y_file");
  if (section["x_file"].given() && (is_row || section["y_file"].given())) {
    refuse_keys(section, "spacing", "has no use beside the files of coordinates");
  }
  BedFile bed;
  bed.format = "bare matrix";
  if (const auto body = find_body(text, file.name, are_values)) bed.above = body->above;
  bed.x = read_axis(section, 0, matrix);
  if (!is_row || section["y_file"].given()) bed.y = read_axis(section, 1, matrix);
  if (bed.x.size() > matrix.nx || bed.y.size() > matrix.ny) scatter(matrix, bed);
  if (!is_row && section["rows"].given()) bed.format += fmt::format(", {}", section["rows"].word());
  bed.values = std::move(matrix.values);
  return bed;
}

}  // namespace undula::input

// The part of netCDF-4's data model that result files use, written through HDF5.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "store/chunks.hpp"
#include "store/hdf5.hpp"

namespace undula::netcdf {

using hdf5::Handle;

enum class Storage { float32, float64, int32 };

/// A variable's name and CF attributes. Those that are null are left out.
struct Quantity {
  const char* name = nullptr;
  const char* long_name = nullptr;
  const char* units = nullptr;
  const char* standard_name = nullptr;
  const char* axis = nullptr;
  const char* coordinates = nullptr;
  const char* grid_mapping = nullptr;
};

struct Dimension {
  Handle scale;
  std::size_t length = 0;
};

/// Slowest first.
using Dimensions = std::vector<const Dimension*>;

/// An attribute of type `char`, which every netCDF tool reads: for CF's own attributes.
void set_word(hid_t object, const char* name, const char* word);
/// An attribute of type `string`, UTF-8 of any length. Replaces an earlier value.
void set_text(hid_t object, const char* name, const std::string& text);
void set_integer(hid_t object, const char* name, int value);
void set_real(hid_t object, const char* name, double value);
void set_reals(hid_t object, const char* name, std::span<const double> values);
/// Empty if there is no such attribute.
std::string get_text(hid_t object, const char* name);

Handle add_group(hid_t parent, const char* name);
/// A dimension that is only counted.
Dimension add_dimension(hid_t group, const char* name, std::size_t length);
/// A dimension with a variable of the same name.
Dimension add_coordinate(hid_t group, const Quantity& quantity, std::span<const double> values);
void add_variable(hid_t group, const Quantity& quantity, Storage storage,
                  const Dimensions& dimensions, std::span<const double> values);
void add_labels(hid_t group, const Quantity& quantity, const Dimension& dimension,
                const std::vector<std::string>& labels);

/// Variables that grow together along the unlimited dimension `time` of their group.
class Table {
 public:
  /// `expected_rows` shapes the chunks, and is no limit.
  Table(hid_t group, std::size_t expected_rows);
  /// The table that the group already has.
  explicit Table(hid_t group);

  /// A variable of time and then `dimensions`.
  void add(hid_t group, const Quantity& quantity, Storage storage,
           const Dimensions& dimensions = {});

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::optional<double> last_time() const;
  /// The values that each variable has at one time.
  [[nodiscard]] std::vector<std::size_t> widths() const;
  void cut_back(std::size_t rows);

  /// What the file grows by when so many rows are appended.
  [[nodiscard]] std::size_t bytes_to_append(std::size_t rows) const;

  /// `values` holds the times, then each variable's values in the order of `add`.
  void append(std::size_t rows, std::span<const std::vector<double>> values);
  /// Level 0 begins a row, with its time and the variables that have no levels. Those that have are
  /// of time, level, y and x.
  void append_level(std::size_t level, std::span<const std::vector<double>> values);

 private:
  struct Series {
    Handle dataset;
    Shape shape;
    Shape chunk;
    std::size_t value_bytes = 0;

    void resize(std::size_t rows);
    void append(std::size_t rows, const double* values);
    void write(const Shape& start, const Shape& count, const double* values) const;
  };

  void add_series(hid_t group, const Quantity& quantity, Storage storage, Shape shape);
  void adopt_if_series(Handle object);

  std::size_t expected_rows_ = 0;
  std::size_t rows_ = 0;
  std::vector<Series> series_;
};

}  // namespace undula::netcdf

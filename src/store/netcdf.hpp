// The part of netCDF-4's data model that result files use, written through HDF5.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/records.hpp"
#include "store/chunks.hpp"
#include "store/hdf5.hpp"

namespace undula::netcdf {

using hdf5::Handle;

/// Sets an attribute of type `char`, which every netCDF tool reads. CF's own attributes need it.
void set_word(hid_t object, const char* name, const char* word);
/// Sets or replaces an attribute of type `string`, which is UTF-8 of any length.
void set_text(hid_t object, const char* name, const std::string& text);
void set_integer(hid_t object, const char* name, int value);
/// Empty if there is no such attribute.
std::string get_text(hid_t object, const char* name);

bool has_member(hid_t group, const std::string& name);

/// The bytes that a variable takes in the file at one time.
std::size_t bytes_of(const Variable& variable);

/// Writes a group's constants and attributes, and lays out its series with no rows.
void add_group(hid_t file, const Group& group);

/// The series of a stored group, which grow together along its unlimited dimension `time`.
class Table {
 public:
  /// Opens the times, and those of the group's series that the file has with the same shape.
  Table(hid_t file, const Group& group);

  /// Whether that is all of them.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::optional<double> last_time() const;
  void cut_back(std::size_t rows);

  /// The bytes by which the file grows when so many rows are appended.
  [[nodiscard]] std::size_t bytes_to_append(std::size_t rows) const;

  /// `values` holds the times, then the values of each series.
  void append(std::size_t rows, std::span<const std::vector<double>> values);
  /// Appends one level of a row. Level 0 begins the row, and brings its time and the series that
  /// have no levels.
  void append_level(std::size_t level, std::span<const std::vector<double>> values);

 private:
  struct Series {
    explicit Series(Handle opened);
    void resize(std::size_t rows);
    void append(std::size_t rows, const double* values);
    void write(const Shape& start, const Shape& count, const double* values) const;

    Handle dataset;
    Shape shape;
    Shape chunk;
    std::size_t value_bytes;
  };

  std::size_t rows_ = 0;
  bool is_whole_ = true;
  std::vector<Series> series_;
};

}  // namespace undula::netcdf

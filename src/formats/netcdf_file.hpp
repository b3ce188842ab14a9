// A user's NetCDF file, classic or HDF5.
#pragma once

#include <string>
#include <vector>

#include "formats/file.hpp"

namespace undula::formats {

struct Dimension {
  std::string name;
  std::size_t size = 1;

  bool operator==(const Dimension&) const = default;
};

/// Opened from the bytes that were hashed. Everything throws InputError.
class NetcdfFile {
 public:
  /// `remedy` is for a missing variable.
  NetcdfFile(InputFile file, std::string remedy);
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;
  ~NetcdfFile();

  [[noreturn]] void refuse(const std::string& message) const;

  [[nodiscard]] std::vector<std::string> variable_names() const;
  [[nodiscard]] int variable(const std::string& name) const;
  /// The number of its dimensions that do not have just one value; -1 if there is no such variable.
  [[nodiscard]] int rank(const std::string& name) const;
  [[nodiscard]] std::vector<Dimension> dimensions(int variable) const;

  /// Empty if there is no such attribute, or it is a number.
  [[nodiscard]] std::string text(int variable, const char* attribute) const;

  /// Those of an attribute, which may be written as text. Empty if there are none.
  [[nodiscard]] std::vector<double> numbers(int variable, const char* attribute) const;

  /// Unpacked, with NaN for those that CF's attributes mark as missing or that were never written.
  [[nodiscard]] std::vector<double> values(int variable, const std::vector<std::size_t>& start,
                                           const std::vector<std::size_t>& count) const;
  [[nodiscard]] std::vector<double> all_values(int variable) const;
  [[nodiscard]] std::vector<double> coordinate(const Dimension& dimension) const;

 private:
  void check(int status) const;
  [[nodiscard]] std::vector<Dimension> any_dimensions(int variable) const;
  void check_is_stored(int variable, const std::vector<std::size_t>& index) const;
  void unpack(int variable, std::vector<double>& values) const;

  mutable InputFile file_;  ///< A classic file's bytes are followed by padding.
  std::string remedy_;
  int id_ = 0;
};

std::vector<double> transposed(const std::vector<double>& values, std::size_t rows);

}  // namespace undula::formats

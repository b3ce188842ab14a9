// The section `study`, which makes many cases of one.
#pragma once

#include "reading/read_case.hpp"

namespace undula {

/// Members count from 0. The table's rows change slowest, then the keys of `vary` in their order,
/// and the seeds fastest.
class Study {
 public:
  /// Returns nothing if the case has no study. Throws InputError for a fault in that section, and
  /// for a member with an unknown key or a value of the wrong kind.
  static std::optional<Study> of(const std::string& yaml, const std::string& name,
                                 const std::vector<std::string>& overrides);

  [[nodiscard]] std::size_t size() const { return combinations_ * repeats(); }
  /// The number of members in a row that differ only in their seed.
  [[nodiscard]] std::size_t repeats() const { return std::max<std::size_t>(seeds_, 1); }
  /// The key paths that vary, and then `seed` if there are seeds.
  [[nodiscard]] std::vector<std::string> headings() const;
  /// A member's value for each heading, as YAML on one line.
  [[nodiscard]] std::vector<std::string> values(std::size_t member) const;
  [[nodiscard]] Member member(std::size_t member) const;
  /// The path of its table, if it has one.
  [[nodiscard]] const std::filesystem::path& table() const { return table_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Each row gives a value to the same keys, and a member takes one row.
  using Factor = std::vector<std::vector<input::Setting>>;

 private:
  std::vector<Factor> factors_;
  std::size_t combinations_ = 1;
  std::size_t seeds_ = 0;
  std::string seeds_place_;
  std::filesystem::path table_;
  std::vector<std::string> warnings_;
};

}  // namespace undula

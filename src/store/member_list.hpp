// members.csv, which lists a study's members with their keys and how far each has come.
#pragma once

#include <map>
#include <vector>

#include "store/destination.hpp"

namespace undula {

class MemberList {
 public:
  static constexpr const char* file_name = "members.csv";

  /// Each member has a row of `values`, with one for each heading. All are waiting at first.
  MemberList(const fs::path& folder, const std::vector<std::string>& headings,
             const std::vector<std::vector<std::string>>& values);

  /// Counts the rows of a folder's list. Returns nothing if it has none, or another file by the
  /// name.
  static std::optional<std::size_t> members_in(const fs::path& folder);

  /// Gives "0001" for member 0.
  static std::string number_of(std::size_t member);

  void note(std::size_t member, std::string_view status, std::string_view message = {});
  [[nodiscard]] bool has_news() const { return !ends_.empty(); }

  /// Writes what has been noted, and keeps what other processes have written of other members.
  /// Throws EnvironmentError.
  void save();

 private:
  Destination file_;
  std::string headings_;
  std::vector<std::string> starts_;          ///< Each member's line, up to its status.
  std::map<std::size_t, std::string> ends_;  ///< The rest, where it has not been saved yet.
};

}  // namespace undula

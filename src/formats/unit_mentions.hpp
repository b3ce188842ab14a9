// Units that a table speaks of, but not as a column's own. They are never used: a column without a
// unit is refused beside them, since it may or may not be what they are about.
#pragma once

#include "formats/table.hpp"

namespace undula::formats {

struct Mention {
  std::string place;  ///< Where the word stands, as in "line 3 of a.csv".
  std::string word;
};

/// Finds the first word in a title or a heading that `is_sought`, which gets it in lower case.
std::optional<Mention> find_mention(const Table& table, bool (*is_sought)(std::string_view));

/// Tells whether a word is a unit of height or speed that is not SI's, and means nothing else.
bool is_other_length(std::string_view word);

/// Finds a unit other than metres among the words that head a column of places, or one that a
/// title gives, as "Distances in km" does and "3 km offshore" does not.
std::optional<Mention> find_unit_of_places(const Table& table, std::size_t column);

/// Finds a unit other than seconds that may be that of a column of times.
std::optional<Mention> find_unit_of_times(const Table& table, std::size_t column);

/// Finds a word in a title or in the column's heading by which it may hold a sensor's raw signal or
/// be in another unit. If it `may_be_angle`, words for angles in a title count too.
std::optional<Mention> find_other_quantity(const Table& table, std::size_t column,
                                           bool may_be_angle);

}  // namespace undula::formats

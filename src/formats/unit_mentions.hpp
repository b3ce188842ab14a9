// Units that a table speaks of, but not as a column's own. They are never used: a column without a
// unit is refused beside them, since it may or may not be what they are about.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/table.hpp"

namespace undula::formats {

struct Mention {
  std::string place;  ///< As "line 3 of a.csv".
  std::string word;
};

/// The first word in a title or a heading that `is_sought`, which is given it in lower case.
std::optional<Mention> find_mention(const Table& table, bool (*is_sought)(std::string_view));

/// Whether it is a unit of height or speed that is not SI's, and that means nothing else.
bool is_other_length(std::string_view word);

/// A unit other than metres that the heading of a column of places holds among its words, or that
/// a title gives, as "Distances in km" does and "3 km offshore" does not.
std::optional<Mention> find_unit_of_places(const Table& table, std::size_t column);

/// The same for a column of times, and a unit other than seconds.
std::optional<Mention> find_unit_of_times(const Table& table, std::size_t column);

/// A word in a title, or in the column's own heading, by which it may hold a sensor's raw signal or
/// be in another unit.
/// If it `may_be_angle`, words for angles count too.
std::optional<Mention> find_other_quantity(const Table& table, std::size_t column,
                                           bool may_be_angle);

}  // namespace undula::formats

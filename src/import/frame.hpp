// The old axes in terms of the new. They are the same, except that a flume along y comes to lie
// along x.
#pragma once

#include <initializer_list>
#include <span>
#include <string>

#include "import/deck.hpp"

namespace undula::oceanwave3d {

/// The old axis, 0 or 1, that becomes x.
inline int main_axis(const Deck& deck) {
  return deck.x().exists() ? 0 : 1;
}

/// An old coordinate in an expression: a variable, or across a flume its one value.
std::string coordinate(const Deck& deck, int axis);

/// An old place as `[x, y]`, or `[x]` in a flume.
std::string place(const Deck& deck, std::array<double, 2> at);

/// An old direction in degrees, which is refused if it crosses a flume.
double direction(const Deck& deck, int line, double degrees);

/// The old direction of a stream-function wave, from a letter and an angle.
double direction_of(const Deck& deck, int line, const Deck::Heading& heading);

/// The old axis that a letter names.
int axis_named(const Deck& deck, int line, std::string_view field, const std::string& letter);

/// The first node at or beyond `position`, as a zone's bounds are taken. It may be a ghost.
double node_from(const Deck& deck, int axis, double position);

/// A table with a row for each node: its place, and then `columns` under their `headings`.
std::string node_table(const Deck& deck, std::string_view headings,
                       std::initializer_list<std::span<const double>> columns);

}  // namespace undula::oceanwave3d

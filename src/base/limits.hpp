// The most that a case and its files may ask for. docs/limits.md states them for users.
#pragma once

#include <cstddef>

namespace undula::limits {

// The case file.
constexpr int case_megabytes = 4;
constexpr std::size_t nesting = 32;
constexpr std::size_t aliased_values = 100'000;
/// An expression this long stays under muParser's 20,000 with a space between its tokens.
constexpr std::size_t expression_characters = 10'000;
constexpr std::size_t expression_depth = 200;

// Its values. These are far beyond any sea, yet their products neither overflow nor vanish.
constexpr double metres = 1e12;      ///< The size of a coordinate, a depth or an initial field.
constexpr double cells_away = 1e10;  ///< The distance of a structure's corner from the grid.

// Its counts. Memory bounds a grid long before these do; they keep its counts in range.
constexpr int nodes_along_axis = 1'000'000'000;
constexpr int graded_nodes = 4'000'000;  ///< Along an axis whose spacing varies.
constexpr std::size_t refinements = 1000;
constexpr double grid_points = 1e15;
constexpr double surface_nodes = 2e9;  ///< Lists of nodes count in 32 bits; fields do not.
constexpr double steps = 1e12;
constexpr int members = 100'000;  ///< Of a study.
constexpr std::size_t trains = 10'000;
constexpr double components = 1e6;          ///< The waves of all seas and groups together.
constexpr std::size_t places = 100'000;     ///< Gauges, points and columns may each be as many.
constexpr std::size_t berths = 1000;        ///< Each takes 64 points.
constexpr std::size_t structures = 10'000;  ///< The coast may have as many regions besides.
constexpr std::size_t corners = 1'000'000;  ///< The corners of all structures together.

// The files that it names.
constexpr int data_megabytes = 512;
constexpr std::size_t table_lines = 20'000'000;
constexpr std::size_t table_columns = 1'000'000;
constexpr std::size_t record_lines = 5'000'000;
constexpr double padded_samples = 3e7;  ///< A record's samples, and the silence around them.
constexpr double bed_values = 250e6;
constexpr std::size_t soundings = 20'000'000;
constexpr double spectrum_values = 1e7;

}  // namespace undula::limits

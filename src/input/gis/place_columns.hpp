// The columns of a table that give places.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/input_file.hpp"

namespace undula::input {

inline const Words x_names = {"x",         "east",     "easting", "eastings", "e",
                              "utmx",      "utm_x",    "point_x", "lon",      "long",
                              "longitude", "distance", "chainage"};
inline const Words y_names = {"y",    "north", "northing", "northings", "n",
                              "utmy", "utm_y", "point_y",  "lat",       "latitude"};

/// The column headed as x or as y, also in the manner of "X coord", "UTM_N" or "Rechtswert".
std::optional<std::size_t> x_column(const Table& table);
std::optional<std::size_t> y_column(const Table& table);

/// Whether it has a heading that is more than a unit.
bool has_heading(const Table::Column& column);

/// Whether a heading or a variable's name is that of longitudes.
bool names_longitude(std::string_view heading);

/// Refuses a missing value, with its line.
const std::vector<double>& coordinates_in(const Table& table, std::size_t column);

/// That of x, and that of y if there is one: those so headed, or else the only two that hold
/// numbers.
std::vector<std::size_t> find_place_columns(const Entry& file, const Table& table);

}  // namespace undula::input

// A bed as a file holds it, and the readers of its formats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/line_reader.hpp"
#include "grid/map_frame.hpp"
#include "input/input_file.hpp"

namespace undula::input {

struct BedFile {
  enum class Kind {
    lattice,    ///< A value for each x and y, with x fastest. With no y, it is the same for all y.
    profile,    ///< The same with no y, and straight between its points.
    soundings,  ///< An x and a y for each value.
  };

  std::string format;
  Kind kind = Kind::lattice;
  std::vector<double> x;
  std::vector<double> y;
  MapFrame turn;               ///< From a lattice's axes to the file's coordinates.
  std::vector<double> values;  ///< NaN where the file marks one as missing.

  // What the file says of itself. Empty where it is silent.
  std::string positive;
  std::string units;
  std::string xy_units;
  std::string crs;
};

/// Reads `section.file` in whichever format it has. A lattice's axes rise.
BedFile read_bed_file(const Entry& section);

/// Turns the values into depths in metres below the file's datum, and NaN where there are none.
void convert_to_depths(const Entry& section, const std::string& crs_unit, BedFile& bed);

/// `up` or `down` if the name of a column or variable tells, and else nothing.
std::string direction_in_name(std::string_view name);

/// Metres to the unit that `entry` gives, which defaults to the file's `own` and then to metres.
double read_length_unit(const Entry& entry, const std::string& own);

/// ESRI ASCII or GeoClaw. Nothing if the text has no such header.
std::optional<BedFile> read_ascii_grid(const Entry& section, const std::string& text,
                                       const std::string& name);

BedFile read_bare_matrix(const Entry& section, const std::string& text, const std::string& name);

/// Soundings or a profile.
BedFile read_bed_table(const Entry& section, const Table& table);

BedFile read_netcdf_bed(const Entry& section, InputFile file);

/// `count` numbers in lines of any length. `reason` tells a message why there must be so many.
std::vector<double> read_values(const Body& body, std::size_t count, const std::string& reason);

/// Whether the words are all numbers or NaN.
bool are_values(const Words& words);

/// Makes a lattice or a profile of soundings that form one.
void recognise_layout(BedFile& bed);

/// first, first + step, ...
std::vector<double> even_axis(double first, double step, std::size_t count);

}  // namespace undula::input

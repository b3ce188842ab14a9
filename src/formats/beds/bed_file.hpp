// A bed as a file holds it, and the readers of the formats that need no GDAL.
#pragma once

#include "formats/line_reader.hpp"
#include "formats/units.hpp"

namespace undula::formats {

struct BedFile {
  enum class Kind {
    lattice,    ///< A value for each x and y, with x fastest. With no y, it is the same for all y.
    profile,    ///< A value for each x, with straight lines between them.
    soundings,  ///< An x and a y for each value.
  };

  std::string format;  ///< The format in words, with the variable or the columns that were read.
  Kind kind = Kind::lattice;
  std::vector<double> x;
  std::vector<double> y;
  double turn = 0;             ///< Radians anticlockwise from the file's x to a lattice's own.
  std::vector<double> values;  ///< NaN where the file marks one as missing.

  // What the file says of itself. Each is empty where the file is silent.
  std::string positive;
  std::string band_name;
  std::string units;
  std::string xy_units;
  std::string crs;
  Table above;  ///< Holds only the file's name, and the titles above a grid.

  // What the files beside it add. Both are empty if they change nothing.
  std::string companion_crs;
  std::string companion_facts;  ///< All but the coordinate system, as text for a hash.
};

/// Reads an ESRI ASCII or GeoClaw grid. A text that has no such header gives nothing.
std::optional<BedFile> read_ascii_grid(const std::string& text, const std::string& name);

/// Reads the variable `name`. If that is empty and the file leaves no doubt, it is filled in.
BedFile read_netcdf_bed(InputFile file, std::string& name);

/// Adds what GDAL's .aux.xml file says of a grid that GDAL does not read. A NetCDF variable has
/// its own packing, and is not `is_scaled` by it.
void apply_aux_xml(const std::string& xml, bool is_scaled, BedFile& bed);

/// Reads `count` numbers in lines of any length. `reason` tells a message why there are so many.
std::vector<double> read_values(const Body& body, std::size_t count, const std::string& reason);

/// Tells whether the words are all numbers or NaN.
bool are_values(const Words& words);

/// Returns `count` coordinates from `first`, `step` apart.
std::vector<double> even_axis(double first, double step, std::size_t count);

/// Returns `up` or `down` if the name of a column, a variable or a band tells, and else nothing.
std::string direction_in_name(std::string_view name);

/// Finds the unit in text such as "m", "US survey feet" or "fathoms below MLLW". There is none if
/// the text names no length or several, or may scale the one that it names.
std::optional<Unit> find_length(std::string_view text);

}  // namespace undula::formats

// Reads the bed that a case names, and settles from its keys what the file leaves open.
#pragma once

#include <optional>
#include <string>

#include "formats/beds/bed_file.hpp"
#include "formats/gis.hpp"
#include "input/input_file.hpp"

namespace undula::input {

/// Reads `section.file` in whichever format it has. A lattice's axes rise.
BedFile read_bed_file(const Entry& section);

/// The x once round the globe, or 0 for a system whose x does not go round it.
double period_of(const Crs& crs);

/// Turns the values into depths in metres below the file's datum, and NaN where there are none.
void convert_to_depths(const Entry& section, const std::optional<Crs>& crs, BedFile& bed);

/// The unit that `entry` gives, which defaults to the file's `own` and then to metres.
Unit read_length_unit(const Entry& entry, const std::string& own);

/// `text` is that of the file.
BedFile read_bare_matrix(const Entry& section, const InputFile& file, const std::string& text);

/// Soundings or a profile.
BedFile read_bed_table(const Entry& section, const Table& table);

}  // namespace undula::input

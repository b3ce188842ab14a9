// Reads the bed that a case names, and settles from its keys what the file leaves open.
#pragma once

#include "formats/beds/bed_file.hpp"
#include "setup/files/map.hpp"

namespace undula::input {

struct Survey;

/// Reads `bathymetry.file` in whichever format it has. A lattice's axes rise.
BedFile read_bed_file(BathymetrySpec& keys);

/// The x once round the globe, or 0 for a system whose x does not go round it.
double period_of(const Crs& crs);

/// Turns the values into depths in metres below still water, and NaN where there are none.
void convert_to_depths(BathymetrySpec& keys, const std::optional<Crs>& crs, BedFile& bed);

/// The unit that `key` gives, which defaults to the file's `own` and then to metres.
Unit read_length_unit(Text& key, const std::string& own);

struct Extent {
  double west = 0;
  double east = 0;
  double south = 0;
  double north = 0;
};

/// The box around a bed's places, along a lattice's own axes.
Extent extent_of(const BedFile& bed);

/// The middle of that box, in the file's coordinates.
Point middle_of(const BedFile& bed);

/// Chooses what `domain` leaves to the file.
void choose_domain(Spec& spec, const BedFile& bed, const Survey& survey);

}  // namespace undula::input

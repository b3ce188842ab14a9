// Puts the points of a bed in order.
#pragma once

#include "formats/beds/bed_file.hpp"

namespace undula::formats {

/// Tells whether x jumps by over 180, as longitudes do where a survey crosses their seam.
bool may_cross_seam(const BedFile& bed);

/// Makes x run on across the seam. `period` is the x once round the globe, such as 360 degrees.
void join_across_seam(BedFile& bed, double period);

/// A lattice round the globe gets some columns twice, so that a domain may cross its seam.
void repeat_round_globe(BedFile& bed);

/// Makes a lattice or a profile of soundings that form one, and makes a lattice's axes rise.
/// Messages call the file `name`.
void arrange(BedFile& bed, const std::string& name);

}  // namespace undula::formats

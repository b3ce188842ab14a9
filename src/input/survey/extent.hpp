// Where a file's bed lies, and the domain that it gives a case which has none.
#pragma once

#include "input/survey/survey.hpp"

namespace undula::input {

struct Extent {
  double west = 0;
  double east = 0;
  double south = 0;
  double north = 0;
};

/// Along a lattice's own axes.
Extent extent_of(const BedFile& bed);

/// In the file's coordinates.
MapFrame::Point middle_of(const BedFile& bed);

/// Fills in what `domain` leaves to the file.
void default_domain(const Entry& root, const BedFile& bed, const Survey& survey);

}  // namespace undula::input

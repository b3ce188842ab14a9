// Channels in the bed that join two waters and slip between the nodes.
#pragma once

#include "setup/steps.hpp"

namespace undula::input {

/// The cells through which such a channel runs, with its banks traced finely.
struct BedChannel {
  Structure cells;
  std::vector<Outline> banks;  ///< Rings with the land on their left, which count in those cells.
  /// The nodes on land whose cells hold some of its water, and that water's mean depth in metres.
  std::vector<std::pair<std::size_t, double>> depths;
};

/// `bed` gives the depth anywhere, and `wall_depth` that in metres of the coast's wall there, or 0
/// where the shore moves.
std::vector<BedChannel> find_bed_channels(const Site& site, const Field& bed,
                                          const Field& wall_depth);

}  // namespace undula::input

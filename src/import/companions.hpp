// The files that OceanWave3D.inp names, which lie beside it. Everything throws InputError.
#pragma once

#include <filesystem>
#include <vector>

#include "import/deck.hpp"

namespace undula::oceanwave3d {

/// Lists of nodes have x fastest.
struct DepthFile {
  std::vector<double> depths;
  bool has_slopes = false;
  bool has_more_rows = false;
};

struct InitialFile {
  double time = 0;
  std::vector<double> eta;
  std::vector<double> phi;
};

/// Evenly spaced from t = 0.
struct Signal {
  double step = 0;
  std::vector<double> values;
};

DepthFile read_depth_file(const Deck& deck);

InitialFile read_initial_file(const Deck& deck);

/// The elevations, or the first `most` of them. Their step must be `step`.
Signal read_wave_file(const Deck& deck, double step, std::size_t most);

/// The velocity through the wall, which must be the same all along it.
Signal read_flux_file(const Deck& deck);

/// The deck's own file, and every one that it may name.
std::vector<std::filesystem::path> files_of(const Deck& deck);

}  // namespace undula::oceanwave3d

// The depth anywhere within a file's samples.
#pragma once

#include <memory>
#include <vector>

#include "grid/map_frame.hpp"
#include "input/survey/bed_file.hpp"

namespace undula::input {

/// Points are in the file's coordinates. It is not for several threads at once.
class BedSurface {
 public:
  using Place = MapFrame::Point;

  BedSurface() = default;
  BedSurface(const BedSurface&) = delete;
  BedSurface& operator=(const BedSurface&) = delete;
  virtual ~BedSurface() = default;

  /// Passes through the samples, without kinks between them. NaN in gaps and outside.
  [[nodiscard]] virtual double smooth(Place point) const = 0;
  /// The same with kinks, and quicker.
  [[nodiscard]] virtual double linear(Place point) const = 0;
  /// Whether all the samples around the point are there and under water.
  [[nodiscard]] virtual bool is_open_water(Place point) const = 0;
  /// How many of the finer samples a step passes.
  [[nodiscard]] virtual double samples_along(Place step) const = 0;
};

/// Of a lattice or a profile.
std::unique_ptr<BedSurface> lattice_surface(BedFile bed);

/// A triangle with a side over `max_gap` is a gap; 0 leaves that to the soundings' own spacing.
/// Null if they lie on one line.
std::unique_ptr<BedSurface> soundings_surface(const BedFile& bed, double max_gap);

}  // namespace undula::input

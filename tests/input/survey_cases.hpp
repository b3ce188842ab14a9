// Reads the bed of a case in a scratch folder, land included.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <numbers>

#include "sample_cases.hpp"
#include "setup/steps.hpp"
#include "setup/survey/survey.hpp"
#include "tests/output/scratch.hpp"
#include "tests/support/shared_data.hpp"

#define NEEDS_GDAL() \
  if (!formats::has_gdal()) GTEST_SKIP() << "GDAL is " << formats::gdal_version()

namespace undula::input {

using Shape = std::function<double(double x, double y)>;

struct Bed {
  Grid grid;
  std::vector<double> depth;
  std::string reading;
  std::string note;
  std::string yaml;
  std::vector<std::string> warnings;

  [[nodiscard]] double at(int i, int j = 0) const { return depth[grid.index(i, j)]; }

  /// Over the nodes where `exact` is not NaN.
  [[nodiscard]] double error(const Shape& exact) const {
    double largest = 0;
    for (int j = 0; j < grid.y.n; ++j) {
      for (int i = 0; i < grid.x.n; ++i) {
        const auto [x, y] = grid.on_map(i, j);
        largest = std::isfinite(at(i, j)) ? std::max(largest, std::abs(at(i, j) - exact(x, y)))
                                          : HUGE_VAL;
      }
    }
    return largest;
  }
};

class SurveyTest : public ::testing::Test {
 protected:
  [[nodiscard]] Bed read_yaml(const std::string& yaml) const {
    Bed bed;
    Spec spec(parse_document(yaml, {.name = "case.yaml"}), folder.path());
    const auto survey = open_survey(spec);
    bed.grid = domain_of(spec);
    count_nodes(spec.grid, bed.grid);
    bed.depth = bed_from_survey(spec.bathymetry, *survey, bed.grid, bed.note);
    bed.note += smooth_survey(spec.bathymetry.smoothing, bed.grid, 0, bed.depth);
    bed.reading = spec.bathymetry.file.reading;
    bed.yaml = to_yaml(spec.resolved());
    bed.warnings = spec.warnings;
    return bed;
  }

  /// Each is what stands between its section's braces.
  [[nodiscard]] Bed read(const std::string& bathymetry, const std::string& grid,
                         const std::string& domain = "") const {
    return read_yaml("bathymetry: {" + bathymetry + "}\ngrid: {" + grid + "}\ndomain: {" + domain +
                     "}\n");
  }

  [[nodiscard]] std::string refused(const std::string& bathymetry,
                                    const std::string& grid = "nx: 3, ny: 3",
                                    const std::string& domain = "") const {
    try {
      static_cast<void>(read(bathymetry, grid, domain));
    } catch (const InputError& error) {
      return error.what();
    }
    return "(accepted)";
  }

  /// As bed.asc, with its first sample at the origin. NaN is written as no data.
  void write_grid(int nx, int ny, double step, const Shape& value) const {
    std::string text = fmt::format(
        "ncols {}\nnrows {}\nxllcenter 0\nyllcenter 0\ncellsize {}\nNODATA_value -9999\n", nx, ny,
        step);
    for (int j = ny - 1; j >= 0; --j) {
      for (int i = 0; i < nx; ++i) {
        const double z = value(i * step, j * step);
        text += fmt::format("{}{}", std::isnan(z) ? -9999 : z, i + 1 < nx ? ' ' : '\n');
      }
    }
    folder.write("bed.asc", text);
  }

  /// Runs a program in the folder. False if it fails or is missing.
  [[nodiscard]] bool ran(const std::string& command) const {
    return std::system(fmt::format("cd '{}' && {}", folder.path().string(), command).c_str()) == 0;
  }

  testing::Scratch folder;
};

/// By Krüger's series, which is good to a millimetre and owes nothing to PROJ.
inline std::array<double, 2> utm(double longitude, double latitude, int zone) {
  constexpr double degree = std::numbers::pi / 180;
  constexpr double n = 1 / (2 * 298.257223563 - 1);
  constexpr double scale = 0.9996 * 6378137 / (1 + n) * (1 + n * n / 4);
  constexpr std::array alpha{n / 2 - 2 * n * n / 3 + 5 * n * n * n / 16,
                             13 * n * n / 48 - 3 * n * n * n / 5, 61 * n * n * n / 240};
  const double e = 2 * std::sqrt(n) / (1 + n);
  const double sine = std::sin(latitude * degree);
  const double t = std::sinh(std::atanh(sine) - e * std::atanh(e * sine));
  const double east = (longitude - (6 * zone - 183)) * degree;
  const double xi = std::atan2(t, std::cos(east));
  const double eta = std::atanh(std::sin(east) / std::hypot(1, t));
  std::array place{500000 + scale * eta, (latitude < 0 ? 1e7 : 0) + scale * xi};
  for (int j = 1; j <= 3; ++j) {
    place[0] += scale * alpha[j - 1] * std::cos(2 * j * xi) * std::sinh(2 * j * eta);
    place[1] += scale * alpha[j - 1] * std::sin(2 * j * xi) * std::cosh(2 * j * eta);
  }
  return place;
}

}  // namespace undula::input

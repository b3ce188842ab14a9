// Whether the full equations can stand in for the linear ones.
#include <algorithm>
#include <cmath>

#include "import/sections.hpp"
#include "setup/waves/trains.hpp"
#include "waves/dispersion.hpp"

namespace undula::oceanwave3d {
namespace {

/// Second harmonics, as shares of the first.
constexpr double negligible = 0.02;
constexpr double tolerable = 0.25;

/// The second harmonic as a share of the first: Stokes's, or what a long wave has time to grow.
double second_harmonic(double k, double height, double depth, const Model& imported) {
  const double duration = imported.numerics.steps * imported.numerics.time_step;
  const double distance = duration * std::sqrt(imported.site->gravity * depth);
  const double grown = 3 * height * k * distance / (8 * depth);
  return std::min(input::second_harmonic_share(k, height, depth),
                  std::max({grown, height / (2 * depth), k * height / 4}));
}

/// A field counts as a wave of its range and its steepest slope. With `is_potential` the range
/// is turned into a height.
double of_field(const std::vector<double>& field, bool is_potential, double depth,
                const Model& imported) {
  if (field.empty()) return 0;
  const Grid& grid = imported.site->grid;
  double slope = 0;
  for (std::size_t n = 1; n < field.size(); ++n) {
    if (n % grid.x.n != 0)
      slope = std::max(slope, std::abs(field[n] - field[n - 1]) / grid.x.spacing());
    if (std::cmp_less(n, grid.x.n)) continue;
    slope = std::max(slope, std::abs(field[n] - field[n - grid.x.n]) / grid.y.spacing());
  }
  if (slope == 0) return 0;
  const auto [least, greatest] = std::ranges::minmax(field);
  const double k = 2 * slope / (greatest - least);
  const double g = imported.site->gravity;
  const double scale = is_potential ? angular_frequency(k, depth, g) / g : 1;
  return second_harmonic(k, scale * (greatest - least), depth, imported);
}

double nonlinearity(const Deck& deck, const Model& imported) {
  const Model& model = imported;
  const double depth = std::ranges::min(model.site->depth);
  double share = std::max(of_field(model.sea.initial_eta, false, depth, imported),
                          of_field(model.sea.initial_phi, true, depth, imported));
  for (const WaveSource& source : model.sea.sources) {
    const double k = wavenumber_of(source.wave.omega, depth, model.site->gravity);
    share = std::max(share, second_harmonic(k, source.largest_height(), depth, imported));
  }
  if (deck.equations.pressure == 0) return share;
  const PressureHead head = pressure_head(deck, "t");
  return std::max(share, second_harmonic(head.wavenumber, 2 * head.greatest, depth, imported));
}

}  // namespace

void admit_linear_run(const Deck& deck, const Model& imported, Draft& draft) {
  const double share = nonlinearity(deck, imported);
  if (share > tolerable) {
    deck.refuse(
        deck.equations.line,
        "a linear run has no equal, and the full equations would give these waves a second "
        "harmonic of about {:.3g}% of the first, where {:g}% is allowed. Set `nonlinear` to "
        "1, or lower the waves and scale the result.",
        100 * share, 100 * tolerable);
  }
  if (share > negligible) {
    return draft.warn(deck.equations.line,
                      "the run is fully nonlinear, where the old one was linear. Its waves get a "
                      "second harmonic of up to about {:.2g}% of the first, and their phases "
                      "drift. To repeat the linear run, lower the waves and scale the result.",
                      100 * share);
  }
  draft.note(deck.equations.line,
             "The run is fully nonlinear, where the old one was linear. Its waves are so low that "
             "their second harmonic is about {:.2g}% of the first.",
             100 * share);
}

}  // namespace undula::oceanwave3d

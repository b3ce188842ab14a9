// Random seas from the spectrum in a file.
#include <cmath>

#include "input/spectrum_file.hpp"
#include "input/trains.hpp"

namespace undula::input {
namespace {

/// The file's mean direction of travel on the map, in degrees.
double stated_direction(const MeasuredSpectrum& file, double north) {
  return file.stated_direction / degree - (file.compass == Compass::cartesian ? 0 : north);
}

/// `turn` is in degrees, from the file's mean direction to the sea's.
std::string describe_file(const MeasuredSpectrum& file, double turn, bool keeps_spread) {
  std::string text = fmt::format("the file has Hm0 = {:.4g} m", file.hm0());
  if (file.edges.empty()) return text;
  const double mean = file.stated_direction / degree;
  text += file.compass == Compass::cartesian
              ? fmt::format(", towards {:.1f} degrees", std::round(10 * mean) / 10 + 0.0)
              : fmt::format(", from {:.1f} degrees by the compass", std::fmod(630 - mean, 360));
  if (std::abs(turn) > 0.05) text += fmt::format("\nthe waves are turned by {:.1f} degrees", turn);
  return keeps_spread || file.edges.size() == 2 ? text : text + "\nthe file's spread is not used";
}

void warn_of_lobes(const Entry& entry, const MeasuredSpectrum& file) {
  if (file.negative_share < 1e-6) return;
  entry.warn(
      "negative densities, with {:.2g}% of the variance, were removed with the side lobes of the "
      "directions. Each frequency keeps its energy and spread. To keep the shape too, estimate the "
      "directions by a method that stays positive, such as maximum entropy, or else give `spread`.",
      100 * file.negative_share);
}

WaveSource read_measured_sea(const Entry& train, const MeasuredSpectrum& file, double north,
                             const Placement& place, Draft& model) {
  const double turn = std::remainder(place.direction - file.mean_direction(), 360 * degree);
  const bool keeps_spread =
      file.edges.size() > 2 && !model.site->grid.is_flume() && !train["spread"].given();
  if (keeps_spread) warn_of_lobes(train["file"], file);
  std::vector<std::vector<double>> totals;
  for (const double density : file.density) totals.push_back({density});
  Spectrum spectrum = keeps_spread ? tabulated_spectrum(file.frequencies, file.edges, file.sectors)
                                   : tabulated_spectrum(file.frequencies, {0, 1}, totals);
  if (keeps_spread) {
    spectrum.direction = [own = spectrum.direction, turn](double frequency, double share) {
      return own(frequency, share) + turn;
    };
  } else {
    spectrum.direction =
        [spreading = Spreading::cos_2s(read_spread(train["spread"], model.site->grid)),
         mean = place.direction](double, double share) { return mean + spreading.quantile(share); };
  }

  const double period = file.peak_period();
  const std::array<double, 2> band =
      read_frequencies(train["frequencies"], {file.frequencies.front(), file.frequencies.back()});
  SeaOptions options = read_sea_options(train, place, model, band, period);
  options.random_amplitudes = train["amplitudes"].or_default("fixed").word() == "random";
  Sea sea = random_sea(spectrum, options);
  if (sea.components.empty()) {
    train["frequencies"].refuse("holds none of the file's energy, whose peak is at {:.4g} Hz.",
                                1 / period);
  }
  put_on_current(train, place, model, Weight::energy, sea);
  fit_to_periodic_axes(train, model.site->grid, Merge::energy, sea);
  WaveSource source = add_sea(train, place, std::move(sea), period, model);
  source.repeat = options.repeat;
  const double on_map = model.site->grid.frame.direction_to_map(place.direction) / degree;
  source.note = describe_file(file, std::remainder(on_map - stated_direction(file, north), 360),
                              keeps_spread);
  return source;
}

}  // namespace

TrainReader open_spectrum(const Entry& train, const Grid& grid, double north) {
  MeasuredSpectrum file = read_spectrum_file(train);
  const Entry direction = train.either("direction", "from");
  if (direction.was_left_out() && !grid.is_flume()) {
    if (!file.doubt.empty()) {
      train["from"].warn(
          "is not given, and the file leaves a doubt: {}. Give where the waves come from.",
          file.doubt);
    }
    if (!file.edges.empty()) direction.set(stated_direction(file, north));
  }
  return [train, file = std::move(file), north](const Placement& place, Draft& model) {
    return read_measured_sea(train, file, north, place, model);
  };
}

}  // namespace undula::input

// Random seas from the spectrum in a file.
#include <cmath>

#include "input/spectrum_file.hpp"
#include "input/trains.hpp"

namespace undula::input {
namespace {

std::string describe_directions(const MeasuredSpectrum& file, double turn, bool keeps_spread) {
  if (file.edges.empty()) return "it has no directions";
  const double mean = file.mean_direction() / degree;
  const double compass = std::fmod(to_cartesian(mean, file.compass) + 720, 360);
  std::string text =
      file.compass == Compass::cartesian
          ? fmt::format("its mean direction is {:.1f} degrees", mean)
          : fmt::format(
                "its directions, {} {:.1f} degrees clockwise from north on average, are "
                "converted",
                file.compass == Compass::from_north ? "coming from" : "going to", compass);
  if (std::abs(turn) > 0.05 * degree) {
    text += fmt::format("\nthe waves are turned by {:.1f} degrees", turn / degree);
  }
  return keeps_spread ? text : text + "\nthe file's spread is not used";
}

WaveSource read_measured_sea(const Entry& train, const MeasuredSpectrum& file,
                             const Placement& place, Problem& problem) {
  const double turn = std::remainder(place.direction - file.mean_direction(), 360 * degree);

  const bool keeps_spread =
      !file.edges.empty() && !problem.grid.is_flume() && !train["spread"].given();
  std::vector<std::vector<double>> totals;
  for (const double density : file.density) totals.push_back({density});
  Spectrum spectrum = keeps_spread ? tabulated_spectrum(file.frequencies, file.edges, file.sectors)
                                   : tabulated_spectrum(file.frequencies, {0, 1}, totals);
  if (keeps_spread) {
    spectrum.direction = [own = spectrum.direction, turn](double frequency, double share) {
      return own(frequency, share) + turn;
    };
  } else {
    spectrum.direction = [spreading = Spreading::cos_2s(read_spread(train["spread"], problem.grid)),
                          mean = place.direction](double, double share) {
      return mean + spreading.quantile(share);
    };
  }

  const double period = file.peak_period();
  const std::array<double, 2> band =
      read_frequencies(train["frequencies"], {file.frequencies.front(), file.frequencies.back()});
  SeaOptions options = read_sea_options(train, place, problem, band, period);
  options.random_amplitudes = train["amplitudes"].or_default("fixed").word() == "random";
  Sea sea = random_sea(spectrum, options);
  if (sea.components.empty()) {
    train["frequencies"].refuse("holds none of the file's energy, whose peak is at {:.4g} Hz.",
                                1 / period);
  }
  put_on_current(train, place, problem, Weight::energy, sea);
  fit_to_periodic_axes(train, problem.grid, Merge::energy, sea);
  WaveSource source = add_sea(train, place, std::move(sea), period, problem);
  source.repeat = options.repeat;
  source.note =
      fmt::format("from {}, with Hm0 = {:.4g} m\n{}", file.origin, file.hm0(),
                  describe_directions(
                      file, std::remainder(problem.grid.frame.direction_to_map(turn), 360 * degree),
                      keeps_spread));
  return source;
}

}  // namespace

TrainReader open_spectrum(const Entry& train, const Grid& grid) {
  MeasuredSpectrum file = read_spectrum_file(train);
  if (!file.edges.empty() && !grid.is_flume()) {
    static_cast<void>(train.either("direction", "from").or_default(file.mean_direction() / degree));
  }
  return [train, file = std::move(file)](const Placement& place, Problem& problem) {
    return read_measured_sea(train, file, place, problem);
  };
}

}  // namespace undula::input

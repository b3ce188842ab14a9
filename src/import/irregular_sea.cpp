// The components of OceanWave3D's random seas and wave files, as it draws them.
#include <bit>
#include <complex>
#include <unsupported/Eigen/FFT>

#include "import/sections.hpp"
#include "waves/dispersion.hpp"

namespace undula::oceanwave3d {
namespace {

/// One wave, which is amplitude cos(k . (x - origin) - 2 pi frequency t + phase) in the old axes
/// and time. Its wavenumber k points along `heading`. The units are hertz, metres and degrees.
struct SeaComponent {
  double frequency = 0;
  double amplitude = 0;
  double phase = 0;
  double heading = 0;
};

/// Park and Miller's minimal standard generator, with Bays and Durham's shuffle.
class ShuffledGenerator {
 public:
  explicit ShuffledGenerator(int seed) : state_(std::max(std::abs(seed), 1)) {
    for (int discarded = 0; discarded < 8; ++discarded) advance();
    std::generate(slots_.rbegin(), slots_.rend(), [&] { return advance(); });
    last_ = slots_[0];
  }

  /// Returns a number from 0 to 1, rounded to single precision as the old phases are.
  double draw() {
    last_ = std::exchange(slots_.at(last_ >> 26), advance());
    return static_cast<float>(static_cast<double>(last_) / modulus);
  }

 private:
  static constexpr std::int64_t modulus = 2'147'483'647;

  std::int64_t advance() { return state_ = 16807 * state_ % modulus; }

  std::int64_t state_;
  std::array<std::int64_t, 32> slots_{};
  std::int64_t last_ = 0;
};

/// Returns the density in m2/Hz. JONSWAP's factor is always that for gamma = 3.3 and g = 9.82.
double density(const LinearWaves& waves, double f) {
  const double variance = waves.height * waves.height;
  if (waves.spectrum == 0 || waves.spectrum == 30) {
    const double scale = pi * std::pow(0.71 * waves.period, 4);
    return variance / (4 * scale * std::pow(f, 5)) * std::exp(-1 / (scale * std::pow(f, 4)));
  }
  const double ratio = f * waves.period;
  const double width = ratio <= 1 ? 0.07 : 0.09;
  return 3.32285 * variance * 9.82 * 9.82 / (std::pow(2 * pi * ratio, 4) * f) *
         std::exp(-1.25 / std::pow(ratio, 4)) *
         std::pow(waves.gamma, std::exp(-std::pow((ratio - 1) / width, 2) / 2));
}

/// Returns the degrees off the mean below which lies `share` of a normal spreading cut at 90.
double normal_offset(double variance, double share) {
  const auto below = [&](double angle) { return std::erf(angle / std::sqrt(2 * variance)); };
  const double sought = (2 * share - 1) * below(pi / 2);
  const auto is_too_low = [&](double angle) { return below(angle) < sought; };
  return bisect(-pi / 2, pi / 2, 52, is_too_low).first / degree;
}

/// Draws once for each of the `bins` of a cos-2s spreading. A draw is the lower edge of a bin, in
/// degrees off the mean.
std::vector<double> cosine_offsets(double s, std::size_t bins, ShuffledGenerator& generator) {
  const auto edge = [&](double bin) { return 180 * bin / bins - 90; };
  std::vector<double> running(bins);
  double sum = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    running[bin] = sum += std::pow(std::cos(edge(bin) * degree / 2), 2 * s);
  }
  std::vector<double> offsets(bins);
  for (double& offset : offsets) {
    offset = edge(std::ranges::lower_bound(running, generator.draw() * sum) - running.begin());
  }
  return offsets;
}

void draw_from_spectrum(const Deck& deck, std::size_t samples, std::vector<SeaComponent>& sea) {
  const LinearWaves& waves = *deck.linear;
  waves.positive("Tp", waves.period);
  waves.positive("Hs", waves.height);
  if (waves.spectrum != 30) waves.positive("gamma", waves.gamma);
  ShuffledGenerator generator(waves.seed);
  std::vector<double> offsets;
  if (waves.spectrum == 34) {
    if (waves.spreading < 0) waves.refuse("`s` is negative. Give a value from 0 up.");
    offsets = cosine_offsets(waves.spreading, samples / 2, generator);
  }
  for (std::size_t n = 0; n < sea.size(); ++n) {
    SeaComponent& wave = sea[n];
    const double share = generator.draw();
    wave.amplitude = std::sqrt(2 * density(waves, wave.frequency) * sea[0].frequency);
    wave.phase = 360 * share;
    if (waves.spectrum == 33) {
      wave.heading += normal_offset(0.2 * std::pow(wave.frequency * waves.period, 2.5), share);
    }
    if (waves.spectrum == 34) wave.heading += offsets[n + 1];
  }
}

void transform_record(const Deck& deck, double step, std::size_t samples,
                      std::vector<SeaComponent>& sea) {
  Records in = deck.linear->open(deck.linear->file, "wave file");
  in.begin("dt");
  if (const double own = in.time_step(); std::abs(own - step) > 1e-6) {
    in.refuse("`dt` is {} s, and the run's {} s. Make them equal.", own, step);
  }
  std::vector<double> record(samples);
  for (std::size_t n = 0; n < samples && (n == 0 || !in.at_end()); ++n) {
    in.begin("eta");
    record[n] = in.real("eta");
  }
  std::vector<std::complex<double>> bins;
  Eigen::FFT<double>().fwd(bins, record);
  for (std::size_t n = 0; n < sea.size(); ++n) {
    sea[n].amplitude = 2 * std::abs(bins[n + 1]) / samples;
    sea[n].phase = -std::arg(bins[n + 1]) / degree;
  }
}

/// Counts the components under the cut-off, and under the highest frequency of the old steps.
std::size_t component_count(const Deck& deck, std::size_t samples, double step) {
  const LinearWaves& waves = *deck.linear;
  const double depth = waves.positive("h0", waves.depth);
  const double k = waves.positive("khmax", waves.greatest_kh) / depth;
  const double cut_off = angular_frequency(k, depth, deck.constants.gravity) / (2 * pi);
  const double count = std::min(std::round(cut_off * samples * step), samples / 2.0) - 1;
  if (count < 1) {
    waves.refuse(
        "no component lies under the cut-off in so short a run. Raise `khmax` or `Nsteps`.");
  }
  if (count > limits::components || samples > limits::padded_samples) {
    deck.time.refuse("the sea of so many steps has too many components. Lower `Nsteps`.");
  }
  return static_cast<std::size_t>(count);
}

/// The components depend on the old run's `step`, in seconds, and on its number of steps.
std::vector<SeaComponent> sea_components(const Deck& deck, double step) {
  const std::size_t samples = std::bit_ceil(static_cast<std::size_t>(deck.time.levels));
  std::vector<SeaComponent> sea(component_count(deck, samples, step));
  for (std::size_t n = 0; n < sea.size(); ++n) {
    sea[n] = {.frequency = (n + 1) / (samples * step), .heading = deck.linear->heading};
  }
  if (deck.linear->spectrum == 2) {
    transform_record(deck, step, samples, sea);
  } else {
    draw_from_spectrum(deck, samples, sea);
  }
  return sea;
}

/// The solver leaves out a component that has under two nodes to a length.
void note_short_components(const Deck& deck, const std::vector<SeaComponent>& sea, Draft& draft) {
  const auto axis = [](const Extent& old) { return Axis{0, old.length, old.nodes}; };
  const Grid grid{.x = axis(deck.x()), .y = axis(deck.y())};
  double all = 0;
  double lost = 0;
  int count = 0;
  for (const SeaComponent& wave : sea) {
    const double k =
        wavenumber_of(two_pi * wave.frequency, deck.linear->depth, deck.constants.gravity);
    all += wave.amplitude * wave.amplitude;
    if (grid.carries(deck.x().exists() ? k * std::cos(wave.heading * degree) : 0,
                     deck.y().exists() ? k * std::sin(wave.heading * degree) : 0, 2)) {
      continue;
    }
    lost += wave.amplitude * wave.amplitude;
    ++count;
  }
  if (lost == 0) return;
  draft.note(*deck.linear,
             "{} of the {} components, with {:.2g}% of the energy, have under two nodes to a "
             "length. They stay in the table, but only a finer grid makes them.",
             count, sea.size(), 100 * lost / all);
}

std::string sea_remark(const LinearWaves& waves, const std::vector<SeaComponent>& sea) {
  double variance = 0;
  for (const SeaComponent& wave : sea) variance += wave.amplitude * wave.amplitude / 2;
  const bool is_peaked = waves.spectrum != 0 && waves.spectrum != 30;
  const std::string origin = waves.spectrum == 2
                                 ? "the record " + in_quotes(waves.file)
                                 : fmt::format("a {} sea with Hs {:g} m, Tp {:g} s and seed {}",
                                               is_peaked ? "JONSWAP" : "Pierson-Moskowitz",
                                               waves.height, waves.period, waves.seed);
  return fmt::format(
      "The old run's {} components of {}. Their Hm0 is {:.4g} m, and they repeat "
      "after {:g} s. They stay the same if the grid or the step is changed.",
      sea.size(), origin, 4 * std::sqrt(variance), 1 / sea[0].frequency);
}

}  // namespace

void write_sea(const Deck& deck, Draft& draft) {
  const LinearWaves& waves = *deck.linear;
  if (waves.spectrum >= 33 && deck.is_flume()) {
    waves.refuse("a short-crested sea in a flume has no equal. Use spectrum 31.");
  }
  if (waves.spectrum == 34 && waves.heading != 0) {
    draft.note(waves,
               "The mean heading is {:g} degrees. The old program took it as radians: "
               "to repeat that run, give {:.12g}.",
               waves.heading, std::remainder(waves.heading / degree, 360));
  }
  const std::vector<SeaComponent> sea = sea_components(deck, draft.step);
  std::string table = "frequency (Hz),amplitude (m),phase (deg),direction (deg)\n";
  for (const SeaComponent& wave : sea) {
    table += fmt::format("{},{},{},{}\n", wave.frequency, wave.amplitude,
                         draft.shifted(wave.phase, wave.frequency),
                         direction(deck, waves, wave.heading));
  }
  note_short_components(deck, sea, draft);
  draft.section(waves, sea_remark(waves, sea));
  draft.put(
      waves,
      "waves:\n  type: components\n  order: 1  # The old run made no bound waves.\n  file: {}",
      draft.attach(waves, "components", std::move(table)));
}

}  // namespace undula::oceanwave3d

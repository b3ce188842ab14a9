// FUNWAVE-TVD's WK_DATA2D files: amplitudes by direction and frequency.
#include <cmath>

#include "formats/line_reader.hpp"
#include "input/spectrum_file.hpp"

namespace undula::input {
namespace {

/// Half way to the neighbours, and as far again beyond the ends.
double bin_width(const std::vector<double>& points, std::size_t i) {
  if (i == 0) return points[1] - points[0];
  if (i + 1 == points.size()) return points[i] - points[i - 1];
  return (points[i + 1] - points[i - 1]) / 2;
}

}  // namespace

MeasuredSpectrum read_funwave(LineReader lines) {
  const std::vector<double> sizes = lines.numbers(2);
  const auto is_count = [](double size) { return size >= 2 && size == std::floor(size); };
  if (!is_count(sizes[0]) || !is_count(sizes[1]) || sizes[0] * sizes[1] > limits::spectrum_values) {
    lines.refuse(
        fmt::format("counts of two or more frequencies and directions are due here, within the "
                    "limit of {:g} values.",
                    limits::spectrum_values));
  }
  lines.take();  // the peak period
  const std::vector<double> frequencies = lines.column(static_cast<std::size_t>(sizes[0]));
  const std::vector<double> directions = lines.column(static_cast<std::size_t>(sizes[1]));
  const std::size_t last = frequencies.size() - 1;
  const std::vector<double> amplitudes = lines.numbers(frequencies.size() * directions.size());

  // The outer bins are level out to their edges, so that they keep their energy.
  MeasuredSpectrum spectrum;
  spectrum.origin = "FUNWAVE WK_DATA2D";
  std::vector<double> per_degree;
  const auto add = [&](double frequency, std::size_t i) {
    spectrum.frequencies.push_back(frequency);
    for (std::size_t j = 0; j < directions.size(); ++j) {
      const double variance = std::pow(amplitudes[j * frequencies.size() + i], 2) / 2;
      per_degree.push_back(variance /
                           std::abs(bin_width(frequencies, i) * bin_width(directions, j)));
    }
  };
  add(frequencies[0] - bin_width(frequencies, 0) / 2, 0);
  for (std::size_t i = 0; i <= last; ++i) add(frequencies[i], i);
  add(frequencies[last] + bin_width(frequencies, last) / 2, last);
  spectrum.set_directional(directions, per_degree);
  return spectrum;
}

}  // namespace undula::input

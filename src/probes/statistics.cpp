#include "flow/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "kernels/flow/statistics.hpp"

namespace undula {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
/// In m. Less is rounding, which has no period or skewness.
constexpr double least_deviation = 1e-12;

constexpr std::array<std::pair<Moments::Plane, const char*>, Moments::planes> saved_moments{
    {{Moments::mean, "statistics/mean"},
     {Moments::squares, "statistics/squares"},
     {Moments::cubes, "statistics/cubes"},
     {Moments::highest, "statistics/max"},
     {Moments::lowest, "statistics/min"},
     {Moments::rate_mean, "statistics/rate_mean"},
     {Moments::rate_squares, "statistics/rate_squares"}}};

}  // namespace

Statistics::Statistics(Executor& executor, const Grid& grid)
    : executor_(executor),
      layout_(layout_of(grid)),
      moments_(executor, layout_, Moments::planes),
      breakers_(executor, layout_) {}

std::size_t Statistics::bytes(const Grid& grid) {
  return Field<double>::bytes(layout_of(grid), Moments::planes + 1);
}

std::size_t Statistics::saved_bytes_per_column() {
  return (Moments::planes + 1) * sizeof(double);
}

void Statistics::gather(const AnySolvedFlow& flow) {
  const auto add = [this]<class Real>(const SolvedFlow<Real>& solved) {
    GatherStatistics<Real> kernel{.flow = solved.surface,
                                  .relaxation = solved.relaxation,
                                  .eta = solved.state.eta,
                                  .count = static_cast<double>(++samples_)};
    for (int plane = 0; plane < Moments::planes; ++plane) {
      kernel.moments.at(plane) = moments_.data(plane);
    }
    executor_.for_each_node({layout_}, kernel);
    if (solved.mixing_length == nullptr) return;
    executor_.for_each_node(
        {layout_}, CountBreakers{.mixing_length = solved.mixing_length, .count = breakers_.data()});
  };
  std::visit(add, flow);
}

StatisticsMaps Statistics::maps() const {
  const auto read = [&](Moments::Plane plane) {
    std::vector<double> values = moments_.download(plane);
    if (samples_ == 0) std::ranges::fill(values, undefined);
    return values;
  };
  // Three of the maps start as the sums that they are made from.
  StatisticsMaps maps{.samples = samples_,
                      .hm0 = read(Moments::squares),
                      .tm02 = read(Moments::rate_squares),
                      .mean = read(Moments::mean),
                      .max = read(Moments::highest),
                      .min = read(Moments::lowest),
                      .skewness = read(Moments::cubes),
                      .breaking = breakers_.download()};
  const auto count = static_cast<double>(samples_);
  for (std::size_t n = 0; n < maps.hm0.size(); ++n) {
    const double deviation = std::sqrt(maps.hm0[n] / count);
    const double of_rate = std::sqrt(maps.tm02[n] / count);
    const bool moves = deviation > least_deviation && of_rate > 0;
    maps.breaking[n] = samples_ > 0 ? maps.breaking[n] / count : undefined;
    maps.hm0[n] = 4 * deviation;
    maps.tm02[n] = moves ? 2 * std::numbers::pi * deviation / of_rate : undefined;
    maps.skewness[n] = moves ? maps.skewness[n] / count / std::pow(deviation, 3) : undefined;
  }
  return maps;
}

void Statistics::save(StateWriter& writer) const {
  writer.write_number("statistics/samples", samples_);
  if (samples_ == 0) return;
  for (const auto& [plane, name] : saved_moments) {
    save_field(writer, name, moments_, layout_, {plane, 1});
  }
  save_field(writer, "statistics/breaking", breakers_, layout_);
}

void Statistics::restore(const StateReader& reader) {
  samples_ = reader.number<std::int64_t>("statistics/samples");
  if (samples_ == 0) return;
  for (const auto& [plane, name] : saved_moments) {
    restore_field(reader, name, moments_, layout_, {plane, 1});
  }
  restore_field(reader, "statistics/breaking", breakers_, layout_);
}

}  // namespace undula

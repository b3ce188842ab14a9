// The water's edge on transects from sea to land.
//
// Sample 0 is the last that is deeper than t. The edge lies the share f of the way to the next:
//   (V10)  level = t - ((1 - f) h_0 + f h_1)    f = (d_0 - t) / (d_0 - d_1)
// Puddles beyond it do not count. At a wall or the transect's end it is the last wet sample.
#include "base/numbers.hpp"
#include "model/geometry.hpp"
#include "probes/elevations.hpp"
#include "probes/probes.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

using Readings = std::span<const Elevations::Reading>;

/// Points at most a spacing apart. Those of a transect along an axis between nodes are nodes.
std::vector<Point> samples_of(const NamedLine& transect, const Grid& grid) {
  const Point from = transect.points.front();
  const Point way = transect.points.back() - from;
  const auto cells_to = [&](double share) {
    const Point moved = in_cells(grid, from + share * way) - in_cells(grid, from);
    return std::abs(moved.x) + (grid.is_flume() ? 0 : std::abs(moved.y));
  };
  const double cells = cells_to(1);
  const int intervals = std::max(1, static_cast<int>(std::ceil(cells - step_slack)));
  std::vector<Point> samples;
  for (int n = 0; n <= intervals; ++n) {
    double share = 1.0 * n / intervals;
    if (!grid.is_even() && n > 0 && n < intervals)
      share = bisect(0, 1, 52, [&](double at) { return cells_to(at) < share * cells; }).first;
    samples.push_back(from + share * way);
  }
  return samples;
}

/// The water's edge, as a place among the samples and a height above still water in metres.
struct Edge {
  double place = NAN;
  double level = NAN;
};

/// Finds where the sea first thins to `thickness` metres. Before a dry sample its surface goes
/// straight on until it meets the bed, so that the edge moves smoothly through a cell.
Edge edge_among(Readings samples, double thickness) {
  const auto water = [&](std::size_t n) { return samples[n].eta + samples[n].depth; };
  std::size_t next = 0;
  while (next < samples.size() && water(next) > thickness) ++next;
  if (next == 0) return {};
  const std::size_t last = next - 1;
  // Water that goes over a crest has run up to that, whatever lies behind.
  const auto crest = std::ranges::min_element(samples.first(next), {}, &Elevations::Reading::depth);
  if (crest->depth < 0 && crest != samples.begin() + static_cast<std::ptrdiff_t>(last)) {
    return {static_cast<double>(crest - samples.begin()), crest->eta};
  }
  const Edge at_last{static_cast<double>(last), samples[last].eta};
  if (next == samples.size() || std::isnan(samples[next].depth)) return at_last;
  const double carried_on =
      2 * samples[last].eta - samples[last - std::min<std::size_t>(last, 1)].eta;
  // A film on top of a wall is no part of the sea at its foot.
  const double slack = water(next) > 0 ? water(next) + thickness : 0;
  const double beyond =
      std::min(carried_on + samples[next].depth + slack, std::fmax(water(next), 0.0));
  const double share = (water(last) - thickness) / (water(last) - beyond);
  return {at_last.place + share,
          thickness - std::lerp(samples[last].depth, samples[next].depth, share)};
}

template <class Real>
class Runup final : public Process {
 public:
  explicit Runup(Context& context) : context_(context) {
    WetTest wet = context.wet_test<Real>();
    wet = {context.solver.as<Real>().depth().data(), wet.dry, wet.dry};
    for (const NamedLine& transect : plan_.transects) {
      const std::vector<Point> own = samples_of(transect, context.grid);
      samples_.insert(samples_.end(), own.begin(), own.end());
      ends_.push_back(samples_.size());
    }
    elevations_.emplace(context, wet, samples_);
  }

  void measure_if_due(const Stage& state) override {
    if (!plan_.runup_times.includes(state.step)) return;
    elevations_->launch(state);
    measured_ = state.step;
  }

  /// Reads the level, x and y of each transect's edge.
  void read(Row row) {
    if (const Stage state = context_.stepper.present();
        std::exchange(measured_, -1) != state.step) {
      elevations_->launch(state);
      context_.executor.queue().wait();
    }
    const std::vector<Elevations::Reading> readings = elevations_->collect();
    for (std::size_t n = 0, first = 0; n < row[0].size(); first = ends_[n++]) {
      const std::size_t count = ends_[n] - first;
      const Edge edge = edge_among(Readings(readings).subspan(first, count), plan_.edge_depth);
      const std::size_t before =
          edge.place > 0 ? std::min(static_cast<std::size_t>(edge.place), count - 2) : 0;
      const Point at = Segment{samples_[first + before], samples_[first + before + 1]}.at(
          edge.place - static_cast<double>(before));
      const auto [east, north] = context_.grid.frame.to_map({at.x, at.y});
      std::tie(row[0][n], row[1][n], row[2][n]) = std::tuple(edge.level, east, north);
    }
  }

 private:
  Context& context_;
  const OutputPlan& plan_ = context_.model.output;
  std::int64_t measured_ = -1;  ///< The step whose readings wait to be collected.
  std::vector<Point> samples_;
  std::vector<std::size_t> ends_;  ///< Where each transect's samples end.
  std::optional<Elevations> elevations_;
};

}  // namespace

void add_runup(Registry& registry) {
  const OutputPlan& plan = registry.model().output;
  if (plan.transects.empty()) return;
  Group group{"runup", {names_of(plan.transects, "transect")}};
  const std::vector<Dimension> along = group.constants[0].dimensions;
  group.series = {{{"level", "height of the water's edge above still water", "m"},
                   along,
                   field_storage(registry.model())},
                  {{"x", "x of the water's edge", "m"}, along},
                  {{"y", "y of the water's edge", "m"}, along}};
  for (Variable& variable : group.series) variable.quantity.coordinates = "name";
  group.attributes = [&plan] { return std::vector<Attribute>{{"depth", plan.edge_depth}}; };
  registry.in_precision([&]<class Real>(Real) {
    group.read = [probe = registry.process<Runup<Real>>()](int /*level*/, Row row) {
      probe->read(row);
    };
  });
  registry.output({group, plan.runup_times});
}

}  // namespace undula

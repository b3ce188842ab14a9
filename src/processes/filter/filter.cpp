// Takes out the shortest waves on the grid, once a step.
#include "kernels/shore/filter.hpp"

#include <algorithm>

#include "grid/split.hpp"
#include "kernels/walls/filter.hpp"
#include "model/resolution.hpp"
#include "processes/processes.hpp"
#include "walls/links.hpp"

namespace undula {
namespace {

class OpenFilter final : public Process {
 public:
  explicit OpenFilter(Context& context) : context_(context) {}

  void after_step(StepEnd& end) override {
    context_.executor.for_each_node(nodes_, Filter{.from = end.surface,
                                                   .to = end.spare,
                                                   .row = context_.layout.row,
                                                   .share_x = share_x_,
                                                   .share_y = share_y_});
    std::swap(end.surface, end.spare);
    context_.executor.exchange<double>(nodes_, {end.surface.eta}, {end.surface.phi});
  }

 private:
  Context& context_;
  Region nodes_{context_.layout, halo_of(context_.grid)};
  double share_x_ = filter_shares(context_.model, context_.grid.x).front();
  double share_y_ = filter_shares(context_.model, context_.grid.y).front();
};

/// The filter of a case with walls, shallows or a graded grid.
template <class Real>
class GuardedFilter final : public Process {
 public:
  explicit GuardedFilter(Context& context) : context_(context), lists_(executor_) {
    const Site& site = *context.model.site;
    const Grid& grid = site.grid;
    if (!grid.is_even()) local_shares_ = {executor_, context.layout, 2};
    for (const int axis : {0, 1}) {
      const Axis& along = axis == 0 ? grid.x : grid.y;
      const std::vector<double> shares = filter_shares(context.model, along);
      shares_.at(axis) = shares.front();
      if (grid.is_even()) continue;
      local_shares_.fill(axis, max_halo, [&](int i, int j) {
        return static_cast<Real>(shares[image_of(axis == 0 ? i : j, along)] *
                                 grid.relative_area(i, j));
      });
    }
    if (!site.walls) return;
    const auto share = [&](Graph::Id id) {
      // The slope with which a wave passes a wall is no roughness.
      const AbsorbingNode* outlet = site.walls->absorbing_at(id);
      if (outlet != nullptr && !outlet->across.empty()) return 0.0;
      const double depth = std::max(site.depth[id], 0.0);
      const auto [i, j] = site.walls->graph().cell(id);
      return std::min(0.5, share_of_sawtooth(context.model, grid.least_spacing(i, j), depth));
    };
    links_ = link_lists<Real>(lists_, *site.walls, Places(*site.walls, site.grid, max_halo),
                              filter_links(*site.walls, share));
  }

  void after_step(StepEnd& end) override {
    LaplaceSolver<Real>& solver = context_.solver.as<Real>();
    const PairWeights<Real>& weights = solver.weights();
    solver.set_surface(end.surface.eta, end.surface.phi, end.vortical, max_halo - 1);
    const LinkLists<Real> links = weights.reading(solver.surface(), links_);
    const Model& model = context_.model;
    const double* depth = model.site->has_shallows() ? solver.depth().data() : nullptr;
    const JetLimits<Real> jets{.spacings = weights.pairs().spacings,
                               .steps = links.steps,
                               .open = {context_.wetness.open_x, context_.wetness.open_y},
                               .per_share = weights.pairs().per_share,
                               .depth = model.numerics.breaking ? depth : nullptr,
                               .eta = end.surface.eta};
    executor_.for_each_node(
        nodes_, FadingFilter<Real>{.row = context_.layout.row,
                                   .shares = shares_,
                                   .local_shares = {local_shares_.data(0), local_shares_.data(1)},
                                   .steps = links.steps,
                                   .clearance = weights.clearance(),
                                   .per_share = weights.pairs().per_share,
                                   .depth = depth,
                                   .jets = jets,
                                   .from = end.surface,
                                   .to = end.spare});
    for_each_listed(executor_, links.list,
                    FilterBesideWalls<Real>{links, weights.pairs().per_share, end.surface.eta,
                                            end.spare, nodes_.halo});
    std::swap(end.surface, end.spare);
    executor_.exchange<double>(nodes_, {end.surface.eta}, {end.surface.phi});
  }

 private:
  Context& context_;
  Executor& executor_ = context_.executor;
  Region nodes_{context_.layout, halo_of(context_.grid)};
  std::array<double, 2> shares_{};
  Field<Real> local_shares_;
  Lists lists_;
  LinkLists<Real> links_{};
};

}  // namespace

void add_filter(Registry& registry) {
  const Site& site = *registry.model().site;
  if (site.walls || site.has_shallows() || !site.grid.is_even()) {
    registry.in_precision([&]<class Real>(Real) {
      if (!site.grid.is_even()) registry.reserve({Field<Real>::bytes(registry.layout(), 2)});
      registry.process<GuardedFilter<Real>>();
    });
  } else {
    registry.process<OpenFilter>();
  }
}

}  // namespace undula

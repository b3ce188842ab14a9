#include "probes/kinematics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/errors.hpp"
#include "flow/bed_rate.hpp"
#include "probes/sites.hpp"
#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "kernels/flow/kinematics.hpp"
#include "laplace/solver.hpp"
#include "surface/absorbing_walls.hpp"
#include "surface/moving_bed.hpp"
#include "surface/paddles.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

/// The work of one value, counted in nodes.
constexpr int site_cost = 1000;
constexpr int node_cost = 100;

constexpr std::size_t site_quantities = ReadKinematics<double>::quantities;
constexpr std::size_t node_quantities = ReadLevel<double>::quantities;

constexpr const char* saved_rate = "guesses/kinematics/psi_rate";
constexpr const char* saved_acceleration = "guesses/kinematics/accelerated";

Region region_of(const Grid& grid, const Patch& patch) {
  return {layout_of(grid), 0, patch.i0, patch.j0, patch.i0 + patch.nx, patch.j0 + patch.ny};
}

std::size_t level_values(const Grid& grid, const Patch& patch) {
  return node_quantities * static_cast<std::size_t>(region_of(grid, patch).own().count());
}

std::size_t most_site_values(const Grid& grid, const FlowSites& sites) {
  return site_quantities * std::max(sites.points.size(), sites.columns.size() * grid.nz);
}

/// Its guesses are poorer than the simulation's, so a limit that suits those must not stop it.
SolverOptions patient(SolverOptions options) {
  options.max_iterations = std::max(options.max_iterations, SolverOptions{}.max_iterations);
  return options;
}

template <class Real>
class KinematicsIn final : public Kinematics {
 public:
  KinematicsIn(Executor& executor, const Model& model, const FlowSites& sites)
      : executor_(executor),
        model_(model),
        grid_(model.site->grid),
        layout_(layout_of(grid_)),
        volume_(region_of(grid_, sites.volume)),
        solver_(executor, grid_, model.site->depth, model.site->walls.get(),
                patient(model.numerics.solver), Kernels::fastest,
                model.site->uplift ? Bed::moves : Bed::stands),
        rate_on_surface_(executor, layout_),
        rate_below_(executor, layout_, grid_.nz - 1),
        sigma_(executor, water_levels(grid_)),
        points_(executor, model, sites.points),
        columns_(executor, model, sites.columns),
        slopes_(executor, model, volume_.own()),
        site_values_(executor, most_site_values(grid_, sites), Memory::shared),
        level_values_(executor, level_values(grid_, sites.volume)),
        water_{.depth = solver_.depth().data(),
               .rate = {rate_on_surface_.data(),
                        rate_below_.data(),
                        layout_.plane,
                        {sigma_.data(), grid_.nz, std::min(grid_.order + 1, grid_.nz)}},
               .gravity = model.site->gravity,
               .density = model.site->density,
               .current = {model.sea.current.x, model.sea.current.y, 0}} {
    if (!model.site->uplift) return;
    water_.rate.through_bed =
        bed_rate_.emplace(executor, grid_, model.numerics.time_step).through_bed();
  }

  static MemoryNeed memory(const Model& model, const FlowSites& sites) {
    const Grid& grid = model.site->grid;
    const Layout layout = layout_of(grid);
    const std::size_t values = most_site_values(grid, sites) + level_values(grid, sites.volume);
    return {LaplaceSolver<Real>::bytes(grid) + Field<double>::bytes(layout, 1) +
                Field<Real>::bytes(layout, grid.nz - 1) + sizeof(double) * values +
                sizeof(SiteWeights) * (sites.points.size() + sites.columns.size()) +
                (model.site->uplift ? BedRate<Real>::bytes(layout) : 0),
            Anderson<Real>::bytes(layout, grid.nz - 1)};
  }

  void solve(const AnySolvedFlow& flow, double time) override {
    const auto& solved = std::get<SolvedFlow<Real>>(flow);
    water_.eta = solved.state.eta;
    water_.potential = {solved.state.phi, solved.psi, layout_.plane, water_.rate.levels};
    const Region nodes{layout_, halo_of(grid_)};
    executor_.for_each_node(nodes, RateOnSurface<Real>{.flow = solved.surface,
                                                       .gravity = water_.gravity,
                                                       .eta = water_.eta,
                                                       .rate = rate_on_surface_.data()});
    executor_.exchange<double>(nodes, {rate_on_surface_.data()});
    if (bed_rate_) follow_the_bed(solved, *bed_rate_);
    solver_.reset();
    solver_.set_sources({solved.paddles->accelerations(solved.steps_done, solver_),
                         solved.absorbing_walls->accelerations(solver_)});
    solver_.set_surface(solved.state.eta, rate_on_surface_.data());
    water_.eta = solver_.top();
    const Verdict verdict = solver_.solve(rate_below_).verdict;
    if (model_.site->walls) widen_halos(solved);
    if (verdict == Verdict::converged) return;
    throw NumericalError(fmt::format(
        "at t = {:g} s the solve for accelerations and pressure did not converge. Raise "
        "solver.max_iterations or solver.tolerance, or remove output.kinematics and output.volume.",
        time));
  }

  void read_points(Row row) override { read_sites(points_, 1, site_values_, row); }
  void read_columns(Row row) override { read_sites(columns_, grid_.nz, site_values_, row); }

  void read_at(const std::vector<Position>& points, Row row) override {
    const Buffer<double> values(executor_, site_quantities * points.size(), Memory::shared);
    read_sites(SiteList(executor_, model_, points), 1, values, row);
  }

  void read_volume(int level, Row row) override {
    const Region own = volume_.own();
    const auto count = static_cast<std::ptrdiff_t>(own.count());
    executor_.for_each_index(static_cast<int>(count),
                             ReadLevel<Real>{.water = water_,
                                             .differences = differences_of<double>(grid_),
                                             .radius = grid_.order / 2,
                                             .beside_walls = slopes_.view(),
                                             .corner = layout_.offset(own.i0, own.j0),
                                             .nx = own.i1 - own.i0,
                                             .level = level,
                                             .count = count,
                                             .values = level_values_.data()},
                             node_cost);
    const std::size_t width = own.i1 - own.i0;
    for (std::size_t q = 0; q < node_quantities - (level == 0 ? 0 : 1); ++q) {
      gather(executor_, volume_, {level_values_.data() + q * count, width, sizeof(double)},
             row[q].data());
    }
    if (level == 0 && uplift_ != nullptr)
      gather_field(executor_, volume_, uplift_, row[node_quantities]);
  }

  void save(StateWriter& writer) const override {
    writer.write_number(saved_acceleration, solver_.is_accelerated());
    save_field(writer, saved_rate, rate_below_, layout_);
  }

  void restore(const StateReader& reader) override {
    if (reader.flag(saved_acceleration)) solver_.accelerate();
    if (reader.form_of(saved_rate) != field_form<Real>(layout_, rate_below_.planes())) return;
    restore_field(reader, saved_rate, rate_below_, layout_);
  }

 private:
  void follow_the_bed(const SolvedFlow<Real>& solved, BedRate<Real>& bed_rate) {
    bed_rate.apply(solved, solver_);
    water_.potential.through_bed = solved.bed->rounded_rise();
    uplift_ = solved.bed->uplift(solved.steps_done);
    const Region nodes{layout_, model_.site->walls ? max_reach : halo_of(grid_)};
    executor_.exchange<Real>(nodes, {solved.bed->rounded_rise()}, {bed_rate.through_bed()});
    if (model_.site->walls) executor_.exchange<double>(nodes, {solver_.depth().data()});
  }

  /// Fits beside walls reach further than the solver's stencils.
  void widen_halos(const SolvedFlow<Real>& solved) {
    const Region nodes{layout_, max_reach};
    executor_.exchange<double>(nodes, {solver_.top()});
    executor_.exchange<double>(nodes, {solved.state.phi}, {rate_on_surface_.data()});
    executor_.exchange<Real>(nodes, {solved.psi, grid_.nz - 1}, {rate_below_.data(), grid_.nz - 1});
  }

  /// On one level, at each site's own height, or on all.
  void read_sites(const SiteList& sites, int levels, const Buffer<double>& values, Row row) {
    const std::size_t own = sites.own().size();
    const int count = static_cast<int>(own) * levels;
    executor_.for_each_index(
        count,
        ReadKinematics<Real>{water_, sites.data(), static_cast<int>(own),
                             levels == 1 ? sites.heights() : nullptr, count, values.data()},
        site_cost);
    executor_.queue().wait();
    const std::size_t width = sites.count() * levels;
    std::vector<double> all(site_quantities * width);
    for (std::size_t n = 0; n < site_quantities * count; ++n) {
      all[n / own * sites.count() + sites.own()[n % own]] = values.data()[n];
    }
    executor_.ranks().merge(all);
    for (std::size_t q = 0; q < row.size(); ++q) {
      std::copy_n(all.data() + q * width, row[q].size(), row[q].begin());
    }
  }

  Executor& executor_;
  const Model& model_;
  Grid grid_;
  Layout layout_;
  Region volume_;
  LaplaceSolver<Real> solver_;
  Field<double> rate_on_surface_;
  Field<Real> rate_below_;  ///< Each solve starts from the last.
  Buffer<double> sigma_;
  SiteList points_;
  SiteList columns_;
  PatchSlopes slopes_;
  Buffer<double> site_values_;
  Buffer<double> level_values_;
  Water<Real> water_;
  std::optional<BedRate<Real>> bed_rate_;
  const double* uplift_ = nullptr;
};

}  // namespace

std::unique_ptr<Kinematics> Kinematics::make(Executor& executor, const Model& model,
                                             const FlowSites& sites) {
  if (is_single_precision(model)) {
    return std::make_unique<KinematicsIn<float>>(executor, model, sites);
  }
  return std::make_unique<KinematicsIn<double>>(executor, model, sites);
}

std::size_t Kinematics::saved_bytes_per_column(const Model& model) {
  return (model.site->grid.nz - 1) * (is_single_precision(model) ? sizeof(float) : sizeof(double));
}

MemoryNeed Kinematics::memory(const Model& model, const FlowSites& sites) {
  return is_single_precision(model) ? KinematicsIn<float>::memory(model, sites)
                                    : KinematicsIn<double>::memory(model, sites);
}

void turn_to_map(const MapFrame& frame, Kinematics::Row row, const std::vector<int>& x_parts) {
  if (!frame.is_turned()) return;
  for (const int u : x_parts) {
    for (std::size_t n = 0; n < row[u].size(); ++n) {
      const auto [east, north] = frame.vector_to_map({row[u][n], row[u + 1][n]});
      row[u][n] = east;
      row[u + 1][n] = north;
    }
  }
}

}  // namespace undula

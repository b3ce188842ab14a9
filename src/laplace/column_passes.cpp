#include "laplace/column_passes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>

#include "kernels/walls/columns.hpp"

namespace undula {
namespace {

/// The tables of the kernels, padded with zeros to `size` modes.
struct PaddedTables {
  std::vector<double> tau, value, slope, mean, on_bed, stiffness, slope_at_surface;
  std::vector<double> turn_d, turn_eta, turn, test_slope;
  double test_on_bed = 1;

  PaddedTables(const ColumnBasis& basis, int size)
      : mean(basis.mean),
        on_bed(basis.on_bed),
        stiffness(basis.stiffness),
        slope_at_surface(basis.slope_at_surface) {
    for (int k = 0; k < basis.modes(); ++k) {
      tau.push_back(1 - basis.sigma[k]);
      const double root = std::sqrt(basis.weight[k]);
      test_slope.push_back(
          -root * std::inner_product(mean.begin(), mean.end(), basis.slope[k].begin(), 0.0));
      test_on_bed -= mean[k] * on_bed[k];
      for (int m = 0; m < size; ++m) {
        value.push_back(m < basis.modes() ? root * basis.value[k][m] : 0);
        slope.push_back(m < basis.modes() ? root * basis.slope[k][m] : 0);
      }
    }
    for (int m = 0; m < basis.modes(); ++m) {
      for (int n = 0; n < m; ++n) add_turns(basis, m, n);
    }
  }

  void add_turns(const ColumnBasis& basis, int m, int n) {
    double& of_d = turn_d.emplace_back();
    double& of_eta = turn_eta.emplace_back();
    for (int k = 0; k < basis.modes(); ++k) {
      const double cross =
          basis.value[k][m] * basis.slope[k][n] - basis.slope[k][m] * basis.value[k][n];
      of_d += basis.weight[k] * tau[k] * cross / 2;
      of_eta -= basis.weight[k] * cross / 2;
    }
    turn.push_back(of_d + of_eta);
  }
};

template <class Real, class ColumnModes>
class CompiledPasses final : public ColumnPasses<Real> {
 public:
  explicit CompiledPasses(const PassInputs<Real>& inputs)
      : executor_(inputs.executor),
        weights_(inputs.weights),
        shoals_(inputs.shoals),
        layout_(inputs.multigrid.level(0).layout),
        halo_(inputs.halo),
        ascent_(inputs.multigrid.finest_beside_walls().ascent),
        set_aside_(executor_, std::size_t{1} * ascent_.list.count * inputs.basis.modes()) {
    const ColumnModes modes{inputs.basis.modes(), layout_.plane};
    defect_ = {.modes = modes,
               .pairs = weights_.pairs(),
               .surface = inputs.surface,
               .level = inputs.multigrid.level(0),
               .couplings = inputs.multigrid.finest_couplings()};
    correct_ = {.modes = modes,
                .level = defect_.level,
                .coarser = inputs.multigrid.level(1),
                .d = inputs.surface.d};
    const PaddedTables tables(inputs.basis, modes.padded());
    fill(defect_.gauss.tau, tables.tau);
    fill(defect_.gauss.value, tables.value);
    fill(defect_.gauss.slope, tables.slope);
    fill(defect_.gauss.mean, tables.mean);
    fill(defect_.gauss.on_bed, tables.on_bed);
    fill(defect_.gauss.test_slope, tables.test_slope);
    defect_.gauss.test_on_bed = static_cast<Real>(tables.test_on_bed);
    fill(defect_.stiffness, tables.stiffness);
    fill(defect_.turn_d, tables.turn_d);
    fill(defect_.turn_eta, tables.turn_eta);
    fill(correct_.slope_at_surface, tables.slope_at_surface);
    fill(turn_, tables.turn);
    correct_.stiffness = defect_.stiffness;
  }

  void find_defect(const Real* psi, const Real* bed_rise) override {
    defect_.pairs = weights_.pairs();
    defect_.psi = psi;
    defect_.bed_rise = bed_rise;
    defect_.water = shoals_.water;
    sum_over_pairs(2, defect_);
    const auto links = weights_.with_links(defect_.surface, 2, defect_);
    for_each_listed(executor_, links, links.lists.list.count,
                    SetColumnsAside<Real>{ascent_.list, psi, set_aside_.data()},
                    ascent_.list.count * defect_.modes.number);
  }

  void correct(Real* psi, Sizes* sizes) override {
    auto* largest = reinterpret_cast<double*>(sizes);
    correct_.dry = static_cast<Real>(shoals_.dry);
    correct_.per_surf = static_cast<Real>(shoals_.per_surf);
    correct_.water = shoals_.water;
    correct_.psi = psi;
    correct_.thinnest = static_cast<Real>(shoals_.thinnest);
    executor_.for_each_node({layout_, halo_}, correct_, largest);
    for_each_listed(executor_, ascent_.list,
                    CorrectBesideWalls<Real, ColumnModes>{correct_, ascent_, set_aside_.data(),
                                                          halo_, largest});
  }

  void find_rates(const Real* psi, const Real* bed_rise, ColumnIntegrals<Real> integrals,
                  FlowRates<Real> rates) override {
    executor_.for_each_node(Region::with_halo(layout_, halo_, 1),
                            IntegrateColumn<Real, ColumnModes>{.modes = defect_.modes,
                                                               .psi = psi,
                                                               .d = defect_.surface.d,
                                                               .integrals = integrals,
                                                               .water = shoals_.water,
                                                               .gauss = defect_.gauss});
    const FindRates<Real, ColumnModes> find{.modes = defect_.modes,
                                            .pairs = weights_.pairs(),
                                            .surface = defect_.surface,
                                            .psi = psi,
                                            .integrals = integrals,
                                            .bed_rise = bed_rise,
                                            .rates = rates,
                                            .water = shoals_.water,
                                            .gauss = defect_.gauss,
                                            .turn = turn_};
    sum_over_pairs(0, find);
    weights_.beside_walls(find.surface, 0, find);
  }

 private:
  template <class Kernel>
  void sum_over_pairs(int halo, const Kernel& kernel) {
    const auto on_nodes = [&](const auto& form) { executor_.for_each_node({layout_, halo}, form); };
    if constexpr (std::is_same_v<Real, float> && ColumnModes::capacity <= 6) {
      const int radius = kernel.pairs.row != 0 ? kernel.pairs.radius : 0;
      const bool is_open = kernel.pairs.weights == nullptr;
      if (radius == 3 && is_open) return on_nodes(ForBasin<Kernel, true>{kernel});
      if (radius == 3) return on_nodes(ForBasin<Kernel, false>{kernel});
      if (radius == 2 && is_open) return on_nodes(ForBasin<Kernel, true, 2>{kernel});
    }
    on_nodes(kernel);
  }

  template <class KernelTable>
  void fill(KernelTable& table, const std::vector<double>& values) {
    const std::vector<Real> rounded(values.begin(), values.end());
    if constexpr (std::is_pointer_v<KernelTable>) {
      table = tables_.emplace_back(executor_, rounded).data();
    } else {
      std::ranges::copy(rounded, table.begin());
    }
  }

  Executor& executor_;
  const PairWeights<Real>& weights_;
  const Shoals& shoals_;
  Layout layout_;
  int halo_;
  std::vector<Buffer<Real>> tables_;
  Defect<Real, ColumnModes> defect_;
  Correct<Real, ColumnModes> correct_;
  typename ColumnModes::template Triangle<Real> turn_{};
  AscentLists<Real> ascent_;
  Buffer<Real> set_aside_;
};

/// Picks the least of the capacities, which rise, that holds the modes.
template <class Real, int Capacity, int... Larger>
std::unique_ptr<ColumnPasses<Real>> least_that_fits(const PassInputs<Real>& inputs) {
  if constexpr (sizeof...(Larger) > 0) {
    if (inputs.basis.modes() > Capacity) return least_that_fits<Real, Larger...>(inputs);
  }
  return std::make_unique<CompiledPasses<Real, Modes<Capacity>>>(inputs);
}

}  // namespace

template <class Real>
std::unique_ptr<ColumnPasses<Real>> ColumnPasses<Real>::make(const PassInputs<Real>& inputs,
                                                             [[maybe_unused]] Kernels kernels) {
  if constexpr (std::is_same_v<Real, double>) {
    if (kernels == Kernels::plain) return least_that_fits<Real, PlainModes::capacity>(inputs);
    return least_that_fits<Real, 5, 8, PlainModes::capacity>(inputs);
  } else {
    return least_that_fits<Real, 4, 5, 6, 8, 12, max_single_precision_levels - 1>(inputs);
  }
}

template class ColumnPasses<float>;
template class ColumnPasses<double>;

}  // namespace undula

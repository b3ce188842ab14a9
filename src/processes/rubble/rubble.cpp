// Porous mounds. Their top is the bed of the waves, and the water in their stones flows by
// Forchheimer's law.
#include "kernels/shore/rubble.hpp"

#include "grid/saved_field.hpp"
#include "model/geometry.hpp"
#include "processes/processes.hpp"
#include "walls/lists.hpp"
#include "waves/dispersion.hpp"

namespace undula {
namespace {

constexpr const char* saved_pores = "state/pore_water";

/// Forchheimer's a and b of (H7), with the constants of Jensen, Jacobsen and Christensen (2014).
struct Drag {
  double linear = 0;
  double quadratic = 0;

  Drag(const Rubble& stones, const SeaState& sea) {
    constexpr double alpha = 500;
    constexpr double beta = 2;
    constexpr double viscosity = 1e-6;
    if (stones.thickness == 0) return;
    const double n = stones.porosity;
    const double per_size = (1 - n) / stones.size;
    linear = alpha * viscosity * per_size * per_size / (n * n * n);
    quadratic = beta * per_size / (n * n * n);
    const WaveSource* waves = sea.highest();
    if (waves != nullptr && waves->kind != WaveSource::Kind::solitary)
      linear += 7.5 * quadratic * n * stones.size / waves->wave.period();
  }
};

/// The flow in the stones is driven by the surface's head, though waves fade with depth. This
/// factor (H9) gives stones under `depth` metres of still water the damping of a Darcy bed.
double share_stirred(double depth, double thickness, const Model& model) {
  const WaveSource* waves = model.sea.highest();
  const double h = depth + thickness;
  if (waves == nullptr || thickness == 0 || h <= 0) return 1;
  const double k = wavenumber_of(waves->wave.omega, h, model.site->gravity);
  const double kb = k * std::min(thickness, h);
  const double twice_kd = std::clamp(2 * k * depth, 1e-6, 100.0);
  return std::tanh(kb) / kb * twice_kd / std::sinh(twice_kd);
}

Buffer<double> first_node(Executor& executor, const Axis& axis) {
  std::vector<double> is_first(axis.n);
  is_first.front() = 1;
  return axis_table(executor, is_first);
}

template <class Real>
class PorousMounds final : public Process {
 public:
  enum Plane { flux_planes, level_plane = flux_planes + 2, floor_plane, planes };

  explicit PorousMounds(Context& context) : context_(context) {
    lay_stones();
    list_nodes();
    const auto even = [](double /*sigma*/) { return 1.0; };
    const auto rounded = [](const std::vector<double>& parts) {
      return std::vector<Real>(parts.begin(), parts.end());
    };
    profile_ = {executor_, rounded(solver_.basis().project(even))};
    lifts_ = {executor_, rounded(solver_.basis().project_lifted(even))};
    pores_[0].fill(0, max_halo,
                   [&](int i, int j) { return room_at_first(column_at(grid_, i, j)); });
    executor_.queue().wait();
    context.shared<WaterTable>() = {planes_.data(level_plane), planes_.data(floor_plane)};
    for_each_node(grid_, [&](int i, int j) {
      const std::size_t column = grid_.index(i, j);
      const double area = cell_inside(site_, west, i) * cell_inside(site_, south, j);
      room_at_rest_ += area * room_under(0, column) * (site_.walls ? site_.walls->share(i, j) : 1);
    });
  }

  Source sources(const Stage& stage) override {
    return [this, rising = water_under(stage).rising](Into into) {
      const AddRising<Real> add{list_, rising, profile_.data(), solver_.inlet(into)};
      for_each_listed(executor_, list_, add, add.inlet.parts);
    };
  }

  void with_flow(const Stage& stage) override {
    for_each_listed(
        executor_, list_,
        HoldRising<Real>{list_, water_under(stage).rising, lifts_.data(), solver_.held_inflow()});
  }

  void after_step(StepEnd& end) override {
    const RubbleStep step{.stones = stones(),
                          .before = water_in(end.step % 2),
                          .after = water_in((end.step + 1) % 2),
                          .flux = {planes_.data(flux_planes), planes_.data(flux_planes + 1)},
                          .depth = solver_.depth().data(),
                          .eta = end.surface.eta,
                          .openings = context_.wetness,
                          .gravity = site_.gravity,
                          .time_step = time_step_};
    const FaceGrid<Real> faces = face_grid<Real>(context_);
    executor_.for_each_node({layout_}, Seep<Real>{.grid = faces, .step = step});
    for (double* first : {step.flux[0], step.after.flow[0]}) fill_halo_of_faces(first);
    const Region nodes{layout_, max_halo};
    executor_.for_each_node(nodes, Soak<Real>{.grid = faces,
                                              .step = step,
                                              .is_inner = {inner_x_.data(), inner_y_.data()},
                                              .is_first = {first_x_.data(), first_y_.data()}});
    executor_.exchange<double>(nodes, {step.eta}, {step.after.room});
  }

  void measure(const Stage& state) override {
    const Region nodes{layout_, layout_.margin()};
    executor_.for_each_node(nodes,
                            ShowWaterTable{.stones = stones(),
                                           .water = water_under(state),
                                           .wet = context_.wet_test<Real>(),
                                           .eta = state.surface.eta,
                                           .share = context_.wetness.share,
                                           .cell_x = cell_x_.data(),
                                           .cell_y = cell_y_.data(),
                                           .time_step = time_step_,
                                           .level = planes_.data(level_plane),
                                           .floor = planes_.data(floor_plane)},
                            held_.data());
    executor_.exchange<double>(nodes, {planes_.data(level_plane), 2});
  }

  bool collect(const SolverStatus& /*solver*/, bool /*is_given*/) override {
    std::array held{*held_.data()};
    executor_.ranks().add_up(held);
    context_.shared<WaterTable>().volume = held[0] + room_at_rest_;
    return true;
  }

  void save(StateWriter& writer, const Stage& state) const override {
    save_field(writer, saved_pores, pores_.at(state.step % 2), layout_);
  }

  void restore(const StateReader& reader, const Stage& state) override {
    restore_field(reader, saved_pores, pores_.at(state.step % 2), layout_);
    measure(state);
  }

 private:
  void lay_stones() {
    const auto fill = [&](int plane, auto value) {
      stones_.fill(plane, max_halo,
                   [&](int i, int j) { return value(site_.rubble[column_at(grid_, i, j)]); });
    };
    const SeaState& sea = context_.model.sea;
    fill(0, [](const Rubble& here) { return here.thickness; });
    fill(1, [](const Rubble& here) { return here.porosity; });
    fill(2, [&](const Rubble& here) { return Drag(here, sea).linear; });
    fill(3, [&](const Rubble& here) { return Drag(here, sea).quadratic; });
    fill(4, [](const Rubble& here) { return here.size; });
    stones_.fill(5, max_halo, [&](int i, int j) {
      const std::size_t column = column_at(grid_, i, j);
      return share_stirred(site_.depth[column], site_.rubble[column].thickness, context_.model);
    });
  }

  /// Lists this rank's nodes in and beside the stones.
  void list_nodes() {
    const auto has_stones = [&](int i, int j) {
      return site_.rubble[column_at(grid_, i, j)].thickness > 0;
    };
    std::vector<ListedNode> nodes;
    for (int j = layout_.y.first; j < layout_.y.last; ++j) {
      for (int i = layout_.x.first; i < layout_.x.last; ++i) {
        const bool is_near = has_stones(i, j) || has_stones(i - 1, j) || has_stones(i + 1, j) ||
                             has_stones(i, j - 1) || has_stones(i, j + 1);
        if (is_near && site_.is_wet(grid_.index(i, j)))
          nodes.push_back({offset_of(layout_.offset(i, j)), layout_.is_split ? -1 : i, j});
      }
    }
    nodes_ = {executor_, nodes};
    list_ = {nodes_.data(), static_cast<int>(nodes.size()), layout_};
  }

  /// The pores that are empty over a water `level`, in metres.
  [[nodiscard]] double room_under(double level, std::size_t column) const {
    const Rubble& here = site_.rubble[column];
    return here.porosity * std::clamp(-site_.depth[column] - level, 0.0, here.thickness);
  }

  [[nodiscard]] double room_at_first(std::size_t column) const {
    const std::vector<double>& eta = context_.model.sea.initial_eta;
    return room_under(eta.empty() ? 0 : eta[column], column);
  }

  /// A face beyond a wall gets no true image, but counts only in the speed across another.
  void fill_halo_of_faces(double* first) {
    const Region nodes{layout_, 1};
    for (int axis = 0; axis < (grid_.is_flume() ? 1 : 2); ++axis)
      executor_.for_each_node(nodes, FillHalo<double>{.field = first + axis * layout_.plane});
    executor_.exchange<double>(nodes, {first, 2});
  }

  [[nodiscard]] Stones stones() const {
    return {stones_.data(0), stones_.data(1), stones_.data(2),
            stones_.data(3), stones_.data(4), stones_.data(5)};
  }

  [[nodiscard]] PoreWater water_in(std::int64_t copy) const {
    const Field<double>& pores = pores_.at(copy);
    return {pores.data(0), {pores.data(1), pores.data(2)}, pores.data(3)};
  }

  [[nodiscard]] PoreWater water_under(const Stage& stage) const {
    return water_in(stage.start_slot());
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  const Grid& grid_ = context_.grid;
  const Site& site_ = *context_.model.site;
  const LaplaceSolver<Real>& solver_ = context_.solver.as<Real>();
  double time_step_ = context_.model.numerics.time_step;
  Field<double> stones_{executor_, layout_, Stones::planes};
  /// Step n goes from number n % 2 to the other.
  std::array<Field<double>, 2> pores_{Field<double>(executor_, layout_, PoreWater::planes),
                                      Field<double>(executor_, layout_, PoreWater::planes)};
  Field<double> planes_{executor_, layout_, planes};
  Buffer<ListedNode> nodes_;
  NodeList list_{};
  Buffer<Real> profile_;
  Buffer<Real> lifts_;
  Buffer<double> inner_x_ = inner_nodes<double>(executor_, grid_.x);
  Buffer<double> inner_y_ = inner_nodes<double>(executor_, grid_.y);
  Buffer<double> first_x_ = first_node(executor_, grid_.x);
  Buffer<double> first_y_ = first_node(executor_, grid_.y);
  Buffer<double> cell_x_ = cells_inside(executor_, site_, west);
  Buffer<double> cell_y_ = cells_inside(executor_, site_, south);
  Buffer<double> held_{executor_, 1, Memory::shared};
  double room_at_rest_ = 0;  ///< The volume of the pores above still water, in m³.
};

}  // namespace

void add_rubble(Registry& registry) {
  if (registry.model().site->rubble.empty()) return;
  registry.in_precision([&]<class Real>(Real) {
    const int planes = Stones::planes + 2 * PoreWater::planes + PorousMounds<Real>::planes;
    registry.reserve(
        {Field<double>::bytes(registry.layout(), planes), PoreWater::planes * sizeof(double)});
    registry.process<PorousMounds<Real>>();
  });
}

}  // namespace undula

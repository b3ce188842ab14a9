// Forces and moments on structures, sides and piles.
//
// The pressure needs the potential's rate, which would take a second solve. But its integral over a
// wall is the rate of one number, which is differenced in time instead. A row is therefore written
// some steps late.
#include <deque>

#include "grid/sampling.hpp"
#include "probes/loads/load_sites.hpp"
#include "probes/loads/slamming.hpp"
#include "probes/node_velocity.hpp"
#include "probes/probes.hpp"
#include "probes/sites.hpp"
#include "processes/processes.hpp"
#include "stepping/stepper.hpp"

namespace undula {
namespace {

/// A rate comes from seven states round a row's. Near the ends of a run it comes from five, since
/// more on one side would magnify the solver's errors.
constexpr int reach_of_rate = 3;
constexpr int states_at_ends = 5;
constexpr int lag_of_loads = states_at_ends - 1;
constexpr std::size_t states_kept = lag_of_loads + 1 + reach_of_rate;

constexpr const char* saved_history = "state/loads/history";
constexpr const char* saved_slams = "state/loads/slamming";

/// What is known of a body or a pile in one state.
struct Sample {
  ColumnLoad load;
  PileState pile;
  Load slam;
};

template <class T>
std::span<double> numbers_of(std::vector<T>& values) {
  return {reinterpret_cast<double*>(values.data()), values.size() * sizeof(T) / sizeof(double)};
}

/// The weight of sample `n` of `count` in the rate at sample `at`, for samples 1 s apart.
double weight_in_rate(int n, int at, int count) {
  double weight = n == at ? 0 : 1.0 / (n - at);
  for (int other = 0; other < count; ++other) {
    if (other == n || other == at) continue;
    weight = n == at ? weight + 1.0 / (at - other) : weight * (at - other) / (n - other);
  }
  return weight;
}

template <class Real>
class Loads final : public Process {
 public:
  explicit Loads(Context& context) : context_(context) {
    std::vector<LoadSite> own;
    for (const std::size_t n : list_.own) {
      const auto [i, j] = nearest_node(site_.grid, {all_.places[n].x, all_.places[n].y});
      own.push_back(all_.sites[n]);
      own.back().nearest = layout_.offset(std::clamp(i, layout_.x.first, layout_.x.last - 1),
                                          std::clamp(j, layout_.y.first, layout_.y.last - 1));
      if (n < all_.first_pile) ++own_faces_;
    }
    sites_ = {executor_, own};
    if (site_.has_shallows()) velocity_ = {executor_, layout_, 2};
    std::vector<double> sigma = basis_.sigma;
    sigma.push_back(1);
    sigma_ = {executor_, sigma};
    shapes_ = {executor_, shapes_on_levels(sigma, basis_)};
  }

  void measure_if_due(const Stage& state) override {
    const Real* psi = context_.psi<Real>(state.step);
    widen_halos(state);
    std::array<const double*, load_maps> maps{context_.solver.as<Real>().depth().data(),
                                              state.surface.eta, state.surface.phi};
    if (site_.has_shallows()) {
      find_node_velocity<Real>(context_, velocity_);
      maps[phi_or_u_map] = velocity_.data(0);
      maps[v_map] = velocity_.data(1);
    }
    const auto count = static_cast<int>(sites_.size());
    executor_.for_each_index(
        static_cast<int>(jets_.size()),
        ReadLoadJets<Real>{list_.weights.data(), count, maps, psi, layout_.plane, jets_.data()});
    const Point current = context_.model.sea.current;
    executor_.for_each_index(
        count, IntegrateLoads<Real>{.sites = sites_.data(),
                                    .count = count,
                                    .first_pile = own_faces_,
                                    .jets = jets_.data(),
                                    .has_velocity = site_.has_shallows(),
                                    .modes = basis_.modes(),
                                    .sigma = sigma_.data(),
                                    .weights = weights_.data(),
                                    .shapes = shapes_.data(),
                                    .gravity = site_.gravity,
                                    .density = site_.density,
                                    .current = {current.x, current.y, 0},
                                    .swash = 20 * site_.film_depth(),
                                    .head = context_.forcing.head,
                                    .damping = context_.shared<Breakers<Real>>().damping,
                                    .loads = loads_.data(),
                                    .piles = piles_.data()});
  }

  bool collect(const SolverStatus& /*solver*/, bool is_given) override {
    if (!is_given) return true;
    measure_if_due(context_.stepper.present());
    executor_.queue().wait();
    history_ = {sum_up()};
    std::ranges::fill(slams_, Slamming{});
    return true;
  }

  void accept(const Stage& /*state*/) override {
    history_.push_back(sum_up());
    if (history_.size() > states_kept) history_.pop_front();
    const OutputPlan& plan = context_.model.output;
    for (std::size_t n = 0; n < slams_.size(); ++n) {
      Sample& before = history_[history_.size() - 2][plan.bodies.size() + n];
      before.slam =
          slams_[n].follow(before.pile, history_.back()[plan.bodies.size() + n].pile, time_step_,
                           plan.piles[n], all_.sites[all_.first_pile + n].datum, site_);
    }
  }

  /// Reads fx, fy, mx, my and the slam's force, as they were `steps_ago`.
  void read(int steps_ago, Row row) const {
    for (std::size_t body = 0; body < row[0].size(); ++body) {
      const auto [load, slam] = load_on(body, steps_ago);
      const auto force = site_.grid.frame.vector_to_map({load[0], load[1]});
      const auto moment = site_.grid.frame.vector_to_map({-load[3], load[2]});
      const std::array found{force[0], force[1], moment[0], moment[1], slam};
      for (std::size_t n = 0; n < row.size(); ++n) row[n][body] = found.at(n);
    }
  }

  void save(StateWriter& writer, const Stage& /*state*/) const override {
    std::vector<Sample> samples;
    for (const auto& state : history_) samples.insert(samples.end(), state.begin(), state.end());
    writer.write_list(saved_history, numbers_of(samples));
    std::vector<Slamming> slams = slams_;
    if (!slams.empty()) writer.write_list(saved_slams, numbers_of(slams));
  }

  void restore(const StateReader& reader, const Stage& /*state*/) override {
    const auto take = [](std::span<const double>& saved, std::span<double> room) {
      if (saved.size() < room.size()) throw InputError("the checkpoint's loads are damaged");
      std::ranges::copy(saved.first(room.size()), room.begin());
      saved = saved.subspan(room.size());
    };
    std::vector<double> list = reader.list(saved_history);
    std::span<const double> saved = list;
    history_.clear();
    do {
      take(saved, numbers_of(history_.emplace_back(owners_)));
    } while (!saved.empty());
    if (slams_.empty()) return;
    saved = list = reader.list(saved_slams);
    take(saved, numbers_of(slams_));
  }

 private:
  /// Fits beside walls and paddles reach further than the solver's stencils.
  void widen_halos(const Stage& state) {
    if (!site_.walls && !site_.has_side<Paddle>()) return;
    const Region nodes{layout_, max_reach};
    executor_.exchange<double>(nodes, {state.surface.eta}, {state.surface.phi});
    executor_.exchange<Real>(nodes, {context_.psi<Real>(state.step), basis_.modes()});
  }

  /// The sums are taken in one order, however many ranks there are.
  [[nodiscard]] std::vector<Sample> sum_up() const {
    std::vector<ColumnLoad> loads(all_.sites.size());
    std::vector<PileState> piles(slams_.size());
    for (std::size_t n = 0; n < list_.own.size(); ++n) {
      loads[list_.own[n]] = loads_.data()[n];
      if (list_.own[n] >= all_.first_pile)
        piles[list_.own[n] - all_.first_pile] = piles_.data()[n - own_faces_];
    }
    executor_.ranks().merge(numbers_of(loads));
    if (!piles.empty()) executor_.ranks().merge(numbers_of(piles));
    std::vector<Sample> sums(owners_);
    for (std::size_t n = 0; n < loads.size(); ++n) {
      Sample& sum = sums[all_.owners[n]];
      for (std::size_t part = 0; part < Load{}.size(); ++part) {
        sum.load.direct.at(part) += loads[n].direct.at(part);
        sum.load.impulse.at(part) += loads[n].impulse.at(part);
      }
      if (n >= all_.first_pile) sum.pile = piles[n - all_.first_pile];
    }
    return sums;
  }

  [[nodiscard]] std::pair<Load, double> load_on(std::size_t body, int steps_ago) const {
    const auto known = static_cast<int>(history_.size());
    const int at = known - 1 - steps_ago;
    const bool has_room = std::min(at, steps_ago) >= reach_of_rate;
    const int count = has_room ? 2 * reach_of_rate + 1 : std::min(known, states_at_ends);
    const int first = std::clamp(at - count / 2, 0, known - count);
    const Sample& now = history_.at(at)[body];
    Load load{};
    for (std::size_t part = 0; part < load.size(); ++part) {
      load.at(part) = now.load.direct.at(part) + now.slam.at(part);
      for (int n = 0; n < count; ++n) {
        const Sample& other = history_[first + n][body];
        const double change = other.load.impulse.at(part) - now.load.impulse.at(part) -
                              now.pile.carried.at(part) * (other.pile.d - now.pile.d);
        load.at(part) += weight_in_rate(n, at - first, count) * change / time_step_;
      }
    }
    return {load, std::hypot(now.slam[0], now.slam[1])};
  }

  Context& context_;
  Executor& executor_ = context_.executor;
  Layout layout_ = context_.layout;
  const Site& site_ = *context_.model.site;
  const ColumnBasis& basis_ = context_.solver.as<Real>().basis();
  double time_step_ = context_.model.numerics.time_step;
  LoadSites all_{context_.model};
  SiteList list_{executor_, site_, all_.places};
  int own_faces_ = 0;
  Buffer<LoadSite> sites_;
  Buffer<double> sigma_;
  Buffer<double> weights_{executor_, basis_.weight};
  Buffer<Tangent> shapes_;
  Field<double> velocity_;
  Buffer<Jet> jets_{executor_, list_.own.size() * (load_maps + basis_.modes())};
  Buffer<ColumnLoad> loads_{executor_, list_.own.size(), Memory::shared};
  std::vector<Slamming> slams_{context_.model.output.piles.size()};
  Buffer<PileState> piles_{executor_, slams_.size(), Memory::shared};
  std::size_t owners_ = context_.model.output.bodies.size() + slams_.size();
  std::deque<std::vector<Sample>> history_;  ///< The latest state comes last.
};

Group loads_group(const Model& model) {
  const OutputPlan& plan = model.output;
  const Dimension bodies{"body", plan.bodies.size() + plan.piles.size()};
  Variable names{{"name", "name"}, {bodies}};
  for (const LoadedBody& body : plan.bodies) names.labels.push_back(body.name);
  for (const Pile& pile : plan.piles) names.labels.push_back(pile.name);
  // A flume's piles have whole loads, so only a group of walls alone can state its unit so.
  const bool is_per_metre = model.site->grid.is_flume() && plan.piles.empty();
  const char* newtons = is_per_metre ? "N m-1" : "N";
  const char* newton_metres = is_per_metre ? "N m m-1" : "N m";
  std::vector<Quantity> quantities{{"fx", "force along x", newtons},
                                   {"fy", "force along y", newtons},
                                   {"mx", "moment about x", newton_metres},
                                   {"my", "moment about y", newton_metres}};
  if (!plan.piles.empty()) quantities.push_back({"slam", "slamming part of the force", "N"});
  Group group{"loads", {names}};
  for (Quantity& quantity : quantities) {
    quantity.coordinates = "name";
    group.series.push_back({quantity, {bodies}, field_storage(model)});
  }
  return group;
}

}  // namespace

void add_loads(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.bodies.empty() && model.output.piles.empty()) return;
  Output output{loads_group(model), model.output.load_times};
  output.lag = lag_of_loads;
  output.steps_ago = std::make_shared<int>();
  if (model.site->has_shallows()) registry.reserve({Field<double>::bytes(registry.layout(), 2)});
  registry.in_precision([&]<class Real>(Real) {
    output.group.read = [probe = registry.process<Loads<Real>>(), ago = output.steps_ago](
                            int /*level*/, Row row) { probe->read(*ago, row); };
  });
  registry.output(output);
}

}  // namespace undula

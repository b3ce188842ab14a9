#include "laplace/history.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "grid/discretisation.hpp"
#include "grid/saved_field.hpp"
#include "laplace/anderson.hpp"

namespace undula {
namespace {

/// Solutions are in error by about this share of the tolerance, and large weights would amplify it.
constexpr double noise = 0.05;
/// The weight that earlier fits keep in each new one.
constexpr double memory = 0.8;

/// The version of saved guesses. Raise it when their meaning changes; older ones are then ignored.
constexpr int scheme = 2;

std::string numbered(const char* name, int number) {
  return std::string("guesses/") + name + "_" + std::to_string(number);
}

/// Fits come often at first, and then at an interval that a wave's period is unlikely to share.
bool is_fitted_after(std::int64_t steps) {
  return steps < 12 || steps % 17 == 0;
}

struct Node {
  int i;
  int j;
  int plane;
};

/// Picks nodes evenly, but in no pattern that a wave could share. Walls get more than their part,
/// as the flow is roughest where a generation zone meets one. All modes take part.
std::vector<Node> sample_nodes(const Grid& grid, std::span<const double> depth,
                               const Walls* walls) {
  constexpr double plastic_number = 1.324717957244746;
  constexpr int round = 16;
  const auto spread = [](int n, double stride, const Axis& axis) {
    return static_cast<int>(std::fmod(0.5 + n * stride, 1) * axis.n);
  };
  // In a batch of small grids, more would make the fits take longer than the steps.
  const auto count = static_cast<int>(
      std::min(grid.points(), std::clamp<std::size_t>(grid.columns() / 8, 128, 512)));
  std::vector<Node> nodes;
  for (int n = 0; std::ssize(nodes) < count; ++n) {
    Node node{spread(n, 1 / plastic_number, grid.x),
              spread(n, 1 / (plastic_number * plastic_number), grid.y),
              (n % round + n / round) % (grid.nz - 1)};
    const int side = n % round;
    if (side < 2 && !grid.x.periodic) node.i = side * (grid.x.n - 1);
    if (side >= 2 && side < 4 && !grid.y.periodic) node.j = (side - 2) * (grid.y.n - 1);
    const std::size_t column = grid.index(node.i, node.j);
    const bool is_dry = depth[column] <= 0 || (walls != nullptr && !walls->is_wet(column));
    if (!is_dry || n > 1000 * count) nodes.push_back(node);
  }
  return nodes;
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  using Values = Eigen::Map<const Eigen::VectorXd>;
  return Values(a.data(), std::ssize(a)).dot(Values(b.data(), std::ssize(b)));
}

}  // namespace

template <class Real>
int History<Real>::length(const SolverOptions& options) {
  return options.low_memory ? 4 : max_terms;
}

template <class Real>
History<Real>::History(Executor& executor, const Grid& grid, std::span<const double> depth,
                       const Walls* walls, const SolverOptions& options, const ColumnBasis& basis,
                       const Shoals& shoals)
    : executor_(executor),
      halo_(halo_of(grid)),
      region_(Region::with_halo(layout_of(grid), halo_, grid.nz - 1)),
      tolerance_(options.tolerance),
      water_(shoals.water),
      device_weights_(executor, std::size_t{2} * stages * max_terms) {
  for (int n = 0; n < length(options); ++n)
    fields_.emplace_back(executor, region_.layout, region_.layers);
  std::vector<std::ptrdiff_t> offsets;
  for (const auto [i, j, plane] : sample_nodes(grid, depth, walls)) {
    if (region_.layout.owns(i, j)) {
      own_samples_.push_back(inverse_depths_.size());
      offsets.push_back(plane * region_.layout.plane + region_.layout.offset(i, j));
    }
    const double own = depth[grid.index(i, j)];
    inverse_depths_.push_back(weight_in_tests(own, shoals.per_surf) *
                              std::sqrt(basis.stiffness[plane]) /
                              std::max(own, grid.least_spacing()));
  }
  nodes_ = {executor, offsets};
  values_ = {executor, offsets.size() * fields_.size(), Memory::shared};
}

template <class Real>
int History<Real>::cycle() const {
  return length() / std::gcd(length(), stages);
}

template <class Real>
void History<Real>::restart(std::int64_t step) {
  first_step_ = step;
  for (Field<Real>& field : fields_) field.clear();
  step_before_.clear();
  gram_.fill({});
  weights_.assign(device_weights_.size(), 0);
  for (int turn = 0; turn < stages; ++turn) set_weights(turn, {1});
  store_weights();
}

template <class Real>
void History<Real>::set_weights(int turn, const std::vector<double>& latest_first) {
  Real* before_the_step = &weights_[turn * max_terms];
  Real* since = &weights_[(stages + turn) * max_terms];
  since[0] = 1;
  for (int back = 0; back < std::ssize(latest_first); ++back) {
    (back < turn ? since[1 + back] : before_the_step[back - turn]) =
        static_cast<Real>(latest_first[back]);
  }
}

template <class Real>
Real* History<Real>::field_of(std::int64_t solve) const {
  return fields_[slot_of(solve)].data();
}

template <class Real>
Field<Real>& History<Real>::guess(std::int64_t solve) {
  const std::ptrdiff_t turn = (solve + stages - 1) % stages;
  if (turn == 0) {
    Combine<Real, stages> parts{
        .stored_weights = device_weights_.data(), .plane = region_.layout.plane, .nonzero = water_};
    for (int back = 1; back <= length(); ++back) parts.terms.add(field_of(solve - back));
    for (int ahead = 0; ahead < stages; ++ahead) parts.sums.at(ahead) = field_of(solve + ahead);
    executor_.for_each_node(region_, parts);
  } else {
    Combine<Real> whole{.stored_weights = device_weights_.data() + (stages + turn) * max_terms,
                        .sums = {field_of(solve)},
                        .plane = region_.layout.plane,
                        .nonzero = water_};
    for (int back = 0; back <= turn; ++back) whole.terms.add(field_of(solve - back));
    executor_.for_each_node(region_, whole);
  }
  return fields_[solve % length()];
}

template <class Real>
void History<Real>::store_weights() {
  StoreValues<Real> store{.to = device_weights_.data()};
  static_assert(2 * stages == max_terms);
  std::ranges::copy(weights_, store.values.begin());
  executor_.for_each_index(static_cast<int>(weights_.size()), store, 0);
}

template <class Real>
bool History<Real>::needs_samples(std::int64_t step) const {
  return is_fitted_after(step - first_step_) || is_fitted_after(step - first_step_ + 1);
}

template <class Real>
void History<Real>::launch_samples(std::int64_t step) {
  if (needs_samples(step)) gather(stages * step);
}

template <class Real>
void History<Real>::gather(std::int64_t latest) {
  const auto count = static_cast<int>(nodes_.size());
  Gather<Real> gather{.offsets = nodes_.data(), .count = count, .values = values_.data()};
  for (int back = 0; back < length(); ++back) {
    gather.from.add(field_of(latest - back));
  }
  executor_.for_each_index(count * length(), gather, 0);
}

/// Returns the samples of every solution that is kept, the latest first.
template <class Real>
auto History<Real>::samples() const -> std::vector<Samples> {
  std::vector<double> of_all_ranks(length() * inverse_depths_.size());
  const Real* gathered = values_.data();
  for (int solve = 0; solve < length(); ++solve) {
    double* row = &of_all_ranks[solve * inverse_depths_.size()];
    for (const std::size_t sample : own_samples_) row[sample] = *gathered++;
  }
  executor_.ranks().merge(of_all_ranks);

  std::vector<Samples> solves(length(), inverse_depths_);
  const double* value = of_all_ranks.data();
  for (Samples& samples : solves) {
    for (double& sample : samples) sample *= *value++;
  }
  return solves;
}

template <class Real>
void History<Real>::learn(std::int64_t step) {
  if (!needs_samples(step)) return;
  const std::int64_t steps = step - first_step_;
  std::vector<Samples> now = samples();
  // Until the history is full, some of its solutions are the zeros of the restart.
  const bool is_full = stages * steps >= length() + stages - 1;
  if (is_fitted_after(steps) && is_full) {
    std::vector<Samples> solves(now.begin(), now.begin() + stages);
    std::ranges::move(step_before_, std::back_inserter(solves));
    for (int back = 0; back < stages; ++back) {
      refit(stages - 1 - back, std::span(solves).subspan(back));
    }
    store_weights();
  }
  step_before_ = std::move(now);
}

/// Refits the weights of stage `turn`. `solves` holds that stage's samples, and then earlier ones.
template <class Real>
void History<Real>::refit(int turn, std::span<const Samples> solves) {
  const double size = dot(solves[0], solves[0]);
  if (!(size > 0)) return;
  std::vector<Samples> misses(solves.begin() + 1, solves.end());
  for (Samples& miss : misses) std::ranges::transform(miss, solves[0], miss.begin(), std::minus());

  std::vector<double>& gram = gram_.at(turn);
  const std::size_t n = misses.size();
  gram.resize(n * n);
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const double ridge = a == b ? std::pow(noise * tolerance_, 2) * size : 0;
      gram[a * n + b] = gram[b * n + a] =
          memory * gram[a * n + b] + dot(misses[a], misses[b]) + ridge;
    }
  }
  set_weights(turn, shortest_mean(gram, static_cast<int>(n)));
}

template <class Real>
void History<Real>::save(StateWriter& writer, std::int64_t step) const {
  writer.write_number("guesses/scheme", scheme);
  writer.write_number("guesses/first_step", first_step_);
  writer.write_list("guesses/weights", std::vector<double>(weights_.begin(), weights_.end()));
  for (int turn = 0; turn < stages; ++turn) writer.write_list(numbered("gram", turn), gram_[turn]);
  for (int back = 0; back < length(); ++back) {
    save_field(writer, numbered("psi", back), fields_[slot_of(stages * step - back)],
               region_.layout);
  }
}

template <class Real>
bool History<Real>::restore(const StateReader& reader, std::int64_t step) {
  const ArrayForm form = field_form<Real>(region_.layout, region_.layers);
  if (reader.form_of(numbered("psi", length() - 1)) != form ||
      reader.has(numbered("psi", length())) ||
      reader.form_of("guesses/weights") != ArrayForm{{weights_.size()}} ||
      reader.number<int>("guesses/scheme") != scheme) {
    return false;
  }
  first_step_ = reader.number<std::int64_t>("guesses/first_step");
  std::ranges::copy(reader.list("guesses/weights"), weights_.begin());
  store_weights();
  for (int turn = 0; turn < stages; ++turn) gram_[turn] = reader.list(numbered("gram", turn));
  for (int back = 0; back < length(); ++back) {
    Field<Real>& field = fields_[slot_of(stages * step - back)];
    // Guesses would extrapolate any halo that solves do not renew, without bound.
    reader.read(numbered("psi", back), form, [&](std::size_t plane, std::span<std::byte> bytes) {
      field.upload(values_in<Real>(bytes), static_cast<int>(plane), halo_);
    });
  }
  gather(stages * step);
  executor_.queue().wait();
  step_before_ = samples();
  return true;
}

template class History<float>;
template class History<double>;

}  // namespace undula

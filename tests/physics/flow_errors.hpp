// The errors of stored kinematics against an exact flow.
#pragma once

#include <array>
#include <functional>

#include "tests/physics/stored_run.hpp"

namespace undula::testing {

using Values = std::vector<double>;
using Words = std::vector<std::string>;

inline constexpr double rho = 1025;
inline const Words names{"u", "v", "w", "dudt", "dvdt", "dwdt", "ax", "ay", "az", "pressure"};

/// In the order of `names`.
using Flow = std::array<double, 10>;
using Theory = std::function<Flow(double x, double y, double z, double t)>;

/// The largest error in a velocity, an acceleration of each kind or the pressure less its
/// hydrostatic part, as a share of the largest of that kind.
class Errors {
 public:
  void add(std::size_t quantity, double found, double exact, double z) {
    const double still = quantity == 9 ? -rho * g * z : 0;
    const std::size_t kind = quantity / 3;
    errors_.at(kind) = std::max(errors_.at(kind), largest_size(Values{found - exact}));
    sizes_.at(kind) = std::max(sizes_.at(kind), std::abs(exact - still));
  }

  [[nodiscard]] double worst(const std::string& what) const {
    const Words kinds{"velocity", "local acceleration", "material acceleration", "pressure"};
    Values shares;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      if (sizes_.at(kind) == 0) continue;
      shares.push_back(measured(what + ", " + kinds[kind], errors_.at(kind) / sizes_.at(kind)));
    }
    return shares.empty() ? INFINITY : largest_size(shares);
  }

  [[nodiscard]] double of_velocity() const { return errors_[0] / sizes_[0]; }

 private:
  std::array<double, 4> errors_{};
  std::array<double, 4> sizes_{};
};

/// Of /kinematics or /columns, wherever `is_wet`.
inline Errors errors_in(const StoredRun& run, const std::string& group, const Theory& theory,
                        const std::function<bool(std::size_t)>& is_wet = {}) {
  const Values x = run[group + "x"];
  const Values y = run[group + "y"];
  const Values z = run[group + "z"];
  const Values time = run[group + "time"];
  Errors errors;
  for (std::size_t q = 0; q < names.size(); ++q) {
    const Values found = run[group + names[q]];
    for (std::size_t n = 0; n < found.size(); ++n) {
      if (is_wet && !is_wet(n)) continue;
      const double height = z[n % z.size()];
      const double t = time[n / (found.size() / time.size())];
      errors.add(q, found[n], theory(x[n % x.size()], y[n % x.size()], height, t).at(q), height);
    }
  }
  return errors;
}

inline Errors errors_in_volume(const StoredRun& run, const Theory& theory) {
  const Values x = run["/volume/x"];
  const Values y = run["/volume/y"];
  const Values sigma = run["/volume/sigma"];
  const Values time = run["/volume/time"];
  const Values depth = run["/volume/depth"];
  const Values eta = run["/volume/eta"];
  const auto column_of = [&](std::size_t node) {
    const Patch& patch = run.setup.output.volume;
    return run.setup.site->grid.index(patch.i0 + static_cast<int>(node % x.size()),
                                      patch.j0 + static_cast<int>(node / x.size()));
  };
  Errors errors;
  for (const std::size_t q : {0, 1, 2, 9}) {
    const Values found = run["/volume/" + names[q]];
    for (std::size_t n = 0; n < found.size(); ++n) {
      const std::size_t node = n % depth.size();
      if (!run.setup.site->is_wet(column_of(node))) continue;
      const std::size_t snapshot = n / depth.size() / sigma.size();
      const double d = depth[node] + eta[snapshot * depth.size() + node];
      const double z = sigma[n / depth.size() % sigma.size()] * d - depth[node];
      const Flow exact = theory(x[node % x.size()], y[node / x.size()], z, time[snapshot]);
      errors.add(q, found[n], exact.at(q), z);
    }
  }
  return errors;
}

}  // namespace undula::testing

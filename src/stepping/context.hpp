// What the stepper shares with its processes.
#pragma once

#include <any>
#include <array>
#include <map>
#include <memory>
#include <typeindex>
#include <vector>

#include "kernels/shore/wet.hpp"
#include "kernels/surface/openings.hpp"
#include "laplace/history.hpp"
#include "model/model.hpp"
#include "stepping/process.hpp"

namespace undula {

class Stepper;

struct Context {
  const Model& model;
  const Grid& grid;
  Executor& executor;
  Layout layout;
  Stepper& stepper;
  Openings wetness;
  const std::int64_t* steps_done;  ///< A counter on the device.
  InEitherPrecision<LaplaceSolver> solver;
  InEitherPrecision<History> history;
  /// These are idle far from all water, where the solver does nothing. What floods must mark them.
  Tiles water;
  /// These are idle in potential flow at the full order, where the scheme of the shallows does
  /// nothing. Whatever changes U or its rate must mark them.
  Tiles lively;

  // Terms of the free-surface conditions, which a process points to its fields when it is made.
  Forcing forcing;
  /// Further rates of eta and phi, in strips across x and across y. They are null if there are
  /// none.
  std::array<SurfaceFields, 2> strip_rates{};
  Region between_strips{layout};

  std::vector<std::unique_ptr<Process>> processes;
  std::map<std::type_index, std::any> noticeboard;

  /// The one object of its type, through which processes that do not know each other can talk.
  template <class T>
  T& shared() {
    std::any& object = noticeboard[typeid(T)];
    return object.has_value() ? std::any_cast<T&>(object) : object.emplace<T>();
  }

  /// What the last solve knows of the surface.
  template <class Real>
  [[nodiscard]] SurfaceFlow<Real> flow() const {
    const LaplaceSolver<Real>& laplace = solver.as<Real>();
    return {laplace.weights().pairs(), laplace.surface(), laplace.rates(), laplace.surplus().data(),
            forcing};
  }

  template <class Real>
  [[nodiscard]] WetTest wet_test() const {
    const Site& site = *model.site;
    return {site.has_shallows() ? solver.as<Real>().depth().data() : nullptr, site.dry_depth,
            site.film_depth(), -site.tide_range.least};
  }

  /// The potential less its surface value, under the state that `step` starts from.
  template <class Real>
  [[nodiscard]] Real* psi(std::int64_t step) const {
    return history.as<Real>().field_of(History<Real>::stages * step);
  }
};

}  // namespace undula

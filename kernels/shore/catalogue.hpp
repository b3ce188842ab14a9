// Lists the kernels of the shore for the back ends. A kernel in no catalogue fails to link.
#pragma once

#include "kernels/shore/filter.hpp"
#include "kernels/shore/long_pairs.hpp"
#include "kernels/shore/momentum.hpp"
#include "kernels/shore/rubble.hpp"
#include "kernels/shore/switches.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define UNDULA_SHORE_KERNELS(X, Real) \
  X(FindSwitches<Real>) \
  X(FindClearance<Real>) \
  X(WeighLongPairs<Real, 0>) \
  X(WeighLongPairs<Real, 1>) \
  X(OpenFaces<Real>) \
  X(FindFluxes<Real>) \
  X(ShoreRates<Real>) \
  X(SettleFaces<Real>) \
  X(Seep<Real>) \
  X(Soak<Real>) \
  X(FadingFilter<Real>)

#define UNDULA_NODE_KERNELS(X) \
  X(ShowWaterTable) \
  UNDULA_SHORE_KERNELS(X, float) \
  UNDULA_SHORE_KERNELS(X, double)

#define UNDULA_INDEX_KERNELS(X) \
  X(AddRising<float>) \
  X(AddRising<double>) \
  X(HoldRising<float>) \
  X(HoldRising<double>)

#define UNDULA_TEAM_KERNELS(X)
#define UNDULA_CONDITIONS(X)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

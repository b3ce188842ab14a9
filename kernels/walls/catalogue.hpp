// Lists the kernels beside walls for the back ends. A kernel in no catalogue fails to link.
#pragma once

#include "kernels/flow/bed_rate.hpp"
#include "kernels/walls/columns.hpp"
#include "kernels/walls/filter.hpp"
#include "kernels/walls/links.hpp"
#include "kernels/walls/multigrid.hpp"
#include "kernels/walls/outflow.hpp"
#include "kernels/walls/transmission.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define UNDULA_COLUMN_KERNELS(X, Real, ColumnModes) \
  X(OneOfTwo<WithLinks<Real, Defect<Real, ColumnModes>>, SetColumnsAside<Real>>) \
  X(WithLinks<Real, FindRates<Real, ColumnModes>>) \
  X(CorrectBesideWalls<Real, ColumnModes>)

#define UNDULA_REAL_KERNELS(X, Real) \
  X(WithLinks<Real, LiftOnBed<Real>>) \
  X(WithLinks<Real, RateThroughBed<Real>>) \
  X(FilterBesideWalls<Real>) \
  X(DescendBesideWalls<Real>) \
  X(AscendBesideWalls<Real>) \
  X(FindOutflow<Real>) \
  X(ShowHeights<Real>) \
  X(AddOutflow<Real>) \
  X(SettleOutflow<Real>)

#define UNDULA_INDEX_KERNELS(X) \
  UNDULA_IN_EVERY_FORM(X) \
  X(PassWaves) \
  X(FindLag)

#define UNDULA_NODE_KERNELS(X)
#define UNDULA_TEAM_KERNELS(X)
#define UNDULA_CONDITIONS(X)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

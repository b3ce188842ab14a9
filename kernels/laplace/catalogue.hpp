// Lists the Laplace solver's kernels for the back ends. A kernel in no catalogue fails to link.
#pragma once

#include "kernels/laplace/balance.hpp"
#include "kernels/laplace/coarse_levels.hpp"
#include "kernels/laplace/convergence.hpp"
#include "kernels/laplace/correct.hpp"
#include "kernels/laplace/rates.hpp"
#include "kernels/seams.hpp"
#include "kernels/vectors.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define UNDULA_COLUMN_KERNELS(X, Real, ColumnModes) \
  X(Defect<Real, ColumnModes>) \
  X(IntegrateColumn<Real, ColumnModes>) \
  X(FindRates<Real, ColumnModes>) \
  X(Correct<Real, ColumnModes>)

#define UNDULA_REAL_KERNELS(X, Real) \
  X(FillHalo<Real>) \
  X(Combine<Real>) \
  X(Combine<Real, 4>) \
  X(InnerProducts<Real>) \
  X(MeasureSurface<Real>) \
  X(SumSurplus<Real>) \
  X(Descend<Real>) \
  X(Ascend<Real>)

#define UNDULA_BASIN_KERNELS(X, Count) \
  X(ForBasin<Defect<float, Modes<Count>>, true>) \
  X(ForBasin<Defect<float, Modes<Count>>, false>) \
  X(ForBasin<Defect<float, Modes<Count>>, true, 2>) \
  X(ForBasin<FindRates<float, Modes<Count>>, true, 2>) \
  X(ForBasin<FindRates<float, Modes<Count>>, true>) \
  X(ForBasin<FindRates<float, Modes<Count>>, false>)

#define UNDULA_NODE_KERNELS(X) \
  UNDULA_IN_EVERY_FORM(X) \
  UNDULA_BASIN_KERNELS(X, 4) \
  UNDULA_BASIN_KERNELS(X, 5) \
  UNDULA_BASIN_KERNELS(X, 6)

#define UNDULA_INDEX_KERNELS(X) \
  X(Gather<float>) \
  X(Gather<double>) \
  X(StoreValues<float>) \
  X(StoreValues<double>) \
  X(MirrorSteps<float>) \
  X(MirrorSteps<double>) \
  X(MoveCells<float, true>) \
  X(MoveCells<float, false>) \
  X(MoveCells<double, true>) \
  X(MoveCells<double, false>) \
  X(KeepIterating)

#define UNDULA_TEAM_KERNELS(X) \
  X(CycleSmallLevels<float>) \
  X(CycleSmallLevels<double>)

#define UNDULA_CONDITIONS(X) X(KeepIterating)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

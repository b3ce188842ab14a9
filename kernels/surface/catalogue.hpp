// Lists the free surface's kernels for the back ends. A kernel in no catalogue fails to link.
#pragma once

#include "kernels/surface/advance_field.hpp"
#include "kernels/surface/formula.hpp"
#include "kernels/surface/free_surface.hpp"
#include "kernels/surface/matching.hpp"
#include "kernels/surface/moving_bed.hpp"
#include "kernels/surface/observe.hpp"
#include "kernels/surface/paddle.hpp"
#include "kernels/surface/samples.hpp"
#include "kernels/surface/zone_surf.hpp"
#include "kernels/surface/zones.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define UNDULA_NODE_KERNELS(X) \
  X(Advance<float>) \
  X(Advance<double>) \
  X(AdvanceFields) \
  X(SurfaceIntegrals<float>) \
  X(SurfaceIntegrals<double>) \
  X(ShallowIntegrals<float>) \
  X(ShallowIntegrals<double>) \
  X(Filter) \
  X(EvaluateFormula) \
  X(PlaceBed<float>) \
  X(PlaceBed<double>) \
  X(BedIntegrals<float>) \
  X(BedIntegrals<double>) \
  X(SumComponents) \
  X(SumPairs) \
  X(AdvanceMemories) \
  X(RelaxInSurf<float>) \
  X(RelaxInSurf<double>) \
  X(CompareWithTarget)

#define UNDULA_INDEX_KERNELS(X) \
  X(TimeFactors) \
  X(ZoneLevels) \
  X(FindMoments) \
  X(TurnComponents) \
  X(AddPlaneWave) \
  X(AddLongWaves) \
  X(GatherSignal) \
  X(AddWallFlow<float>) \
  X(HoldSourcesInPlace<float>) \
  X(AddWallFlow<double>) \
  X(HoldSourcesInPlace<double>) \
  X(IntegrateAcrossZones) \
  X(FactorLines<float>) \
  X(FactorLines<double>) \
  X(SweepLinesForward<float>) \
  X(SweepLinesForward<double>) \
  X(SweepLinesBack<float>) \
  X(SweepLinesBack<double>) \
  X(FollowSurf<float>) \
  X(FollowSurf<double>) \
  X(AddLineSource) \
  X(FinishStep)

#define UNDULA_TEAM_KERNELS(X)
#define UNDULA_CONDITIONS(X)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

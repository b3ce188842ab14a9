// Lists the kernels of outputs for the back ends. A kernel in no catalogue fails to link.
#pragma once

#include "kernels/flow/bed_rate.hpp"
#include "kernels/flow/discharge.hpp"
#include "kernels/flow/elevation.hpp"
#include "kernels/flow/kinematics.hpp"
#include "kernels/flow/loads.hpp"
#include "kernels/flow/statistics.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define UNDULA_NODE_KERNELS(X) \
  X(BlankDry) \
  X(GatherTide) \
  X(GatherTotals<float>) \
  X(GatherTotals<double>) \
  X(VelocityAtNodes<float>) \
  X(VelocityAtNodes<double>) \
  X(LiftOnBed<float>) \
  X(LiftOnBed<double>) \
  X(RateThroughBed<float>) \
  X(RateThroughBed<double>) \
  X(GatherStatistics<float>) \
  X(GatherStatistics<double>) \
  X(RateOnSurface<float>) \
  X(RateOnSurface<double>)

#define UNDULA_INDEX_KERNELS(X) \
  X(ReadProbes) \
  X(ReverseBeyondWalls) \
  X(CrossPieces<float>) \
  X(CrossPieces<double>) \
  X(ReadKinematics<float>) \
  X(ReadKinematics<double>) \
  X(ReadLoadJets<float>) \
  X(ReadLoadJets<double>) \
  X(IntegrateLoads<float>) \
  X(IntegrateLoads<double>) \
  X(ReadLevel<float>) \
  X(ReadLevel<double>)

#define UNDULA_TEAM_KERNELS(X)
#define UNDULA_CONDITIONS(X)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

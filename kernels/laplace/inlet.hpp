// How water that comes through a wall enters a solve: q of (L2) and (L3).
//
//   (P2)  B -= <q sigma psi_sigma> / d,  wherever there is an inflow
#pragma once

#include "kernels/laplace/multigrid.hpp"

namespace undula {

/// An inflow has a profile over the column. Its integral times each mode goes into the defect, and
/// its plain integral into the balance of the volume. A kernel adds the `parts` from `first` on.
template <class Real>
struct Inlet {
  Level<Real> level;
  const Real* stiffness;
  FinestCouplings<Real> couplings;
  const Real* d;
  Real* total;  ///< The field for the plain integral, or null. Adding to the defect clears it.
  int first;
  int parts;

  /// Adds a part, in m/s, at a cursor that fills the halo of the defect.
  template <class At>
  UNDULA_INLINE void add(const At& at, int part, Real inflow) const {
    if (part == level.modes) return at.store(total, at.load(total) + inflow);
    const Real diagonal =
        stiffness[part] * at.load(level.screening) + level.sweeps(part).before * couplings(at);
    Real* u = level.u + part * level.layout.plane;
    at.store_with_halo(u, at.load(u) - inflow / (at.load(d) * diagonal));
    if (part == 0 && total != nullptr) at.store(total, Real(0));
  }
};

/// The energy's derivative (L4) lifts an inflow with the surface. That would press on its node, and
/// feed a dimple there while water leaves, so this takes it out again: (P2).
template <class Real>
struct HeldInflow {
  int modes;
  std::ptrdiff_t plane;
  const Real* psi;
  const Real* d;
  Real* head;

  /// `lifts` has the parts of the profile (sigma q)' for an inflow of 1, `stride` values apart.
  UNDULA_INLINE void hold(std::ptrdiff_t node, Real inflow, const Real* lifts, int stride) const {
    Real sum = 0;
    for (int m = 0; m < modes; ++m) sum += lifts[m * stride] * psi[m * plane + node];
    head[node] += inflow * sum / d[node];
  }
};

}  // namespace undula

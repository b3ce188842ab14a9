// The terms that match a zone to waves at every angle.
//
// A zone is a bundle of lines that run along its side. A line's nodes are counted by their place.
//
// (Z1) alone reflects oblique waves. A perfectly matched layer also scales the part of eta_t that
// comes from flow along the zone, so each line gets such a flow from two memories. With the zone's
// own terms a_eta and a_phi, and the rate gamma_c and the term c_phi of a zone that crosses it,
//   (Z5)  Psi_t = g a_eta + gamma c_phi - lambda Psi - nu^2 (3 Theta - 8 Slow / 3)
//         Theta_t = Psi - a_phi - (gamma_c + lambda) Theta    Slow_t = 3 nu (Theta - Slow)
// The spring nu gives no energy, and changes Theta by only 3 nu^2 / omega^2, where fading at that
// rate would turn its phase by 2 nu / omega. Waves slower than about 2 nu meet a plain zone.
//
// Theta acts as the surface potential of linear waves on its line. With [ ] the difference along
// it, { } a face's mean and m a node's share, a mode of stiffness mu has the flow q on the faces:
//   (Z6)  {r} q - [c [q]] = [Theta]    r = dx^2 / (m h)    c = h / (m mu) - epsilon r
//         eta_t -= sum over the modes of <f>^2 [q]
#pragma once

#include <array>
#include <cmath>

#include "kernels/surface/advance_field.hpp"
#include "kernels/surface/zones.hpp"

namespace undula {

/// How arrays that cover one zone, on all ranks, hold its nodes. Rows lie along the grid's x.
struct ZoneLines {
  Region zone;
  bool crosses_x;

  [[nodiscard]] UNDULA_INLINE int pitch() const { return zone.i1 - zone.i0; }
  [[nodiscard]] UNDULA_INLINE Extent along() const {
    return crosses_x ? zone.layout.y : zone.layout.x;
  }
  [[nodiscard]] UNDULA_INLINE int faces() const { return along().n - (along().periodic ? 0 : 1); }
  /// The offset in such an array of a place on the line that is node `line` of the crossing axis.
  [[nodiscard]] UNDULA_INLINE std::ptrdiff_t offset(int line, int place) const {
    return crosses_x ? place * std::ptrdiff_t{pitch()} + line - zone.i0
                     : (line - zone.j0) * std::ptrdiff_t{pitch()} + place;
  }
  [[nodiscard]] UNDULA_INLINE std::ptrdiff_t offset_in_field(int line, int place) const {
    return crosses_x ? zone.layout.offset(line, place) : zone.layout.offset(place, line);
  }
  /// Adding this to such an array gives a field for a cursor on row j.
  [[nodiscard]] UNDULA_INLINE std::ptrdiff_t shift(int j) const {
    return (j - zone.j0) * std::ptrdiff_t{pitch()} - zone.i0 - zone.layout.offset(0, j);
  }
  /// Brings a place or a face that lies beyond a periodic end back onto the line.
  [[nodiscard]] UNDULA_INLINE int wrapped(int place) const {
    const int n = along().n;
    return place >= 0 && place < n ? place : (place % n + n) % n;
  }
};

/// Takes a stage of RK4 for the memories (Z5), as `Advance` does for the surface. Each array has a
/// plane for Psi, one for Theta and, if there is a `spring`, one for Theta's slow part.
struct AdvanceMemories : NodeKernel<double> {
  static constexpr const char* name = "zone memories";
  static constexpr int gpu_lanes = 1;
  ZoneLines lines;
  std::ptrdiff_t plane;
  SurfaceFields rates;       ///< The zone's own terms (Z1).
  const double* other_phi;   ///< Phi's term from the zones that cross this one, or null.
  const double* rate;        ///< The zone's gamma at each node of the crossing axis.
  const double* other_rate;  ///< That of the zones that cross it, at each place.
  double gravity;
  const double* leak;  ///< The rate lambda in 1/s at each node of the crossing axis.
  double spring;       ///< The rate nu in 1/s.
  RungeKuttaStage stage;
  double* theta;  ///< Gets a copy of the present Theta.

  [[nodiscard]] static int bytes_per_node() { return 13 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, double>;
    const std::ptrdiff_t shift = lines.shift(at.j);
    const std::array own{at.load(stage.now, shift), at.load(stage.now, shift + plane)};
    const P fading = lines.crosses_x ? at.along_x(leak) : P{} + leak[at.j];
    std::array change{gravity * at.load(rates.eta) - fading * own[0],
                      own[0] - at.load(rates.phi) - fading * own[1]};
    if (other_phi != nullptr) {
      change[0] += (lines.crosses_x ? at.along_x(rate) : P{} + rate[at.j]) * at.load(other_phi);
      change[1] -= (lines.crosses_x ? P{} + other_rate[at.j] : at.along_x(other_rate)) * own[1];
    }
    if (spring > 0) {
      const P slow = at.load(stage.now, shift + 2 * plane);
      change[0] -= spring * spring * (3.0 * own[1] - 8.0 / 3 * slow);
      advance(at, shift + 2 * plane, std::array{3 * spring * (own[1] - slow)});
    }
    advance(at, shift, change);
    at.store_inside(theta + shift, own[1]);
  }

  /// All is read before any is written, so that the loads overlap.
  template <class At, class P, std::size_t count>
  UNDULA_INLINE void advance(const At& at, std::ptrdiff_t shift,
                             const std::array<P, count>& change) const {
    std::array<P, count> from;
    std::array<P, count> so_far;
    UNDULA_UNROLL
    for (int n = 0; n < int{count}; ++n) {
      from[n] = at.load(stage.start, shift + n * plane);
      so_far[n] = at.load(stage.sum_so_far, shift + n * plane);
    }
    UNDULA_UNROLL
    for (int n = 0; n < int{count}; ++n) {
      if (stage.sum != nullptr)
        at.store_inside(stage.sum + shift + n * plane, so_far[n] + stage.to_sum * change[n]);
      at.store_inside(stage.next + shift + n * plane, from[n] + stage.to_next * change[n]);
    }
  }
};

inline constexpr int modes_in_group = 4;

/// A value for each of four vertical modes.
template <class Real>
struct alignas(16) FourModes {
  std::array<Real, modes_in_group> of;
};

/// The tridiagonal systems (Z6) of this rank's lines, as L D L'. An array has a value for each face
/// of each group of modes of each line.
template <class Real>
struct LineSystems {
  ZoneLines lines;
  int first_line;
  int groups;
  int run_in;  ///< The faces over which a sweep forgets where it began.
  FourModes<Real>* lower;
  FourModes<Real>* inverse;  ///< The reciprocals of D.
  FourModes<Real>* swept;
  const Real* widths;  ///< The spacing at each place over the least, or null if it is even.

  [[nodiscard]] UNDULA_INLINE Real width(int place) const {
    return widths != nullptr ? widths[lines.wrapped(place)] : 1;
  }

  [[nodiscard]] UNDULA_INLINE std::ptrdiff_t row(int line, int group) const {
    return ((line - first_line) * std::ptrdiff_t{groups} + group) * lines.faces();
  }
};

/// Factors the systems for the depth at a tide. An index is one mode of one line.
template <class Real>
struct FactorLines {
  static constexpr const char* name = "zone lines' factors";
  LineSystems<Real> systems;
  const float* depth;  ///< Over the zone, at no tide.
  const float* share;  ///< The weight m of each node in its line's energy.
  const double* stiffness;
  double spacing;
  double compact;  ///< The constant epsilon of (Z6).
  const ZoneLevel* level;

  UNDULA_INLINE void operator()(int index) const {
    const int modes = systems.groups * modes_in_group;
    const int line = systems.first_line + index / modes;
    const int mode = index % modes;
    const ZoneLines& lines = systems.lines;
    const bool wraps = lines.along().periodic;
    const std::ptrdiff_t row = systems.row(line, mode / modes_in_group);
    const int first = wraps ? -systems.run_in : 0;
    double pivot = HUGE_VAL;
    auto behind = node(line, first, mode);
    for (int face = first; face < lines.faces(); ++face) {
      const auto ahead = node(line, face + 1, mode);
      const double lower = -behind[1] / pivot;
      pivot = (behind[0] + ahead[0]) / 2 + behind[1] + ahead[1] + lower * behind[1];
      // A line's ends are mirrors.
      if (!wraps && face == 0) pivot += behind[1];
      if (!wraps && face == lines.faces() - 1) pivot += ahead[1];
      if (is_closed(line, face) || is_closed(line, face + 1)) pivot = HUGE_VAL;
      behind = ahead;
      if (face < 0) continue;
      systems.lower[row + face].of[mode % modes_in_group] = static_cast<Real>(lower);
      systems.inverse[row + face].of[mode % modes_in_group] = static_cast<Real>(1 / pivot);
    }
  }

  [[nodiscard]] UNDULA_INLINE bool is_closed(int line, int place) const {
    return share[systems.lines.offset(line, systems.lines.wrapped(place))] == 0;
  }

  /// Returns a node's resistance to a flow along the line, and its coupling of the faces beside it.
  [[nodiscard]] UNDULA_INLINE std::array<double, 2> node(int line, int place, int mode) const {
    const std::ptrdiff_t at = systems.lines.offset(line, systems.lines.wrapped(place));
    const double h = fmax(depth[at] + level->tide, 1e-9 * spacing);
    const double m = fmax(double{share[at]}, 1e-12);
    const double width = systems.width(place);
    const double resistance = spacing * spacing * width / (m * h);
    return {resistance, h / (m * stiffness[mode] * width) - compact * resistance};
  }
};

/// Sweeps that run side by side on stretches of the lines. An index is one stretch of one line.
template <class Real>
struct LineSweep {
  /// A batch is read before any of it is written, so that its loads overlap.
  static constexpr int batch = 8;
  LineSystems<Real> systems;
  int own_lines;
  int stretch;  ///< The places in each.
};

/// Solves L for the steps in Theta along the lines.
template <class Real>
struct SweepLinesForward : LineSweep<Real> {
  using LineSweep<Real>::batch, LineSweep<Real>::systems, LineSweep<Real>::own_lines,
      LineSweep<Real>::stretch;
  static constexpr const char* name = "zone lines, forward";
  const double* theta;
  Real largest_step;  ///< In m^2/s. What is beyond it meets a plain zone.

  UNDULA_INLINE void operator()(int index) const {
    const int line = systems.first_line + index % own_lines;
    const int first = index / own_lines * stretch;
    for (int group = 0; group < systems.groups; ++group) sweep(line, group, first);
  }

  UNDULA_INLINE void sweep(int line, int group, int first) const {
    const ZoneLines& lines = systems.lines;
    const std::ptrdiff_t row = systems.row(line, group);
    const int end = std::min(first + stretch, lines.faces());
    const int from = first - systems.run_in;
    const auto value = [&](int place) { return theta[lines.offset(line, lines.wrapped(place))]; };
    FourModes<Real> z{};
    for (int f0 = lines.along().periodic ? from : std::max(from, 0); f0 < end; f0 += batch) {
      std::array<FourModes<Real>, batch> lower;
      std::array<double, batch + 1> values;
      values[0] = value(f0);
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        const int face = std::min(f0 + b, end - 1);
        lower[b] = systems.lower[row + lines.wrapped(face)];
        values[b + 1] = value(face + 1);
      }
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Real most = largest_step * systems.width(f0 + b);
        const auto step =
            std::max(std::min(static_cast<Real>(values[b + 1] - values[b]), most), -most);
        UNDULA_UNROLL
        for (int m = 0; m < modes_in_group; ++m) z.of[m] = step - lower[b].of[m] * z.of[m];
        if (f0 + b >= first && f0 + b < end) systems.swept[row + f0 + b] = z;
      }
    }
  }
};

/// Solves D L' for the flows along the lines, and adds what they bring to eta's rate.
template <class Real>
struct SweepLinesBack : LineSweep<Real> {
  using LineSweep<Real>::batch, LineSweep<Real>::systems, LineSweep<Real>::own_lines,
      LineSweep<Real>::stretch;
  static constexpr const char* name = "zone lines, back";
  const FourModes<Real>* weights;  ///< The square of each mode's mean.
  const double* matched;           ///< The share of the term, at each node of the crossing axis.
  double* rise;

  UNDULA_INLINE void operator()(int index) const {
    const Extent along = systems.lines.along();
    const int line = systems.first_line + index % own_lines;
    const int first = index / own_lines * stretch;
    const int end = std::min(first + stretch, along.n);
    if (end <= along.first || first >= along.last) return;
    for (int group = 0; group < systems.groups; ++group) {
      sweep(line, group, end, std::max(first, along.first), std::min(end, along.last));
    }
  }

  /// Adds to the places from `first` up to `last`, of a stretch that stops at `end`.
  UNDULA_INLINE void sweep(int line, int group, int end, int first, int last) const {
    const ZoneLines& lines = systems.lines;
    const Extent along = lines.along();
    const std::ptrdiff_t row = systems.row(line, group);
    const FourModes<Real> weight = weights[group];
    const double share = matched[line];
    const int top = end + systems.run_in;
    FourModes<Real> carried{};
    Real ahead = 0;
    for (int p0 = along.periodic ? top : std::min(top, along.n - 1); p0 >= first; p0 -= batch) {
      std::array<std::array<FourModes<Real>, 3>, batch> terms;
      std::array<double, batch> before;
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        const int place = std::max(p0 - b, first);
        const std::ptrdiff_t at =
            row + (along.periodic ? lines.wrapped(place - 1) : std::max(place - 1, 0));
        terms[b] = {systems.swept[at], systems.inverse[at], systems.lower[at]};
        before[b] = rise[lines.offset_in_field(line, std::min(place, last - 1))];
      }
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        const int place = p0 - b;
        Real behind = flow(terms[b], weight, carried);
        if (!along.periodic && place == 0) behind = -ahead;
        if (!along.periodic && place == along.n - 1) ahead = -behind;
        if (place >= first && place < last)
          rise[lines.offset_in_field(line, place)] =
              before[b] + share * spread(behind - ahead, place);
        ahead = behind;
      }
    }
  }

  /// Spreads a net inflow over the width of its cell.
  [[nodiscard]] UNDULA_INLINE Real spread(Real inflow, int place) const {
    return inflow / systems.width(place);
  }

  /// Returns the flow through a face, and leaves what the face behind it needs.
  UNDULA_INLINE static Real flow(const std::array<FourModes<Real>, 3>& terms,
                                 const FourModes<Real>& weight, FourModes<Real>& carried) {
    FourModes<Real> parts;
    UNDULA_UNROLL
    for (int m = 0; m < modes_in_group; ++m) {
      const Real q = terms[0].of[m] * terms[1].of[m] - carried.of[m];
      carried.of[m] = terms[2].of[m] * q;
      parts.of[m] = weight.of[m] * q;
    }
    return (parts.of[0] + parts.of[2]) + (parts.of[1] + parts.of[3]);
  }
};

}  // namespace undula

// Relaxation zones, which draw the surface towards a target.
//
// With the target's eta* and phi*, the shortfall e = eta* - eta, the distance n outwards, and the
// mean current u0 that the zone asks for,
//   (Z1)  eta_t += gamma e (1 - (kappa - chi) e) - gamma chi mean(e^2)
//         phi_t += integral from the inner edge of gamma (1 - e / h) (phi*_n + u0 - phi_n) dn
// Both factors on gamma stay between 0.5 and 1.5. Relaxing phi itself would reflect long waves. A
// dying wave has a set-down of kappa e^2, and filling it would drive a current of 3% of the waves'
// own. chi keeps dying groups from sending their bound long waves back as free ones.
//
// A train has the harmonics A_j and B_j, a phase theta, a mean current C and a ramp R:
//   (Z2)  eta* = sum R^j A_j cos(j theta)    phi* = sum R^j B_j sin(j theta) + R^2 C . x
#pragma once

#include <array>
#include <cstdint>

#include "kernels/surface/formula.hpp"
#include "kernels/surface/free_surface.hpp"
#include "kernels/surface/ramp.hpp"
#include "kernels/surface/samples.hpp"

namespace undula {

/// One train of (Z2). Its exp(i theta) is a product of factors along x, along y and in time.
struct TrainTerms {
  double omega;
  double ramp;
  double current_x;  ///< Its mean current in m/s.
  double current_y;
  int first_harmonic;
  int harmonics;
};

struct TimeFactor {
  double real;
  double imaginary;
  double ramp_squared;
};

/// Stores each train's ramp times exp(-i omega t), for (Z2), at this step's start, middle and end.
struct TimeFactors {
  static constexpr const char* name = "wave phases";
  static constexpr int moments = 3;
  const TrainTerms* trains;
  int count;
  const std::int64_t* steps_done;
  double time_step;
  TimeFactor* factors;

  UNDULA_INLINE void operator()(int index) const {
    const TrainTerms train = trains[index % count];
    const int half_steps = index / count;
    const double t = (static_cast<double>(*steps_done) + 0.5 * half_steps) * time_step;
    const double ramp = ramp_share(t, train.ramp);
    factors[index] = {ramp * cos(train.omega * t), -ramp * sin(train.omega * t), ramp * ramp};
  }
};

/// What all zones ask for at one time, besides waves.
struct ZoneLevel {
  double tide;          ///< The water level in metres above that at t = 0.
  double ramp_squared;  ///< The share of the waves' mean flows.
  double gain;          ///< The factor (Z4) on the waves.
};

/// Stores the `ZoneLevel` at this step's start, middle and end.
struct ZoneLevels {
  static constexpr const char* name = "zone levels";
  const Instruction* tide;
  int length;  ///< The number of the tide's instructions, which is 0 if there is none.
  double ramp;
  const std::int64_t* steps_done;
  double time_step;
  ZoneLevel* levels;
  const double* gains;  ///< They lie evenly from the first of the `tides` to the second.
  int gain_count;
  std::array<double, 2> tides;

  UNDULA_INLINE void operator()(int half_steps) const {
    const double t = (static_cast<double>(*steps_done) + 0.5 * half_steps) * time_step;
    const auto level = [&](double time) { return formula::evaluate(tide, length, 0.0, 0.0, time); };
    const double rise = level(t) - level(0);
    levels[half_steps] = {rise, ramp_share(t, ramp) * ramp_share(t, ramp), gain_at(rise)};
  }

  [[nodiscard]] UNDULA_INLINE double gain_at(double rise) const {
    if (gain_count == 0 || tides[0] == tides[1]) return 1;
    const double share = fmin(fmax((rise - tides[0]) / (tides[1] - tides[0]), 0.0), 1.0);
    const double place = share * (gain_count - 1);
    const int below = static_cast<int>(fmin(place, gain_count - 2.0));
    return gains[below] + (place - below) * (gains[below + 1] - gains[below]);
  }
};

/// The sum (Z2) of the trains. Harmonic j grows as the ramp's j-th power, as a bound wave does.
struct TargetWaves {
  int count;  ///< Number of trains; zero for still water.
  const TrainTerms* trains;
  const TimeFactor* factors;
  const double* eta_harmonics;
  const double* phi_harmonics;
  const double* along_x;  ///< A row of the metres from the first node, then real and imaginary rows
                          ///< for each train.
  const double* along_y;
  int stride_x;
  int stride_y;

  template <class At>
  [[nodiscard]] UNDULA_INLINE SurfaceRates<Pack<At, double>> surface(const At& at) const {
    SurfaceRates<Pack<At, double>> sum{};
    for (int c = 0; c < count; ++c) {
      const TrainTerms train = trains[c];
      const TimeFactor now = factors[c];
      const double* x = along_x + (2 * c + 1) * std::ptrdiff_t{stride_x};
      const double* y = along_y + (2 * c + 1) * std::ptrdiff_t{stride_y} + at.j;
      const double row_real = y[0] * now.real - y[stride_y] * now.imaginary;
      const double row_imaginary = y[0] * now.imaginary + y[stride_y] * now.real;
      const auto real = at.along_x(x) * row_real - at.along_x(x + stride_x) * row_imaginary;
      const auto imaginary = at.along_x(x) * row_imaginary + at.along_x(x + stride_x) * row_real;

      auto power_real = real;
      auto power_imaginary = imaginary;
      for (int h = train.first_harmonic; h < train.first_harmonic + train.harmonics; ++h) {
        sum.eta += eta_harmonics[h] * power_real;
        sum.phi += phi_harmonics[h] * power_imaginary;
        const auto next_real = power_real * real - power_imaginary * imaginary;
        power_imaginary = power_real * imaginary + power_imaginary * real;
        power_real = next_real;
      }
      sum.phi += now.ramp_squared *
                 (train.current_x * at.along_x(along_x) + train.current_y * along_y[at.j]);
    }
    return sum;
  }
};

/// Stores eta's rate (Z1) over one zone, and in place of phi's rate its shortfall from the target.
struct CompareWithTarget : NodeKernel<double> {
  static constexpr const char* name = "zone targets";
  static constexpr int gpu_lanes = 1;  // A zone may begin at any node.
  TargetWaves target;
  SampledWaves irregular;
  const ZoneLevel* level;
  const double* set_down;  ///< The metres by which the waves lower the level, along the zone.
  double own_set_down;     ///< That of any other wave over its squared elevation, in 1/m.
  SurfaceFields state;
  SurfaceFields rates;
  const double* rate;  ///< The rate gamma, in 1/s, at each node of the axis that crosses the zone.
  bool crosses_x;
  const double* reach;  ///< The share of the waves that is wanted at each node, or null for all.
  const double* depth;  ///< If not null, no target lies under this bed.
  /// Where the zone crosses the surf, its share (Z8) and its mean level at each place. Else null.
  const double* surf;
  const double* set_up;
  /// Where groups die, the factor chi of (Z1) in 1/m, and the mean of the squared shortfall in m^2.
  double release;
  const double* variance;  ///< It is null elsewhere.
  double* next_variance;   ///< It is null but in a step's last stage.
  double share_of_step;    ///< The fraction of a difference that the mean makes up in one step.

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(double); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    auto wanted = target.surface(at);
    if (irregular.moment != nullptr) {
      const auto sea = irregular.surface(at);
      wanted = {wanted.eta + sea.eta, wanted.phi + sea.phi};
    }
    const auto at_place = [&](const double* table) {
      return crosses_x ? Pack<At, double>{} + table[at.j] : at.along_x(table);
    };
    wanted = {level->gain * wanted.eta - at_place(set_down) * level->ramp_squared,
              level->gain * wanted.phi};
    if (reach != nullptr) wanted = {wanted.eta * at.load(reach), wanted.phi * at.load(reach)};
    wanted.eta = wanted.eta + level->tide;
    if (surf != nullptr) {
      wanted.eta += at_place(surf) * at_place(set_up) +
                    larger(-at.load(depth) - level->tide, Pack<At, double>{});
    }
    if (depth != nullptr) wanted.eta = larger(wanted.eta, -at.load(depth));
    const auto gamma = crosses_x ? at.along_x(rate) : Pack<At, double>{} + rate[at.j];
    const auto shortfall = wanted.phi - at.load(state.phi);
    // A wave that dies in the zone has a set-down of its own, and filling that would drive a
    // current.
    const auto lack = wanted.eta - at.load(state.eta);
    const auto half = Pack<At, double>{} + 0.5;
    auto lack_times = own_set_down * lack;
    auto of_mean = Pack<At, double>{};
    if (variance != nullptr) {
      const auto mean = at.load(variance);
      lack_times -= release * lack;
      of_mean = release * mean;
      if (depth != nullptr)
        of_mean = smaller(of_mean,
                          0.25 * larger(at.load(state.eta) + at.load(depth), Pack<At, double>{}));
      if (next_variance != nullptr)
        at.store_inside(next_variance, mean + share_of_step * (lack * lack - mean));
    }
    at.store_inside(rates.eta,
                    gamma * (lack * (1.0 - larger(smaller(lack_times, half), -half)) - of_mean));
    at.store_inside(rates.phi, shortfall);
  }
};

/// Turns phi's shortfall into its rate (Z1): the running sum of gamma times the shortfall's step,
/// from the inner edge to the wall. What is drawn to its target is the momentum, so gamma is
/// weighed by the depth: the water that a dying wave leaves behind then flows back. An index is one
/// line across one of an axis's zones.
struct IntegrateAcrossZones {
  static constexpr const char* name = "zone integrals";
  struct Crossing {
    int inner_node;  ///< The node at the inner edge, counted from this rank's first, as in `rate`.
    int nodes;
    int outward;   ///< The step towards the wall: 1 or -1.
    double drift;  ///< The mean current in m/s that is wanted along the axis, besides the waves'.
    const double* surf;  ///< The share of each line that (Z8) takes over, or null.
    /// Where a zone crosses a seam, ranks pass on each line's sum, its last shortfall and its
    /// gamma.
    const double* taken;  ///< What the rank further in has passed on, or null.
    double* handed_on;    ///< Room for what the rank further out takes, or null.
  };
  std::array<Crossing, 2> zones;
  int lines;
  std::ptrdiff_t line_stride;
  std::ptrdiff_t node_stride;
  const double* rate;
  double* phi;
  /// The opening of each node's link to the next, or null. The sum starts afresh behind a wall.
  const double* openings;
  const double* vortical;  ///< The velocity U along the lines, or null.
  const double* gaps;      ///< The metres from each node to the next, counted as in `rate`.
  const double* eta_rate;
  const double* depth;
  const ZoneLevel* level;

  /// What a node adds to the sum, with the link that leads to it.
  struct Reading {
    double shortfall;
    double rate;
    double eta_rate;
    double depth;
    double opening;
    double vortical_step;

    [[nodiscard]] UNDULA_INLINE double rate_of_momentum() const {
      const double deeper = depth > 0 ? -eta_rate / depth : 0;
      return rate + smaller(larger(deeper, -0.5 * rate), 0.5 * rate);
    }
  };

  UNDULA_INLINE void operator()(int index) const {
    const Crossing zone = index < lines ? zones[0] : zones[1];
    const int place = index % lines;
    double* line = phi + place * line_stride;
    auto [sum, before, rate_before] = start_of(zone, place);
    const double drift = zone.drift * level->ramp_squared;
    const double half = zone.surf != nullptr ? 0.5 * (1 - zone.surf[place]) : 0.5;
    // A batch is read before any of it is used, so that its loads overlap.
    constexpr int batch = 8;
    for (int first = 0; first < zone.nodes; first += batch) {
      std::array<Reading, batch> readings{};
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        const int number = first + b < zone.nodes ? first + b : zone.nodes - 1;
        readings[b] = read(zone, place, number, drift);
      }
      UNDULA_UNROLL
      for (int b = 0; b < batch; ++b) {
        if (first + b >= zone.nodes) break;
        const Reading& here = readings[b];
        const double gamma = here.rate_of_momentum();
        sum += half * (gamma + rate_before) * (here.shortfall - before - here.vortical_step);
        if (here.opening == 0) sum = 0;
        before = here.shortfall;
        rate_before = gamma;
        line[(zone.inner_node + (first + b) * zone.outward) * node_stride] = sum;
      }
    }
    if (zone.handed_on == nullptr) return;
    zone.handed_on[place] = sum;
    zone.handed_on[lines + place] = before;
    zone.handed_on[2 * lines + place] = rate_before;
  }

  /// Returns the sum, the shortfall and the rate at the node before a line's first.
  [[nodiscard]] UNDULA_INLINE std::array<double, 3> start_of(const Crossing& zone,
                                                             int place) const {
    if (zone.taken == nullptr)
      return {0, phi[place * line_stride + zone.inner_node * node_stride], 0};
    return {zone.taken[place], zone.taken[lines + place], zone.taken[2 * lines + place]};
  }

  /// Reads node `number` of a line, counted from the inner edge.
  [[nodiscard]] UNDULA_INLINE Reading read(const Crossing& zone, int place, int number,
                                           double drift) const {
    const int node = zone.inner_node + number * zone.outward;
    const int face = node - (zone.outward + 1) / 2;
    const std::ptrdiff_t cell = place * line_stride + node * node_stride;
    const std::ptrdiff_t link = place * line_stride + face * node_stride;
    const bool has_link = number > 0 || zone.taken != nullptr;
    const double gap = has_link ? gaps[face] : 0;
    const double velocity = vortical != nullptr ? vortical[link] : 0;
    return {phi[cell],
            rate[node],
            eta_rate[cell],
            depth[cell],
            openings != nullptr ? openings[link] : 1,
            zone.outward * gap * (velocity - drift)};
  }
};

/// Adds the sources (Z10) near a zone's inner edge to eta's rate. An index is one node.
struct AddLineSource {
  static constexpr const char* name = "zones' second order";
  Region nodes;
  bool crosses_x;
  const double* weights;  ///< In 1/m, at each node of the crossing axis.
  SampledWaves strength;  ///< In m^2/s, at each place along the zone.
  const ZoneLevel* level;
  const double* wet;  ///< As `CompareWithTarget::reach`.
  double* rise;

  UNDULA_INLINE void operator()(int index) const {
    const int i = nodes.i0 + index % (nodes.i1 - nodes.i0);
    const int j = nodes.j0 + index / (nodes.i1 - nodes.i0);
    const std::ptrdiff_t at = nodes.layout.offset(i, j);
    const double share = level->gain * (wet != nullptr ? wet[at] : 1);
    rise[at] += share * share * weights[crosses_x ? i : j] * strength.eta(crosses_x ? j : i, 0);
  }
};

}  // namespace undula

// Signals known by their samples, and a measured elevation as a sum of linear waves.
#pragma once

#include "waves/plane_wave.hpp"

namespace undula {

struct EvenSamples {
  double first = 0;  ///< The time of the first sample, in seconds.
  double step = 0;
  std::vector<double> values;

  [[nodiscard]] double last() const {
    return first + step * static_cast<double>(values.size() - 1);
  }
};

/// The not-a-knot cubic spline through four or more points.
class Spline {
 public:
  /// `times` must rise.
  Spline(std::vector<double> times, std::vector<double> values);

  [[nodiscard]] double operator()(double t) const;
  [[nodiscard]] double slope(double t) const;
  /// Returns the integral from the first point to `t`.
  [[nodiscard]] double integral(double t) const { return area_to(place_of(t)); }
  [[nodiscard]] bool spans(double t) const { return t >= times_.front() && t <= times_.back(); }

 private:
  /// A time in the piece from point `i`, which is `width` long: the share `b` along, and `a` short.
  struct Place {
    std::size_t i;
    double width, a, b;
  };

  [[nodiscard]] Place place_of(double t) const;
  [[nodiscard]] double area_to(Place place) const;

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<double> bends_;  ///< Second derivatives.
  std::vector<double> areas_;  ///< The integral up to each point.
};

/// Returns waves with no wavenumbers yet, in order of frequency, whose sum passes through the
/// samples and is zero for at least `silence` seconds before and after them.
std::vector<Component> fourier_components(const EvenSamples& record, double silence);

/// Gives the frequency in rad/s above which a record's waves hold a share of its energy, or 0 if
/// they hold less. Its waves stand well above the noise, which is taken to be white.
using OmegaLeaving = std::function<double(double share)>;

/// `median` is the frequency in rad/s below which half of the record's energy lies.
OmegaLeaving waves_above_noise(EvenSamples record, double median);

/// Returns the part of a record that lies in a band of frequencies.
EvenSamples within_band(const EvenSamples& record, OmegaRange band);

struct RecordRequest {
  double depth = 0;
  double gravity = 9.81;
  double direction = 0;
  OmegaRange range;  ///< Frequencies outside it are left out.
  double reach = 0;  ///< The greatest distance from the gauge at which waves are needed, in metres.
};

/// The seconds of still water with which `record_sea` pads the record.
double silence_for(const EvenSamples& record, const RecordRequest& request);

/// Returns the sea whose elevation at its origin is the record, and zero outside the record's span.
Sea record_sea(const EvenSamples& record, const RecordRequest& request);

/// Returns the part of a record that, with the bound waves of its band `bound`, makes the whole.
EvenSamples free_part(const EvenSamples& record, RecordRequest request, OmegaRange bound);

}  // namespace undula

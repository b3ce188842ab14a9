// A measured elevation as a sum of linear waves.
#pragma once

#include <vector>

#include "waves/bound_waves.hpp"
#include "waves/sea.hpp"
#include "waves/spline.hpp"
#include "waves/upstream_march.hpp"

namespace undula {

/// Returns waves with no wavenumbers yet, in order of frequency, whose sum passes through the
/// samples and is zero for at least `silence` seconds before and after them.
std::vector<Component> fourier_components(const EvenSamples& record, double silence);

struct RecordRequest {
  double depth = 0;
  double gravity = 9.81;
  double direction = 0;
  OmegaRange range;  ///< Frequencies outside it are left out.
  double reach = 0;  ///< The greatest distance from the gauge at which waves are needed, in metres.
  UpstreamMarch march;  ///< The way from where the waves are made to the gauge.
};

/// The seconds of still water with which `record_sea` pads the record.
double silence_for(const EvenSamples& record, const RecordRequest& request);

/// Returns the sea whose elevation at its origin is the record, and zero outside the record's span.
Sea record_sea(const EvenSamples& record, const RecordRequest& request);

/// Returns the part of a record that, with the bound waves of its band `bound`, makes the whole.
EvenSamples free_part(const EvenSamples& record, const RecordRequest& request, OmegaRange bound);

}  // namespace undula

// The spectrum that a case takes from a file.
#pragma once

#include "formats/spectra/spectrum.hpp"
#include "setup/files/input_file.hpp"

namespace undula::input {

/// Reads the spectrum that the train's keys choose.
MeasuredSpectrum read_spectrum_file(TrainSpec& train);

}  // namespace undula::input

// The spectrum that a case takes from a file.
#pragma once

#include "formats/spectra/spectrum.hpp"
#include "input/entry.hpp"

namespace undula::input {

/// The one that the keys of `train` choose. Tells its `file` how it was read.
MeasuredSpectrum read_spectrum_file(const Entry& train);

}  // namespace undula::input

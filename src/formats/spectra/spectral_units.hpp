// The units of a spectrum's frequencies and densities.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace undula::formats {

/// As `conversion`, but also from the spellings of TeX and of names, such as "m^{2}.s" and "m2_Hz".
std::optional<double> spectral_conversion(std::string_view written, std::string_view target);

struct DensityKind {
  bool has_directions = false;
  /// The frequencies are in rad/s. As a radian is often left out of a unit, the densities are then
  /// for each rad/s unless their unit names hertz.
  bool is_angular = false;
};

/// The factor that turns densities in `unit` into m^2/Hz, or with directions into m^2/Hz/degree.
/// Throws the KeyError of `units` if there is none. `subject` names the values and their file.
double density_factor(std::string_view unit, DensityKind kind, const std::string& subject);

}  // namespace undula::formats

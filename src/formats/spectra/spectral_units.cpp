// The units of a spectrum's frequencies and densities.
#include <cmath>

#include "base/numbers.hpp"
#include "formats/spectra/readers.hpp"
#include "formats/units.hpp"

namespace undula::formats {

std::optional<double> spectral_conversion(std::string_view written, std::string_view target) {
  constexpr const char* spellings[][2] = {
      {R"([{}$]|_true\b)", ""},
      {R"(\[)", "("},
      {R"(\])", ")"},
      {"[ _]per[ _]", "/"},
      {"\xC2\xB2", "2"},
      {"\xE2\x81\xBB\xC2\xB9", "-1"},
      {R"(_|\.(?!\d))", " "},
      {R"((\d)([a-z]))", "$1 $2"},
      {" *([*/]) *", "$1"},
      {"cps", "hz"},
      // A name cannot hold a slash, and no one means the product.
      {"(2|rad) (hz)$|(^rad) (s)$|(2 s) (rad)$", "$1$3$5/$2$4$6"},
  };
  constexpr std::size_t longest = 64;
  if (written.size() > longest) return {};
  std::string text = lower_case(written);
  for (const auto& [pattern, plain] : spellings) text = replace_matches(text, pattern, plain);
  const std::optional<double> factor = conversion(text, target);
  return factor && std::abs(*factor - 1) < 1e-14 ? 1 : factor;
}

double density_factor(std::string_view unit, DensityKind kind, const std::string& subject) {
  const std::string target = kind.has_directions ? "m2 s deg-1" : "m2 s";
  const bool is_per_radian = kind.is_angular && !holds(lower_case(unit), "hz");
  if (const auto factor = spectral_conversion(unit, target)) {
    return *factor * (is_per_radian ? two_pi : 1);
  }
  const std::optional<double> factor = spectral_conversion(unit, target + " rad-1");
  if (factor && is_per_radian && (kind.has_directions || !holds(lower_case(unit), "deg"))) {
    return *factor * two_pi;
  }
  const char* usual = kind.has_directions ? "m2/Hz/deg or m2/Hz/rad" : "m2/Hz";
  if (unit.empty()) {
    throw KeyError("units", "is missing, and {} names no unit. Give it, as in {}.", subject, usual);
  }
  throw KeyError("units",
                 "{} is in {}, which is no density of variance that is known here. Convert the "
                 "values to {}, or give their true unit.",
                 subject, in_quotes(unit), usual);
}

}  // namespace undula::formats

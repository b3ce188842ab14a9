// A spectrum as a table of frequencies and densities.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <regex>
#include <span>

#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/spectra/readers.hpp"
#include "formats/spectra/spectral_units.hpp"

namespace undula::formats {
namespace {

constexpr std::string_view angular_names = "omega w \xCF\x89";
constexpr std::size_t longest_text = 200;
constexpr std::size_t most_titles = 500;

/// Whether a word in lower case can only be the start of a unit. "s" and "in" can be much else.
bool starts_unit(std::string_view word) {
  static const std::regex square("^[a-z]+(\\^\\{?|\\*\\*)?(2|\xC2\xB2)");
  if (is_among(word, "hz hertz rad rads radian radians j kj db")) return true;
  std::match_results<std::string_view::const_iterator> match;
  if (std::regex_search(word.begin(), word.end(), match, square)) {
    return spectral_conversion(match.str(), "m2").has_value();
  }
  return word != "in" && spectral_conversion(word, "m").has_value();
}

/// A unit of several words is more than `parse_heading` finds, as in "S(f) cm2 per Hz". It starts
/// at the last opening bracket that lies within no other, or at the first word that can be no name.
Heading split_heading(std::string_view written) {
  static const std::regex argument("\\((f|freq|w|omega|\xCF\x89)\\)");
  std::string text = lower_case(written.substr(0, longest_text));
  // The brackets are the wide ones of East Asian keyboards.
  text = std::regex_replace(text, std::regex("\xEF\xBC\x88(.*)\xEF\xBC\x89"), "($1)");
  text = std::regex_replace(text, argument, " ");
  std::size_t start = std::string::npos;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char before = at == 0 ? ' ' : text[at - 1];
    const bool is_within_unit = start != std::string::npos && holds("/*", {&before, 1});
    if (text[at] == ')' || text[at] == ']') --depth;
    if ((text[at] == '(' || text[at] == '[') && depth++ == 0 && !is_within_unit) start = at;
    if (start != std::string::npos || !holds(" _,/", {&before, 1})) continue;
    const bool is_divisor = before == '/' && text[at] >= 'a' && text[at] <= 'z';
    if (is_divisor || starts_unit(text.substr(at, text.find_first_of(" _,/([", at) - at)))
      start = at;
  }
  if (start == std::string::npos) return {std::string(trimmed(text)), ""};
  std::string_view unit = trimmed(std::string_view(text).substr(start));
  if (holds("([", unit.substr(0, 1)) && unit.find_first_of(")]") + 1 == unit.size()) {
    unit = trimmed(unit, "([ ])");
  }
  return {std::string(trimmed(text.substr(0, start), " _,/")), std::string(unit)};
}

/// The first word of a title that `is_sought` with the word after it, as "line 2 of a.csv mentions
/// 'cm2'". Empty if there is none.
std::string mention_in_titles(const Table& table,
                              bool (*is_sought)(std::string_view, std::string_view)) {
  const std::size_t count = std::min(table.titles.size(), most_titles);
  for (const auto& [line, title] : std::span(table.titles).first(count)) {
    std::string text = lower_case(title.substr(0, longest_text));
    std::ranges::replace_if(
        text,
        [](char c) {
          return holds("#()[]:=,;\"", {&c, 1});
        },
        ' ');
    if (holds(text, "yy") || holds(text, "hh mm")) continue;  // the mm of a date or a time
    const Words words = words_of(text);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
      if (!is_sought(trimmed(words[i], "."), trimmed(next, "."))) continue;
      return fmt::format("line {} of {} mentions {}", line, table.name, in_quotes(words[i]));
    }
  }
  return "";
}

bool names_radians(std::string_view word, std::string_view /*next*/) {
  return std::ranges::any_of(split(word, '/'), [](std::string_view part) {
    return is_among(part, "rad rads radian radians omega");
  });
}

/// Metres and kilometres tell of the site, and hertz of the frequencies.
bool names_other_density(std::string_view word, std::string_view next) {
  if (spectral_conversion(word, "m") >= 1 || is_among(word, "hz hertz j")) return false;
  if (word.starts_with("amplitude")) return true;
  const std::string both = fmt::format("{} {}{}", word, next, next == "per" ? " hz" : "");
  for (const char* usual : {"m2 s", "m2 s rad-1"}) {
    if (spectral_conversion(word, usual) == 1 || spectral_conversion(both, usual) == 1)
      return false;
  }
  const std::string_view first = word.substr(0, word.find('/'));
  return starts_unit(first) && first != "m" && !names_radians(first, "");
}

struct FrequencyUnit {
  double factor = 1;  ///< To hertz, or to rad/s.
  bool is_angular = false;
};

FrequencyUnit read_frequency_unit(const Table& table, std::size_t column) {
  const Table::Column& found = table.columns[column];
  const auto [name, unit] = split_heading(found.heading);
  const bool is_omega = is_among(name, angular_names) || holds(name, "omega") ||
                        holds(name, "angular") || holds(name, "rad");
  if (const auto factor = spectral_conversion(unit, "rad/s")) return {*factor, true};
  if (const auto factor = spectral_conversion(unit, "hz")) {
    return {*factor, is_omega && !holds(unit, "hz")};
  }
  if (is_omega && unit.empty()) return {1, true};
  std::string doubt = mention_in_titles(table, names_radians);
  if (!unit.empty() || !(name.empty() || name[0] == 'f' || holds(name, "freq"))) {
    doubt = fmt::format("{} starts with the column {}", table.name, in_quotes(found.heading));
  } else if (name.empty() &&
             std::ranges::none_of(found.values, [](double f) { return f > 0 && f < 1; })) {
    doubt = fmt::format("the first column of {} may hold periods or count the rows", table.name);
  }
  if (doubt.empty()) return {};
  throw KeyError("file", fmt::format("{}. A spectrum starts with frequencies, in Hz or rad/s: head "
                                     "them `f (Hz)` or `omega (rad/s)`. {}",
                                     doubt, convert_spectrum));
}

/// That of a column whose heading has none is m^2 s, unless its name or a title leaves a doubt.
std::string read_density_unit(const Table& table, std::size_t column, bool is_angular) {
  static const std::regex other("^(amp|var|dir|spread|phase|log|norm|h(s|m0|eight)?$|a$)");
  const std::string& heading = table.columns[column].heading;
  const auto [name, unit] = split_heading(heading);
  const bool says_density = holds(name, "dens") || holds(name, "spec");
  const bool is_area = spectral_conversion(unit, "m2").has_value();
  const bool says_variance = !says_density && (holds(name, "var") || holds(name, "energy"));
  std::string doubt = unit.empty() ? mention_in_titles(table, names_other_density) : "";
  if (is_area ? !says_variance : unit.empty() && !says_density && std::regex_search(name, other)) {
    doubt = fmt::format("the column {} of {} may be no density", in_quotes(heading), table.name);
  }
  if (doubt.empty()) return !unit.empty() ? unit : is_angular ? "m2 s/rad" : "m2/Hz";
  throw KeyError("units",
                 fmt::format("is missing, and {}. Give `units: m2/Hz` or another density's, "
                             "or `m2` for the variance in each band; or head the column "
                             "as in `S (cm2/Hz)`. Amplitudes are for `type: components`.",
                             doubt));
}

void check_rows(const Table& table, const std::vector<double>& frequencies,
                const std::vector<double>& densities) {
  const double sign = frequencies.front() > frequencies.back() ? -1 : 1;
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    const bool marks_gap = densities[i] == 999 || densities[i] == 9999 || densities[i] == 99999;
    if (!(frequencies[i] >= 0 && densities[i] >= 0) || marks_gap) {
      refuse_line(
          table.name, table.lines[i],
          "needs a frequency and a density of zero or more, and no mark of a missing value.");
    }
    if (i == 0 || sign * (frequencies[i] - frequencies[i - 1]) > 0) continue;
    refuse_line(table.name, table.lines[i],
                fmt::format("the frequency {} is out of order or repeated. Sort the rows.",
                            frequencies[i]));
  }
}

}  // namespace

bool is_like_density_table(std::string_view text) {
  if (text.starts_with('{') || text.starts_with('<')) return false;  // JSON or XML
  std::array<double, 2> before{NAN, NAN};
  std::array<int, 2> trend{};
  int steps = -1;
  for (int line = 0; line < 1000 && !text.empty(); ++line) {
    Words words = words_of(take_line(text));
    words.resize(2, "-");
    if (!to_number(words[0]) && !to_number(words[1])) continue;
    ++steps;
    for (const int i : {0, 1}) {
      const double value = to_number(words[i]).value_or(before[i]);
      trend[i] += static_cast<int>(value > before[i]) - static_cast<int>(value < before[i]);
      before[i] = value;
    }
  }
  // A few rows may be the damaged ones.
  return std::max(std::abs(trend[0]), std::abs(trend[1])) >= 0.8 * steps - 2;
}

std::size_t frequency_column(const Table& table) {
  for (const std::string_view names :
       {std::string_view("f freq frequency frequencies"), angular_names}) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      const std::string name = parse_heading(table.columns[i].heading).name;
      if (is_among(name == "angular frequency" ? "omega" : name, names)) return i;
    }
  }
  return 0;
}

MeasuredSpectrum read_density_table(const Table& table, std::size_t column,
                                    const SpectrumKeys& keys) {
  const std::size_t first = frequency_column(table);
  const auto [factor, is_angular] = read_frequency_unit(table, first);
  MeasuredSpectrum spectrum;
  spectrum.units = keys.units.empty() ? read_density_unit(table, column, is_angular) : keys.units;
  spectrum.keys = "column units separator decimal skip_rows";
  std::vector<double> frequencies = table.numbers(first);
  std::vector<double> values = table.numbers(column);
  const std::optional<double> area = spectral_conversion(spectrum.units, "m2");
  const double scale =
      area ? *area
           : density_factor(spectrum.units,
                            {.is_angular = is_angular || holds(lower_case(spectrum.units), "rad")},
                            fmt::format("the column {} of {}",
                                        in_quotes(table.columns[column].heading), table.name));
  spectrum.format = fmt::format("{}; frequencies in column {}, in {}; {} in column {}",
                                table.summary(), first + 1, is_angular ? "rad/s" : "Hz",
                                area ? "the variances of bands" : "densities", column + 1);
  check_rows(table, frequencies, values);
  for (double& value : frequencies)
    value = value * factor / (is_angular ? 2 * std::numbers::pi : 1);
  for (double& value : values) value *= scale;
  spectrum.frequencies = frequencies;
  spectrum.density = values;
  if (area) spectrum.set_bands(frequencies, {}, values);
  return spectrum;
}

}  // namespace undula::formats

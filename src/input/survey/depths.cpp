// From a file's numbers to depths: their sign, their unit, and those that mark a gap.
#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/units.hpp"
#include "input/survey/bed_file.hpp"

namespace undula::input {
namespace {

constexpr double usual_marks[] = {99, 999, 999.9, 999.99, 9999, 32767, 32768, 99999, 999999};
constexpr double beyond_any_bed = 1e7;
constexpr double deepest_trench = 12000;

bool is_mark(double value, double mark) {
  return std::abs(value - mark) <= 2e-7 * std::abs(mark);  // It may have been a float.
}

/// Over the values that are not NaN, and not `except`.
std::array<double, 2> range_of(const std::vector<double>& values, double except = NAN) {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const double value : values) {
    if (value == except) continue;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  return {least, greatest};
}

/// A number such as -99 that stands far from all others.
void refuse_likely_mark(const Entry& nodata, const std::vector<double>& values) {
  for (const double end : range_of(values)) {
    const double size = std::abs(end);
    if (std::ranges::none_of(usual_marks, [&](double mark) { return is_mark(size, mark); }))
      continue;
    const auto [least, greatest] = range_of(values, end);
    const double apart = std::max(least - end, end - greatest);
    if (least > greatest || apart < (size < 100 ? 0.5 : 0.05) * size) continue;
    nodata.refuse(
        "is missing, but the file holds {0:g} far from its other values, which lie from {1:g} to "
        "{2:g}. Give `nodata: {0:g}` if it marks a gap, or else `nodata: none`.",
        end, least, greatest);
  }
}

void blank_gaps(const Entry& nodata, std::vector<double>& values) {
  const bool has_mark = nodata.given() && nodata.is_number_or({"none", "nan"});
  const double mark = has_mark ? nodata.number() : NAN;
  for (double& value : values) {
    if (std::abs(value) >= beyond_any_bed || is_mark(value, mark)) value = NAN;
  }
  if (!nodata.given()) refuse_likely_mark(nodata, values);
}

bool is_positive_down(const Entry& entry, const BedFile& bed, double level) {
  const auto [least, greatest] = range_of(bed.values);
  // Soundings are often headed "depth" and negative all the same.
  const bool contradicts = (bed.positive == "down" && greatest <= 0) ||
                           (bed.positive == "up" && least >= 0 && level <= 0);
  if (!entry.given() && (bed.positive.empty() || contradicts)) {
    entry.refuse(
        "is missing, and the file {}. Its values lie from {:g} to {:g}. Give `positive: up` if "
        "they "
        "are elevations, or `positive: down` if they are depths.",
        contradicts ? "would hold no water if its names were right"
                    : "does not say which way they count",
        least, greatest);
  }
  const std::string_view way = entry.or_default(bed.positive).word();
  if (!bed.positive.empty() && way != bed.positive && !contradicts) {
    entry.warn("{} is used, though the file says {}. Leave it out to follow the file.", way,
               bed.positive);
  }
  return way == "down";
}

std::optional<Unit> find_length_unit(const std::string& text) {
  const std::string lower = lower_case(trimmed(text));
  // The US survey foot is longer by two parts in a million, which no depth is known to.
  if (holds(lower, "foot") || holds(lower, "feet") || holds(lower, "ftus")) return find_unit("ft");
  // "m MSL" and "meters above datum" name their unit first.
  const std::optional<Unit> unit = find_unit(lower.substr(0, lower.find_first_of(" ,+_")));
  return unit && unit->of == Unit::Of::length ? unit : std::nullopt;
}

}  // namespace

std::string direction_in_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (holds(lower, "elev") || holds(lower, "height") || holds(lower, "altitude")) return "up";
  return holds(lower, "depth") ? "down" : "";
}

double read_length_unit(const Entry& entry, const std::string& own) {
  constexpr std::string_view choices = "m, cm, mm, ft or in";
  const std::optional<Unit> files = find_length_unit(own);
  if (!entry.given() && !files && !own.empty()) {
    entry.refuse(
        "is missing, and the file's {} is no known unit. Convert the file, or give {} if it means "
        "one of them.",
        in_quotes(own), choices);
  }
  const std::optional<Unit> unit =
      find_length_unit(entry.or_default(files ? files->name : "m").text());
  if (!unit) entry.refuse("{} is not known. Use {}.", in_quotes(entry.text()), choices);
  if (files && files->name != unit->name) {
    entry.warn("{} is used, though the file says {}. Leave it out to follow the file.", unit->name,
               in_quotes(own));
  }
  return unit->in_si;
}

void convert_to_depths(const Entry& section, const std::string& crs_unit, BedFile& bed) {
  blank_gaps(section["nodata"], bed.values);
  const auto [least, greatest] = range_of(bed.values);
  if (least > greatest) section["file"].refuse("holds nothing but gaps. Check `nodata`.");
  if (!crs_unit.empty() && bed.units.empty() && !section["units"].given()) {
    section["units"].refuse(
        "is missing. The file's x and y are in {}, and it does not say what its heights are in. "
        "Give `units: ft` or `units: m`.",
        crs_unit);
  }
  const double metres = read_length_unit(section["units"], bed.units);
  if (std::max(-least, greatest) * metres > deepest_trench) {
    section["file"].refuse(
        "holds values from {:g} to {:g}, beyond any sea bed. Give `nodata` if "
        "one marks a gap, or `units`.",
        least, greatest);
  }
  const double level = section["water_level"].or_default(0).number();
  const double scale = is_positive_down(section["positive"], bed, level) ? metres : -metres;
  for (double& value : bed.values) value = value * scale + level;
}

}  // namespace undula::input

#include "input/time_series.hpp"

#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/units.hpp"
#include "input/input_file.hpp"
#include "input/table_doubts.hpp"

namespace undula::input {
namespace {

constexpr double longest_gap = 4.5;  // steps: three samples in a row may be missing

/// A default column goes into the resolved case by its heading, if that finds it again.
void set_default(const Entry& entry, const Table& table, std::size_t column) {
  const std::string& heading = table.columns[column].heading;
  const bool is_clear =
      !heading.empty() && !to_number(heading) &&
      std::ranges::count(table.columns, lower_case(heading),
                         [](const Table::Column& other) { return lower_case(other.heading); }) == 1;
  static_cast<void>(entry.or_default(is_clear ? heading : std::to_string(column + 1)));
}

std::size_t find_time_column(const Entry& entry, const Table& table) {
  if (!entry.given()) {
    const auto named = column_named(table, {"time", "t", "seconds", "timestamp", "datetime"});
    const bool first_counts_rows =
        column_named(table, {"index", "sample", "n", "no", "i", "id", "row"}) == 0 ||
        (table.columns[0].heading.empty() && !table.columns[1].heading.empty());
    if (!named && first_counts_rows) {
      entry.refuse("is missing, and the first column of {} does not look like time. Give {}.",
                   table.name, column_choices(table));
    }
    set_default(entry, table, named.value_or(0));
  }
  return find_column(entry, table);
}

std::size_t find_value_column(const Entry& entry, const Table& table, std::size_t time_column) {
  if (!entry.given()) {
    const std::optional<std::size_t> only = only_other_numbers(table, time_column);
    if (!only) {
      entry.refuse("is missing, and {} has several. Give {}.", table.name, column_choices(table));
    }
    set_default(entry, table, *only);
  }
  const std::size_t column = find_column(entry, table);
  if (column == time_column) {
    entry.refuse("is the column of times. Columns count from 1: give {}.", column_choices(table));
  }
  return column;
}

/// "30 min of data" is a common title, but milliseconds are likely to be those of the rows.
bool is_under_a_second(std::string_view word) {
  const std::optional<Unit> unit = find_unit(word);
  return unit && unit->of == Unit::Of::time && unit->in_si < 1 && word != "us";
}

void refuse_time_units_in_titles(const Entry& entry, const Table& table) {
  std::optional<Mention> mention = find_mention(table, is_under_a_second);
  for (const auto& [line, text] : table.titles) {
    const std::string lower = lower_case(text);
    for (const std::string_view unit :
         {"(min", "[min", "(h)", "[h]", "(hours", "[hours", " in minutes", " in hours"}) {
      if (!holds(lower, unit) || !holds(lower, "time")) continue;
      mention = {fmt::format("line {} of {}", line, table.name),
                 std::string(trimmed(unit, " ()[]"))};
    }
  }
  if (!mention) return;
  entry.refuse("the times name no unit, but {} mentions {}. Head them as `t (s)` or `t (ms)`.",
               mention->place, in_quotes(mention->word));
}

/// Spreadsheets and MATLAB count a date in days, and loggers in milliseconds since 1970.
void refuse_counted_dates(const Table& table, std::size_t column) {
  const std::vector<double>& times = table.numbers(column);
  const double step = (times.back() - times.front()) / static_cast<double>(times.size());
  const bool may_be_days = times.front() > 2e4 && times.front() < 3e6 && step > 0 && step < 2e-4;
  if (!may_be_days && !(times.front() > 1e11)) return;
  refuse_line(
      table.name, table.lines[0],
      fmt::format("the time {0} may be a date in {1}. Head the column `t ({1})` or `t (s)`.",
                  times.front(), may_be_days ? "days" : "ms"));
}

double seconds_per_unit(const Entry& entry, const Table& table, std::size_t column) {
  const std::string& heading = table.columns[column].heading;
  const std::string written = parse_heading(heading).unit;
  if (written.empty()) {
    if (const std::optional<Unit> unit = find_unit(heading); unit && unit->of == Unit::Of::time)
      return unit->in_si;
    refuse_time_units_in_titles(entry, table);
    refuse_counted_dates(table, column);
  }
  if (written.empty() || written == "utc") return 1;
  const std::optional<Unit> unit = find_unit(written);
  if (!unit || unit->of != Unit::Of::time) {
    entry.refuse("{} is not in s, ms, min, hours or days. Name the column of times.",
                 in_quotes(heading));
  }
  return unit->in_si;
}

Unit read_unit(const Entry& entry, const Table& table, const std::string& heading) {
  const std::string written = parse_heading(heading).unit;
  std::optional<Unit> own = find_unit(written);
  if (own && own->of == Unit::Of::time) own.reset();
  if (!entry.given() && !own) {
    if (!written.empty() && written != "t") {
      entry.refuse("is missing, and the column {} is in no known unit. Give m, cm, mm, ft or in.",
                   in_quotes(heading));
    }
    refuse_any_units_in_titles(entry, table);
  }
  const std::optional<Unit> unit = find_unit(entry.or_default(own ? own->name : "m").text());
  if (!unit || unit->of == Unit::Of::time) {
    entry.refuse("{} is not known. Use m, cm, mm, ft or in.", in_quotes(entry.text()));
  }
  if (own && own->in_si != unit->in_si) {
    entry.warn("{} is used, though the column is headed {}. Leave it out to follow the heading.",
               unit->name, in_quotes(heading));
  }
  return *unit;
}

bool read_is_velocity(const Entry& section, const Unit& unit, const std::string& heading) {
  const std::optional<Unit> own = find_unit(parse_heading(heading).unit);
  const bool is_speed = unit.of == Unit::Of::speed || (own && own->of == Unit::Of::speed);
  const bool is_named = lower_case(heading).find("veloc") != std::string::npos;
  const Entry quantity = section["quantity"];
  const bool is_velocity =
      quantity.or_default(is_speed || is_named ? "velocity" : "position").word() == "velocity";
  if (is_speed && !is_velocity) quantity.refuse("the column is a speed. Use `velocity`.");
  if (is_velocity && own && own->of == Unit::Of::length && !is_speed) {
    quantity.refuse("the column {} is a length. Use `position`, or name another column.",
                    in_quotes(heading));
  }
  return is_velocity;
}

/// Loggers write these for a sample that they missed.
bool is_missing(double value) {
  const double size = std::abs(value);
  return std::isnan(value) || size == 999 || size == 9999 || size == 99999 || size == 999.9 ||
         size == 999.99 || size > 1e20;
}

double median_step(const Table& table, const std::vector<double>& times) {
  std::vector<double> steps;
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (std::isnan(times[row])) refuse_line(table.name, table.lines[row], "has no time. Add it.");
    if (row == 0) continue;
    steps.push_back(times[row] - times[row - 1]);
    if (steps.back() > 0) continue;
    refuse_line(table.name, table.lines[row],
                fmt::format("the time {} is not after the {} of line {}. Sort the rows by time, "
                            "remove repeats, or write the times with more digits.",
                            times[row], times[row - 1], table.lines[row - 1]));
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

/// In the file's units, without the samples that are missing.
TimeSeries present_samples(const Entry& file, const Table& table, const std::vector<double>& times,
                           const std::vector<double>& values) {
  TimeSeries series{.times = {}, .values = {}, .step = median_step(table, times)};
  std::vector<int> gaps;
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (is_missing(values[row])) continue;
    const double gap = series.times.empty() ? 0 : times[row] - series.times.back();
    if (gap > longest_gap * series.step) {
      refuse_line(table.name, table.lines[row],
                  fmt::format("ends a gap from time {} to {}, where samples are {:.4g} apart. "
                              "Fill the gap, or cut the record short.",
                              series.times.back(), times[row], series.step));
    }
    if (gap > 1.75 * series.step) gaps.push_back(table.lines[row]);
    series.times.push_back(times[row]);
    series.values.push_back(values[row]);
  }
  if (series.times.size() < 4) {
    file.refuse("{} has {} samples in that column, where at least 4 are needed.", table.name,
                series.times.size());
  }
  if (series.times.front() > times.front() || series.times.back() < times.back()) {
    file.warn("{} has values in that column only from time {} to {}, and is at rest outside them.",
              table.name, series.times.front(), series.times.back());
  }
  if (!gaps.empty()) {
    file.warn("{} has {} short gap{}, the first before line {}. A spline fills in what is missing.",
              table.name, gaps.size(), gaps.size() == 1 ? "" : "s", gaps[0]);
  }
  return series;
}

/// A date would pass for a subtraction.
double read_start(const Entry& entry, double first) {
  if (entry.given()) {
    if (const std::optional<double> date = to_date(entry.text())) entry.set(*date);
  }
  return entry.or_default(first).number();
}

/// The spline and the Fourier transform divide by the intervals and square the values.
void check_scale(const Entry& section, const TimeSeries& series) {
  const auto is_too_near = [](double a, double b) { return !(b - a > 1e-9); };
  if (std::ranges::adjacent_find(series.times, is_too_near) != series.times.end() ||
      !(series.times.back() - series.times.front() < 1e10)) {
    section["file"].refuse(
        "its times lie under a nanosecond apart, or span centuries. Check their units and "
        "`start`.");
  }
  if (std::ranges::any_of(series.values, [](double value) { return !(std::abs(value) < 1e30); })) {
    section["offset"].refuse("is out of all proportion. Give the reading at rest.");
  }
}

}  // namespace

EvenSamples TimeSeries::evenly() const {
  const double span = times.back() - times.front();
  const auto intervals = std::lround(span / step);
  EvenSamples even{.first = times.front(), .step = span / intervals, .values = {}};
  const Spline spline(times, values);
  for (long i = 0; i <= intervals; ++i) even.values.push_back(spline(even.first + i * even.step));
  return even;
}

TimeSeries read_time_series(const Entry& section, bool may_be_velocity) {
  const Table table =
      read_table(section, read_input_file(section), {.most_lines = limits::record_lines});
  if (table.columns.size() < 2) {
    section["file"].refuse("{} has only one column. It needs one of times as well.", table.name);
  }
  warn_of_skipped_rows(section["file"], table);
  const std::size_t time_column = find_time_column(section["time_column"], table);
  const std::size_t column = find_value_column(section["column"], table, time_column);
  const std::string& heading = table.columns[column].heading;
  const Unit unit = read_unit(section["units"], table, heading);
  if (!may_be_velocity && unit.of == Unit::Of::speed) {
    section["column"].refuse("is in {}, but an elevation is needed.", unit.name);
  }
  const double seconds = seconds_per_unit(section["time_column"], table, time_column);

  const std::vector<double>& times = table.numbers(time_column);
  TimeSeries series = present_samples(section["file"], table, times, table.numbers(column));
  series.unit = unit.in_si;
  series.is_velocity = may_be_velocity && read_is_velocity(section, unit, heading);
  const double start = read_start(section["start"], times.front());
  if (start >= series.times.back()) {
    section["start"].refuse("{} is past the record, which runs from {} to {}.", start,
                            series.times.front(), series.times.back());
  }
  const double offset = section["offset"].or_default(0).number();
  for (double& time : series.times) time = (time - start) * seconds;
  for (double& value : series.values) value = (value - offset) * series.unit;
  series.step *= seconds;
  check_scale(section, series);
  return series;
}

}  // namespace undula::input

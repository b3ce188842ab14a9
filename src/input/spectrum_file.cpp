#include "input/spectrum_file.hpp"

#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/spectra/readers.hpp"
#include "formats/text_file.hpp"
#include "input/input_file.hpp"

namespace undula::input {
namespace {

/// In the order of `Compass`.
constexpr std::string_view conventions[] = {"cartesian", "from", "to"};

/// An index from a number that counts from 1.
std::size_t choose(const Entry& entry, std::size_t count) {
  if (entry.was_left_out() && count > 1) {
    entry.warn("is not given, so the first of the file's {} is used. Give 1 to {}.", count, count);
  }
  return entry.or_default(1).integer(1, static_cast<int>(count)) - 1;
}

std::size_t choose_record(const Entry& entry, const std::vector<double>& dates) {
  if (dates.empty()) throw KeyError("file", "holds no records. Check that it is complete.");
  if (!entry.given() || to_number(entry.text())) return choose(entry, dates.size());
  const std::optional<double> date = to_date(entry.text());
  if (!date) {
    entry.refuse("{} is not known. Give a number from 1, or a date such as 2024-01-31 12:00.",
                 in_quotes(entry.text()));
  }
  if (std::isnan(dates[0])) entry.refuse("the file has no dates. Give a number from 1.");
  const auto nearest =
      std::ranges::min_element(dates, {}, [&](double other) { return std::abs(other - *date); });
  if (std::abs(*nearest - *date) > 59) {
    entry.refuse("the file has no record of that time. The nearest is {}, in UTC.",
                 date_text(*nearest));
  }
  return nearest - dates.begin();
}

/// The choices of site and record that a reader asks for, in words.
struct Chosen {
  std::optional<std::string> site;
  std::optional<std::string> record;
};

SpectrumKeys read_keys(const Entry& train, Chosen& chosen) {
  SpectrumKeys keys;
  keys.site = [&](std::size_t count) {
    const std::size_t site = choose(train["site"], count);
    chosen.site = count > 1 ? fmt::format(", site {} of {}", site + 1, count) : "";
    return site;
  };
  keys.record = [&](const std::vector<double>& dates) {
    const std::size_t record = choose_record(train["record"], dates);
    chosen.record =
        (dates.size() > 1 ? fmt::format(", record {} of {}", record + 1, dates.size()) : "") +
        (std::isnan(dates[record]) ? "" : ", at " + date_text(dates[record]));
    return record;
  };
  if (!train["variable"].was_left_out()) keys.variable = train["variable"].text();
  if (!train["units"].was_left_out()) keys.units = train["units"].text();
  if (!train["convention"].was_left_out()) {
    const auto* word = std::ranges::find(conventions, train["convention"].word());
    keys.convention = static_cast<Compass>(word - std::begin(conventions));
  }
  return keys;
}

[[noreturn]] void refuse_format(const std::string& name, std::string_view advice = "") {
  throw KeyError(
      "file",
      fmt::format("the format of {} is not read.{} Those that are read are SWAN's, NDBC's "
                  "and FUNWAVE's text, NetCDF, and a table of frequencies and densities. {}",
                  name, advice, convert_spectrum));
}

std::size_t choose_column(const Entry& entry, const Table& table) {
  const std::size_t first = frequency_column(table);
  const std::optional<std::size_t> only = only_other_numbers(table, first);
  if (table.columns.size() < 2 || (!only && !entry.given())) {
    entry.refuse(
        "{} is read as a table, but has {} columns. It needs frequencies in the first, and "
        "densities in the second or in the one that this key names.",
        table.name, table.columns.size());
  }
  const std::size_t column =
      find_column(entry.or_default(std::to_string(only.value_or(0) + 1)), table);
  if (column == first) entry.refuse("is that of the frequencies. Columns count from 1.");
  return column;
}

/// Any text that is in no other format comes here, so the faults of a table are told only of text
/// that is like one.
MeasuredSpectrum read_as_table(const Entry& train, const InputFile& file, std::string_view text,
                               const SpectrumKeys& keys) {
  try {
    const Table table = read_table(train, file);
    warn_of_skipped_rows(train["file"], table);
    return read_density_table(table, choose_column(train["column"], table), keys);
  } catch (const KeyError&) {
    throw;
  } catch (const InputError& error) {
    if (!train["column"].was_left_out() || is_like_density_table(text)) {
      throw InputError(fmt::format("{} {}", error.what(), convert_spectrum));
    }
    refuse_format(file.name);
  }
}

MeasuredSpectrum read_any_format(const Entry& train, const SpectrumKeys& keys) {
  InputFile file = read_input_file(train);
  if (file.bytes.starts_with("CDF") || file.bytes.starts_with("\x89HDF")) {
    return read_netcdf_spectrum(std::move(file), keys);
  }
  std::string text;
  try {
    text = to_text(file.bytes, file.name);
  } catch (const InputError&) {
    refuse_format(
        file.name,
        " Unpack it if it is compressed, and save a workbook or other text as CSV in UTF-8.");
  }
  if (const auto body = find_body(text, file.name, begins_swan)) {
    return read_swan(LineReader(*body), keys);
  }
  if (const auto body = find_body(text, file.name, begins_ndbc)) {
    return read_ndbc(LineReader(*body), keys);
  }
  if (const auto body = find_body(text, file.name, begins_funwave)) {
    return read_funwave(LineReader(*body));
  }
  return read_as_table(train, file, text, keys);
}

void refuse_unused_keys(const Entry& train, const MeasuredSpectrum& spectrum,
                        const Chosen& chosen) {
  for (const Entry& key : train.items()) {
    if (key.given() && !is_among(key.name(), spectrum.keys) &&
        is_among(key.name(), "column variable units convention separator decimal skip_rows")) {
      key.refuse("has no use in this file, which is read as {}. Remove it.", spectrum.format);
    }
  }
  if (!chosen.site && train["site"].given()) choose(train["site"], 1);
  if (!chosen.record && train["record"].given()) choose(train["record"], 1);
}

/// So that the resolved case says how the file was read, and a resumed run cannot read it
/// otherwise.
void record_defaults(const Entry& train, const MeasuredSpectrum& spectrum) {
  for (const auto& [key, value] :
       {std::pair<const char*, std::string_view>{"variable", spectrum.variable},
        {"units", spectrum.units},
        {"convention", conventions[static_cast<int>(spectrum.compass)]}}) {
    if (is_among(key, spectrum.keys)) static_cast<void>(train[key].or_default(value).text());
  }
}

std::string describe_directions(const MeasuredSpectrum& spectrum) {
  if (spectrum.edges.empty()) return "no directions";
  const char* count = spectrum.edges.size() == 2 ? "one direction" : "directions";
  if (spectrum.compass == Compass::cartesian) {
    return fmt::format("{} of travel, anticlockwise from +x", count);
  }
  return fmt::format("{} that the waves {}, clockwise from north", count,
                     spectrum.compass == Compass::from_north ? "come from" : "go to");
}

}  // namespace

MeasuredSpectrum read_spectrum_file(const Entry& train) {
  return naming_keys(train, [&] {
    Chosen chosen;
    MeasuredSpectrum spectrum = read_any_format(train, read_keys(train, chosen));
    refuse_unused_keys(train, spectrum, chosen);
    record_defaults(train, spectrum);
    const std::string origin =
        spectrum.format + chosen.site.value_or("") + chosen.record.value_or("");
    spectrum.validate(origin);
    train["file"].tell_reading("{}, in {}; {}", origin,
                               spectrum.units.empty() ? "m of amplitude" : spectrum.units,
                               describe_directions(spectrum));
    return spectrum;
  });
}

}  // namespace undula::input

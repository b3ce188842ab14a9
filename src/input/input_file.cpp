#include "input/input_file.hpp"

#include <sha2.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/text_file.hpp"
#include "formats/units.hpp"
#include "kernels/errors.hpp"

namespace undula::input {
namespace {

std::string sha256(const std::string& bytes) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
  return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                    digits.data());
}

std::vector<std::size_t> columns_called(const std::string& name, const Table& table) {
  std::vector<std::size_t> whole;
  std::vector<std::size_t> without_unit;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const std::string& heading = table.columns[i].heading;
    if (lower_case(heading) == name) whole.push_back(i);
    if (parse_heading(heading).name == name) without_unit.push_back(i);
  }
  return whole.empty() ? without_unit : whole;
}

}  // namespace

InputFile read_input_file(const Entry& section, const std::string& prefix) {
  const Entry entry = section[prefix + "file"];
  const std::filesystem::path path = entry.file();
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
    entry.refuse("{} is not a file. Check the path.", path.string());
  }
  InputFile file{.name = path.string(), .bytes = {}};
  try {
    file.bytes = read_bytes(path, limits::data_megabytes);
  } catch (const InputError& error) {
    entry.refuse("{} Paths are relative to the case file.", error.what());
  }
  const std::string hash = sha256(file.bytes);
  if (const Entry stated = section[prefix + "sha256"];
      lower_case(stated.or_default(hash).text()) != hash) {
    stated.refuse("{} has changed: its hash is now {}. Restore the file, or remove this key.",
                  file.name, hash);
  }
  return file;
}

void refuse_keys(const Entry& section, std::string_view keys, std::string_view why) {
  for (const std::string_view key : split(keys, ' ')) {
    if (section[key].given()) section[key].refuse("{}. Remove it.", why);
  }
}

Table read_table(const Entry& /*section*/, const InputFile& file, TableOptions options) {
  return parse_table(to_text(file.bytes, file.name), file.name, options);
}

std::size_t find_column(const Entry& entry, const Table& table) {
  const std::string written = entry.text();
  const std::vector<std::size_t> named = columns_called(lower_case(trimmed(written)), table);
  const double number = to_number(written).value_or(0);
  const bool is_place = number >= 1 && number <= std::ssize(table.columns) &&
                        written.find_first_not_of("0123456789") == std::string::npos;
  const std::size_t place = is_place ? static_cast<std::size_t>(number) - 1 : 0;
  if (named.size() > 1 || (is_place && !named.empty() && named[0] != place)) {
    entry.refuse("{} could be column {} or {} of {}. Give its number, or rename the columns.",
                 in_quotes(written), named[0] + 1, (is_place ? place : named[1]) + 1, table.name);
  }
  if (!is_place && named.empty()) {
    entry.refuse("{} has no column {}. Give {}.", table.name, in_quotes(written),
                 column_choices(table));
  }
  return is_place ? place : named[0];
}

std::optional<std::size_t> column_named(const Table& table, const Words& names) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const std::string name = parse_heading(table.columns[i].heading).name;
    if (std::ranges::find(names, name) != names.end()) return i;
  }
  return {};
}

std::optional<std::size_t> only_other_numbers(const Table& table, std::size_t taken) {
  if (table.columns.size() == 2) return 1 - taken;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const auto is_number = [](double value) { return !std::isnan(value); };
    if (i != taken && std::ranges::any_of(table.columns[i].values, is_number)) others.push_back(i);
  }
  return others.size() == 1 ? std::optional(others[0]) : std::nullopt;
}

std::optional<Mention> find_mention(const Table& table, bool (*is_sought)(std::string_view)) {
  std::vector<Table::Text> texts = table.titles;
  for (const Table::Column& column : table.columns) texts.push_back({0, column.heading});
  for (const auto& [line, text] : texts) {
    std::string letters = lower_case(text);
    std::ranges::replace_if(
        letters, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    if (holds(letters, "yy") || holds(letters, "hh mm")) continue;  // the mm of a date or a time
    for (const std::string_view word : cells_of(letters, ' ')) {
      if (!is_sought(word)) continue;
      const std::string place = line == 0 ? "a heading" : fmt::format("line {}", line);
      return Mention{fmt::format("{} of {}", place, table.name), std::string(word)};
    }
  }
  return {};
}

bool is_other_length(std::string_view word) {
  const std::optional<Unit> unit = find_unit(word);
  // Kilometres tell where a site is more often than what its values are in.
  return unit && unit->of != Unit::Of::time && unit->in_si < 1 && word != "in";
}

void refuse_units_in_titles(const Entry& entry, const Table& table) {
  const std::optional<Mention> mention = find_mention(table, is_other_length);
  if (!mention) return;
  entry.refuse(
      "is missing. The values name no unit, but {} mentions {}. Give `units: {}` or `units: m`.",
      mention->place, in_quotes(mention->word), find_unit(mention->word)->name);
}

std::string column_choices(const Table& table) {
  std::string choices = fmt::format("a number from 1 to {}", table.columns.size());
  const char* lead = ", or one of ";
  for (std::size_t i = 0; i < std::min<std::size_t>(table.columns.size(), 20); ++i) {
    if (table.columns[i].heading.empty()) continue;
    choices.append(std::exchange(lead, ", ")).append(in_quotes(table.columns[i].heading));
  }
  return choices;
}

}  // namespace undula::input

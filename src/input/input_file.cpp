#include "input/input_file.hpp"

#include <sha2.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/text_file.hpp"
#include "formats/units.hpp"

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

/// One of `marks`, written as itself or by its name.
char read_mark(const Entry& entry, std::string_view marks, std::string_view choices) {
  constexpr std::pair<std::string_view, char> names[] = {{"comma", ','},
                                                         {"semicolon", ';'},
                                                         {"tab \\t", '\t'},
                                                         {"space blank whitespace", ' '},
                                                         {"point dot", '.'}};
  std::string written = lower_case(entry.text());
  for (const auto& [spellings, mark] : names) {
    if (is_among(written, spellings)) written = mark;
  }
  if (written.size() == 1 && holds(marks, written)) return written[0];
  entry.refuse("cannot be {}. Give {}.", in_quotes(written), choices);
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

Table read_table(const Entry& section, const InputFile& file, TableOptions options) {
  const Entry separator = section["separator"];
  const Entry decimal = section["decimal"];
  const Entry skip_rows = section["skip_rows"];
  if (!separator.was_left_out()) {
    options.separator = read_mark(separator, ",;\t| :", R"(",", ";", "|", ":", tab or space)");
  }
  if (!decimal.was_left_out()) options.decimal = read_mark(decimal, ".,", R"("." or ",")");
  if (!skip_rows.was_left_out()) options.skip_rows = skip_rows.integer(0, limits::table_lines);
  Table table = naming_keys(
      section, [&] { return parse_table(to_text(file.bytes, file.name), file.name, options); });
  for (const auto& [entry, mark] :
       {std::pair(separator, table.layout.separator), {decimal, table.layout.decimal}}) {
    entry.set_default({&mark, 1});
  }
  static_cast<void>(skip_rows.or_default(table.layout.skip_rows));
  section["file"].tell_reading("{}", table.summary());
  return table;
}

void warn_of_skipped_rows(const Entry& file, const Table& table) {
  if (table.skipped.empty()) return;
  const std::size_t others = table.skipped.size() - 1;
  file.warn(
      "line {} of {} looks like a row but is skipped{}: {}. If it is data, give it its numbers and "
      "a first cell that is no comment or total. If not, start it with # and a space.",
      table.skipped[0].line, table.name,
      others == 0 ? ""
                  : fmt::format(", with {} more up to line {}", others, table.skipped.back().line),
      in_quotes(table.skipped[0].text));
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

void refuse_units_in_titles(const Entry& entry, const Table& table) {
  const std::optional<Mention> mention = find_mention(table, is_other_length);
  if (!mention) return;
  const std::optional<Unit> unit = find_unit(mention->word);
  entry.refuse(
      "is missing. The values name no unit, but {} mentions {}. Give {}`units: m` if they are in "
      "metres.",
      mention->place, in_quotes(mention->word),
      unit ? fmt::format("`units: {}`, or ", unit->name) : "");
}

}  // namespace undula::input

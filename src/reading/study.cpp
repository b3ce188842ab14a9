#include "reading/study.hpp"

#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "formats/units.hpp"
#include "setup/files/input_file.hpp"

namespace undula {
namespace input {
namespace {

using Shape = Value::Shape;

/// Whether a heading starts with a key at the top of a case.
bool is_key_path(std::string_view heading) {
  const std::string name = parse_heading(heading).name;
  return !holds(name, " ") && blank_spec().member(name.substr(0, name.find('.'))) != nullptr;
}

/// Keys may be nested as in the case itself, or written as paths.
void add_varied(const Value& keys, const std::string& path, std::vector<Study::Factor>& factors) {
  for (const Value& key : keys.children) {
    const std::string own = join_path(path, key.name);
    if (key.shape == Shape::map && !key.children.empty()) {
      add_varied(key, own, factors);
      continue;
    }
    if (key.shape != Shape::list || key.children.empty()) {
      throw InputError(located(key.place, "study.vary." + own,
                               "has no list of values. Give one, as in waves.hs: [1.5, 2, 2.5]."));
    }
    Study::Factor& factor = factors.emplace_back();
    for (const Value& value : key.children) factor.push_back({{own, value}});
  }
}

Value value_in(const Table& table, const Table::Column& column, std::size_t row) {
  const std::string& cell = column.cells[row];
  const std::string place = fmt::format("{}:{}", table.name, table.lines[row]);
  if (cell.empty()) {
    throw InputError(
        located(place, column.name, "has no value. Give one, or null for the key's default."));
  }
  if (cell.starts_with('(') && cell.ends_with(')') &&
      cell.find_first_not_of("()., 0123456789") == std::string::npos) {
    throw InputError(located(place, column.name,
                             in_quotes(cell) + " may be a spreadsheet's negative number. Write it "
                                               "with a minus sign, or without the brackets."));
  }
  if (cell == "null" || cell.starts_with('[') || cell.starts_with('{'))
    return parse_document(cell, {.name = place, .path = column.name});
  // Digits alone may be a name, such as 007.
  const bool is_number = !column.has_dates && !std::isnan(column.values[row]) && !is_digits(cell);
  return {.shape = Shape::scalar,
          .text = is_number ? fmt::format("{}", column.values[row]) : cell,
          .place = place};
}

Study::Factor rows_of(File& key) {
  const Table table = read_table(
      key, read_input_file(key),
      {.has_names = true, .most_lines = limits::members + 100, .is_heading = is_key_path});
  Study::Factor rows(table.lines.size());
  for (const Table::Column& column : table.columns) {
    // pandas and R number their rows in a first column.
    if (&column == table.columns.data() &&
        (column.name.empty() || column.name.starts_with("unnamed")))
      continue;
    if (!is_key_path(column.heading)) {
      key.refuse(
          "the heading {} in {} is no key's path. Give one such as waves.hs, or remove the "
          "column.",
          in_quotes(column.heading), table.name);
    }
    if (!column.unit.empty() && !is_among(column.unit, "m s deg degree degrees ° hz m/s -")) {
      key.refuse("the column {} of {} is not in the key's own unit. Convert it, and head it {}.",
                 in_quotes(column.heading), table.name, column.name);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].push_back({column.name, value_in(table, column, row)});
    }
  }
  return rows;
}

/// A value that the study would silently replace is a mistake.
void refuse_repeats(const std::vector<Study::Factor>& factors, const Key& seeds,
                    const std::vector<std::string>& overrides) {
  std::set<std::string> paths;
  for (const std::string& one : overrides) paths.insert(one.substr(0, one.find('=')));
  for (const Study::Factor& factor : factors) {
    for (const auto& [path, value] : factor.front()) {
      const char* fault = nullptr;
      if (path.starts_with("study")) fault = "cannot be varied. Remove it from the study.";
      if (!paths.insert(path).second)
        fault = "is given twice among study.vary, study.table and --set. Give it once.";
      if (seeds.given() && path.ends_with(".seed"))
        fault = "conflicts with study.seeds. Give only one of them.";
      if (fault != nullptr) throw InputError(located(value.place, path, fault));
    }
  }
}

std::string on_one_line(const Value& value) {
  if (value.shape == Shape::none) return "null";
  if (value.shape == Shape::scalar) return value.text;
  std::vector<std::string> items;
  for (const Value& child : value.children) {
    items.push_back((value.shape == Shape::map ? child.name + ": " : "") + on_one_line(child));
  }
  const std::string inside = fmt::format("{}", fmt::join(items, ", "));
  return value.shape == Shape::map ? '{' + inside + '}' : '[' + inside + ']';
}

}  // namespace
}  // namespace input

std::optional<Study> Study::of(const std::string& yaml, const std::string& name,
                               const std::vector<std::string>& overrides) {
  input::Value document = input::document_of(yaml, name, overrides);
  if (!input::has_study(document)) return {};
  const std::filesystem::path folder = std::filesystem::path(name).parent_path();
  // The rest may lack what only the members give.
  input::Value section = document;
  std::erase_if(section.children, [](const input::Value& key) { return key.name != "study"; });
  input::Spec spec(std::move(section), folder);
  input::StudySpec& keys = spec.study;

  Study study;
  if (keys.table.given()) {
    study.factors_.push_back(input::rows_of(keys.table));
    study.table_ = keys.table();
  } else {
    input::refuse_keys(keys, input::table_keys, "belongs to a `table`");
  }
  if (keys.vary.given()) input::add_varied(*keys.vary.written(), "", study.factors_);
  if (keys.seeds.given()) study.seeds_ = static_cast<std::size_t>(keys.seeds());
  if (study.factors_.empty() && study.seeds_ == 0)
    keys.refuse("has no members. Give `vary`, `table` or `seeds`, or remove it.");
  input::refuse_repeats(study.factors_, keys.seeds, overrides);
  study.seeds_place_ = keys.seeds.place();
  study.warnings_ = spec.warnings;
  for (const Factor& factor : study.factors_) {
    study.combinations_ *= factor.size();
    if (study.size() > limits::members)
      keys.refuse("has over {} members, which is the limit. Split it.", limits::members);
  }
  for (std::size_t n = 0; n < study.size(); n += study.repeats()) {
    const input::Spec checked(input::case_of(document, study.member(n)), folder);
  }
  return study;
}

Member Study::member(std::size_t member) const {
  Member own{.seed = seeds_ > 0 ? static_cast<int>(member % seeds_) + 1 : 0,
             .seeds_place = seeds_place_};
  std::size_t later = size();
  for (const Factor& factor : factors_) {
    later /= factor.size();
    std::ranges::copy(factor[member / later % factor.size()], std::back_inserter(own.settings));
  }
  return own;
}

std::vector<std::string> Study::headings() const {
  std::vector<std::string> paths;
  for (const input::Setting& setting : member(0).settings) paths.push_back(setting.path);
  if (seeds_ > 0) paths.emplace_back("seed");
  return paths;
}

std::vector<std::string> Study::values(std::size_t member) const {
  const Member own = this->member(member);
  std::vector<std::string> cells;
  cells.reserve(own.settings.size() + 1);
  for (const input::Setting& setting : own.settings)
    cells.push_back(input::on_one_line(setting.value));
  if (seeds_ > 0) cells.push_back(std::to_string(own.seed));
  return cells;
}

}  // namespace undula

// ESRI ASCII grids and GeoClaw's types 2 and 3: a header, and then rows from the north.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/beds/bed_file.hpp"
#include "formats/cells.hpp"
#include "formats/decimal_marks.hpp"

namespace undula::formats {
namespace {

constexpr std::string_view keywords =
    "ncols nrows mx my xllcorner yllcorner xllcenter yllcenter xllcentre yllcentre xlower ylower "
    "cellsize dx dy nodata_value nodata nodataval";

bool is_remark(const Words& words) {
  return words.empty() || words[0].find_first_of("#%!$") == 0;
}

std::optional<double> value_or_nan(std::string_view word) {
  if (const std::optional<double> number = to_number(word)) return number;
  return lower_case(trimmed(word, "+-")) == "nan" ? std::optional<double>(NAN) : std::nullopt;
}

/// The word after any numbers, if it is a keyword, and else the end.
Words::const_iterator keyword_in(const Words& words) {
  const auto key =
      std::ranges::find_if_not(words, [](auto word) { return value_or_nan(word).has_value(); });
  const bool is_known =
      key != words.end() && std::ranges::count(split(keywords, ' '), lower_case(*key)) > 0;
  return is_known ? key : words.end();
}

class Header {
 public:
  /// Takes its lines from `body`.
  explicit Header(Body& body) : name_(body.above.name), lines_(body.line - 1) {
    for (std::string_view rest = body.text; !rest.empty() && add(take_line(rest)); body.text = rest)
      ++lines_;
    body.line = lines_ + 1;
  }

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  [[nodiscard]] const DecimalMarks& marks() const { return marks_; }
  [[nodiscard]] bool is_geoclaw() const { return values_come_first_ || has("xlower"); }

  /// The value of the first of the keywords that is there.
  [[nodiscard]] std::optional<double> find(const std::vector<std::string>& keys) const {
    const auto key = std::ranges::find_if(keys, [&](const std::string& one) { return has(one); });
    return key == keys.end() ? std::nullopt : std::optional(values_.at(*key));
  }

  [[nodiscard]] double get(const std::vector<std::string>& keys) const {
    const double value = find(keys).value_or(NAN);
    if (std::isnan(value)) refuse(fmt::format("has no {}. Add it.", keys[0]));
    return value;
  }

  [[noreturn]] void refuse(const std::string& message) const {
    refuse_line(name_, lines_, "the header that ends here " + message);
  }

 private:
  bool add(std::string_view line) {
    const Words words = words_of(line);
    if (is_remark(words)) return true;
    const auto key = keyword_in(words);
    if (key == words.end()) return false;
    const bool is_first = key == words.begin();
    const std::string_view written = words[is_first && words.size() > 1 ? 1 : 0];
    const std::optional<double> value = value_or_nan(written);
    if (!value) return false;
    marks_.note(written, lines_ + 1);
    if (has(lower_case(*key))) refuse_line(name_, lines_ + 1, "repeats a keyword. Keep one.");
    values_come_first_ |= !is_first;
    values_[lower_case(*key)] = *value;
    const auto second = words.size() > 2 ? to_number(words[is_first ? 2 : 1]) : std::nullopt;
    if (!second) return true;
    // GeoClaw gives oblong cells two sizes on one line.
    if (lower_case(*key) != "cellsize") {
      refuse_line(name_, lines_ + 1,
                  "has two numbers for one keyword. Write one, with no mark for thousands.");
    }
    values_["dy"] = *second;
    return true;
  }

  std::string name_;
  std::map<std::string, double> values_;
  int lines_;
  DecimalMarks marks_;
  bool values_come_first_ = false;
};

std::size_t read_count(const Header& header, const std::vector<std::string>& keys) {
  const double count = header.get(keys);
  if (count < 1 || count > limits::bed_values || count != std::floor(count)) {
    header.refuse(fmt::format("has {:g} for {}. Give a whole number, up to {:g}.", count, keys[0],
                              limits::bed_values));
  }
  return static_cast<std::size_t>(count);
}

std::vector<double> read_axis(const Header& header, const std::string& label, std::size_t count) {
  const double step =
      header.find({"d" + label}) ? header.get({"d" + label}) : header.get({"cellsize"});
  if (step <= 0) header.refuse(fmt::format("has a cell size of {:g}. Give one above zero.", step));
  const std::string corner = label + "llcorner";
  const double start =
      header.get({corner, label + "llcenter", label + "llcentre", label + "lower"});
  return even_axis(header.has(corner) ? start + step / 2 : start, step, count);
}

std::vector<double> read_values(const Body& body, std::size_t count, const std::string& reason,
                                DecimalMarks marks) {
  const std::string& name = body.above.name;
  std::vector<double> values;
  std::string_view text = body.text;
  for (int line = body.line; !text.empty(); ++line) {
    const Words words = words_of(take_line(text));
    if (is_remark(words)) continue;
    for (const std::string_view word : words) {
      const std::optional<double> value = value_or_nan(word);
      if (!value) {
        refuse_line(
            name, line,
            in_quotes(word) + " is not a number. Write NaN for a gap, and start a remark with #.");
      }
      marks.note(word, line);
      values.push_back(*value);
    }
  }
  if (values.size() != count) {
    throw InputError(fmt::format(
        "{}: holds {} values, but {} takes {}. Check that, and that the file is complete.", name,
        values.size(), reason, count));
  }
  marks.check(name, holds(body.text, ";"));
  return values;
}

}  // namespace

bool are_values(const Words& words) {
  return std::ranges::all_of(words, [](auto word) { return value_or_nan(word).has_value(); });
}

std::vector<double> read_values(const Body& body, std::size_t count, const std::string& reason) {
  return read_values(body, count, reason, {});
}

std::optional<BedFile> read_ascii_grid(const std::string& text, const std::string& name) {
  std::optional<Body> body = find_body(text, name, [](const Words& words) {
    return keyword_in(words) != words.end() &&
           std::ranges::any_of(words, [](auto word) { return to_number(word).has_value(); });
  });
  if (!body) return {};
  const Header header(*body);
  if (!header.find({"ncols", "mx", "nrows", "my"})) return {};
  const std::size_t nx = read_count(header, {"ncols", "mx"});
  const std::size_t ny = read_count(header, {"nrows", "my"});
  if (1.0 * nx * ny > limits::bed_values) {
    header.refuse(fmt::format("has {} x {} cells, and the limit is {:g} million. Crop the grid.",
                              nx, ny, limits::bed_values / 1e6));
  }
  BedFile bed;
  bed.above = body->above;
  bed.format = header.is_geoclaw() ? "GeoClaw grid" : "ESRI ASCII grid";
  if (header.is_geoclaw()) bed.positive = "up";
  bed.values = read_values(
      *body, nx * ny, fmt::format("its header's {} columns by {} rows", nx, ny), header.marks());
  bed.x = read_axis(header, "x", nx);
  bed.y = read_axis(header, "y", ny);
  std::ranges::reverse(bed.y);
  const double nodata = header.find({"nodata_value", "nodata", "nodataval"}).value_or(NAN);
  std::ranges::replace(bed.values, nodata, NAN);
  return bed;
}

}  // namespace undula::formats

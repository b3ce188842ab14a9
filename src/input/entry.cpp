#include "input/entry.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "base/errors.hpp"

namespace undula::input {
namespace {

using Shape = Value::Shape;

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size() || error == std::errc::invalid_argument) return std::nullopt;
  return error == std::errc() ? value : NAN;
}

/// YAML spells them .inf and .nan.
bool is_yaml_non_finite(std::string_view text) {
  const std::string lower = lower_case(text);
  return lower.ends_with(".inf") || lower == ".nan";
}

}  // namespace

Entry::Entry(Value& root, std::vector<std::string>& warnings, const std::filesystem::path& folder)
    : node_(&root), key_(&root_key()), warnings_(&warnings), folder_(&folder) {}

Entry Entry::at(Value& child, const Key& key, std::string_view label) const {
  Entry entry = *this;
  entry.node_ = &child;
  entry.key_ = &key;
  entry.path_ = join_path(path_, label);
  return entry;
}

Entry Entry::operator[](std::string_view member) const {
  const Key* key = key_->member(member);
  if (!key) throw std::logic_error(join_path(path_, member) + " is not in the list of keys");
  if (given() && !is_map()) {
    refuse_shape("a section with keys such as " + listed(key_->member_names(), "or"));
  }
  return at(node_->child(member), *key, member);
}

std::vector<Entry> Entry::items() const {
  if (!is_list() && !is_map()) refuse_shape(key_->meaning);
  std::vector<Entry> entries;
  for (Value& child : node_->children) {
    entries.push_back(at(child, *key_, is_map() ? child.name : std::to_string(entries.size())));
  }
  return entries;
}

void Entry::check_keys() const {
  if (!given() && node_->text.empty()) {
    // "surface:" with nothing under it asks for that section's defaults, but "step:" is a slip.
    if (key_->kind == Key::Kind::section) {
      node_->shape = Shape::map;
    } else if (key_->kind != Key::Kind::text) {
      refuse("has no value. Give {}, or remove the key.", key_->meaning);
    }
  }
  if (!key_->has_members()) return;
  if (is_list() && key_->kind == Key::Kind::trains) {
    for (const Entry& train : items()) train.check_keys();
  }
  if (!is_map()) return;
  for (const Entry& member : items()) {
    if (!key_->member(member.name())) {
      member.refuse("unknown key. {}", advice_on_unknown(*key_, member.name()));
    }
    (*this)[member.name()].check_keys();
  }
}

Entry Entry::either(std::string_view first, std::string_view second) const {
  const Entry one = (*this)[first];
  const Entry other = (*this)[second];
  if (one.given() && other.given()) {
    other.refuse("conflicts with {} at {}. Give only one of them.", one.path_, one.node_->place);
  }
  return other.given() ? other : one;
}

Entry Entry::or_default(double value) const {
  if (!given()) set(value);
  return *this;
}

Entry Entry::or_default(std::string_view value) const {
  if (!given()) {
    node_->is_default = true;
    node_->shape = Shape::scalar;
    node_->text = value;
  }
  return *this;
}

double Entry::number() const {
  const std::string& written = scalar("a number");
  std::optional<double> value = is_yaml_non_finite(written) ? NAN : plain_number(written);
  if (!value) {
    const Expression constant = compile("a number");
    if (constant.uses("x") || constant.uses("y")) {
      refuse("{} depends on the position. Give a constant.", in_quotes(written));
    }
    value = constant(0, 0);
  }
  if (!std::isfinite(*value)) {
    refuse("{} is not a finite number. Give {}.", in_quotes(written), key_->meaning);
  }
  set(*value);
  return *value;
}

bool Entry::is_number_or(const Words& words) const {
  const std::string expected = "a number or " + listed(words, "or");
  if (std::ranges::count(words, lower_case(scalar(expected))) > 0) return false;
  static_cast<void>(compile(expected));
  return true;
}

double Entry::positive() const {
  const double value = number();
  if (value <= 0) refuse("must be above zero, not {}. Give {}.", value, key_->meaning);
  return value;
}

double Entry::non_negative() const {
  const double value = number();
  if (value < 0) refuse("must be zero or more, not {}. Give {}.", value, key_->meaning);
  return value;
}

int Entry::integer(int least, int most) const {
  const double value = number();
  const double whole = std::round(value);
  if (std::abs(value - whole) > 1e-12 * std::abs(value) || whole < least || whole > most) {
    refuse("cannot be {}. Give a whole number from {} to {}.", value, least, most);
  }
  set(whole);
  return static_cast<int>(whole);
}

std::vector<double> Entry::numbers(int least, int most, std::string_view form) const {
  if (node_->shape == Shape::scalar && least == 1) {
    const double value = number();
    wrap(Shape::list);
    return {value};
  }
  if (!is_list()) refuse_shape(form);
  const auto count = std::ssize(node_->children);
  if (count < least || count > most) {
    refuse("has {} value{}. Write it as {}{}.", count, count == 1 ? "" : "s", form,
           count > most ? ", with decimal points and not decimal commas" : "");
  }
  std::vector<double> values;
  for (const Entry& item : items()) values.push_back(item.number());
  return values;
}

std::string_view Entry::word() const {
  const Words words = split(key_->words, ' ');
  const std::string choices = listed(words, "or");
  std::string written = lower_case(scalar(choices));
  std::ranges::replace_if(
      written, [](char c) { return c == '-' || c == ' '; }, '_');
  const auto found = std::ranges::find(words, written);
  if (found == words.end()) {
    const std::string_view guess = closest(written, words);
    refuse("{} is not known. {}Use {}.", in_quotes(node_->text),
           guess.empty() ? "" : "Did you mean " + in_quotes(guess) + "? ", choices);
  }
  node_->text = *found;
  node_->quoted = false;
  return *found;
}

std::string Entry::text() const {
  if (!given()) node_->shape = Shape::scalar;  // "null" is a title like any other
  node_->quoted = true;
  return scalar("text, in quotes if it holds a colon or brackets");
}

std::filesystem::path Entry::file() const {
  if (scalar("the path of a file").empty()) refuse("is empty. Give {}.", key_->meaning);
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(*folder_ / text(), error);
  const std::filesystem::path plain = std::filesystem::weakly_canonical(whole, error);
  node_->text = (error ? whole : plain).string();
  return node_->text;
}

Expression Entry::expression() const {
  constexpr std::string_view expected = "a number or an expression in x and y";
  if (plain_number(scalar(expected)) || is_yaml_non_finite(node_->text)) {
    return Expression(fmt::format("{}", number()));
  }
  node_->quoted = true;
  return compile(expected);
}

Formula Entry::formula() const {
  constexpr std::string_view expected = "an expression in x, y and t";
  if (plain_number(scalar(expected)) || is_yaml_non_finite(node_->text))
    return expression().formula();
  node_->quoted = true;
  try {
    return Expression(node_->text, Expression::Of::place_and_time).formula();
  } catch (const ExpressionError& error) {
    refuse("{} is not {}. {}", in_quotes(node_->text), expected, error.what());
  }
}

void Entry::set(double value) const {
  node_->is_default = was_left_out();
  node_->shape = Shape::scalar;
  node_->quoted = false;
  std::string& written = node_->text = fmt::format("{}", value);
  // Readers of YAML 1.1 take 1e-05 for text.
  const std::size_t exponent = written.find('e');
  if (exponent != std::string::npos && written.find('.') == std::string::npos) {
    written.insert(exponent, ".0");
  }
}

void Entry::set_default(std::string_view value) const {
  if (!given()) or_default(value).node_->quoted = true;
}

void Entry::append(double value) const {
  at(node_->children.emplace_back(Value{.place = node_->place}), *key_, "").set(value);
}

void Entry::erase() const {
  *node_ = {.name = node_->name, .place = node_->place};
}

void Entry::wrap(Shape outer, std::string_view member) const {
  node_->wrap(outer, member);
}

const std::string& Entry::scalar(std::string_view expected) const {
  if (node_->shape != Shape::scalar) refuse_shape(expected);
  return node_->text;
}

Expression Entry::compile(std::string_view expected) const {
  try {
    return Expression(node_->text);
  } catch (const ExpressionError& error) {
    refuse("{} is not {}. {}", in_quotes(node_->text), expected, error.what());
  }
}

void Entry::refuse_shape(std::string_view expected) const {
  if (!given() && !key_->words.empty()) refuse("is missing. Give {}: {}.", key_->meaning, expected);
  if (!given()) refuse("is missing. Give {}.", key_->meaning);
  if (is_list() || is_map())
    refuse("cannot be a {}. Give {}.", is_list() ? "list" : "section", expected);
  const bool unspaced = node_->text.find_first_of(":=") != std::string::npos;
  refuse("cannot be {}. Give {}{}.", in_quotes(node_->text), expected,
         unspaced ? ", with a colon and a space after each key" : "");
}

void Entry::throw_error(const std::string& message) const {
  throw InputError(located(node_->place, path_, message));
}

}  // namespace undula::input

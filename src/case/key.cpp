#include "case/key.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "case/spec.hpp"

namespace undula::input {
namespace {

using Shape = Value::Shape;

/// Reads a number that needs no arithmetic. YAML's .inf and .nan give NaN.
std::optional<double> literal_number(std::string_view text) {
  const std::string lower = lower_case(text);
  return lower.ends_with(".inf") || lower == ".nan" ? NAN : plain_number(text);
}

std::string number_text(double number) {
  std::string text = fmt::format("{}", number);
  // Readers of YAML 1.1 take 1e-05 for text.
  if (holds(text, "e") && !holds(text, ".")) text.insert(text.find('e'), ".0");
  return text;
}

}  // namespace

Key::Key(Key* holder, std::string_view name, std::string_view meaning, const Rules& rules)
    : holder_(holder), name_(name), meaning_(meaning), rules_(rules) {
  if (holder == nullptr || holder->is<Numbers>()) return;
  holder->members_.insert(holder->members_.end() - holder->last_members_, this);
}

Words Key::member_names() const {
  Words names;
  for (const Key* key : members_) names.push_back(key->name_);
  return names;
}

Key* Key::member(std::string_view name) const {
  const auto found = std::ranges::find(members_, name, &Key::name_);
  return found == members_.end() ? nullptr : *found;
}

std::string Key::path() const {
  if (holder_ == nullptr) return {};
  // Messages give no number to a train that stands alone.
  const bool is_alone = written_ != nullptr && written_ == holder_->written_;
  return is_alone && holder_->name_ == "waves" ? holder_->path()
                                               : join_path(holder_->path(), name_);
}

const std::string& Key::place() const {
  return written_ != nullptr ? written_->place : holder_->place();
}

Spec& Key::root() const {
  return holder_->holder_ != nullptr ? holder_->root() : static_cast<Spec&>(*holder_);
}

void Key::take(const Value& value, bool is_default) {
  state_ = {value.shape, value.text, {}, value.quoted, is_default};
}

void Key::bind(const Value& value) {
  written_ = &value;
  take(value, false);
  if (!has_value() && value.text.empty() && !is<Text>()) {
    // "surface:" with nothing under it asks for that section's defaults, but "step:" is a slip.
    if (!is<Section>() || !rules_.words.empty() || holder_->holds_sections()) {
      refuse("has no value. Give {}, or remove the key.", meaning_);
    }
    state_.shape = Shape::map;
  }
  if (pattern() != nullptr && has_value()) bind_items(value);
  if (!is<Section>() || !is_map()) return;
  for (const Value& child : value.children) {
    Key* key = member(child.name);
    const bool may_be_item =
        child.shape == Shape::none ? key == nullptr : child.shape != Shape::scalar;
    if (Key* item = may_be_item ? add_item(child.name) : nullptr) key = item;
    if (key == nullptr) {
      throw InputError(located(child.place, join_path(path(), child.name),
                               "unknown key. " + advice_on_unknown(*this, child.name)));
    }
    key->bind(child);
  }
}

void Key::bind_items(const Value& value) {
  if (holds_sections() && !is_list()) {
    state_.shape = Shape::list;
    return add_item("0")->bind(value);
  }
  if (rules_.most_items > 0 && value.children.size() > rules_.most_items) {
    refuse("has {} items, and the limit is {}. {}", value.children.size(), rules_.most_items,
           rules_.remedy);
  }
  state_.is_quoted = true;  // The names of a map's items are the user's words.
  for (const Value& child : value.children) {
    if (is_map() && child.shape == Shape::none && !child.text.empty()) continue;  // It is `null`.
    add_item(is_map() ? child.name : std::to_string(members_.size()))->bind(child);
  }
}

void Key::read_all() {
  if (has_value()) read();
  for (Key* key : members_) key->read_all();
}

void Key::recall(const Value& stored) {
  stored_ = stored.shape == Shape::none ? nullptr : &stored;
  if (pattern() != nullptr && !holds_sections()) return;
  std::size_t index = 0;
  for (const Value& child : stored.children) {
    Key* key = member(holds_sections() ? std::to_string(index++) : child.name);
    if (key != nullptr) key->recall(child);
  }
}

Key& Key::add_chosen_item() {
  if (!has_value()) state_ = {.shape = Shape::list, .is_default = true};
  Key& item = *add_item(std::to_string(members_.size()));
  item.state_ = {.shape = Shape::map, .is_default = true};
  return item;
}

void Key::keep_stored() {
  if (stored_ == nullptr) return;
  if (holds_sections()) {
    while (members_.size() < stored_->children.size()) {
      const Value& stored = *std::next(stored_->children.begin(), std::ssize(members_));
      Key& item = add_chosen_item();
      item.recall(stored);
      for (Key* key : item.members_) key->keep_stored();
    }
    return;
  }
  if (given()) return;
  take(*stored_, true);
  read();
}

bool Key::has_or_recalls() {
  if (!has_value() && stored_ != nullptr && stored_->shape == Shape::scalar) take(*stored_, true);
  return has_value();
}

void Key::copy_from(const Key& other) {
  state_ = other.state_;
  written_ = other.written_;
  stored_ = other.stored_;
  for (std::size_t n = 0; n < other.members_.size(); ++n) {
    Key* key = n < members_.size() ? members_[n] : add_item(other.members_[n]->name_);
    key->copy_from(*other.members_[n]);
  }
}

Value Key::resolved() const {
  Value value{state_.shape, name_, state_.text, place(), state_.is_quoted, state_.is_default};
  for (std::size_t n = 0; is_list() && n < state_.numbers.size(); ++n) {
    value.children.push_back(
        {Shape::scalar, "", number_text(state_.numbers[n]), place(), false, state_.is_default});
  }
  for (const Key* key : members_) {
    Value child = key->resolved();
    if (child.shape == Shape::none) continue;
    value.children.push_back(std::move(child));
    if (!is_list()) value.shape = Shape::map;
  }
  return value;
}

const std::string& Key::as_text(std::string_view expected) {
  if (!rules_.usual.empty() && !has_or_recalls()) set_text(rules_.usual);
  if (state_.shape != Shape::scalar) refuse_shape(expected);
  return state_.text;
}

void Key::set_text(std::string_view text) {
  state_ = {Shape::scalar, std::string(text), {}, true, !given()};
}

double Key::as_number() {
  const std::string& text = as_text("a number");
  if (!state_.numbers.empty()) return state_.numbers[0];
  std::optional<double> number = literal_number(text);
  if (!number) {
    const Expression constant = compile("a number");
    if (constant.uses("x") || constant.uses("y")) {
      refuse("{} depends on the position. Give a constant.", in_quotes(text));
    }
    number = constant(0, 0);
  }
  return hold(*number, rules_.range);
}

double Key::hold(double number, const Range& range) {
  if (!std::isfinite(number)) {
    refuse("{} is not a finite number. Give {}.",
           in_quotes(given() ? state_.text : fmt::format("{}", number)), meaning_);
  }
  const double kept = range.is_whole ? std::round(number) : number;
  const bool is_rounded = std::abs(number - kept) > 1e-12 * std::abs(number);
  if (is_rounded || kept < range.least || kept > range.most) {
    if (std::isinf(range.most))
      refuse("must be {}, not {}. Give {}.", range.words, number, meaning_);
    refuse("cannot be {}. Give {} from {} to {}.", number, range.words, range.least, range.most);
  }
  state_ = {Shape::scalar, number_text(kept), {kept}, false, !given()};
  return kept;
}

int Key::whole(int least, int most) {
  return static_cast<int>(hold(as_number(), whole_number(least, most)));
}

std::string_view Key::as_word() {
  const Words words = split(rules_.words, ' ');
  const std::string choices = listed(words, "or");
  std::string text = lower_case(as_text(choices));
  std::ranges::replace(text, '-', '_');
  std::ranges::replace(text, ' ', '_');
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    const std::string_view guess = closest(text, words);
    refuse("{} is not known. {}Use {}.", in_quotes(state_.text),
           guess.empty() ? "" : "Did you mean " + in_quotes(guess) + "? ", choices);
  }
  state_.text = *found;
  state_.is_quoted = rules_.is_quoted;
  return *found;
}

Expression Key::compile(std::string_view expected) const {
  try {
    return Expression(state_.text, rules_.varies_in_time ? Expression::Of::place_and_time
                                                         : Expression::Of::place);
  } catch (const ExpressionError& error) {
    refuse("{} is not {}. {}", in_quotes(state_.text), expected, error.what());
  }
}

void Key::refuse_shape(std::string_view expected) const {
  if (!has_value() && !rules_.words.empty()) refuse("is missing. Give {}: {}.", meaning_, expected);
  if (!has_value()) refuse("is missing. Give {}.", meaning_);
  if (state_.shape != Shape::scalar) {
    refuse("cannot be a {}. Give {}.", is_list() ? "list" : "section", expected);
  }
  const bool is_unspaced = state_.text.find_first_of(":=") != std::string::npos;
  refuse("cannot be {}. Give {}{}.", in_quotes(state_.text), expected,
         is_unspaced ? ", with a colon and a space after each key" : "");
}

void Key::throw_error(const std::string& message) const {
  throw InputError(located(place(), path(), message));
}

void Key::add_warning(const std::string& message) const {
  root().warnings.push_back(located(place(), path(), message));
}

double Number::operator()() {
  return rules().is_implied && !has_or_recalls() ? plain_number(rules().usual).value()
                                                 : as_number();
}

bool Number::is_word() {
  const std::string expected = "a number or " + listed(split(rules().words, ' '), "or");
  if (is_among(lower_case(as_text(expected)), rules().words)) return true;
  static_cast<void>(compile(expected));
  return false;
}

void Number::read() {
  if (!rules().words.empty() && is_word()) {
    state_.is_quoted |= rules().is_quoted;
  } else if (!rules().may_be_date) {
    as_number();
  }
}

std::string_view Word::or_choose(std::string_view choice) {
  if (!has_or_recalls()) set_text(choice);
  return as_word();
}

const std::string& Text::operator()() {
  state_.is_quoted = true;
  return as_text("text, in quotes if it holds a colon or brackets");
}

const std::string& Text::or_choose(std::string_view choice) {
  if (!has_value()) set_text(choice);
  return (*this)();
}

Expression Key::as_expression(std::string_view expected) {
  const bool is_number = literal_number(as_text(expected)).has_value();
  if (is_number) as_number();
  state_.is_quoted = !is_number || rules().is_quoted;
  return compile(expected);
}

Expression Function::operator()() {
  return as_expression(rules().varies_in_time ? "an expression in x, y and t"
                                              : "a number or an expression in x and y");
}

bool Function::is_array() const {
  return !rules().varies_in_time && (text() == "array" || text().starts_with("array with sha256 "));
}

void Function::read() {
  if (!is_array()) (*this)();
}

std::optional<Expression> Level::in_time() {
  constexpr std::string_view expected = "a number or an expression in t";
  if (literal_number(as_text(expected))) return {};
  Expression level = compile(expected);
  if (level.uses("x") || level.uses("y")) {
    refuse("{} depends on the position. Give {}.", in_quotes(state_.text), expected);
  }
  state_.is_quoted = true;
  return level.uses("t") ? std::optional(std::move(level)) : std::nullopt;
}

double Level::operator()() {
  const std::optional<Expression> level = in_time();
  if (!level) return as_number();
  const double at_start = (*level)(0, 0);
  if (std::isfinite(at_start)) return at_start;
  refuse("{} is not finite at t = 0. Guard it with `max` or `if`.", in_quotes(state_.text));
}

const std::vector<double>& Numbers::operator()(const Form& form) {
  if (state_.shape == Shape::scalar && form.least == 1) set({as_number()});
  if (!is_list()) refuse_shape(form.shown);
  const Value* unread = !state_.numbers.empty() ? nullptr : given() ? written() : stored();
  const auto count = unread != nullptr ? std::ssize(unread->children) : std::ssize(state_.numbers);
  if (count < form.least || count > form.most) {
    refuse("has {} value{}. Write it as {}{}.", count, count == 1 ? "" : "s", form.shown,
           count > form.most ? ", with decimal points and not decimal commas" : "");
  }
  if (unread == nullptr) return state_.numbers;
  for (const Value& child : unread->children) {
    Number item(this, std::to_string(state_.numbers.size()), meaning(), {.range = rules().range});
    item.written_ = &child;
    item.take(child, false);
    state_.numbers.push_back(item());
  }
  return state_.numbers;
}

void Numbers::set(const std::vector<double>& numbers) {
  state_ = {Shape::list, "", numbers, false, !given()};
}

int Numbers::whole_at(std::size_t index, int least, int most) {
  Number item(this, std::to_string(index), meaning(), {.range = whole_number(least, most)});
  return static_cast<int>(state_.numbers.at(index) = item.set(state_.numbers.at(index)));
}

void Numbers::read() {
  if (rules().form.most > 0) (*this)();
}

void Section::read() {
  if (!is_map() && rules().words.empty()) {
    refuse_shape("a section with keys such as " + listed(member_names(), "or"));
  }
  if (!word().empty()) return;
  for (const Key* key : members()) {
    if (!key->given()) continue;
    const bool suits_type = key->rules().types.empty() || is_among(type_name(), key->rules().types);
    if (suits_type && (!key->rules().needs_file || member("file")->given())) continue;
    key->refuse("{}", why_unused(*key, suits_type));
  }
}

std::string Section::why_unused(const Key& /*key*/, bool suits_type) {
  if (suits_type) return "belongs to a `file`. Remove it.";
  return fmt::format("has no use with the type {}. Remove it.", type_name());
}

void refuse_keys(const Key& section, std::string_view names, std::string_view why) {
  for (const std::string_view name : split(names, ' ')) {
    if (const Key& key = *section.member(name); key.has_value()) key.refuse("{}. Remove it.", why);
  }
}

}  // namespace undula::input

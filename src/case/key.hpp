// The typed values of a case. Each is declared by one row in case/spec.hpp, and knows its path and
// its line, so that it can word an error.
#pragma once

#include <fmt/format.h>

#include <cfloat>
#include <cmath>
#include <deque>
#include <utility>

#include "base/words.hpp"
#include "case/document.hpp"
#include "case/expression.hpp"

namespace undula::input {

struct Spec;

/// The numbers that a key may be. A refusal says "Give WORDS from LEAST to MOST", or "must be
/// WORDS" if there is no most.
struct Range {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
  std::string_view words = "a value";
  bool is_whole = false;
};

inline constexpr Range above_zero{.least = DBL_TRUE_MIN, .words = "above zero"};
inline constexpr Range at_least_zero{.least = 0, .words = "zero or more"};
constexpr Range whole_number(double least, double most) {
  return {least, most, "a whole number", true};
}

/// How many numbers a list holds. If it may hold one, a bare number will do.
struct Form {
  int least = 0;
  int most = 0;
  std::string_view shown;  ///< The list as messages show it, such as "[x, y]".
};

/// The optional part of a key's row. Lists of words have spaces between them.
struct Rules {
  std::string_view usual;  ///< The default, as a user would write it, if it is a constant.
  Range range;
  std::string_view words;       ///< The words that the value may be.
  Form form;                    ///< Left out if it depends on the grid, and setup must give it.
  std::string_view types;       ///< The key is refused in a section of any other type.
  bool needs_file = false;      ///< The key is refused in a section that names no `file`.
  bool is_implied = false;      ///< The resolved case leaves the default out.
  bool is_quoted = false;       ///< The resolved case quotes the value even if it need not.
  bool varies_in_time = false;  ///< The expression may use t.
  bool may_be_date = false;     ///< The text is read as a number only when setup asks for one.
  std::size_t most_items = 0;   ///< The limit on a list's length, or 0 for none.
  std::string_view remedy;      ///< What to do about a list that is too long.
};

inline constexpr Rules positive_number{.range = above_zero};
inline constexpr Rules ends{.form = {2, 2, "[lower, upper]"}};
inline constexpr Rules of_file{.needs_file = true};

/// One key of a case, whether it was given or not. Its value is the user's, its row's default or
/// setup's choice. A default counts once it has been asked for, so the resolved case holds just the
/// keys that the run depends on. Whatever finds a value missing or wrong throws InputError.
class Key {
 public:
  /// Joins the members of `holder`, unless that is null. `meaning` completes the sentence "Give".
  Key(Key* holder, std::string_view name, std::string_view meaning, const Rules& rules = {});
  Key(const Key&) = delete;
  Key& operator=(const Key&) = delete;
  virtual ~Key() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view meaning() const { return meaning_; }
  template <class Kind>
  [[nodiscard]] bool is() const {
    return dynamic_cast<const Kind*>(this) != nullptr;
  }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// A section's keys in the order of the resolved case, or a list's items.
  [[nodiscard]] const std::vector<Key*>& members() const { return members_; }
  [[nodiscard]] Words member_names() const;
  /// Returns null if no member has the name.
  [[nodiscard]] Key* member(std::string_view name) const;
  /// A blank item, whose rows are those of every item. Null unless the key is a list.
  [[nodiscard]] virtual const Key* pattern() const { return nullptr; }
  [[nodiscard]] virtual bool holds_sections() const { return false; }
  [[nodiscard]] std::string path() const;
  /// The "file:line" or the override that gives the key, or else its section.
  [[nodiscard]] const std::string& place() const;
  [[nodiscard]] Spec& root() const;

  [[nodiscard]] bool has_value() const { return state_.shape != Value::Shape::none; }
  /// Whether the value is the user's.
  [[nodiscard]] bool given() const { return has_value() && !state_.is_default; }
  [[nodiscard]] bool is_list() const { return state_.shape == Value::Shape::list; }
  [[nodiscard]] bool is_map() const { return state_.shape == Value::Shape::map; }
  /// What the case file has for the key, which may be `null`. Null if it does not name the key.
  [[nodiscard]] const Value* written() const { return written_; }
  /// What the case of the run that is being resumed has for the key, or null.
  [[nodiscard]] const Value* stored() const { return stored_; }

  /// The value as a whole number, for a key whose bounds depend on other keys or on a file.
  int whole(int least, int most);
  /// Replaces the value by text, which the resolved case quotes.
  void set_text(std::string_view text);
  void clear() { state_ = {}; }
  /// Takes the value of the run that is being resumed, unless the user gives one. A list of
  /// sections takes the items that follow the user's.
  void keep_stored();
  /// Takes the values of the same key, and of its members, in another `Spec` of the same case.
  void copy_from(const Key& other);
  /// The key and its members as a document, with their defaults and choices.
  [[nodiscard]] Value resolved() const;

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) const {
    throw_error(fmt::format(message, std::forward<Args>(args)...));
  }
  template <class... Args>
  void warn(fmt::format_string<Args...> message, Args&&... args) const {
    add_warning(fmt::format(message, std::forward<Args>(args)...));
  }

 protected:
  struct State {
    Value::Shape shape = Value::Shape::none;
    std::string text;
    std::vector<double> numbers;  ///< The value, once the text has been read as numbers.
    bool is_quoted = false;
    bool is_default = false;
  };

  /// Finds each member's place in the document, and refuses unknown and blank keys.
  void bind(const Value& value);
  /// Checks the kind and the range of every value that is given, here and below.
  void read_all();
  /// Finds each member's place in the case of a run that is being resumed.
  void recall(const Value& stored);
  /// Reads and checks the key's own value.
  virtual void read() {}
  virtual Key* add_item(std::string_view /*name*/) { return nullptr; }
  Key& add_chosen_item();

  /// Whether there is a value, once a key that is left out has taken any that a resumed run stored.
  bool has_or_recalls();
  void take(const Value& value, bool is_default);
  const std::string& as_text(std::string_view expected);
  double as_number();
  std::string_view as_word();
  Expression as_expression(std::string_view expected);
  [[nodiscard]] Expression compile(std::string_view expected) const;
  /// Checks the number against `range`, and makes it the value.
  double hold(double number, const Range& range);
  [[noreturn]] void refuse_shape(std::string_view expected) const;

  State state_;
  std::size_t last_members_ = 0;  ///< The number of members that stay behind any that join.

 private:
  friend class Numbers;

  void bind_items(const Value& value);
  [[noreturn]] void throw_error(const std::string& message) const;
  void add_warning(const std::string& message) const;

  Key* holder_;
  std::string name_;
  std::string_view meaning_;
  Rules rules_;
  std::vector<Key*> members_;
  const Value* written_ = nullptr;
  const Value* stored_ = nullptr;
};

/// A number, which may be written as a constant expression, or one of its row's words.
class Number : public Key {
 public:
  using Key::Key;
  double operator()();
  /// Gives the value, which becomes `choice` if there is none.
  double or_choose(double choice) { return has_or_recalls() ? (*this)() : set(choice); }
  double set(double number) { return hold(number, rules().range); }
  /// Whether the value is one of the row's words.
  bool is_word();
  const std::string& text() { return as_text("a number"); }

 private:
  void read() override;
};

/// One of its row's words, in any case and with hyphens or spaces for underscores.
class Word : public Key {
 public:
  using Key::Key;
  std::string_view operator()() { return as_word(); }
  /// Gives the value, which becomes `choice` if there is none.
  std::string_view or_choose(std::string_view choice);

 private:
  void read() override { as_word(); }
};

/// A word that is `true` or `false`.
class Flag : public Word {
 public:
  Flag(Key* holder, std::string_view name, std::string_view meaning, const Rules& rules)
      : Word(holder, name, meaning,
             {.usual = rules.usual, .words = "true false", .types = rules.types}) {}
  bool operator()() { return as_word() == "true"; }
};

/// Free text, which stays text even if it looks like a number.
class Text : public Key {
 public:
  using Key::Key;
  const std::string& operator()();
  /// Gives the value, which becomes `choice` if there is none.
  const std::string& or_choose(std::string_view choice);

 private:
  void read() override { (*this)(); }
};

/// An expression in x and y, and in t if its row says so. Without t it may instead be `array`, for
/// values that the calling program passes.
class Function : public Key {
 public:
  using Key::Key;
  Expression operator()();
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] const std::string& text() const { return state_.text; }

 private:
  void read() override;
};

/// A number, or an expression in t.
class Level : public Key {
 public:
  using Key::Key;
  /// The value at t = 0.
  double operator()();
  /// Nothing if the value is constant.
  std::optional<Expression> in_time();

 private:
  void read() override { (*this)(); }
};

/// A short list of numbers, such as a point or a range.
class Numbers : public Key {
 public:
  using Key::Key;
  const std::vector<double>& operator()() { return (*this)(rules().form); }
  const std::vector<double>& operator()(const Form& form);
  void set(const std::vector<double>& numbers);
  /// The number at `index`, which must be whole and within the bounds.
  int whole_at(std::size_t index, int least, int most);

 private:
  void read() override;
};

/// A map of known keys. If its row has words, one of those may stand in its place.
class Section : public Key {
 public:
  using Key::Key;
  /// The word that stands in its place, or nothing if it is a map.
  std::string_view word() { return is_map() ? "" : as_word(); }

 protected:
  void read() override;
  /// The word for this section in its members' `types`.
  virtual std::string_view type_name() { return {}; }
  /// Says why a member has no use in a section of this type or, if it `suits_type`, with no file.
  virtual std::string why_unused(const Key& key, bool suits_type);
};

/// Items in a list, or by name in a map. If they are sections, one may stand alone.
template <class Item>
class List : public Key {
 public:
  using Key::Key;
  /// There are no items if the key is not given.
  std::deque<Item>& items() {
    if (has_value() && !is_list() && !is_map()) refuse_shape(meaning());
    return items_;
  }
  /// Adds an item that setup has chosen.
  Item& append() { return static_cast<Item&>(add_chosen_item()); }
  [[nodiscard]] const Key* pattern() const override {
    static const Item blank(nullptr, "", "");
    return &blank;
  }
  [[nodiscard]] bool holds_sections() const override { return std::is_base_of_v<Section, Item>; }

 private:
  Key* add_item(std::string_view name) override {
    return &items_.emplace_back(this, name, meaning(), Rules{.form = rules().form});
  }

  std::deque<Item> items_;
};

/// Sections by name in a map, of which none stands alone.
template <class Item>
class NamedList : public List<Item> {
 public:
  using List<Item>::List;
  [[nodiscard]] bool holds_sections() const override { return false; }
};

/// The one of two keys that has a value, or else the first. Both together are refused.
template <class Either>
Either& either(Either& first, Either& second) {
  if (first.has_value() && second.has_value()) {
    second.refuse("conflicts with {} at {}. Give only one of them.", first.path(), first.place());
  }
  return second.has_value() ? second : first;
}

/// Refuses those of a section's keys that have a value. `why` is a sentence with no full stop.
void refuse_keys(const Key& section, std::string_view names, std::string_view why);

}  // namespace undula::input

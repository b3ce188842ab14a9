// Typed access to the values of a case, with errors that say where they are.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/file.hpp"
#include "input/document.hpp"
#include "input/expression.hpp"
#include "input/keys.hpp"

namespace undula::input {

using namespace formats;

/// A handle on one key of a case, whether it was given or not. Reading a value writes it back in
/// its plainest form, and defaults are written in too, so the tree ends as the resolved case.
/// Every reader throws InputError if the value is missing or of the wrong kind.
class Entry {
 public:
  /// Paths in the case are relative to `folder`.
  Entry(Value& root, std::vector<std::string>& warnings, const std::filesystem::path& folder);

  [[nodiscard]] bool given() const { return node_->shape != Value::Shape::none; }
  /// Whether the user left it out, even if an earlier reading has since filled in its default.
  [[nodiscard]] bool was_left_out() const { return !given() || node_->is_default; }
  [[nodiscard]] bool is_list() const { return node_->shape == Value::Shape::list; }
  [[nodiscard]] bool is_map() const { return node_->shape == Value::Shape::map; }
  [[nodiscard]] bool is(const Entry& other) const { return node_ == other.node_; }
  [[nodiscard]] const std::string& name() const { return node_->name; }

  /// The same key, with its warnings and those of its members sent elsewhere.
  [[nodiscard]] Entry warning_into(std::vector<std::string>& warnings) const {
    Entry entry = *this;
    entry.warnings_ = &warnings;
    return entry;
  }

  /// The same key in a copy of its value, so that what is read there leaves the case as it is.
  [[nodiscard]] Entry copied_into(Value& copy) const {
    Entry entry = *this;
    copy = *node_;
    entry.node_ = &copy;
    return entry;
  }

  Entry operator[](std::string_view member) const;
  /// Those of a list or a map.
  [[nodiscard]] std::vector<Entry> items() const;
  /// Refuses the first unknown or blank key here or below.
  void check_keys() const;
  /// The one of two members that is given, or else the first. Both together are refused.
  [[nodiscard]] Entry either(std::string_view first, std::string_view second) const;

  [[nodiscard]] Entry or_default(double value) const;
  [[nodiscard]] Entry or_default(std::string_view value) const;

  [[nodiscard]] double number() const;
  /// False if it is one of `words`, in any case. Refused if it is no number either.
  [[nodiscard]] bool is_number_or(const Words& words) const;
  [[nodiscard]] double positive() const;
  [[nodiscard]] double non_negative() const;
  [[nodiscard]] int integer(int least, int most) const;
  /// A list of `least` to `most` numbers, where a bare number is a list of one. `form` shows it.
  [[nodiscard]] std::vector<double> numbers(int least, int most, std::string_view form) const;
  /// One of the key's words, as the list of keys spells it.
  [[nodiscard]] std::string_view word() const;
  [[nodiscard]] std::string text() const;
  /// The full path of the file that it names.
  [[nodiscard]] std::filesystem::path file() const;
  [[nodiscard]] Expression expression() const;
  /// An expression that may use t too.
  [[nodiscard]] Formula formula() const;

  // These put what was read into the form that the resolved case shows.
  void set(double value) const;
  /// Text, unless the key is given.
  void set_default(std::string_view value) const;
  void append(double value) const;
  void erase() const;
  void wrap(Value::Shape outer, std::string_view member = "") const;

  /// Says, for the summary's line on this `file` key, how the file was read.
  template <class... Args>
  void tell_reading(fmt::format_string<Args...> message, Args&&... args) const {
    node_->reading = fmt::format(message, std::forward<Args>(args)...);
  }

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) const {
    throw_error(fmt::format(message, std::forward<Args>(args)...));
  }

  template <class... Args>
  void warn(fmt::format_string<Args...> message, Args&&... args) const {
    warnings_->push_back(
        located(node_->place, path_, fmt::format(message, std::forward<Args>(args)...)));
  }

 private:
  [[nodiscard]] Entry at(Value& child, const Key& key, std::string_view label) const;
  [[nodiscard]] const std::string& scalar(std::string_view expected) const;
  [[nodiscard]] Expression compile(std::string_view expected) const;
  [[noreturn]] void refuse_shape(std::string_view expected) const;
  [[noreturn]] void throw_error(const std::string& message) const;

  Value* node_;
  const Key* key_;
  std::string path_;
  std::vector<std::string>* warnings_;
  const std::filesystem::path* folder_;
};

}  // namespace undula::input

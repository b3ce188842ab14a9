// Named arrays in which a run keeps its state, wherever they are stored.
//
// store/checkpoint_file.cpp lists the names and their meanings. What lies under "guesses/" serves
// only to give the same bits, and whoever reads it must be able to do without.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace undula {

/// The form of an array of doubles, floats or letters. It moves by planes: its last two axes.
struct ArrayForm {
  std::vector<std::size_t> shape;
  std::size_t value_bytes = sizeof(double);

  [[nodiscard]] std::size_t planes() const {
    return std::reduce(shape.begin(), plane_axes(), std::size_t{1}, std::multiplies());
  }
  [[nodiscard]] std::size_t plane_bytes() const {
    return std::reduce(plane_axes(), shape.end(), value_bytes, std::multiplies());
  }
  [[nodiscard]] std::vector<std::size_t>::const_iterator plane_axes() const {
    return shape.size() > 2 ? shape.end() - 2 : shape.begin();
  }
  bool operator==(const ArrayForm&) const = default;
};

/// A function that fills or takes the bytes of each plane in turn. Ranks fill them together, and
/// only the first rank is given any.
using PlaneVisitor = std::function<void(std::size_t plane, std::span<std::byte> bytes)>;

class StateWriter {
 public:
  virtual ~StateWriter() = default;

  virtual void write(const std::string& name, const ArrayForm& form, const PlaneVisitor& fill) = 0;

  /// Writes a number as a double, which holds counts exactly far beyond the longest run.
  template <class Number>
  void write_number(const std::string& name, Number value) {
    const auto number = static_cast<double>(value);
    write_bytes(name, {}, &number);
  }
  void write_list(const std::string& name, std::span<const double> values) {
    write_bytes(name, {{values.size()}}, values.data());
  }
  void write_text(const std::string& name, const std::string& text) {
    write_bytes(name, {{text.size()}, sizeof(char)}, text.data());
  }

 private:
  void write_bytes(const std::string& name, const ArrayForm& form, const void* values) {
    write(name, form, [values](std::size_t /*plane*/, std::span<std::byte> bytes) {
      std::copy_n(static_cast<const std::byte*>(values), bytes.size(), bytes.begin());
    });
  }
};

/// A read throws InputError if the array is missing, damaged or of another form.
class StateReader {
 public:
  virtual ~StateReader() = default;

  [[nodiscard]] virtual std::optional<ArrayForm> form_of(const std::string& name) const = 0;
  virtual void read(const std::string& name, const ArrayForm& form,
                    const PlaneVisitor& take) const = 0;

  [[nodiscard]] bool has(const std::string& name) const { return form_of(name).has_value(); }
  template <class Number = double>
  [[nodiscard]] Number number(const std::string& name) const {
    double value = 0;
    read_bytes(name, {}, &value);
    return static_cast<Number>(value);
  }
  /// Reads a number as a truth value, which is false if the number is missing.
  [[nodiscard]] bool flag(const std::string& name) const { return has(name) && number<bool>(name); }
  [[nodiscard]] std::vector<double> list(const std::string& name) const {
    return sequence<std::vector<double>>(name);
  }
  [[nodiscard]] std::string text(const std::string& name) const {
    return sequence<std::string>(name);
  }

 private:
  /// Any array but a list is given no length, so that `read` refuses it.
  template <class Sequence>
  [[nodiscard]] Sequence sequence(const std::string& name) const {
    const std::optional<ArrayForm> form = form_of(name);
    Sequence values(form && form->shape.size() == 1 ? form->shape.front() : 0, 0);
    read_bytes(name, {{values.size()}, sizeof(values[0])}, values.data());
    return values;
  }

  void read_bytes(const std::string& name, const ArrayForm& form, void* values) const {
    read(name, form, [values](std::size_t /*plane*/, std::span<std::byte> bytes) {
      std::ranges::copy(bytes, static_cast<std::byte*>(values));
    });
  }
};

}  // namespace undula

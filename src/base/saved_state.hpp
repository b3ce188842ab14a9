// Named arrays in which a run keeps its state, wherever they are stored.
//
// The names and their meanings are those of docs/checkpoints.md. What lies under "guesses/" serves
// only to give the same bits, and whoever reads it must be able to do without.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace undula {

/// The form of an array of doubles, floats or letters. It moves by planes: its last two axes.
struct ArrayForm {
  std::vector<std::size_t> shape;
  std::size_t value_bytes = sizeof(double);

  [[nodiscard]] std::size_t planes() const;
  [[nodiscard]] std::size_t plane_bytes() const;
  bool operator==(const ArrayForm&) const = default;
};

/// A function that fills or takes the bytes of each plane in turn. Ranks fill them together, and
/// only the first rank is given any.
using PlaneVisitor = std::function<void(std::size_t plane, std::span<std::byte> bytes)>;

class StateWriter {
 public:
  StateWriter() = default;
  StateWriter(const StateWriter&) = delete;
  StateWriter& operator=(const StateWriter&) = delete;
  virtual ~StateWriter() = default;

  virtual void write(const std::string& name, const ArrayForm& form, const PlaneVisitor& fill) = 0;

  /// Writes a number as a double, which holds counts exactly far beyond the longest run.
  template <class Number>
  void write_number(const std::string& name, Number value) {
    const auto number = static_cast<double>(value);
    write_bytes(name, {}, &number);
  }
  void write_list(const std::string& name, std::span<const double> values);
  void write_text(const std::string& name, const std::string& text);

 private:
  void write_bytes(const std::string& name, const ArrayForm& form, const void* values);
};

/// A read throws InputError if the array is missing, damaged or of another form.
class StateReader {
 public:
  StateReader() = default;
  StateReader(const StateReader&) = delete;
  StateReader& operator=(const StateReader&) = delete;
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
  [[nodiscard]] std::vector<double> list(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name) const;

 private:
  [[nodiscard]] std::size_t length_of(const std::string& name) const;
  void read_bytes(const std::string& name, const ArrayForm& form, void* values) const;
};

}  // namespace undula

#include "base/saved_state.hpp"

#include <algorithm>

namespace undula {

std::size_t ArrayForm::planes() const {
  std::size_t count = 1;
  for (std::size_t axis = 0; axis + 2 < shape.size(); ++axis) count *= shape[axis];
  return count;
}

std::size_t ArrayForm::plane_bytes() const {
  std::size_t bytes = value_bytes;
  for (const std::size_t length : std::span(shape).last(std::min<std::size_t>(shape.size(), 2))) {
    bytes *= length;
  }
  return bytes;
}

void StateWriter::write_list(const std::string& name, std::span<const double> values) {
  write_bytes(name, {{values.size()}}, values.data());
}

void StateWriter::write_text(const std::string& name, const std::string& text) {
  write_bytes(name, {{text.size()}, sizeof(char)}, text.data());
}

void StateWriter::write_bytes(const std::string& name, const ArrayForm& form, const void* values) {
  write(name, form, [values](std::size_t /*plane*/, std::span<std::byte> bytes) {
    std::copy_n(static_cast<const std::byte*>(values), bytes.size(), bytes.begin());
  });
}

std::vector<double> StateReader::list(const std::string& name) const {
  std::vector<double> values(length_of(name));
  read_bytes(name, {{values.size()}}, values.data());
  return values;
}

std::string StateReader::text(const std::string& name) const {
  std::string letters(length_of(name), ' ');
  read_bytes(name, {{letters.size()}, sizeof(char)}, letters.data());
  return letters;
}

/// Returns a list's length, or zero for any other array, which `read` then refuses.
std::size_t StateReader::length_of(const std::string& name) const {
  const std::optional<ArrayForm> form = form_of(name);
  return form && form->shape.size() == 1 ? form->shape.front() : 0;
}

void StateReader::read_bytes(const std::string& name, const ArrayForm& form, void* values) const {
  read(name, form, [values](std::size_t /*plane*/, std::span<std::byte> bytes) {
    std::ranges::copy(bytes, static_cast<std::byte*>(values));
  });
}

}  // namespace undula

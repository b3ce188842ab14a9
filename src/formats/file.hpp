// A user's file, and the ways in which a reader refuses it.
#pragma once

#include <string>
#include <utility>

#include "base/errors.hpp"

namespace undula::formats {

struct InputFile {
  std::string name;
  std::string bytes;
};

/// A file leaves something open, and `key`, which stands beside `file` in a case, settles it.
/// The message reads on from the key's name, as in "is missing, and a.tif has 3 bands".
struct KeyError : InputError {
  KeyError(std::string name, const std::string& message)
      : InputError(message), key(std::move(name)) {}

  std::string key;
};

/// Throws the InputError "name:line: message".
[[noreturn]] inline void refuse_line(const std::string& name, int line,
                                     const std::string& message) {
  throw InputError(name + ':' + std::to_string(line) + ": " + message);
}

}  // namespace undula::formats

// Users' files as UTF-8 text.
#pragma once

#include <filesystem>
#include <string>

#include "base/limits.hpp"

namespace undula::formats {

/// Reads a whole file or pipe. Throws InputError.
std::string read_bytes(const std::filesystem::path& file,
                       int most_megabytes = limits::case_megabytes);

/// Decodes to UTF-8 with no byte-order mark, plain spaces and \n for line ends. Messages call the
/// bytes `name`.
std::string to_text(const std::string& bytes, const std::string& name);

}  // namespace undula::formats

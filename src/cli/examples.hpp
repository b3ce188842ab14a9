// The example cases, which are built into the program so that every copy of it has them.
#pragma once

#include <filesystem>
#include <string>

namespace undula {

/// Writes a case, by default as NAME.yaml, and beside it the files that it names. With no `name` it
/// lists the examples. Throws InputError, before it writes anything, if a file is in the way.
void init_example(const std::string& name, std::filesystem::path path);

}  // namespace undula

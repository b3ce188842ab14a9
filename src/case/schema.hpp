// The keys of a case file as a JSON Schema, from which editors complete and explain them.
#pragma once

#include <string>

namespace undula::input {

/// The schema has names, shapes and defaults. It leaves ranges, and which keys go together, unsaid.
std::string case_schema();

}  // namespace undula::input

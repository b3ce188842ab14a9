// What an earlier run has left where a new one is to start: a result that cannot be resumed, or a
// checkpoint without its result. Unless the destination may be overwritten, they are kept.
#pragma once

#include <optional>
#include <string>

#include "store/destination.hpp"

namespace undula {

/// Calls `Destination::require_writable` for the result and its checkpoint.
void require_vacant(const Destination& destination);

/// Says what `keep_remains` would do, if anything, as in "keeping it as a.1.h5" for the result.
std::optional<std::string> describe_remains(const Destination& destination);

/// Renames them as those of NAME.1.h5 for NAME.h5, or of the next number that is free. The
/// destination must be locked. Throws EnvironmentError.
void keep_remains(const Destination& destination);

}  // namespace undula

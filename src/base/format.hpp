// Quantities as people read them.
#pragma once

#include <string>

namespace undula {

/// Gives text such as "1.25 GB", in powers of 1000.
std::string format_bytes(double bytes);

/// Gives text such as "0.42 s", "3 min 07 s" or "2 h 05 min".
std::string format_duration(double seconds);

}  // namespace undula

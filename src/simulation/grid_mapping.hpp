// A coordinate system in CF's own words, for readers that do not know WKT.
#pragma once

#include <string_view>
#include <vector>

#include "base/records.hpp"

namespace undula {

/// The attributes of CF's Appendix F for a system in WKT 2. There are none for a projection that CF
/// has no name for.
std::vector<Attribute> describe_projection(std::string_view wkt);

}  // namespace undula

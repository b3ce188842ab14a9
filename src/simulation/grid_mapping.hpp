// A coordinate system in CF's own words, for readers that do not know WKT.
#pragma once

#include <string_view>

#include "store/netcdf.hpp"

namespace undula {

/// Gives `variable` the attributes of CF's Appendix F for a system in WKT 2. Does nothing for a
/// projection that CF has no name for.
void describe_projection(hid_t variable, std::string_view wkt);

}  // namespace undula

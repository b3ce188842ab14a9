// The coordinate system of a NetCDF variable, from the attributes of CF's Appendix F.
#pragma once

#include <string>

#include "formats/netcdf_file.hpp"

namespace undula::formats {

/// Text for `find_crs`, from the grid mapping that `variable` names for its coordinate `x`. It is
/// empty if there is none, and just the mapping's name if that does not say enough.
std::string read_grid_mapping(const NetcdfFile& data, int variable, const std::string& x);

}  // namespace undula::formats

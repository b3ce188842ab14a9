// What a user's HDF5 file holds, be it NetCDF-4 or BAG.
#pragma once

#include <set>
#include <string>

#include "formats/file.hpp"

namespace undula::formats {

/// The paths of its groups and datasets, and none if it is not HDF5. Throws InputError if one of
/// them lies in another file, which no hash would cover and whose name might be a network address.
std::set<std::string> hdf5_contents(const InputFile& file);

}  // namespace undula::formats

// The linear waves that make up a case's seas, groups and records: what the run was to make.
#pragma once

#include "model/model.hpp"
#include "output/netcdf.hpp"

namespace undula {

/// Does nothing if all waves are regular or solitary.
void add_seas_group(hid_t file, const Model& model);

/// No less than what its values take.
std::size_t seas_bytes(const Model& model);

}  // namespace undula

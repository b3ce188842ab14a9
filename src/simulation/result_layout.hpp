// The groups of a result: a registry's outputs, placed on the map, and what the model itself adds.
#pragma once

#include <vector>

#include "stepping/registry.hpp"
#include "store/result.hpp"

namespace undula {

ResultHeader header_of(const Model& model, const std::string& device);

/// The number of rows that an output has if the run reaches its end.
std::size_t expected_rows(const Model& model, const Output& output);

/// An output's group with its numbers of rows and of buffers, but not yet its place.
Group buffered(const Model& model, const Output& output);

/// The groups read from the registry, which must outlive them.
std::vector<Group> result_groups(const Registry& registry);

/// The outlines of the shore and of structures, and the components of seas, if there are any.
std::vector<Group> model_groups(const Model& model);

}  // namespace undula

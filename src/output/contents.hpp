// What the result file of a case will hold.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/model.hpp"

namespace undula {

/// Raised only when a file could no longer be read as its predecessors are.
inline constexpr int format_version = 1;

std::string_view program_version();

/// A case that was only `checked` has no time steps.
enum class Status { running, complete, interrupted, failed, checked };

std::string_view name_of(Status status);

/// Whether the surface is stored after this step of a run that reaches its end.
bool snapshot_is_due(const Model& setup, std::int64_t step);

/// In a snapshot: eta, phi and any uplift.
inline int surface_maps(const Model& setup) {
  return setup.site->uplift ? 3 : 2;
}

std::size_t snapshot_count(const Model& setup);

/// Zero without gauges.
std::size_t gauge_sample_count(const Model& setup);

enum class FlowGroup { points, columns, volume };

inline constexpr std::array flow_groups{FlowGroup::points, FlowGroup::columns, FlowGroup::volume};

/// Velocity, the local and the material acceleration, and pressure.
inline constexpr std::size_t kinematic_quantities = 10;
/// Those on every level of the volume.
inline constexpr int volume_quantities = 5;

/// The values that each of a group's variables has at one time, in the order in which `Kinematics`
/// reads them. Empty if the case does not ask for the group.
std::vector<std::size_t> row_widths(const Model& setup, FlowGroup group);

/// Their sum.
double row_size(const Model& setup, FlowGroup group);

/// Bytes, as a real number because a mistaken case can ask for more than an integer counts.
double expected_output_size(const Model& setup);

}  // namespace undula

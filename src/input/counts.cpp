#include "input/counts.hpp"

#include <cmath>

#include "base/limits.hpp"

namespace undula::input {
namespace {

void check_length(const Entry& list, std::size_t most, std::string_view remedy) {
  if (!list.is_list() && !list.is_map()) return;
  if (const std::size_t count = list.items().size(); count > most) {
    list.refuse("has {} items, and the limit is {}. {}", count, most, remedy);
  }
}

}  // namespace

void check_counts(const Entry& root) {
  // Looking at a key adds it to the case, where `output` with a key is not `output` with none.
  Value copy;
  const Entry output = root["output"].copied_into(copy);
  for (const Entry& places : {output["gauges"]["points"], output["kinematics"]["points"],
                              output["kinematics"]["columns"]}) {
    check_length(places, limits::places, "Use fewer, or store `surface` or `volume` instead.");
  }
  check_length(root["waves"], limits::trains, "Give the sea as a spectrum or a record.");
  check_length(root["structures"], limits::structures, "Give them in a GeoJSON `file`.");
  check_length(root["coast"]["regions"], limits::structures, "Join those that are alike.");
  if (root["time"]["step"].given()) count_steps(root);
}

double count_steps(const Entry& root) {
  const Entry end = root["time"]["end"];
  const double duration = end.positive();
  const double step = root["time"]["step"].positive();
  const double steps = std::ceil(duration / step - 1e-6);
  if (steps < 1 || steps > limits::steps) {
    end.refuse(
        "{} s takes {:g} steps of {} s, where 1 to {:g} are possible. Change it or time.step.",
        duration, std::abs(steps), step, limits::steps);
  }
  return steps;
}

}  // namespace undula::input

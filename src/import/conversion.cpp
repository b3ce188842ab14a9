#include "import/conversion.hpp"

#include <algorithm>
#include <functional>

#include "base/errors.hpp"

namespace undula::oceanwave3d {
namespace {

/// Lets the other parts be judged after one is refused.
class Refusals {
 public:
  /// Returns whether the part was accepted.
  bool attempt(const std::function<void()>& part) {
    try {
      part();
      return true;
    } catch (const InputError& error) {
      if (messages_.find(error.what()) == std::string::npos) {
        messages_ += fmt::format("{}{}", messages_.empty() ? "" : "\n", error.what());
      }
      return false;
    }
  }

  void raise() const {
    if (!messages_.empty()) throw InputError(messages_);
  }

 private:
  std::string messages_;
};

void check_swense(const Deck& deck, Draft& draft) {
  const Setting setting = deck.start.setting;
  if (setting == Setting::swense_basin_mode || setting == Setting::swense_standing_wave) {
    draft.note(deck.start.line,
               "The whole standing wave is computed from its initial surface, and "
               "not split by SWENSE into an incident and a scattered part.");
  } else if (deck.swense.value != 0) {
    deck.refuse(deck.swense.line,
                "SWENSE has no equal. Set its first value to 0, and make the incident wave in a "
                "relaxation zone, with its `generate` 1 and `wave` 1 on line {}.",
                deck.start.line);
  }
}

}  // namespace

Draft convert(const Deck& deck, const std::string& stem, const Adjustments& adjustments) {
  Draft draft(stem);
  Refusals refusals;
  Clock clock;
  int order = 2;
  Zones zones;
  Point current;
  std::optional<double> level_depth;
  if (!deck.title.empty()) draft.put(1, "title: {}", yaml_text(deck.title));
  refusals.attempt([&] { check_swense(deck, draft); });
  const bool has_clock = refusals.attempt([&] { clock = clock_of(deck, adjustments.substeps); });
  refusals.attempt([&] { order = write_grid(deck, draft); });
  const bool has_bed =
      refusals.attempt([&] { level_depth = write_bed(deck, adjustments.keeps_shallows, draft); });
  const bool has_zones = refusals.attempt([&] { zones = find_zones(deck, draft); });
  if (has_clock && has_zones) refusals.attempt([&] { write_waves(deck, zones, clock, draft); });
  if (has_bed) refusals.attempt([&] { current = write_current(deck, zones, level_depth, draft); });
  refusals.attempt([&] { write_boundaries(deck, zones, clock, draft); });
  refusals.attempt([&] { write_pressure(deck, clock, draft); });
  if (has_zones)
    refusals.attempt([&] { write_initial_surface(deck, zones, clock, current, draft); });
  write_time(deck, clock, draft);
  write_dissipation(deck, draft);
  if (has_clock) refusals.attempt([&] { write_outputs(deck, clock, order, draft); });
  refusals.raise();
  return draft;
}

}  // namespace undula::oceanwave3d

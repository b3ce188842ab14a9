// Warnings of a bed too rough for the grid, or too shallow for the waves.
#include <algorithm>
#include <cmath>
#include <optional>

#include "grid/bed_roughness.hpp"
#include "input/fields.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "walls/open_water.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"
#include "waves/solitary_wave.hpp"

namespace undula::input {
namespace {

/// Whether a node lies within `share` of an absorption zone's width from its wall.
bool is_absorbed(const Model& model, int i, int j, double share) {
  return std::ranges::any_of(std::array{west, east, south, north}, [&](Side side) {
    const Zone zone = model.site->zone(side);
    if (zone.type != Zone::Type::absorption) return false;
    const Axis& axis = axis_across(model.site->grid, side);
    const int node = side == west || side == east ? i : j;
    const int from_wall = side == west || side == south ? node : axis.n - 1 - node;
    return from_wall * axis.spacing() < share * zone.width;
  });
}

/// The run of steep cells on both sides of a rough node.
struct Bank {
  double shallowest = 0;
  double deepest = 0;
  double slope = 0;  ///< The steepest.
  int cells = 0;
};

Bank bank_at(const Model& model, const BedRoughness& rough) {
  const Grid& grid = model.site->grid;
  const Axis& axis = rough.along_x ? grid.x : grid.y;
  const auto column = [&](int node) {
    const int n = (node % axis.n + axis.n) % axis.n;
    return rough.along_x ? grid.index(n, rough.j) : grid.index(rough.i, n);
  };
  const auto depth = [&](int node) { return model.site->depth[column(node)]; };
  const int start = rough.along_x ? rough.i : rough.j;
  Bank bank{.shallowest = depth(start), .deepest = depth(start)};
  for (const int way : {-1, 1}) {
    for (int n = start + way; axis.periodic ? bank.cells < axis.n : n >= 0 && n < axis.n;
         n += way) {
      const double slope = std::abs(depth(n) - depth(n - way)) / axis.spacing();
      if (slope < 0.1 * rough.slope_change || !model.site->is_wet(column(n))) break;
      bank = {.shallowest = std::min(bank.shallowest, depth(n)),
              .deepest = std::max(bank.deepest, depth(n)),
              .slope = std::max(bank.slope, slope),
              .cells = bank.cells + 1};
    }
  }
  return bank;
}

std::string remedy_for(const Bank& bank, const BedRoughness& rough, double spacing) {
  // At a ridge or a wall the slope turns back, and so changes by up to twice its size.
  const double turn = std::max(1.0, rough.slope_change / bank.slope);
  const double rise = bank.deepest - bank.shallowest;
  const std::string spread = fmt::format(
      "Spread the change from {:.3g} to {:.3g} m deep over {:g} m or more", bank.shallowest,
      bank.deepest, rounded_up(rise * turn / steepest_safe_slope(bank.shallowest, spacing)));
  if (bank.cells < 2 || bank.slope > 2.01) {
    return spread + ". A finer grid makes a true step worse.";
  }
  const double finer = widest_safe_spacing(bank.shallowest, turn * bank.slope);
  return fmt::format("{}, round the corner, or refine grid.d{} to {:g} m.", spread,
                     rough.along_x ? 'x' : 'y', rounded_down(finer));
}

void warn_of_rough_bed(const Entry& entry, const Model& model) {
  const Grid& grid = model.site->grid;
  // Next to nothing is left of a wave in the last quarter of an absorption zone.
  const BedRoughness rough = bed_roughness(grid, model.site->depth, [&](int i, int j) {
    return !is_absorbed(model, i, j, 0.25) && is_in_open_water(model.site->walls.get(), i, j);
  });
  if (!rough.too_rough()) return;
  const Axis& axis = rough.along_x ? grid.x : grid.y;
  const int node = rough.along_x ? rough.i : rough.j;
  const bool at_wall = !axis.periodic && (node == 0 || node == axis.n - 1);
  entry.warn(
      "the bed is too rough for the grid at {}{}: its slope changes by {:.3g} from one cell to the "
      "next, so waves may gain or lose energy there. {}",
      position_of(grid, grid.index(rough.i, rough.j)), at_wall ? ", where a wall mirrors it" : "",
      rough.slope_change, remedy_for(bank_at(model, rough), rough, axis.spacing()));
}

std::optional<std::size_t> shallowest_unabsorbed(const Model& model) {
  std::optional<std::size_t> best;
  for (int j = 0; j < model.site->grid.y.n; ++j) {
    for (int i = 0; i < model.site->grid.x.n; ++i) {
      const std::size_t column = model.site->grid.index(i, j);
      if (best && model.site->depth[column] >= model.site->depth[*best]) continue;
      if (!is_absorbed(model, i, j, 1)) best = column;
    }
  }
  return best;
}

void warn_of_breaking(const Entry& train, const WaveSource& source, const Model& model,
                      std::size_t column) {
  const SteadyWave& wave = source.wave;
  const double depth = model.site->depth[column];
  if (depth >= wave.depth) return;  // The train was checked at its own depth.
  const auto speed_at = [&](double h) {
    return group_speed(wavenumber_of(wave.omega, h, model.site->gravity), h, model.site->gravity);
  };
  const double growth = std::sqrt(speed_at(wave.depth) / speed_at(depth));
  const double highest =
      source.kind == WaveSource::Kind::solitary
          ? SolitaryWave::highest * depth
          : highest_height({.period = wave.period(),
                            .depth = depth,
                            .gravity = model.site->gravity,
                            .mean_flow = wave.current == 0 ? WaveRequest::MeanFlow::eulerian
                                                           : WaveRequest::MeanFlow::mass});
  const double shoaled = growth * source.largest_height();
  if (shoaled <= highest) return;
  (source.sea ? train : train["height"])
      .warn(
          "these waves must break, but `breaking` is false: they shoal to {:.3g} m at {}, "
          "where the highest possible wave in {:.3g} m of water is {:.3g} m. Turn it on, lower {} "
          "to well "
          "under {:g} m, deepen the bed there, or cover it with an absorption zone.",
          shoaled, position_of(model.site->grid, column), depth, highest,
          source.kind == WaveSource::Kind::random ? "Hm0"
          : source.sea                            ? "the crest"
                                                  : "the height",
          rounded_down(highest / growth / (source.sea ? 2 : 1)));
}

}  // namespace

void advise_on_bed(const Entry& root, const Model& model) {
  warn_of_rough_bed(bed_entry(root), model);
  if (model.numerics.breaking || !uses_waves(root, model)) return;
  const std::optional<std::size_t> column = shallowest_unabsorbed(model);
  if (!column) return;
  const std::vector<Entry> trains = train_entries(root);
  for (std::size_t i = 0; i < trains.size(); ++i) {
    warn_of_breaking(trains[i], model.sea.sources[i], model, *column);
  }
}

}  // namespace undula::input

// Seas from a list of their components.
#include <algorithm>
#include <cmath>

#include "input/named_columns.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr std::string_view degrees = "degrees degree deg \xC2\xB0";

enum Column { frequency, amplitude, phase, direction };
constexpr NamedColumn columns[] = {{"frequency freq f", "hz 1/s"},
                                   {"amplitude amp a"},
                                   {"phase", degrees},
                                   {"direction dir", degrees, false}};

/// On the map, in radians. With no such column it is zero.
double direction_in(const NamedColumns& table, std::size_t row) {
  return table.values[direction].empty() ? 0 : table.values[direction][row] * degree;
}

double mean_direction(const NamedColumns& table) {
  double along_x = 0;
  double along_y = 0;
  double all = 0;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const double energy = std::pow(table.values[amplitude][row], 2);
    along_x += energy * std::cos(direction_in(table, row));
    along_y += energy * std::sin(direction_in(table, row));
    all += energy;
  }
  // Waves that all but cancel leave only rounding to give a direction.
  if (std::hypot(along_x, along_y) <= 1e-4 * all) return direction_in(table, 0);
  return std::atan2(along_y, along_x);
}

void warn_of_radians(const Entry& file, const NamedColumns& table) {
  const auto [least, greatest] = std::ranges::minmax(table.values[phase]);
  if (table.names_unit[phase] || least < -6.3 || greatest > 6.3 || least == greatest) return;
  file.warn(
      "the phases of {} all lie from {:.3g} to {:.3g}, as radians would, but are taken as degrees. "
      "Convert them, or head the column 'phase (deg)'.",
      table.name, least, greatest);
}

Component component_in(const Entry& file, const NamedColumns& table, std::size_t row,
                       double heading, const Sea& sea, const Grid& grid) {
  const double omega = two_pi * table.values[frequency][row];
  const double k = wavenumber_of(omega, sea.depth, sea.gravity);
  if (!(omega > 0 && k * sea.depth > 1e-9 && k * sea.depth < 1e9)) {
    file.refuse("line {} of {} has a frequency of {:g} Hz, which is no wave's. Remove the line.",
                table.lines[row], table.name, table.values[frequency][row]);
  }
  const auto tidy = [](double part) { return std::abs(part) < 1e-9 ? 0 : part; };
  if (grid.is_flume() && tidy(std::sin(heading)) != 0) {
    file.refuse("line {} of {} has a wave that crosses the flume. Give domain.y to make a basin.",
                table.lines[row], table.name);
  }
  const double size = table.values[amplitude][row];
  return {.amplitude = std::abs(size),
          .omega = omega,
          .kx = k * tidy(std::cos(heading)),
          .ky = k * tidy(std::sin(heading)),
          .phase = std::remainder(table.values[phase][row] + (size < 0 ? 180 : 0), 360) * degree};
}

/// Only a table with directions has a mean direction of its own to be turned from.
WaveSource read_listed_sea(const Entry& train, const NamedColumns& table, const Placement& place,
                           Draft& model) {
  const double turn = place.direction - mean_direction(table);
  Sea sea{.components = {}, .depth = place.depth, .gravity = model.site->gravity};
  // The list is to be repeated, as far as the nodes can tell its waves apart.
  sea.fewest_nodes = 2;
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    if (table.values[amplitude][row] == 0) continue;
    sea.components.push_back(component_in(train["file"], table, row,
                                          direction_in(table, row) + turn, sea, model.site->grid));
  }
  if (sea.components.empty()) train["file"].refuse("{} has no wave with a height.", table.name);
  if (static_cast<double>(sea.components.size()) > components_left(model)) {
    train["file"].refuse("{} passes the limit of {:g} components in all seas together.", table.name,
                         limits::components);
  }
  if (const double hm0 = figures_of(sea).hm0; hm0 > 2 * place.depth) {
    train["file"].refuse("{} makes a sea of Hm0 = {:.4g} m in {:.4g} m of water. Check its units.",
                         table.name, hm0, place.depth);
  }
  warn_of_radians(train["file"], table);
  const double period = two_pi / omega_below(sea, 0.5);
  put_on_current(train, place, model, Weight::energy, sea);
  fit_to_periodic_axes(train, model.site->grid, Merge::amplitude_and_phase, sea);
  WaveSource source = add_sea(train, place, std::move(sea), period, model);
  // As in a record, every wave counts, and not only the height of them all.
  const Sea& kept = model.sea.seas.back();
  source.short_omega =
      std::max(source.short_omega, std::min(omega_below(kept, 0.9975), 4 * omega_below(kept, 0.5)));
  source.note = fmt::format("from {}; Tp is their median period", table.name);
  return source;
}

}  // namespace

TrainReader open_listed_sea(const Entry& train, const Grid& /*grid*/, double /*north*/) {
  NamedColumns table = read_named_columns(train, columns);
  if (!table.values[direction].empty()) {
    static_cast<void>(train.either("direction", "from").or_default(mean_direction(table) / degree));
  }
  return [train, table = std::move(table)](const Placement& place, Draft& model) {
    return read_listed_sea(train, table, place, model);
  };
}

}  // namespace undula::input

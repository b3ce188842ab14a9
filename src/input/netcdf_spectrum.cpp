// Spectra in NetCDF, as the wavespectra package and WAVEWATCH III write them.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "formats/cells.hpp"
#include "formats/netcdf_file.hpp"
#include "formats/units.hpp"
#include "input/spectrum_file.hpp"

namespace undula::input {
namespace {

/// NaN unless the units are like "days since 1990-01-01", in the usual calendar.
std::vector<double> read_dates(const NetcdfFile& data, const Dimension& time) {
  const std::string units = data.text(data.variable(time.name), "units");
  const std::string calendar = lower_case(data.text(data.variable(time.name), "calendar"));
  const std::size_t since = units.find(" since ");
  const std::optional<Unit> unit =
      since == std::string::npos ? std::nullopt : find_unit(units.substr(0, since));
  const std::optional<double> epoch = unit ? to_date(units.substr(since + 7)) : std::nullopt;
  const bool is_usual = calendar.empty() || calendar == "standard" || holds(calendar, "gregorian");
  std::vector<double> dates = data.coordinate(time);
  for (double& date : dates) date = epoch && is_usual ? *epoch + date * unit->in_si : NAN;
  return dates;
}

Compass read_compass(const NetcdfFile& data, const Dimension& direction) {
  const int id = data.variable(direction.name);
  const std::string meaning = data.text(id, "standard_name");
  if (holds(lower_case(data.text(id, "units")), "rad")) data.refuse("directions must be degrees.");
  if (holds(meaning, "to_direction")) return Compass::towards_north;
  // "dir" is wavespectra's name, and its directions are those that the waves come from.
  if (holds(meaning, "from_direction") || direction.name == "dir") return Compass::from_north;
  data.refuse(
      "does not say whether waves come from or go to its directions. Give them the standard_name "
      "sea_surface_wave_from_direction or sea_surface_wave_to_direction.");
}

/// From the file's density to one per degree.
double read_scale(const NetcdfFile& data, int efth, bool has_directions) {
  const std::string units = lower_case(data.text(efth, "units"));
  const bool per_radian = holds(units, "rad");
  if (!units.starts_with('m') || (has_directions && per_radian == holds(units, "deg")) ||
      (!has_directions && per_radian)) {
    data.refuse(fmt::format("the units of efth, {}, are not known. Use {}.", in_quotes(units),
                            has_directions ? "m2 s degree-1 or m2 s rad-1" : "m2 s"));
  }
  return per_radian ? std::numbers::pi / 180 : 1;
}

}  // namespace

MeasuredSpectrum read_netcdf_spectrum(const Entry& train, InputFile file) {
  const NetcdfFile data(std::move(file), "Save the spectra as wavespectra or WAVEWATCH III do.");
  const int efth = data.variable("efth");
  const std::vector<Dimension> axes = data.dimensions(efth);
  const auto axis = [&](std::string_view start) -> std::size_t {
    return std::ranges::find_if(axes, [&](auto& one) { return one.name.starts_with(start); }) -
           axes.begin();
  };
  const auto [time, frequency, direction] = std::array{axis("time"), axis("freq"), axis("dir")};
  const bool has_directions = direction < axes.size();
  if (frequency == axes.size()) data.refuse("efth has no dimension freq or frequency.");
  if (holds(data.text(data.variable(axes[frequency].name), "units"), "rad")) {
    data.refuse("frequencies must be in hertz.");
  }

  // Every other dimension counts sites: a list of them, or latitudes and longitudes.
  std::vector<std::size_t> places;
  std::size_t sites = 1;
  for (std::size_t i = axes.size(); i-- > 0;) {
    if (i == time || i == frequency || i == direction) continue;
    places.push_back(i);
    sites = std::min<std::size_t>(sites * axes[i].size, 1'000'000'000);
  }
  MeasuredSpectrum spectrum;
  spectrum.origin = "NetCDF";
  std::vector<std::size_t> start(axes.size(), 0);
  std::vector<std::size_t> count(axes.size(), 1);
  std::size_t site = choose_site(train, sites, spectrum);
  for (const std::size_t i : places)
    start[i] = std::exchange(site, site / axes[i].size) % axes[i].size;
  if (time < axes.size())
    start[time] = choose_record(train, read_dates(data, axes[time]), spectrum);
  count[frequency] = axes[frequency].size;
  if (has_directions) count[direction] = axes[direction].size;
  if (1.0 * count[frequency] * (has_directions ? count[direction] : 1) > limits::spectrum_values) {
    data.refuse(fmt::format("passes the limit of {:g} values to a spectrum. Write fewer.",
                            limits::spectrum_values));
  }

  spectrum.frequencies = data.coordinate(axes[frequency]);
  std::vector<double> values = data.values(efth, start, count);
  const double scale = read_scale(data, efth, has_directions);
  for (double& value : values) value *= scale;
  if (!has_directions) {
    spectrum.density = values;
    return spectrum;
  }
  spectrum.compass = read_compass(data, axes[direction]);
  spectrum.set_directional(data.coordinate(axes[direction]),
                           direction < frequency ? transposed(values, count[direction]) : values);
  return spectrum;
}

}  // namespace undula::input

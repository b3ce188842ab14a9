#include "input/keys.hpp"

#include <algorithm>

namespace undula::input {
namespace {

using enum Key::Kind;

constexpr std::string_view side_types = "wall periodic generation absorption paddle";

constexpr Key root{"", section, "the case"};

constexpr Key keys[] = {
    {"title", text, "a name for the case"},
    {"gravity", number, "the acceleration of gravity in m/s^2"},
    {"density", number, "the density of the water in kg/m^3"},

    {"domain", section, "the extent of the basin"},
    {"domain.x", range, "the west and east ends in metres, as [lower, upper]"},
    {"domain.y", range, "the south and north ends in metres, as [lower, upper]"},
    {"domain.origin", point, "the place on the map of the grid's x = 0, y = 0, as [east, north]"},
    {"domain.rotation", number, "the degrees anticlockwise from the map's x axis to the grid's"},
    {"domain.north", number, "the degrees clockwise from the map's y axis to true north"},
    {"domain.crs", text, "the map's coordinate system, such as EPSG:32633"},

    {"grid", section, "the nodes on which the flow is computed"},
    {"grid.nx", integer, "the number of nodes along x"},
    {"grid.ny", integer, "the number of nodes along y"},
    {"grid.dx", number, "the spacing along x in metres"},
    {"grid.dy", number, "the spacing along y in metres"},
    {"grid.nz", integer, "the number of levels from bed to surface"},
    {"grid.stretch", number, "how much further the levels crowd towards the surface"},
    {"grid.order", integer, "the order of the finite differences"},

    {"bathymetry", section, "the bed"},
    {"bathymetry.depth", expression, "the still-water depth in metres, positive down"},
    {"bathymetry.profile", profile, "depths along x, as [[x, depth], ...]"},
    {"bathymetry.water_level", number, "metres added to every depth"},
    {"bathymetry.uplift", expression, "the bed's rise in metres, in x, y and t"},
    {"bathymetry.file", text, "the path of a raster, soundings, a profile or a bare matrix"},
    {"bathymetry.sha256", text, "the hash that the file must have"},
    {"bathymetry.companion_hash", text, "the hash of what the files beside it add"},
    {"bathymetry.positive", word, "which way the file's values count", "up down"},
    {"bathymetry.units", text, "the unit of the file's values"},
    {"bathymetry.xy_units", text, "the unit of the file's x and y"},
    {"bathymetry.crs", text, "the file's coordinate system, such as EPSG:4326"},
    {"bathymetry.nodata", number, "the value that marks a gap"},
    {"bathymetry.variable", text, "the NetCDF variable, or the raster's band from 1"},
    {"bathymetry.columns", point, "a table's columns, as [x, y, value] or [x, value]"},
    {"bathymetry.gaps", word, "what nodes without a value become", "land fill"},
    {"bathymetry.max_gap", number, "the widest hole between soundings to bridge, in metres"},
    {"bathymetry.smoothing", number, "auto, none, or the length of a Gaussian mean in metres"},
    {"bathymetry.shape", point, "a bare matrix's numbers of values, as [nx, ny]"},
    {"bathymetry.origin", point, "the place of a bare matrix's south-west value, as [x, y]"},
    {"bathymetry.spacing", point, "the distances between a bare matrix's values, as [dx, dy]"},
    {"bathymetry.rows", word, "the order of a bare matrix's rows", "south_first north_first"},
    {"bathymetry.x_file", text, "the path of a bare matrix's x"},
    {"bathymetry.x_sha256", text, "the hash that it must have"},
    {"bathymetry.y_file", text, "the path of a bare matrix's y"},
    {"bathymetry.y_sha256", text, "the hash that it must have"},

    {"coast", section, "where land begins, and what it does to waves"},
    {"coast.min_depth", number, "the depth in metres below which there is land"},
    {"coast.reflection", number, "the share of a wave's height that the shore sends back"},
    {"coast.regions", trains, "a list of {polygon, reflection} or {file, reflection}"},
    {"coast.regions.polygon", points, "the corners, as [[x, y], ...]"},
    {"coast.regions.file", text, "the path of a GIS file or a table of x and y"},
    {"coast.regions.sha256", text, "the hash that the file must have"},
    {"coast.regions.crs", text, "the file's coordinate system, such as EPSG:4326"},
    {"coast.regions.xy_units", text, "the unit of the file's x and y"},
    {"coast.regions.layer", text,
     "the layer of a GeoPackage or a drawing, or several with commas between"},
    {"coast.regions.parts", word, "how many outlines a table holds", "one several"},
    {"coast.regions.reflection", number, "the share of a wave's height that comes back there"},

    {"structures", trains, "a list of polygons, circles and walls"},
    {"structures.polygon", points, "the corners, as [[x, y], ...]"},
    {"structures.circle", section, "a cylinder, as {center: [x, y], radius}"},
    {"structures.circle.center", point, "the centre, as [x, y]"},
    {"structures.circle.radius", number, "the radius in metres"},
    {"structures.wall", points, "the line of a thin wall, as [[x, y], ...]"},
    {"structures.file", text, "the path of a GIS file or a table of x and y"},
    {"structures.sha256", text, "the hash that the file must have"},
    {"structures.crs", text, "the file's coordinate system, such as EPSG:4326"},
    {"structures.xy_units", text, "the unit of the file's x and y"},
    {"structures.layer", text,
     "the layer of a GeoPackage or a drawing, or several with commas between"},
    {"structures.parts", word, "how many outlines a table holds", "one several"},
    {"structures.shape", word, "what the file's lines are", "polygon wall"},
    {"structures.reflection", number, "the share of a wave's height that it sends back"},

    {"waves", trains, "one wave train, or a list of them that is summed"},
    {"waves.type", word, "the wave theory",
     "linear stream_function solitary jonswap pierson_moskowitz tma focused spectrum record "
     "components"},
    {"waves.height", number, "the height from trough to crest in metres"},
    {"waves.period", number, "the period in seconds"},
    {"waves.length", number, "the wavelength in metres"},
    {"waves.direction", number, "where the waves go, in degrees anticlockwise from +x"},
    {"waves.from", number, "where the waves come from, in degrees clockwise from true north"},
    {"waves.phase", number, "the phase at `position` at t = 0, in degrees"},
    {"waves.position", point, "the point from which the phase is measured"},
    {"waves.depth", number, "the depth in metres for which the wave is computed"},
    {"waves.mean_flow", word, "which mean flow is zero", "eulerian mass"},
    {"waves.ramp", number, "the seconds over which a generation zone starts the waves"},
    {"waves.hs", number, "the significant height Hm0 in metres"},
    {"waves.tp", number, "the peak period in seconds"},
    {"waves.gamma", number, "the peak enhancement factor"},
    {"waves.spread", number, "the standard deviation of the directions in degrees"},
    {"waves.frequencies", range, "the band in hertz, as [low, high]"},
    {"waves.seed", integer, "the number from which the phases are drawn"},
    {"waves.order", integer, "the order of the wave theory"},
    {"waves.amplitudes", word, "whether amplitudes are drawn too", "fixed random"},
    {"waves.repeat", number, "the seconds after which the sea repeats"},
    {"waves.amplitude", number, "the height of the focused crest in metres"},
    {"waves.time", number, "the time of the focus in seconds"},
    {"waves.file", text, "the path of the spectrum, record or components"},
    {"waves.sha256", text, "the hash that the file must have"},
    {"waves.variable", text, "the NetCDF variable that holds the spectra"},
    {"waves.convention", word, "how the file counts its directions", "from to cartesian"},
    {"waves.site", integer, "which of the file's sites, from 1"},
    {"waves.record", text, "which of the file's spectra: a number from 1, or a date"},
    {"waves.column", text, "the column of values: a heading, or a number from 1"},
    {"waves.time_column", text, "the column of times: a heading, or a number from 1"},
    {"waves.units", text, "the unit of the file's values"},
    {"waves.start", number, "the file's time at t = 0"},
    {"waves.offset", number, "the file's value at still water"},

    {"boundaries", section, "the four sides"},
    {"boundaries.west", side, "the side at the lower end of x", side_types},
    {"boundaries.east", side, "the side at the upper end of x", side_types},
    {"boundaries.south", side, "the side at the lower end of y", side_types},
    {"boundaries.north", side, "the side at the upper end of y", side_types},
    {"boundaries.SIDE.type", word, "what the side does to waves", side_types},
    {"boundaries.SIDE.width", number, "the width of the zone in metres"},
    {"boundaries.SIDE.strength", number, "the factor on the rate at which the zone acts"},
    {"boundaries.SIDE.flatten", word, "whether to level the bed under the zone", "true false"},
    {"boundaries.SIDE.reflection", number, "the share of a wave's height that a wall sends back"},
    {"boundaries.SIDE.motion", word, "how the paddle moves", "piston flap"},
    {"boundaries.SIDE.hinge", number, "the z of a flap's hinge in metres"},
    {"boundaries.SIDE.file", text, "the path of the measured motion"},
    {"boundaries.SIDE.sha256", text, "the hash that the file must have"},
    {"boundaries.SIDE.column", text, "the column of values: a heading, or a number from 1"},
    {"boundaries.SIDE.time_column", text, "the column of times: a heading, or a number from 1"},
    {"boundaries.SIDE.units", text, "the unit of the file's values"},
    {"boundaries.SIDE.quantity", word, "what the column holds", "position velocity"},
    {"boundaries.SIDE.start", number, "the file's time at t = 0"},
    {"boundaries.SIDE.offset", number, "the file's value with the paddle at rest"},

    {"current", point, "a uniform current in m/s, as [u, v]"},
    {"pressure", expression, "the pressure on the surface in Pa, in x, y and t"},

    {"initial", state, "the state at t = 0", "still waves"},
    {"initial.eta", expression, "the surface elevation in metres"},
    {"initial.phi", expression, "the potential on the surface in m^2/s"},
    {"initial.file", text, "the path of a table of x, y, eta and phi"},
    {"initial.sha256", text, "the hash that the file must have"},

    {"time", section, "the length of the run and of its steps"},
    {"time.end", number, "the time to simulate in seconds"},
    {"time.step", number, "the time step in seconds"},

    {"solver", section, "the solver of Laplace's equation"},
    {"solver.tolerance", number, "the relative change in surface velocity at which a solve stops"},
    {"solver.max_iterations", integer, "the most iterations that one solve may take"},
    {"solver.low_memory", word, "whether to trade speed for memory", "true false"},

    {"filter", section, "the damping of the shortest waves on the grid"},
    {"filter.strength", number, "a factor on the damping"},
    {"breaking", word, "whether waves that are too steep break", "true false"},

    {"output", section, "what the result file holds"},
    {"output.precision", word, "the precision in which fields are stored", "single double"},
    {"output.surface", section, "snapshots of the surface"},
    {"output.surface.start", number, "the time of the first snapshot in seconds"},
    {"output.surface.end", number, "the time after which there are no snapshots"},
    {"output.surface.every", number, "the seconds between snapshots"},
    {"output.gauges", section, "time series of the elevation at points"},
    {"output.gauges.points", points, "a list of [x, y], or a map from names to them"},
    {"output.gauges.file", text, "the path of a GIS file or a table of names, x and y"},
    {"output.gauges.sha256", text, "the hash that the file must have"},
    {"output.gauges.crs", text, "the file's coordinate system, such as EPSG:4326"},
    {"output.gauges.xy_units", text, "the unit of the file's x and y"},
    {"output.gauges.layer", text,
     "the layer of a GeoPackage or a drawing, or several with commas between"},
    {"output.gauges.start", number, "the time of the first sample in seconds"},
    {"output.gauges.end", number, "the time after which there are no samples"},
    {"output.gauges.every", number, "the seconds between samples"},
    {"output.kinematics", section, "time series of velocity, acceleration and pressure"},
    {"output.kinematics.points", points, "a list of [x, y, z], or a map from names to them"},
    {"output.kinematics.columns", points, "a list of [x, y], or a map from names to them"},
    {"output.kinematics.start", number, "the time of the first sample in seconds"},
    {"output.kinematics.end", number, "the time after which there are no samples"},
    {"output.kinematics.every", number, "the seconds between samples"},
    {"output.volume", section, "snapshots of the whole flow"},
    {"output.volume.region", section, "the part of the domain that is stored"},
    {"output.volume.region.x", range, "its west and east ends in metres, as [lower, upper]"},
    {"output.volume.region.y", range, "its south and north ends in metres, as [lower, upper]"},
    {"output.volume.start", number, "the time of the first snapshot in seconds"},
    {"output.volume.end", number, "the time after which there are no snapshots"},
    {"output.volume.every", number, "the seconds between snapshots"},
    {"output.statistics", section, "maps of wave height, period and extremes"},
    {"output.statistics.start", number, "the time from which they are gathered in seconds"},
    {"output.statistics.end", number, "the time until which they are gathered"},
    {"output.statistics.every", number, "the seconds between the states that count"},
    {"output.oceanwave3d", section, "what is exported in OceanWave3D's formats"},
    {"output.oceanwave3d.snapshots", word, "the form of the snapshots", "text binary"},
    {"output.oceanwave3d.t0", number, "the time that its files give to the start of the run"},
    {"output.oceanwave3d.kinematics", profile,
     "the nodes and levels of each file, as [[i1, i2, di, j1, j2, dj, m1, m2, dm], ...]"},
    {"output.checkpoint", state, "whether and when the run is saved for --resume", "true false"},
    {"output.checkpoint.wall_time", number, "the seconds of wall time between checkpoints"},
    {"output.checkpoint.every", number, "the simulated seconds between further checkpoints"},

    // These belong to every section that has a `file`.
    {"SECTION.separator", text, "the character between a table's cells, or `tab` or `space`"},
    {"SECTION.decimal", text, "the decimal mark of a table's numbers, \".\" or \",\""},
    {"SECTION.skip_rows", integer, "the number of lines above a table's headings"},
};

/// Names from other models and from textbooks, which spelling alone would not lead to.
constexpr std::string_view synonyms[][2] = {
    {"dt", "step"},         {"duration", "end"},
    {"stop", "end"},        {"interval", "every"},
    {"angle", "direction"}, {"heading", "direction"},
    {"hm0", "hs"},          {"h", "height"},
    {"t", "period"},        {"g", "gravity"},
    {"rho", "density"},     {"left", "west"},
    {"right", "east"},      {"name", "title"},
    {"probes", "gauges"},   {"boundary", "boundaries"},
};

bool is_member(const Key& holder, const Key& key) {
  const std::size_t dot = key.path.rfind('.');
  const std::string_view parent = dot == std::string_view::npos ? "" : key.path.substr(0, dot);
  if (parent == "SECTION") return holder.member("file") != nullptr;
  return parent == (holder.kind == side ? "boundaries.SIDE" : holder.path);
}

}  // namespace

Words Key::member_names() const {
  Words names;
  for (const Key& key : keys) {
    if (is_member(*this, key)) names.push_back(key.name());
  }
  return names;
}

const Key* Key::member(std::string_view member_name) const {
  const Key* found = std::ranges::find_if(
      keys, [&](const Key& key) { return key.name() == member_name && is_member(*this, key); });
  return found == std::end(keys) ? nullptr : found;
}

std::span<const Key> case_keys() {
  return keys;
}

const Key& root_key() {
  return root;
}

std::string advice_on_unknown(const Key& holder, std::string_view name) {
  if (name.find_first_of(":=") != std::string_view::npos) {
    return "Put a colon and a space between a key and its value.";
  }
  if (const Key* outer = holder.member(name.substr(0, name.find_first_of(". ")))) {
    if (!outer->has_members()) return "Put a colon and a space between a key and its value.";
    return "Nest a key under its section, as in grid: {nz: 9}. Dotted paths are for --set.";
  }
  Words elsewhere;
  for (const Key& key : keys) {
    if (key.name() == name) elsewhere.push_back(key.path);
  }
  std::string_view guess = closest(name, holder.member_names());
  for (const auto& [synonym, meant] : synonyms) {
    if (lower_case(name) == synonym && holder.member(meant)) guess = meant;
  }
  if (!guess.empty() && elsewhere.empty()) {
    return "Did you mean " + in_quotes(guess) + ", " + std::string(holder.member(guess)->meaning) +
           "?";
  }
  std::string here = "The keys here are " + listed(holder.member_names(), "and") + ".";
  if (elsewhere.empty()) return here;
  const bool at_top = root.member(name) != nullptr;
  return "Did you mean " + listed(elsewhere, "or") + (at_top ? ", at the top level" : "") +
         "? Check its section and indentation. " + here;
}

}  // namespace undula::input

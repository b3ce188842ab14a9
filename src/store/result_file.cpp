#include "store/result_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.hpp"
#include "store/dry_nodes.hpp"
#include "store/flow_groups.hpp"
#include "store/placement.hpp"
#include "store/quantities.hpp"
#include "store/seas_group.hpp"
#include "store/shore_group.hpp"

namespace undula {
namespace {

using namespace quantities;
using netcdf::Storage;

constexpr Quantity phi{"phi", "velocity potential at the surface", "m2 s-1"};

constexpr Quantity iterations{"iterations", "solver iterations in the step", "1"};
constexpr Quantity residual{"residual", "largest relative residual in the step", "1"};
constexpr Quantity energy{"energy", "wave energy", "J"};
constexpr Quantity basin_volume{"volume", "volume above still water", "m3"};
constexpr Quantity flume_energy{"energy", "wave energy per unit width", "J m-1"};
constexpr Quantity flume_volume{"volume", "volume above still water per unit width", "m2"};

constexpr Quantity gauge_x{"x", "x of the gauge", "m", x_axis.standard_name};
constexpr Quantity gauge_y{"y", "y of the gauge", "m", y_axis.standard_name};
constexpr Quantity gauge_name{"name", "name of the gauge"};
constexpr Quantity gauge_eta{"eta", eta.long_name, "m", eta.standard_name, nullptr, "x y name"};

/// In the order of ResultFile::Table. All but the first are the names of groups.
constexpr std::array table_names{"surface",    "diagnostics", "gauges",
                                 "kinematics", "columns",     "volume"};

/// Runs that agree in these have the same bits, so either's checkpoint serves the other.
std::string identity_of(const Model& setup, const std::string& device) {
  const auto checksum = [](const std::string& text) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
  };
  return fmt::format("{:08x}{:08x}", checksum(setup.resolved_yaml),
                     checksum(device + std::string(program_version())));
}

std::string as_lines(const std::vector<std::string>& warnings) {
  return fmt::format("{}", fmt::join(warnings, "\n"));
}

InputError cannot_resume(const std::filesystem::path& path, std::string_view cause) {
  return InputError(fmt::format(
      "cannot resume {}: {}. Start again with --overwrite, or name another file with -o",
      path.string(), cause));
}

void close_as(hdf5::File& file, Status status, const std::string& failure) {
  if (status == Status::failed) netcdf::set_text(file, "failure", failure);
  netcdf::set_text(file, "status", std::string(name_of(status)));
  file.close();
}

std::optional<double> time_reached(hid_t file) {
  std::optional<double> latest;
  for (const char* name : table_names) {
    const bool is_root = name == table_names[ResultFile::surface];
    if (!is_root && hdf5::check(H5Lexists(file, name, H5P_DEFAULT)) == 0) continue;
    const hdf5::Handle group(H5Gopen2(file, is_root ? "/" : name, H5P_DEFAULT));
    latest = std::max(latest, netcdf::Table(group).last_time());
  }
  return latest;
}

/// No less than what the file takes before any row is appended.
std::size_t fixed_bytes(const Model& setup) {
  const Grid& grid = setup.site->grid;
  constexpr std::size_t gauge_bytes = 64;
  const OutputPlan& plan = setup.output;
  std::size_t name_bytes = 0;  // The case holds the names too, but not those from a file.
  for (const Gauge& gauge : plan.gauges) name_bytes += gauge.name.size();
  return sizeof(double) * (grid.columns() + plan.volume.columns() + grid.x.n + grid.y.n +
                           plan.volume.nx + plan.volume.ny) +
         2 * setup.resolved_yaml.size() + placement_bytes(setup, whole_grid(setup)) +
         placement_bytes(setup, plan.volume) + name_bytes + structure_bytes(setup) +
         shore_bytes(setup) + seas_bytes(setup) +
         gauge_bytes * (plan.gauges.size() + plan.points.size() + plan.columns.size());
}

}  // namespace

std::map<ResultFile::Table, std::vector<std::size_t>> ResultFile::tables_of(const Model& setup) {
  std::map<Table, std::vector<std::size_t>> tables;
  tables[surface].assign(surface_maps(setup), setup.site->grid.columns());
  tables[diagnostics].assign(4, 1);
  if (!setup.output.gauges.empty()) tables[gauges] = {setup.output.gauges.size()};
  for (const FlowGroup group : flow_groups) {
    if (row_size(setup, group) > 0) tables[table_of(group)] = row_widths(setup, group);
  }
  return tables;
}

StoredRun ResultFile::read_run(const std::filesystem::path& path) {
  try {
    const hdf5::File file(path, hdf5::File::reopen);
    const std::string name = netcdf::get_text(file, "status");
    for (const Status status : {Status::running, Status::complete, Status::interrupted,
                                Status::failed, Status::checked}) {
      if (name != name_of(status)) continue;
      return {netcdf::get_text(file, "case"), status, netcdf::get_text(file, "run_id"),
              time_reached(file)};
    }
  } catch (const hdf5::Error& error) {
    throw cannot_resume(path, fmt::format("it is damaged, or no Undula result ({})", error.what()));
  }
  throw cannot_resume(path, "it is no Undula result");
}

ResultFile::ResultFile(const std::filesystem::path& path, const Model& setup,
                       const std::string& device)
    : file_(path, hdf5::File::create), run_id_(identity_of(setup, device)) {
  file_.reserve(fixed_bytes(setup));
  add_attributes(setup, device);
  add_surface(setup);
  add_diagnostics(setup);
  add_shore_group(file_, setup);
  add_structures(file_, setup);
  add_seas_group(file_, setup);
  if (!setup.output.gauges.empty()) add_gauges(setup);
  for (const FlowGroup group : flow_groups) {
    if (row_size(setup, group) == 0) continue;
    tables_.emplace(table_of(group), add_flow_group(file_, setup, group));
  }
  flush();
}

ResultFile::ResultFile(const std::filesystem::path& path, const Model& setup,
                       const std::string& device, const ResultPosition& position)
    : file_(path, hdf5::File::reopen), run_id_(netcdf::get_text(file_, "run_id")) {
  if (run_id_ != position.run_id) {
    throw cannot_resume(path, "its checkpoint belongs to another run");
  }
  reopen_tables(path, setup, position);
  file_.reserve(2 * setup.resolved_yaml.size());
  file_.begin_cutting();
  for (auto& [table, series] : tables_) series.cut_back(position.rows.at(table_names.at(table)));
  if (hdf5::check(H5Aexists(file_, "failure")) > 0) hdf5::check(H5Adelete(file_, "failure"));
  if (hdf5::check(H5Lexists(file_, "statistics", H5P_DEFAULT)) > 0) {
    hdf5::check(H5Ldelete(file_, "statistics", H5P_DEFAULT));
  }
  describe_run(setup, device);
  flush();
}

void ResultFile::reopen_tables(const std::filesystem::path& path, const Model& setup,
                               const ResultPosition& position) {
  const auto other_outputs = [&] { return cannot_resume(path, "its outputs are not the case's"); };
  const auto tables = tables_of(setup);
  if (tables.size() != position.rows.size()) throw other_outputs();
  for (const auto& [table, widths] : tables) {
    const char* name = table_names.at(table);
    if (!position.rows.contains(name)) throw other_outputs();
    const hdf5::Handle group(H5Gopen2(file_, table == surface ? "/" : name, H5P_DEFAULT));
    const netcdf::Table& series = tables_.try_emplace(table, group).first->second;
    if (series.widths() != widths) throw other_outputs();
    if (series.rows() < position.rows.at(name)) {
      throw cannot_resume(
          path, fmt::format("it is shorter than its checkpoint, with {} of the {} times of '{}'",
                            series.rows(), position.rows.at(name), name));
    }
  }
}

ResultPosition ResultFile::sync() {
  flush();
  ResultPosition position;
  position.run_id = run_id_;
  for (const auto& [table, series] : tables_) position.rows[table_names.at(table)] = series.rows();
  return position;
}

void ResultFile::append(Table table, std::size_t rows,
                        std::span<const std::vector<double>> values) {
  file_.reserve(tables_.at(table).bytes_to_append(rows));
  tables_.at(table).append(rows, values);
}

void ResultFile::append_level(std::size_t level, std::span<const std::vector<double>> values) {
  if (level == 0) file_.reserve(tables_.at(volume).bytes_to_append(1));
  tables_.at(volume).append_level(level, values);
}

void ResultFile::add_statistics(const Model& setup, const StatisticsMaps& maps) {
  const Grid& grid = setup.site->grid;
  file_.reserve(sizeof(double) * (StatisticsMaps::count * grid.columns() + grid.x.n + grid.y.n) +
                placement_bytes(setup, whole_grid(setup)));
  add_statistics_group(file_, setup, maps);
}

void ResultFile::flush() {
  // Not sooner: HDF5 could give values the space of the old text, while the file still shows that.
  if (const auto warnings = std::exchange(new_warnings_, std::nullopt)) {
    const std::string text = as_lines(*warnings);
    file_.reserve(2 * text.size());
    netcdf::set_text(file_, "warnings", text);
  }
  file_.flush();
}

void ResultFile::close(Status status, const std::string& failure) {
  tables_.clear();
  // The rows go first, so that not even a torn flush says complete while it lacks some.
  flush();
  close_as(file_, status, failure);
}

void ResultFile::mark_failed(const std::filesystem::path& path, const std::string& run_id,
                             const std::string& failure) {
  hdf5::File file(path, hdf5::File::reopen);
  if (netcdf::get_text(file, "run_id") == run_id) close_as(file, Status::failed, failure);
}

void ResultFile::add_attributes(const Model& setup, const std::string& device) {
  netcdf::set_word(file_, "Conventions", "CF-1.8");
  netcdf::set_word(file_, "history", fmt::format("Made by undula {}", program_version()).c_str());
  netcdf::set_integer(file_, "format_version", format_version);
  netcdf::set_text(file_, "run_id", run_id_);
  describe_run(setup, device);
}

void ResultFile::describe_run(const Model& setup, const std::string& device) {
  netcdf::set_text(file_, "title", setup.title);
  netcdf::set_text(file_, "status", std::string(name_of(Status::running)));
  netcdf::set_text(file_, "undula_version", std::string(program_version()));
  netcdf::set_text(file_, "device", device);
  netcdf::set_text(file_, "case", setup.resolved_yaml);
  set_warnings(setup.warnings);
}

void ResultFile::add_surface(const Model& setup) {
  const Storage storage = field_storage(setup);
  const auto [x, y] = add_plan_axes(file_, setup, whole_grid(setup));
  netcdf::Table& table = tables_.try_emplace(surface, file_, snapshot_count(setup)).first->second;
  netcdf::add_variable(file_, placed(depth, setup), storage, {&y, &x},
                       DryNodes(setup).blanked(setup.site->depth));
  table.add(file_, placed(eta, setup), storage, {&y, &x});
  table.add(file_, placed(phi, setup), storage, {&y, &x});
  if (setup.site->uplift) table.add(file_, placed(uplift, setup), storage, {&y, &x});
}

void ResultFile::add_diagnostics(const Model& setup) {
  const bool flume = setup.site->grid.is_flume();
  const hdf5::Handle group = netcdf::add_group(file_, "diagnostics");
  netcdf::Table& table =
      tables_.try_emplace(diagnostics, group, setup.numerics.steps + 1).first->second;
  table.add(group, iterations, Storage::int32);
  table.add(group, residual, Storage::float64);
  table.add(group, flume ? flume_energy : energy, Storage::float64);
  table.add(group, flume ? flume_volume : basin_volume, Storage::float64);
}

void ResultFile::add_gauges(const Model& setup) {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<std::string> names;
  for (const Gauge& gauge : on_map(setup.output.gauges, setup)) {
    x.push_back(gauge.x);
    y.push_back(gauge.y);
    names.push_back(gauge.name);
  }
  const hdf5::Handle group = netcdf::add_group(file_, "gauges");
  netcdf::Table& table =
      tables_.try_emplace(gauges, group, gauge_sample_count(setup)).first->second;
  const auto gauge = netcdf::add_dimension(group, "gauge", names.size());
  netcdf::add_variable(group, gauge_x, Storage::float64, {&gauge}, x);
  netcdf::add_variable(group, gauge_y, Storage::float64, {&gauge}, y);
  netcdf::add_labels(group, gauge_name, gauge, names);
  table.add(group, gauge_eta, field_storage(setup), {&gauge});
}

}  // namespace undula

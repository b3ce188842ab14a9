// The layout of a result file, as docs/result-file.md describes it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flow/statistics_maps.hpp"
#include "store/result.hpp"
#include "store/netcdf.hpp"
#include "store/result.hpp"

namespace undula {

/// Every call waits for the disk, and throws hdf5::Error or std::system_error. After that the
/// object is only fit to be destroyed, which leaves the file as it was at the last flush.
class ResultFile {
 public:
  /// The file's time axes, each with the variables that follow it:
  enum Table {
    surface,      ///< eta, phi
    diagnostics,  ///< iterations, residual, energy, volume
    gauges,       ///< eta; only if the case has gauges
    points,       ///< This and the next two are the FlowGroups, if the case asks for them.
    columns,
    volume,
  };

  static Table table_of(FlowGroup group) {
    return static_cast<Table>(points + static_cast<int>(group));
  }

  /// The case's tables, each with the number of values that its variables have at one time.
  static std::map<Table, std::vector<std::size_t>> tables_of(const Model& setup);

  /// Throws InputError if the file is no result.
  static StoredRun read_run(const std::filesystem::path& path);

  /// Does nothing if another run's file has taken the name.
  static void mark_failed(const std::filesystem::path& path, const std::string& run_id,
                          const std::string& failure);

  /// Writes all that does not depend on time, and marks the file as running.
  ResultFile(const std::filesystem::path& path, const Model& setup, const std::string& device);
  /// Takes a result back to `position`, and marks it as running. Throws InputError, with the file
  /// as it was, if it never was at that position.
  ResultFile(const std::filesystem::path& path, const Model& setup, const std::string& device,
             const ResultPosition& position);

  [[nodiscard]] const std::string& run_id() const { return run_id_; }

  /// `values` holds the times, then the values of each of the table's variables.
  void append(Table table, std::size_t rows, std::span<const std::vector<double>> values);
  /// One level of a row of the volume. The file must not be flushed before the last.
  void append_level(std::size_t level, std::span<const std::vector<double>> values);
  void add_statistics(const Model& setup, const StatisticsMaps& maps);
  void set_warnings(const std::vector<std::string>& warnings) { new_warnings_ = warnings; }
  /// Returns when the disk has it all.
  void flush();
  /// Flushes, and says how far the file has got. Leaves the highest elevation to the caller.
  ResultPosition sync();
  void close(Status status, const std::string& failure);

 private:
  void add_attributes(const Model& setup, const std::string& device);
  void describe_run(const Model& setup, const std::string& device);
  void reopen_tables(const std::filesystem::path& path, const Model& setup,
                     const ResultPosition& position);
  void add_surface(const Model& setup);
  void add_diagnostics(const Model& setup);
  void add_gauges(const Model& setup);

  hdf5::File file_;
  std::string run_id_;
  std::optional<std::vector<std::string>> new_warnings_;  ///< For the next flush.
  std::map<Table, netcdf::Table> tables_;
};

}  // namespace undula

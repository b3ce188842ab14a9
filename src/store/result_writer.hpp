// Writes a result file in the background, while the simulation goes on.
#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "store/destination.hpp"
#include "store/dry_nodes.hpp"
#include "store/result_sink.hpp"
#include "store/work_queue.hpp"

namespace undula {

class ResultFile;

/// Locks the destination meanwhile, unless it is locked already. Throws InputError if the file is
/// no result.
StoredRun read_stored_run(const Destination& destination);

/// Rows are gathered in blocks, which a thread of the writer's own stores and hands back; a caller
/// waits only when the disk is slower than the simulation. If writing fails, the file is closed as
/// `failed` and the next call throws EnvironmentError.
class ResultWriter final : public ResultSink {
 public:
  /// An old file is replaced only once the new one has been laid out. The destination is locked
  /// until `finish`, if it is not locked already.
  ResultWriter(const Model& setup, const Destination& destination, const std::string& device);
  /// Goes on with an existing result, which loses its statistics, its failure and every row after
  /// `position`, and takes the new case and device. Throws InputError, and leaves the file as it
  /// was, if it is shorter than that, or of another run.
  ResultWriter(const Model& setup, const Destination& destination, const std::string& device,
               const ResultPosition& position);
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;
  /// Marks the file as failed unless `finish` was called.
  ~ResultWriter() override;

  /// Bytes of main memory that the snapshots in flight take.
  static double buffer_bytes(const Grid& grid);
  /// The same for kinematics, the volume and statistics.
  static double flow_buffer_bytes(const Model& setup);

  void write_surface(double time, const SurfaceSource& source) override;
  void write_gauges(double time, std::span<const double> eta) override;
  void write_diagnostics(double time, const Diagnostics& diagnostics) override;
  void write_flow(FlowGroup group, double time, const RowSource& source) override;
  void write_volume(double time, int levels, const LevelSource& source) override;
  void write_statistics(const Model& setup, const StatisticsMaps& maps) override;
  void write_warnings(const std::vector<std::string>& warnings) override;
  void flush_every(Clock::duration interval) override;
  ResultPosition sync() override;
  void finish(Status status, const std::string& failure) override;
  void finish(Status status) { finish(status, {}); }
  [[nodiscard]] double highest_elevation() const override { return highest_elevation_; }

 private:
  struct Block {
    std::vector<std::vector<double>> values;  ///< The times, then each variable.
    std::size_t rows = 0;
    WorkQueue::Ticket stored = 0;
  };

  struct Pool {
    std::vector<Block> blocks;
    std::size_t filling = 0;
  };

  /// Has no file yet.
  ResultWriter(const Model& setup, const Destination& destination);

  void add_pool(int table, const std::vector<std::size_t>& widths, int blocks);
  Block& begin_row(int table, double time);
  static std::vector<std::span<double>> next_row(Block& block);
  void end_row(int table);
  void write_by_level(double time, int levels, const LevelSource& source);
  void send(int table);
  void send_all();
  WorkQueue::Ticket post(std::function<void()> job);

  // These run on the writer's thread.
  void create(const Model& setup, const std::string& device);
  void store(int table, Block& block, std::size_t rows);
  void store_level(Block& block, int level);
  [[noreturn]] void fail_to_write(const std::string& cause);
  void give_up(const std::string& failure);

  Destination destination_;
  DryNodes dry_;
  DryNodes dry_in_volume_;
  std::map<int, Pool> pools_;  ///< One for each ResultFile::Table in the file.
  std::unique_ptr<ResultFile> file_;
  double highest_elevation_ = -std::numeric_limits<double>::infinity();
  Clock::time_point last_flush_ = Clock::now();
  WorkQueue::Ticket flushed_ = 0;
  bool is_open_ = false;
  bool goes_by_level_;       ///< The volume's blocks hold one level each.
  bool is_mid_row_ = false;  ///< The file has some levels of a volume, and not all.
  WorkQueue queue_;          ///< Last, so that its jobs end before what they use does.
};

}  // namespace undula

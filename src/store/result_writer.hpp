// Writes a result file in the background, while the simulation goes on.
#pragma once

#include <chrono>

#include "base/records.hpp"
#include "store/destination.hpp"
#include "store/result.hpp"
#include "store/work_queue.hpp"

namespace undula {

class ResultFile;

/// Locks the destination meanwhile, unless it is locked already. Throws InputError if the file is
/// no result.
StoredRun read_stored_run(const Destination& destination);

// These two are real numbers, because a mistaken case can ask for more than an integer counts.

/// The bytes that a group will take in the file.
double expected_bytes(const Group& group);
/// The bytes of main memory that its values take on their way there.
double buffer_bytes(const Group& group);

/// Rows are gathered in blocks, which a thread of the writer's own stores and hands back; a caller
/// waits only when the disk is slower than the simulation. If writing fails, the file is closed as
/// `failed` and the next call throws EnvironmentError.
class ResultWriter {
 public:
  using Clock = std::chrono::steady_clock;

  /// Locks the destination until `finish`, if it is not locked already. An old file is replaced
  /// only once the new one has been laid out.
  ///
  /// With a `position` it goes on with an existing result instead. That loses its final groups, its
  /// failure and every later row, and takes the new header. If the result is shorter than the
  /// position, or of another run, this throws InputError and leaves it as it was.
  ResultWriter(const Destination& destination, const ResultHeader& header,
               std::vector<Group> groups, const std::optional<ResultPosition>& position = {});
  /// Marks the file as failed unless `finish` was called.
  ~ResultWriter();

  /// Reads a row of the named group's series, straight into the writer's buffers.
  void append(const std::string& name, double time);
  /// Reads the named final group, and returns when it has been written.
  void add_final(const std::string& name);
  /// Replaces the header's warnings.
  void write_warnings(const std::vector<std::string>& warnings);

  /// Sends all rows so far on their way to readers, unless that was done within `interval`, or the
  /// last are still on their way.
  void flush_every(Clock::duration interval);
  /// Returns when the disk has all rows so far, with the position to resume from.
  ResultPosition sync();
  /// Returns when the file is closed.
  void finish(Status status, const std::string& failure = {});

  /// In metres, over all series that are elevations. It is valid after `finish`.
  [[nodiscard]] double highest_elevation() const { return highest_elevation_; }

 private:
  struct Block {
    std::vector<std::vector<double>> values;  ///< The times, then each series.
    std::size_t rows = 0;
    WorkQueue::Ticket stored = 0;
  };

  struct Pool {
    const Group& group;
    std::vector<Block> blocks;
    std::size_t filling = 0;
  };

  void add_pool(const Group& group);
  /// Has the block that is being filled stored, and moves on to the next.
  void send(Pool& pool, std::optional<int> level = {});
  void send_all();
  WorkQueue::Ticket post(std::function<void()> job);

  // These run on the writer's thread.
  void create(const ResultHeader& header);
  void finish_values(const Group& group, Block& block, std::size_t rows);
  void give_up(const std::string& failure);

  Destination destination_;
  const std::vector<Group> groups_;
  std::map<std::string, Pool> pools_;
  std::unique_ptr<ResultFile> file_;
  double highest_elevation_ = -HUGE_VAL;
  Clock::time_point last_flush_ = Clock::now();
  WorkQueue::Ticket flushed_ = 0;
  bool is_open_ = false;
  bool is_mid_row_ = false;  ///< The file has some levels of a row, and not all.
  WorkQueue queue_;          ///< It comes last, so that its jobs end before what they use does.
};

}  // namespace undula

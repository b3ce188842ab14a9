// The processes that share a run. This base is a process on its own; MPI's are in mpi/.
//
// Unless it names another rank, each call must be made by all of them, in the same order. On the
// first rank, any call that waits throws the error that another has failed with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/fault.hpp"

namespace undula {

/// What one rank has sent so far.
struct Traffic {
  std::int64_t exchanges = 0;  ///< Of halos.
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
  std::int64_t reductions = 0;  ///< And all else in which every rank takes part.
};

struct Message {
  int rank;
  std::span<std::byte> bytes;
};

/// A rank among so many.
struct Seat {
  int rank = 0;
  int count = 1;
};

class Ranks {
 public:
  explicit Ranks(Seat in_run = {}, Seat on_machine = {})
      : in_run_(in_run), on_machine_(on_machine) {}
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  static Ranks& alone();

  [[nodiscard]] Seat seat() const { return in_run_; }
  [[nodiscard]] Seat on_machine() const { return on_machine_; }
  [[nodiscard]] int rank() const { return in_run_.rank; }
  [[nodiscard]] int count() const { return in_run_.count; }
  [[nodiscard]] bool is_alone() const { return count() == 1; }
  /// The first rank writes the files and speaks to the user.
  [[nodiscard]] bool is_first() const { return rank() == 0; }
  [[nodiscard]] virtual Traffic traffic() const { return {}; }

  /// Whether messages may lie in a GPU's memory.
  [[nodiscard]] virtual bool is_cuda_aware() const { return false; }
  /// Starts messages on their way. Their memory lives at least until `finish_exchange`.
  virtual void start_exchange(std::span<const Message> /*out*/, std::span<const Message> /*in*/,
                              const std::shared_ptr<void>& /*memory*/) {}
  virtual void finish_exchange() {}

  virtual void send(int /*to*/, std::span<const std::byte> /*bytes*/) {}
  virtual void receive(int /*from*/, std::span<std::byte> /*bytes*/) {}

  /// Leaves the largest of each value on every rank.
  virtual void take_largest(std::span<double> /*values*/) {}
  [[nodiscard]] double largest(double value);
  /// The same for sums, which are taken in the order of the ranks.
  void add_up(std::span<double> values);
  /// For values of which one rank knows each, and the others have zero. No bit changes.
  void merge(std::span<double> values) { merge_bytes(std::as_writable_bytes(values)); }
  /// Every rank's value, in their order.
  template <class T>
  std::vector<T> gather(const T& own) {
    std::vector<T> all(count(), own);
    gather_bytes(std::as_bytes(std::span(&own, 1)), std::as_writable_bytes(std::span(all)));
    return all;
  }
  /// The text that rank `from` has.
  std::string broadcast(std::string text, int from = 0);

  /// Runs `work`, which must not involve other ranks. All get the fault of the first that it throws
  /// on.
  [[nodiscard]] Fault attempt(const std::function<void()>& work);
  /// The same, but all throw that error, which must then end the run.
  void together(const std::function<void()>& work);
  /// The same for work that the first rank does for all.
  void on_first(const std::function<void()>& work);

  /// Ends this rank's part, with its fault if it has one. `report` is called on the first rank with
  /// the run's. Returns that one's status, unless the other ranks have to be stopped by force.
  virtual int end(const Fault& fault, const std::function<void(const Fault&)>& report);

 protected:
  virtual void merge_bytes(std::span<std::byte> /*bytes*/) {}
  /// `all` starts with `own` in every place.
  virtual void gather_bytes(std::span<const std::byte> /*own*/, std::span<std::byte> /*all*/) {}

  /// Says which rank and machine have it, unless that is the first.
  [[nodiscard]] Fault located(Fault fault) const;
  [[nodiscard]] bool has_failed_together() const { return has_failed_together_; }

 private:
  Seat in_run_;
  Seat on_machine_;
  bool has_failed_together_ = false;
};

/// The ranks that mpirun or srun has started this process among. It is alone without them, and in a
/// build without MPI.
std::unique_ptr<Ranks> join_ranks();

/// The MPI library in use, or empty in a build without one.
std::string mpi_build();

}  // namespace undula

// The processes that share a run. The base class is a lone process; the one over MPI is in mpi/.
//
// Unless it names another rank, each call must be made by all ranks, in the same order. On the
// first rank, any call that waits throws the error that another has failed with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/errors.hpp"

namespace undula {

/// What one rank has sent so far.
struct Traffic {
  std::int64_t exchanges = 0;  ///< Exchanges of halos.
  std::int64_t messages = 0;
  std::int64_t bytes = 0;
  std::int64_t reductions = 0;  ///< Operations in which every rank takes part.
};

struct Message {
  int rank;
  std::span<std::byte> bytes;
};

/// A rank's number in a group of ranks, and the size of that group.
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
  /// Leaves the sum of each value on every rank. The terms are added in the order of the ranks.
  void add_up(std::span<double> values);
  /// Takes the largest of the first half of the values, and adds up the second half.
  void fold_both(std::span<double> values);
  /// Shares values, bit for bit, of which one rank knows each and the others hold zero.
  void merge(std::span<double> values) { merge_bytes(std::as_writable_bytes(values)); }
  /// Returns every rank's value, in the order of the ranks.
  template <class T>
  std::vector<T> gather(const T& own) {
    std::vector<T> all(count(), own);
    gather_bytes(std::as_bytes(std::span(&own, 1)), std::as_writable_bytes(std::span(all)));
    return all;
  }
  /// Returns the text that rank `from` has.
  std::string broadcast(std::string text, int from = 0);

  /// Runs `work`, which must not involve other ranks. All get the fault of the lowest that throws.
  [[nodiscard]] Fault attempt(const std::function<void()>& work);
  /// Runs `work` as `attempt` does, but all ranks throw the error, which must then end the run.
  void together(const std::function<void()>& work);
  /// Runs `work` on the first rank alone. If it throws, all ranks do.
  void on_first(const std::function<void()>& work);

  /// Ends this rank's part, with its fault if it has one. The first rank passes the run's fault to
  /// `report`. Returns that fault's status, unless the other ranks have to be stopped by force.
  virtual int end(const Fault& fault, const std::function<void(const Fault&)>& report);

 protected:
  virtual void merge_bytes(std::span<std::byte> /*bytes*/) {}
  /// Fills `all` with each rank's bytes. A lone process does nothing: `all` must start as `own`.
  virtual void gather_bytes(std::span<const std::byte> /*own*/, std::span<std::byte> /*all*/) {}

  /// Adds the rank and its machine to the fault's message, unless this is the first rank.
  [[nodiscard]] Fault located(Fault fault) const;
  [[nodiscard]] bool has_failed_together() const { return has_failed_together_; }

 private:
  Seat in_run_;
  Seat on_machine_;
  bool has_failed_together_ = false;
};

/// Returns the ranks that mpirun or srun has started this process among. Without a launcher, or in
/// a build without MPI, the process is alone.
std::unique_ptr<Ranks> join_ranks();

/// The MPI library in use, or empty in a build without one.
std::string mpi_build();

}  // namespace undula

// The ranks of a run, over MPI.
//
// No call blocks in the library, so that the first rank can hear an alarm from one that has failed.
// The first then closes the result, says what happened, and stops all ranks.
#include "kernels/ranks.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

#if __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

// The analyser does not follow a request into the function that waits for it.
// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker)
namespace undula {
namespace {

enum Tag { halo_tag, plain_tag, alarm_tag };

/// The longest message in bytes, since MPI counts in 32 bits.
constexpr std::size_t most_bytes = std::size_t{1} << 30;

template <class Byte, class Visit>
void for_each_piece(std::span<Byte> bytes, const Visit& visit) {
  for (std::size_t done = 0; done < bytes.size(); done += most_bytes) {
    visit(bytes.data() + done, static_cast<int>(std::min(most_bytes, bytes.size() - done)));
  }
}

Seat seat_in(MPI_Comm ranks) {
  Seat seat;
  MPI_Comm_rank(ranks, &seat.rank);
  MPI_Comm_size(ranks, &seat.count);
  return seat;
}

Seat seat_on_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const Seat seat = seat_in(machine);
  MPI_Comm_free(&machine);
  return seat;
}

/// Waits for `request` without spinning. Returns false if `seconds` pass first.
bool wait_idly(MPI_Request& request, double seconds) {
  const double start = MPI_Wtime();
  for (int is_done = 0; MPI_Wtime() - start < seconds;) {
    MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    if (is_done != 0) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

class MpiRanks final : public Ranks {
 public:
  MpiRanks() : Ranks(seat_in(MPI_COMM_WORLD), seat_on_machine()) {
    MPI_Comm_dup(MPI_COMM_WORLD, &at_the_end_);
    if (!is_first()) return;
    MPI_Irecv(&alarm_, sizeof(Alarm), MPI_BYTE, MPI_ANY_SOURCE, alarm_tag, MPI_COMM_WORLD,
              &listening_);
  }

  [[nodiscard]] Traffic traffic() const override { return traffic_; }

  [[nodiscard]] bool is_cuda_aware() const override {
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
    return MPIX_Query_cuda_support() == 1;
#else
    return false;
#endif
  }

  void start_exchange(std::span<const Message> out, std::span<const Message> in,
                      const std::shared_ptr<void>& memory) override {
    ++traffic_.exchanges;
    in_flight_ = memory;
    for (const Message& message : in) post_receive(message.rank, message.bytes, halo_tag, halos_);
    for (const Message& message : out) post_send(message.rank, message.bytes, halo_tag, halos_);
  }

  void finish_exchange() override {
    wait_for_all(halos_);
    in_flight_ = nullptr;
  }

  void send(int to, std::span<const std::byte> bytes) override {
    Requests requests;
    post_send(to, bytes, plain_tag, requests);
    wait_for_all(requests);
  }

  void receive(int from, std::span<std::byte> bytes) override {
    Requests requests;
    post_receive(from, bytes, plain_tag, requests);
    wait_for_all(requests);
  }

  void take_largest(std::span<double> values) override {
    reduce(values.data(), static_cast<int>(values.size()), MPI_DOUBLE, MPI_MAX);
  }

  int end(const Fault& fault, const std::function<void(const Fault&)>& report) override {
    // A solution breaks down on all ranks at once.
    const bool is_shared = fault.status == Fault::none || has_failed_together() ||
                           fault.status == Fault::numerical_failure;
    if (!is_first() && !is_shared) raise_alarm(located(fault));
    if (is_first() && fault.status != Fault::none) report(fault);
    if (!is_shared || is_alarmed()) MPI_Abort(MPI_COMM_WORLD, fault.status);
    int status = fault.status;
    try {
      meet_the_others(status);
    } catch (const std::exception&) {
      return end(Fault::current(), report);
    }
    if (is_first()) MPI_Cancel(&listening_);
    MPI_Wait(&listening_, MPI_STATUS_IGNORE);
    MPI_Comm_free(&at_the_end_);
    MPI_Finalize();
    return status;
  }

 private:
  using Requests = std::vector<MPI_Request>;

  struct Alarm {
    Fault::Status status;
    std::array<char, 4000> message;
  };

  void merge_bytes(std::span<std::byte> bytes) override {
    for_each_piece(bytes,
                   [&](std::byte* data, int size) { reduce(data, size, MPI_BYTE, MPI_BOR); });
  }

  void gather_bytes(std::span<const std::byte> own, std::span<std::byte> all) override {
    require_calm();
    ++traffic_.reductions;
    const auto size = static_cast<int>(own.size());
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallgather(own.data(), size, MPI_BYTE, all.data(), size, MPI_BYTE, MPI_COMM_WORLD,
                   &request);
    wait_for(request);
  }

  void reduce(void* values, int size, MPI_Datatype type, MPI_Op operation) {
    require_calm();
    ++traffic_.reductions;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, values, size, type, operation, MPI_COMM_WORLD, &request);
    wait_for(request);
  }

  void post_send(int to, std::span<const std::byte> bytes, Tag tag, Requests& requests) {
    require_calm();
    for_each_piece(bytes, [&](const std::byte* data, int size) {
      MPI_Isend(data, size, MPI_BYTE, to, tag, MPI_COMM_WORLD, &requests.emplace_back());
      ++traffic_.messages;
      traffic_.bytes += size;
    });
  }

  void post_receive(int from, std::span<std::byte> bytes, Tag tag, Requests& requests) {
    require_calm();
    for_each_piece(bytes, [&](std::byte* data, int size) {
      MPI_Irecv(data, size, MPI_BYTE, from, tag, MPI_COMM_WORLD, &requests.emplace_back());
    });
  }

  void wait_for_all(Requests& requests) {
    for (MPI_Request request : requests) wait_for(request);
    requests.clear();
  }

  void wait_for(MPI_Request request) {
    require_calm();
    std::array either{request, listening_};
    int done = 0;
    MPI_Waitany(either.size(), either.data(), &done, MPI_STATUS_IGNORE);
    listening_ = either[1];
    require_calm();
  }

  [[nodiscard]] bool is_alarmed() const {
    return is_first() && listening_ == MPI_REQUEST_NULL;
  }

  /// Throws another rank's fault, after which MPI is unsafe: requests may point at freed memory.
  void require_calm() const {
    if (is_alarmed()) Fault{alarm_.status, alarm_.message.data()}.raise();
  }

  /// Sends a fault to the first rank, and waits to be stopped while that one closes the result.
  void raise_alarm(const Fault& fault) {
    constexpr double patience = 600;
    alarm_.status = fault.status;
    fault.message.copy(alarm_.message.data(), alarm_.message.size() - 1);
    MPI_Send(&alarm_, sizeof(Alarm), MPI_BYTE, 0, alarm_tag, MPI_COMM_WORLD);
    MPI_Request never = MPI_REQUEST_NULL;
    MPI_Irecv(nullptr, 0, MPI_BYTE, 0, alarm_tag, MPI_COMM_WORLD, &never);
    wait_idly(never, patience);
  }

  /// Gives all ranks the first rank's status. The first may have failed in storing a breakdown,
  /// while the others still wait for it.
  void meet_the_others(int& status) {
    constexpr double patience = 5;
    MPI_Request meeting = MPI_REQUEST_NULL;
    const int of_first = is_first() ? status : 0;
    MPI_Iallreduce(&of_first, &status, 1, MPI_INT, MPI_MAX, at_the_end_, &meeting);
    if (of_first == Fault::none) return wait_for(meeting);
    if (!wait_idly(meeting, patience)) MPI_Abort(MPI_COMM_WORLD, of_first);
  }

  MPI_Comm at_the_end_ = MPI_COMM_NULL;
  MPI_Request listening_ = MPI_REQUEST_NULL;
  Alarm alarm_{};
  Requests halos_;
  std::shared_ptr<void> in_flight_;
  Traffic traffic_;
};

/// A launched run of one rank. It sends no messages, but its launcher expects it to sign off.
class OnlyRank final : public Ranks {
 public:
  int end(const Fault& fault, const std::function<void(const Fault&)>& report) override {
    MPI_Finalize();
    return Ranks::end(fault, report);
  }
};

/// Whether a launcher started this process. If not, MPI would take a second to start its own.
bool is_launched() {
  const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
  return (tasks != nullptr && std::string(tasks) != "1") ||
         std::ranges::any_of(std::array{"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

}  // namespace

std::unique_ptr<Ranks> join_ranks() {
  if (!is_launched()) return std::make_unique<Ranks>();
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  if (seat_in(MPI_COMM_WORLD).count == 1) return std::make_unique<OnlyRank>();
  return std::make_unique<MpiRanks>();
}

std::string mpi_build() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string version = text.data();
  return version.substr(0, version.find_first_of(",\n"));
}

}  // namespace undula
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

// A run as the command and the library both make it: from a case's text and a file's name, through
// the lock, any earlier run and the memory that is needed, to a result.
#pragma once

#include "simulation/checkpoints.hpp"
#include "simulation/forecast.hpp"
#include "simulation/run.hpp"

namespace undula {

inline constexpr int most_threads = 4096;

struct CaseSource {
  fs::path file;
  std::optional<std::string> text;  ///< Stands for what the file holds.
  std::vector<std::string> overrides;
  Arrays arrays;
  std::optional<Member> member;  ///< The one that is meant, if the case has a study.
};

struct JobRequest {
  CaseSource source;
  fs::path output;  ///< Empty for the case's name with .h5, in the present folder.
  std::string device = "auto";
  int threads = 0;
  bool overwrite = false;
  bool resume = false;
  std::string resume_command;  ///< What messages tell the user to repeat.
  Ranks* ranks = &Ranks::alone();
  /// May be given a line on work that takes long before the run starts.
  std::function<void(const std::string&)> tell;
};

/// Opens the device named auto, cpu or cuda, on all ranks together. Throws InputError or
/// EnvironmentError.
Device choose_device(const std::string& name, int threads, Ranks& ranks = Ranks::alone());

/// The warning for a `device` that `choose_device` gave for "auto", if it is the CPU only because
/// the machine's GPU cannot be used.
std::optional<std::string> gpu_passed_over(const std::string& name, const Device& device);

/// Throws EnvironmentError before anything is allocated for a grid that would not fit.
Model read_admitted(const CaseSource& source, const Device& device,
                    const std::optional<ResumedRun>& resumed = {});

/// Returns what a member of a study would choose by itself. Throws as `read_admitted` does.
CommonChoices read_choices(const CaseSource& source, const Device& device);

/// Throws InputError if the result or its checkpoint would replace the case.
Destination choose_destination(const JobRequest& request);

/// Throws InputError if the result or its checkpoint would replace a file that the case reads.
void spare_inputs(const Model& setup, const Destination& destination);

class Job {
 public:
  /// Locks the result and reads the case, and changes neither. Every rank reads it for itself.
  /// It opens the device that the request names, unless it is given one.
  explicit Job(JobRequest request, const std::optional<Device>& device = {});

  [[nodiscard]] const Model& setup() const { return setup_; }
  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const fs::path& output() const { return destination_.path; }
  [[nodiscard]] bool has_checkpoint() const { return earlier_.has_checkpoint; }

  /// Throws InputError if the earlier run is to be extended and cannot be.
  [[nodiscard]] bool is_already_done() const;
  /// Why a run that was to be resumed starts from the beginning, if it does, and what becomes of
  /// any files in the way of a start.
  [[nodiscard]] std::optional<std::string> fresh_start() const;

  /// The job must outlive the run, whose steps the caller takes.
  [[nodiscard]] std::unique_ptr<Run> start(ProgressCallback progress) const;
  /// Takes all the steps. An error in the course of the run also says how to resume it.
  [[nodiscard]] RunSummary run(const ProgressCallback& progress) const;

  [[nodiscard]] std::string describe_interruption(const RunSummary& summary) const;

  enum class Stop { signal, breakdown, environment };
  /// Lines that say where the checkpoint is and how to go on from it. Empty if there is none.
  [[nodiscard]] std::string how_to_resume(Stop stop) const;

 private:
  JobRequest request_;
  Destination destination_;
  EarlierRun earlier_;
  Device device_;
  Model setup_;
};

}  // namespace undula

#include "simulation/job.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "base/memory_limit.hpp"
#include "formats/file.hpp"
#include "simulation/corrections.hpp"

namespace undula {
namespace {

/// Locked from before anything is read from it, so that what was found stays true.
Destination claim_destination(const JobRequest& request) {
  if (request.overwrite && request.resume) {
    throw InputError("a result cannot be both resumed and overwritten. Choose one");
  }
  Destination destination = choose_destination(request).locked();
  if (request.resume) return destination;
  std::error_code ignored;
  if (!destination.overwrite && fs::is_regular_file(destination.path, ignored) &&
      fs::exists(checkpoint_path(destination), ignored)) {
    throw InputError(destination.path.string() +
                     " exists. Add --resume to go on with it or --overwrite to replace it, or name "
                     "another file with -o");
  }
  destination.require_writable();
  return destination;
}

Device device_named(const std::string& name, int threads, Ranks& ranks) {
  if (threads < 0 || threads > most_threads) {
    throw InputError(fmt::format("threads cannot be {}. Give 1 to {}", threads, most_threads));
  }
  if (name == "auto") return best_device(threads, ranks);
  if (name == "cpu") return cpu_device(threads, ranks);
  if (name == "cuda") return cuda_device(ranks);
  throw InputError(fmt::format("there is no device '{}'. Choose auto, cpu or cuda", name));
}

Admit admit_on(const Device& device) {
  return [&device](const Grid& grid, const SolverOptions& solver) {
    MemoryBudget(grid, solver, device).require();
  };
}

/// The case as it was read names its files with their hashes, so this covers them too.
void require_one_case(const Model& setup, const JobRequest& request) {
  Ranks& ranks = *request.ranks;
  const std::string of_first = ranks.broadcast(setup.resolved_yaml);
  ranks.together([&] {
    if (setup.resolved_yaml == of_first) return;
    throw InputError(fmt::format(
        "{} is not the case that the first rank has read. Give all ranks the same command, and "
        "keep the case and its files where all machines see them under one path",
        request.source.file.string()));
  });
}

}  // namespace

Device choose_device(const std::string& name, int threads, Ranks& ranks) {
  Device device;
  ranks.together([&] { device = device_named(name, threads, ranks); });
  compare_with_other_ranks(device);
  return device;
}

std::optional<std::string> gpu_passed_over(const std::string& name, const Device& device) {
  if (name != "auto" || device.backend != Backend::cpu || !has_visible_gpu()) return std::nullopt;
  try {
    cuda_device(*device.ranks);
  } catch (const EnvironmentError& error) {
    return fmt::format("--device auto takes the CPU, though this machine has an NVIDIA GPU. {}",
                       error.what());
  }
  return std::nullopt;
}

Model read_admitted(const CaseSource& source, const Device& device,
                    const std::optional<ResumedRun>& resumed) {
  const std::string text = source.text ? *source.text : formats::read_bytes(source.file);
  require_headroom();
  const std::lock_guard lock(hdf5_mutex);  // NetCDF files are read through it.
  const Ranks& ranks = *device.ranks;
  return parse_case(
      text, source.file.string(),
      {source.overrides, admit_on(device), resumed, ranks.count(), ranks.rank(), source.member},
      source.arrays);
}

CommonChoices read_choices(const CaseSource& source, const Device& device) {
  const std::lock_guard lock(hdf5_mutex);
  return choices_of(
      source.text.value(), source.file.string(),
      {.overrides = source.overrides, .admit = admit_on(device), .member = source.member});
}

Destination choose_destination(const JobRequest& request) {
  const fs::path& case_file = request.source.file;
  fs::path path = request.output;
  if (path.empty()) path = case_file.stem().concat(".h5");
  std::error_code missing;
  if (fs::equivalent(path, case_file, missing)) {
    throw InputError(fmt::format("the output {} is the case file itself. Name another file with -o",
                                 path.string()));
  }
  Destination destination{path, request.overwrite};
  if (fs::equivalent(checkpoint_path(destination), case_file, missing)) {
    throw InputError(
        fmt::format("the checkpoint of {} would be the case file itself. Name another file with -o",
                    path.string()));
  }
  return destination;
}

void spare_inputs(const Model& setup, const Destination& destination) {
  std::error_code missing;
  for (const fs::path& output : {destination.path, checkpoint_path(destination)}) {
    if (!fs::exists(output, missing)) continue;
    for (const fs::path& input : input::files_named_in(setup.resolved_yaml)) {
      if (!fs::equivalent(output, input, missing)) continue;
      throw InputError(fmt::format(
          "the output {} is a file that the case reads. Name another with -o", output.string()));
    }
  }
}

Job::Job(JobRequest request, const std::optional<Device>& device) : request_(std::move(request)) {
  Ranks& ranks = *request_.ranks;
  ranks.together([&] {
    destination_ = ranks.is_first() ? claim_destination(request_) : choose_destination(request_);
    if (ranks.is_first() && request_.resume) earlier_ = find_earlier_run(destination_);
  });
  earlier_ = share(earlier_, ranks);
  device_ = device ? *device : choose_device(request_.device, request_.threads, ranks);
  ranks.together([&] {
    setup_ = read_admitted(request_.source, device_, earlier_.run);
    spare_inputs(setup_, destination_);
    spare_overrun(earlier_, setup_);
    const auto gpu = device ? std::nullopt : gpu_passed_over(request_.device, device_);
    if (gpu) setup_.warnings.push_back(*gpu);
    if (is_already_done()) return;
    MemoryBudget(setup_, device_).require();
    correct_wave_makers(setup_, request_.tell);
  });
  require_one_case(setup_, request_);
}

bool Job::is_already_done() const {
  if (!earlier_.is_complete) return false;
  if (earlier_.run && earlier_.run->steps_done == setup_.numerics.steps) return true;
  if (earlier_.has_checkpoint) return false;
  throw InputError(fmt::format(
      "cannot extend {}: its checkpoint {} is missing. Put that back, name another file with -o, "
      "or start again with --overwrite",
      output().string(), checkpoint_path(destination_).string()));
}

std::optional<std::string> Job::fresh_start() const {
  if (earlier_.has_checkpoint) return std::nullopt;
  std::optional<std::string> keeping = describe_remains(destination_);
  if (!request_.resume) return keeping;
  return fmt::format("nothing to resume: {} {}. Starting from the beginning{}", output().string(),
                     earlier_.run ? "has no checkpoint" : "does not exist",
                     keeping ? ", and " + *keeping : "");
}

std::unique_ptr<Run> Job::start(ProgressCallback progress) const {
  if (!has_checkpoint()) request_.ranks->on_first([&] { keep_remains(destination_); });
  return (has_checkpoint() ? Run::resume : Run::begin)(setup_, device_, destination_,
                                                       std::move(progress), {});
}

RunSummary Job::run(const ProgressCallback& progress) const {
  bool is_under_way = false;
  const auto report = [&](const Progress& now) {
    is_under_way = true;
    return progress(now);
  };
  const auto with_way_on = [&](const std::string& message, Stop stop) {
    const std::string way = how_to_resume(stop);
    return way.empty() ? message : message + '\n' + way;
  };
  try {
    return start(report)->to_the_end();
  } catch (const NumericalError& failure) {
    throw NumericalError(with_way_on(failure.what(), Stop::breakdown));
  } catch (const EnvironmentError& error) {
    if (!is_under_way) throw;  // Any checkpoint may be that of an old result.
    throw EnvironmentError(with_way_on(error.what(), Stop::environment));
  } catch (const std::bad_alloc&) {
    if (!is_under_way) throw;
    throw EnvironmentError(with_way_on("main memory ran out during the run", Stop::environment));
  }
}

std::string Job::describe_interruption(const RunSummary& summary) const {
  return fmt::format("interrupted at t = {:g} s; {} holds the run so far", summary.time,
                     output().string());
}

std::string Job::how_to_resume(Stop stop) const {
  if (!request_.ranks->is_first()) return {};
  const std::optional<double> time = time_of_checkpoint(destination_);
  if (!time) return {};
  const std::string saved = fmt::format("{} holds the state at t = {:g} s.",
                                        checkpoint_path(destination_).string(), *time);
  const std::string& command = request_.resume_command;
  if (stop == Stop::signal) return fmt::format("{} To go on:\n  {}", saved, command);
  if (stop == Stop::environment) {
    return fmt::format("{} To go on once that is mended:\n  {}", saved, command);
  }
  return fmt::format(
      "{} To replay the failure from there:\n  {}\nThe keys under solver may be changed on the "
      "way, with --set. Any other change needs a new start.",
      saved, command);
}

}  // namespace undula

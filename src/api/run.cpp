#include <exception>

#include "api/translation.hpp"

namespace undula_v1 {
namespace {

namespace api = undula_api;

void warn_afterwards(const undula::Job& job, const undula::RunSummary& summary,
                     const Options& options) {
  for (const std::string& warning : summary.warnings) api::warn(options, warning);
  if (summary.status != undula::Status::interrupted) return;
  const std::string way = job.how_to_resume(undula::Job::Stop::signal);
  api::warn(options, job.describe_interruption(summary) + (way.empty() ? "" : ". " + way));
}

bool run_job(const undula::Job& job, const Output& output, const Options& options) {
  // The caller's exception waits until the result is closed, which would else be marked as failed.
  std::exception_ptr raised;
  const auto hold_exception = [&](const auto& call) {
    try {
      return call();
    } catch (...) {
      if (!raised) raised = std::current_exception();
      return false;
    }
  };
  const undula::RunSummary summary = job.run([&](const undula::Progress& now) {
    return hold_exception([&] {
      if (!now.warning.empty()) api::warn(options, now.warning);
      return !output.progress || output.progress({now.step, job.setup().numerics.steps, now.time});
    });
  });
  const bool is_complete = hold_exception([&] {
    warn_afterwards(job, summary, options);
    return summary.status == undula::Status::complete;
  });
  if (raised) std::rethrow_exception(raised);
  return is_complete;
}

}  // namespace

bool run(const Case& setup, const Output& output, const Options& options) {
  if (output.file.empty()) throw InputError("the output has no name. Name the result's file");
  return api::with_public_errors([&] {
    const undula::Job job({.source = api::source_of(setup),
                           .output = output.file,
                           .device = options.device,
                           .threads = options.threads,
                           .overwrite = output.overwrite,
                           .resume = output.resume,
                           .resume_command = "call run again, with resume and without overwrite"});
    if (job.is_already_done()) return true;
    for (const std::string& warning : job.setup().warnings) api::warn(options, warning);
    if (const auto news = job.fresh_start()) api::warn(options, *news);
    return run_job(job, output, options);
  });
}

}  // namespace undula_v1

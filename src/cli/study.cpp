// `run` and `check` for a case that has a study.
#include <fmt/format.h>

#include <atomic>
#include <set>

#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/progress_display.hpp"
#include "simulation/study_job.hpp"

namespace undula {
namespace {

std::optional<std::size_t> only_member(const Arguments& arguments, const Study& study) {
  if (arguments.member == 0) return {};
  if (std::cmp_less_equal(arguments.member, study.size())) return arguments.member - 1;
  throw InputError(fmt::format("--member cannot be {}, as the study has {}. Give 1 to {}",
                               arguments.member, counted(study.size(), "member"), study.size()));
}

std::string describe_study(const StudyJob& job, const Ranks& ranks) {
  const Study& study = job.study();
  const std::vector<std::string> headings = study.headings();
  const Crew& crew = job.crew();
  std::string way = "one by one";
  if (crew.kind == Crew::Kind::batch) way = fmt::format("in batches of {}", crew.size);
  if (crew.kind == Crew::Kind::side_by_side) way = fmt::format("{} side by side", crew.size);
  return fmt::format("A study of {} that differ in {}, {}{}.\n", counted(study.size(), "member"),
                     listed({headings.begin(), headings.end()}, "and"), way,
                     ranks.is_alone() ? "" : fmt::format(" on each of {} ranks", ranks.count()));
}

/// Describes the first member that can be set up.
void describe_a_member(const StudyJob& job) {
  for (const std::size_t member : job.members()) {
    try {
      const Model model = read_admitted(job.source_of(member), job.device());
      std::cerr << "Member " << MemberList::number_of(member) << ":\n"
                << describe_case(model, job.device(), MemoryBudget(model, job.device()));
      return;
    } catch (const std::runtime_error&) {
      // The member reports it in its turn.
    }
  }
}

void check_briefly(const CaseSource& source, std::size_t member, const Admit& admit) {
  const std::string number = MemberList::number_of(member);
  try {
    const Model model =
        parse_case(source.text.value(), source.file.string(),
                   {.overrides = source.overrides, .admit = admit, .member = source.member});
    if (model.warnings.empty()) return;
    std::cout << fmt::format("Member {} has {}, which --member {} shows.\n", number,
                             counted(model.warnings.size(), "warning"), member + 1);
  } catch (const InputError& error) {
    throw InputError(fmt::format("member {}: {}", number, error.what()));
  }
}

/// Tells the user how the members are doing, from any thread and any rank.
class StudyReport {
 public:
  StudyReport(const StudyJob& job, bool shows_progress)
      : job_(job), shares_(job.study().size()), shows_progress_(shows_progress) {}

  bool on_step(std::size_t member, double share) {
    shares_[member].store(share, std::memory_order_relaxed);
    // One member at a time speaks for all, which spares the others the clock and the lock.
    std::size_t none = nobody;
    if (speaker_ == nobody && share > 0) speaker_.compare_exchange_strong(none, member);
    if (shows_progress_ && speaker_ == member) show_progress();
    return stop_signal() == 0;
  }

  void on_end(std::size_t member, const MemberEnd& outcome) {
    const std::lock_guard lock(mutex_);
    if (speaker_ == member) speaker_ = nobody;
    shares_[member] = 1;
    ++counts_.at(static_cast<std::size_t>(outcome.status));
    worst_ = std::max(worst_, outcome.fault.status);
    const std::string number = MemberList::number_of(member);
    for (const std::string& warning : outcome.warnings) {
      // Members mostly warn of the same things, with other numbers.
      const bool is_new = warned_.insert(replace_matches(warning, R"([-\d.])", "")).second;
      if (is_new) say(fmt::format("warning: member {}: {}\n", number, warning));
      unsaid_ += is_new ? 0 : 1;
    }
    if (outcome.fault.status != Fault::none)
      say(fmt::format("error: member {}: {}\n", number, outcome.fault.message));
  }

  /// Sums up over the ranks, and returns the exit status.
  int conclude(const Arguments& arguments, std::size_t members) {
    display_.wipe();
    Ranks& ranks = *arguments.ranks;
    ranks.add_up(counts_);
    ranks.add_up({&unsaid_, 1});
    const auto count = [&](Status status) { return counts_.at(static_cast<std::size_t>(status)); };
    if (unsaid_ > 0) {
      warn({fmt::format("other members have {} like those above, which their results hold",
                        counted(static_cast<std::size_t>(unsaid_), "warning"))});
    }
    const double complete = count(Status::complete);
    if (!arguments.quiet || complete < static_cast<double>(members)) {
      std::cerr << fmt::format(
          "{} of {} complete{} after {}. {} lists them.\n", complete, counted(members, "member"),
          count(Status::failed) > 0 ? fmt::format(" and {} failed", count(Status::failed)) : "",
          format_duration(seconds_since(start_)), (job_.folder() / MemberList::file_name).string());
    }
    const auto signal = static_cast<int>(ranks.largest(stop_signal()));
    const auto worst = static_cast<int>(ranks.largest(worst_));
    if (signal == 0 || complete + count(Status::failed) == static_cast<double>(members))
      return worst;
    std::cerr << "The study was interrupted. To go on:\n  " << arguments.resume_command << '\n';
    return 128 + signal;
  }

 private:
  static constexpr std::size_t nobody = SIZE_MAX;

  /// Only the first rank has std::cerr.
  void say(const std::string& line) {
    display_.wipe();
    std::fputs(line.c_str(), stderr);
  }

  void show_progress() {
    const std::lock_guard lock(mutex_);
    if (!display_.is_due()) return;
    double sum = 0;
    for (const std::size_t member : job_.members()) sum += shares_[member];
    const std::size_t all = job_.members().size();
    display_.show(sum / static_cast<double>(all),
                  fmt::format("{} of {} ended", std::reduce(counts_.begin(), counts_.end()),
                              counted(all, "member")));
  }

  const StudyJob& job_;
  std::vector<std::atomic<double>> shares_;
  bool shows_progress_;
  std::atomic<std::size_t> speaker_ = nobody;
  std::mutex mutex_;
  ProgressDisplay display_;
  WallClock::time_point start_ = WallClock::now();
  std::array<double, status_names.size()> counts_{};
  Fault::Status worst_ = Fault::none;
  std::set<std::string> warned_;
  double unsaid_ = 0;
};

}  // namespace

int run_study(const Arguments& arguments, const Study& study) {
  const std::optional<std::size_t> only = only_member(arguments, study);
  Ranks& ranks = *arguments.ranks;
  StudyJob job(arguments, study, only);
  ranks.on_first([&] { job.claim_folder(); });
  catch_stop_signals();
  if (!arguments.quiet && ranks.is_first()) {
    if (!only) std::cerr << describe_study(job, ranks);
    describe_a_member(job);
  }
  warn(study.warnings());
  if (const auto gpu = gpu_passed_over(arguments.device, job.device())) warn({*gpu});
  StudyReport report(job, !arguments.quiet && ranks.is_first());
  ranks.together([&] {
    job.run({std::bind_front(&StudyReport::on_step, &report),
             std::bind_front(&StudyReport::on_end, &report)});
  });
  return report.conclude(arguments, only ? 1 : study.size());
}

Arguments member_to_check(const Arguments& arguments, const Study& study, const Admit& admit) {
  const std::optional<std::size_t> only = only_member(arguments, study);
  Arguments own = arguments;
  own.ranks = &Ranks::alone();
  const StudyJob job(own, study, only);
  own.source = job.source_of(only.value_or(0));
  warn(study.warnings());
  if (only) return own;
  std::cout << describe_study(job, *own.ranks);
  for (std::size_t member = study.repeats(); member < study.size(); member += study.repeats()) {
    check_briefly(job.source_of(member), member, admit);
  }
  std::cout << "Member 0001:\n";
  return own;
}

}  // namespace undula

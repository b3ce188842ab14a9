#include "simulation/study_job.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <thread>

#include "store/checkpoint_file.hpp"

namespace undula {

/// Catches a member's errors, and reports its end.
class StudyJob::MemberRunner final : public Runner {
 public:
  MemberRunner(StudyJob& study, std::size_t member, const Device& device, const StudyWatch& watch)
      : study_(study), member_(member), watch_(watch) {
    attempt([&] { set_up(device); });
  }

  bool start_step() override {
    attempt([&] {
      if (run_ == nullptr || run_->start_step()) return;
      const RunSummary summary = run_->summary();
      std::ranges::copy(summary.warnings, std::back_inserter(outcome_.warnings));
      end(summary.status);
    });
    return run_ != nullptr;
  }

  void finish_step() override {
    attempt([&] { run_->finish_step(); });
  }

 private:
  void set_up(const Device& device) {
    const JobRequest& request = study_.request_;
    const Job& job = job_.emplace(JobRequest{.source = study_.source_of(member_),
                                             .output = study_.result_of(member_),
                                             .overwrite = request.overwrite,
                                             .resume = request.resume},
                                  device);
    if (job.is_already_done()) return end(Status::complete);
    outcome_.warnings = job.setup().warnings;
    const auto steps = static_cast<double>(job.setup().numerics.steps);
    run_ = job.start([this, steps](const Progress& now) {
      if (!now.warning.empty()) outcome_.warnings.push_back(now.warning);
      return watch_.on_step(member_, static_cast<double>(now.step) / steps);
    });
    study_.note(member_, Status::running);
  }

  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const std::exception&) {
      outcome_.fault = Fault::current();
      end(Status::failed);
    }
  }

  void end(Status status) {
    run_ = nullptr;
    job_.reset();
    outcome_.status = status;
    study_.note(member_, status, outcome_.fault.message);
    watch_.on_end(member_, outcome_);
  }

  StudyJob& study_;
  std::size_t member_;
  const StudyWatch& watch_;
  MemberEnd outcome_;
  std::optional<Job> job_;
  std::unique_ptr<Run> run_;
};

StudyJob::StudyJob(JobRequest request, Study study, std::optional<std::size_t> only)
    : request_(std::move(request)),
      study_(std::move(study)),
      is_whole_(!only),
      folder_(request_.output.empty() ? request_.source.file.stem() : request_.output) {
  Ranks& ranks = *request_.ranks;
  for (std::size_t member = ranks.rank(); member < study_.size() && !only; member += ranks.count())
    members_.push_back(member);
  if (only && ranks.is_first()) members_.push_back(*only);
  const Device shared = choose_device(request_.device, request_.threads, ranks);
  device_ = for_one_rank(shared);
  ranks.together([&] { choose_in_common(); });

  double columns = 1;
  double points = 1;
  for (const auto& common : common_) {
    if (common == nullptr) continue;
    columns = std::max(columns, common->columns);
    points = std::max(points, common->columns * common->levels.nz);
  }
  crew_ = Crew::for_cases(members_.size(), columns, points, shared,
                          cpu_device(request_.threads, ranks).threads);
}

fs::path StudyJob::result_of(std::size_t member) const {
  return folder_ / (MemberList::number_of(member) + ".h5");
}

CaseSource StudyJob::source_of(std::size_t member) const {
  CaseSource source = request_.source;
  source.member = study_.member(member);
  if (!common_.empty()) source.member->common = common_[member / study_.repeats()];
  return source;
}

/// A member that could not run alone must not make the grid too fine for the others.
void StudyJob::choose_in_common() {
  std::map<std::string, std::vector<CommonChoices>> of_layout;
  std::vector<std::optional<std::string>> layouts;
  Fault first_fault;
  for (std::size_t member = 0; member < study_.size(); member += study_.repeats()) {
    try {
      CommonChoices own = read_choices(source_of(member), device_);
      layouts.emplace_back(own.layout);
      of_layout[own.layout].push_back(std::move(own));
    } catch (const std::runtime_error&) {
      layouts.emplace_back();
      if (first_fault.status == Fault::none) first_fault = Fault::current();
    }
  }
  if (of_layout.empty()) first_fault.raise();
  std::map<std::string, std::shared_ptr<const CommonChoices>> common;
  for (const auto& [layout, all] : of_layout) {
    common[layout] = std::make_shared<const CommonChoices>(serving_all(all));
  }
  for (const auto& layout : layouts) common_.push_back(layout ? common[*layout] : nullptr);
}

void StudyJob::claim_folder() const {
  std::error_code error;
  if (is_taken(folder_) && !fs::is_directory(folder_, error)) {
    throw InputError(fmt::format("{} is a file, and a study needs a folder. Name one with -o",
                                 folder_.string()));
  }
  const fs::path list = folder_ / MemberList::file_name;
  if (fs::equivalent(list, study_.table(), error)) {
    throw InputError(
        fmt::format("{} is the study's own table. Name another folder with -o", list.string()));
  }
  const bool goes_on = (request_.resume || !is_whole_) && MemberList::members_in(folder_);
  if (is_taken(list) && !request_.overwrite && !goes_on) {
    throw InputError(fmt::format(
        "{} exists. Add --resume to go on with that study or --overwrite to replace it, or name "
        "another folder with -o",
        list.string()));
  }
  if (!is_whole_ && !request_.resume && !request_.overwrite && is_taken(result_of(members_[0]))) {
    throw InputError(result_of(members_[0]).string() +
                     " exists. Add --resume to go on with it or --overwrite to replace it");
  }
  fs::create_directories(folder_, error);
  if (error) throw Destination{folder_}.cannot_write(error.message());
  if (is_whole_ && request_.overwrite) remove_old_members();
}

/// They would pass for results of this study until their turn came, or for good.
void StudyJob::remove_old_members() const {
  const std::size_t listed = MemberList::members_in(folder_).value_or(0);
  for (std::size_t member = 0; member < listed; ++member) {
    const Destination old = Destination{result_of(member), true}.locked();
    old.try_to_write([&] { fs::remove(old.path); });
    remove_checkpoint(old);
  }
}

void StudyJob::note(std::size_t member, Status status, const std::string& message) {
  const std::lock_guard lock(list_mutex_);
  list_.value().note(member, name_of(status), message);
}

void StudyJob::run(const StudyWatch& watch) {
  std::vector<std::vector<std::string>> values;
  values.reserve(study_.size());
  for (std::size_t member = 0; member < study_.size(); ++member) {
    values.push_back(study_.values(member));
  }
  MemberList& list = list_.emplace(folder_, study_.headings(), values);
  if (!request_.resume) {
    for (const std::size_t member : members_) list.note(member, "waiting");
  }
  list.save();
  // The list follows the members within a second, without holding them up.
  std::jthread scribe([&](const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(list_mutex_);
    while (!never.wait_for(lock, stop, std::chrono::seconds(1),
                           [&] { return stop.stop_requested(); })) {
      try {
        if (list.has_news()) list.save();
      } catch (const std::runtime_error&) {
        // The last attempt, after the members, reports it.
      }
    }
  });
  crew_.run(members_.size(), device_, [&](std::size_t n, const Device& device) {
    const bool is_wanted = watch.on_step(members_[n], 0);
    return is_wanted ? std::make_unique<MemberRunner>(*this, members_[n], device, watch) : nullptr;
  });
  scribe = {};
  list.save();
}

}  // namespace undula

// The members of a study, from their common grid to a folder of results.
#pragma once

#include <mutex>

#include "reading/study.hpp"
#include "simulation/crew.hpp"
#include "simulation/job.hpp"
#include "store/member_list.hpp"

namespace undula {

/// How a member has ended.
struct MemberEnd {
  Status status = Status::complete;
  Fault fault;
  std::vector<std::string> warnings;
};

/// Several threads may call these at once.
struct StudyWatch {
  /// Is given the share of its steps that a member has done. Returns false to stop it.
  std::function<bool(std::size_t member, double share)> on_step;
  std::function<void(std::size_t member, const MemberEnd&)> on_end;
};

/// Under MPI each rank runs whole members, and has a job of its own.
class StudyJob {
 public:
  /// Chooses what the members have in common, and changes nothing on the disk. With `only` it is to
  /// run that member alone. Throws InputError if no member can be set up.
  StudyJob(JobRequest request, Study study, std::optional<std::size_t> only);

  [[nodiscard]] const Study& study() const { return study_; }
  /// The members that this process is to run.
  [[nodiscard]] const std::vector<std::size_t>& members() const { return members_; }
  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const Crew& crew() const { return crew_; }
  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] fs::path result_of(std::size_t member) const;
  [[nodiscard]] CaseSource source_of(std::size_t member) const;

  /// Makes the folder, or empties it of a study that is to be overwritten. Throws InputError if a
  /// study is in the way, and EnvironmentError.
  void claim_folder() const;
  /// A member that fails does not stop the others. Throws EnvironmentError if the device fails, or
  /// the list of members cannot be written.
  void run(const StudyWatch& watch);

 private:
  class MemberRunner;

  void choose_in_common();
  void remove_old_members() const;
  void note(std::size_t member, Status status, const std::string& message = {});

  JobRequest request_;
  Study study_;
  bool is_whole_;  ///< It is not for one member.
  std::vector<std::size_t> members_;
  fs::path folder_;
  Device device_;
  Crew crew_;
  /// One for each run of seeds. It is null where a member cannot be set up.
  std::vector<std::shared_ptr<const CommonChoices>> common_;
  std::mutex list_mutex_;
  std::optional<MemberList> list_;
};

}  // namespace undula

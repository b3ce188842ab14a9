// OpenMP ends the process when it cannot start a thread. This file makes that an ordinary error.
#pragma once

namespace undula::cpu {

/// Lives around a parallel region. Throws EnvironmentError if the system would refuse the region's
/// threads. Should it refuse them all the same, the process ends with that error's status.
class TeamGuard {
 public:
  explicit TeamGuard(int threads);
  TeamGuard(const TeamGuard&) = delete;
  TeamGuard& operator=(const TeamGuard&) = delete;
  ~TeamGuard();
};

}  // namespace undula::cpu

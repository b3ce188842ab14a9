// What a power cut could leave of a folder, by the least that POSIX promises.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace undula::testing {

/// A disk has a file's bytes for certain only once the file is synced, and its name only once the
/// folder is. Of all that came since, each sector, length and name may be in any state that it has
/// had, whatever the order of the writes.
class PowerCuts {
 public:
  using Files = std::map<std::string, std::string>;  ///< The bytes under each name.

  /// What the folder holds now counts as synced.
  explicit PowerCuts(std::filesystem::path folder);
  PowerCuts(const PowerCuts&) = delete;
  PowerCuts& operator=(const PowerCuts&) = delete;
  ~PowerCuts();

  /// To be called between any two writes.
  void look();
  /// The file or folder with this descriptor is on the disk, as it was at the last look.
  void note_sync(int descriptor);

  /// One outcome of a cut now, in which each thing has its latest state with the given chance.
  Files outcome(double chance);
  /// The outcome in which each file's last write has overtaken all its others.
  [[nodiscard]] Files overtaken() const;

 private:
  struct File {
    int descriptor = -1;                ///< Keeps its number from passing to another file.
    std::vector<std::string> versions;  ///< The synced one first.
  };
  using Names = std::map<std::string, ino_t>;

  template <class State>
  const State& pick(const std::vector<State>& states, double chance);
  std::string bytes_left(const File& file, double chance);

  std::filesystem::path folder_;
  std::map<ino_t, File> files_;
  std::vector<Names> listings_;  ///< The synced one first.
  std::mt19937 random_{14};
};

}  // namespace undula::testing

// `converge`, whose analyses are those of the Python package.
#include <unistd.h>

#include "cli/commands.hpp"

namespace undula {

void hand_over_to_converge(const Arguments& arguments) {
  const fs::path program = fs::read_symlink("/proc/self/exe");
  std::vector<std::string> words{"undula-post", "converge", "--program=" + program.string()};
  words.insert(words.end(), arguments.words.begin() + 2, arguments.words.end());
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  // The command beside this one is of the same release, and need not be on the PATH.
  if (const fs::path called = arguments.words[0]; called.has_parent_path()) {
    execv((called.parent_path() / words[0]).c_str(), pointers.data());
  }
  execvp(words[0].c_str(), pointers.data());
  throw EnvironmentError(
      "`converge` needs undula-post, which is not on the PATH. Install Undula's Python package");
}

}  // namespace undula

#include "tests/cli/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

namespace undula::testing {

Program::Program() {
  folder.write("flume.yaml", R"yaml(title: Sloshing
domain: {x: [0, 4]}
grid: {nx: 33}
bathymetry: {depth: 1}
initial: {eta: 0.01*cos(pi*x/2), phi: 0}
time: {end: 1, step: 0.05}
output:
  surface: {every: 0.3}
  gauges: {points: {wall: [0], middle: [2]}}
)yaml");
}

Program::~Program() {
  if (child < 0) return;
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

void Program::start(const Words& arguments, const std::string& setup) {
  const std::string script =
      "cd \"$1\"; exec >\"$2/out\" 2>\"$2/err\"; shift 2\n" + setup + "\nexec \"$@\"";
  const char* moved = std::getenv("UNDULA_PROGRAM");
  Words words{"sh",
              "-c",
              script,
              "sh",
              folder.path(),
              logs_.path(),
              moved != nullptr ? moved : UNDULA_PROGRAM};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  child = fork();
  if (child < 0) throw std::runtime_error("cannot start a process");
  if (child > 0) return;
  std::signal(SIGHUP, SIG_DFL);  // The tests themselves may run under nohup.
  execvp("sh", pointers.data());
  _exit(127);
}

Outcome Program::finish() {
  int status = 0;
  waitpid(std::exchange(child, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), logs_.read("out"),
          logs_.read("err")};
}

Outcome Program::undula(const Words& arguments, const std::string& setup) {
  start(arguments, setup);
  return finish();
}

Outcome Program::run_flume(const Words& more, const std::string& setup) {
  start_flume(more, setup);
  return finish();
}

void Program::start_flume(const Words& more, const std::string& setup) {
  Words words{"run", "flume.yaml", "--device", "cpu"};
  words.insert(words.end(), more.begin(), more.end());
  start(words, setup);
}

void Program::wait_for(const std::string& name) const {
  for (int i = 0; i < 3000 && !std::filesystem::exists(folder / name); ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace undula::testing

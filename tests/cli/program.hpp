// Runs the real program, as a user would.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/output/scratch.hpp"

namespace undula::testing {

using Words = std::vector<std::string>;

struct Outcome {
  int status = 0;  ///< The exit status, or minus the signal that killed the program.
  std::string out;
  std::string err;
};

/// Gives each test its own folder, which holds `flume.yaml`: a standing wave, 20 steps of 0.05 s.
class Program : public ::testing::Test {
 protected:
  Program();
  ~Program() override;

  /// `setup` is run first, by the shell that becomes the program.
  void start(const Words& arguments, const std::string& setup = {});
  Outcome finish();
  Outcome undula(const Words& arguments, const std::string& setup = {});
  /// Runs flume.yaml on the CPU.
  Outcome run_flume(const Words& more = {}, const std::string& setup = {});
  void start_flume(const Words& more, const std::string& setup = {});
  /// Returns when the folder has a file of this name, or after half a minute.
  void wait_for(const std::string& name) const;

  Scratch folder;
  pid_t child = -1;

 private:
  Scratch logs_;
};

}  // namespace undula::testing

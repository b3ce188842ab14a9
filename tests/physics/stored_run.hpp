// A case run into a result file, for the tests of what only the file holds.
#pragma once

#include <numeric>
#include <optional>

#include "simulation/run.hpp"
#include "tests/output/reader.hpp"
#include "tests/output/scratch.hpp"
#include "tests/physics/basin.hpp"

namespace undula::testing {

inline double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

class StoredRun {
 public:
  /// A numerical failure shows in the file's status.
  StoredRun(const Device& device, const std::string& yaml,
            const std::vector<std::string>& overrides = {}, const ProgressCallback& progress = {})
      : setup(corrected(parse_case(yaml, "test.yaml", {.overrides = overrides}))) {
    try {
      run_case(setup, device, {folder_ / "result.h5"}, progress);
    } catch (const NumericalError& failure) {
      std::cout << failure.what() << '\n';
    }
    file_.emplace(folder_ / "result.h5");
  }

  [[nodiscard]] const Reader& file() const { return file_.value(); }
  std::vector<double> operator[](const std::string& path) const {
    return file().values(path.c_str());
  }

  Model setup;

 private:
  Scratch folder_;
  std::optional<Reader> file_;
};

}  // namespace undula::testing

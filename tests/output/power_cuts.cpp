#include "tests/output/power_cuts.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace undula::testing {
namespace {

constexpr std::size_t sector = 512;

std::string read_all(int descriptor) {
  std::string bytes(lseek(descriptor, 0, SEEK_END), '\0');
  if (pread(descriptor, bytes.data(), bytes.size(), 0) < 0) throw std::runtime_error("cannot read");
  return bytes;
}

template <class State>
void add_if_new(std::vector<State>& states, State state) {
  if (states.empty() || states.back() != state) states.push_back(std::move(state));
}

template <class State>
void keep_latest(std::vector<State>& states) {
  states.erase(states.begin(), states.end() - 1);
}

}  // namespace

PowerCuts::PowerCuts(std::filesystem::path folder) : folder_(std::move(folder)) {
  look();
  for (auto& [number, file] : files_) keep_latest(file.versions);
}

PowerCuts::~PowerCuts() {
  for (const auto& [number, file] : files_) close(file.descriptor);
}

void PowerCuts::look() {
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::filesystem::path& path = entry.path();
    struct stat status {};
    stat(path.c_str(), &status);
    names[path.filename()] = status.st_ino;
    if (!files_.contains(status.st_ino)) {
      files_[status.st_ino] = {open(path.c_str(), O_RDONLY), {""}};
    }
  }
  add_if_new(listings_, names);
  for (auto& [number, file] : files_) add_if_new(file.versions, read_all(file.descriptor));
}

void PowerCuts::note_sync(int descriptor) {
  struct stat status {};
  fstat(descriptor, &status);
  if (S_ISDIR(status.st_mode)) return keep_latest(listings_);
  keep_latest(files_.at(status.st_ino).versions);
}

PowerCuts::Files PowerCuts::outcome(double chance) {
  std::set<std::string> names;
  for (const Names& listing : listings_) {
    for (const auto& [name, number] : listing) names.insert(name);
  }
  Files left;
  for (const std::string& name : names) {
    const Names& listing = pick(listings_, chance);
    if (listing.contains(name)) left[name] = bytes_left(files_.at(listing.at(name)), chance);
  }
  return left;
}

PowerCuts::Files PowerCuts::overtaken() const {
  Files left;
  for (const auto& [name, number] : listings_.back()) {
    const std::vector<std::string>& versions = files_.at(number).versions;
    const std::string& last = versions.back();
    const std::string& before = versions[std::max<std::size_t>(versions.size(), 2) - 2];
    std::string& bytes = left[name] = versions.front();
    bytes.resize(last.size());
    for (std::size_t at = 0; at < last.size(); at += sector) {
      if (at >= before.size() || last.compare(at, sector, before, at, sector) != 0) {
        last.copy(&bytes[at], sector, at);
      }
    }
  }
  return left;
}

template <class State>
const State& PowerCuts::pick(const std::vector<State>& states, double chance) {
  if (std::bernoulli_distribution(chance)(random_)) return states.back();
  return chance == 0 || random_() % 2 == 0 ? states.front() : states[random_() % states.size()];
}

std::string PowerCuts::bytes_left(const File& file, double chance) {
  std::string bytes(pick(file.versions, chance).size(), '\0');
  for (std::size_t at = 0; at < bytes.size(); at += sector) {
    const std::string& picked = pick(file.versions, chance);
    // A file that was cut shorter, and has its old length after all, has its old bytes there.
    for (const std::string* version : {&file.versions.front(), &picked}) {
      if (at < version->size()) version->copy(&bytes[at], std::min(sector, bytes.size() - at), at);
    }
  }
  return bytes;
}

}  // namespace undula::testing

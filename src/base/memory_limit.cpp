#include "base/memory_limit.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <new>
#include <string>

namespace undula {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// A container may see its own group at the mount, and none of the folders of its path.
std::size_t tightest(const fs::path& mount, const fs::path& group, const char* name) {
  std::ifstream file(mount / group / name);
  std::size_t limit = 0;
  if (!(file >> limit)) limit = unlimited;
  return group.empty() ? limit : std::min(limit, tightest(mount, group.parent_path(), name));
}

}  // namespace

std::size_t memory_limit(const fs::path& root) {
  const fs::path mount = root / "sys/fs/cgroup";
  std::size_t limit = unlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "0::/path" in version 2 of control groups, and "4:memory:/path" in version 1.
  for (std::string number, controller, path; std::getline(groups, number, ':') &&
                                             std::getline(groups, controller, ':') &&
                                             std::getline(groups, path);) {
    const fs::path group = fs::path(path).relative_path();
    if (controller.empty()) limit = std::min(limit, tightest(mount, group, "memory.max"));
    if (controller == "memory") {
      limit = std::min(limit, tightest(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit;
}

std::size_t address_space_left() {
  std::array<std::size_t, 6> pages{};  // The first counts all mapped pages, and the last data.
  std::ifstream usage("/proc/self/statm");
  for (std::size_t& count : pages) usage >> count;
  const auto left = [](auto resource, std::size_t used_pages) -> std::size_t {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
    return limit.rlim_cur - std::min<rlim_t>(limit.rlim_cur, used_pages * sysconf(_SC_PAGESIZE));
  };
  return std::min(left(RLIMIT_AS, pages.front()), left(RLIMIT_DATA, pages.back()));
}

void require_headroom(std::size_t bytes) {
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, bytes);
}

}  // namespace undula

#include "store/destination.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/format.hpp"
#include "store/result_lock.hpp"

namespace undula {

namespace fs = std::filesystem;

Destination Destination::locked() const {
  if (lock) return *this;
  Destination{path, true}.require_writable();
  try {
    return {path, overwrite, std::make_shared<ResultLock>(companion("lock"))};
  } catch (const std::system_error& error) {
    throw cannot_write(
        error.code() == std::errc::operation_would_block
            ? "another run is writing it. Stop that run, or name another file with -o"
            : error.code().message());
  }
}

void Destination::require_writable() const {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!path.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
    throw InputError(fmt::format("the output '{}' is not a file. Name one, such as -o result.h5",
                                 path.string()));
  }
  if (fs::exists(status) && !overwrite) {
    throw InputError(fmt::format(
        "{} exists. Add --overwrite to replace it, or name another file with -o", path.string()));
  }
  const fs::path folder = target().parent_path();
  if (fs::status(folder, error).type() == fs::file_type::not_found) {
    throw cannot_write(fmt::format("the folder {} does not exist", folder.string()));
  }
  if (access((folder / ".").c_str(), W_OK | X_OK) != 0 ||
      (fs::exists(status) && access(path.c_str(), W_OK) != 0)) {
    throw cannot_write(std::generic_category().message(errno));
  }
}

void Destination::require_space(double bytes) const {
  std::error_code error;
  const fs::space_info space = fs::space(target().parent_path(), error);
  if (error || space.capacity == 0) return;  // Some network file systems do not say.
  auto available = static_cast<double>(space.available);
  if (const auto replaced = fs::file_size(path, error); !error) {
    available += static_cast<double>(replaced);
  }
  if (bytes > available) {
    throw cannot_write(
        fmt::format("it would take {}, and the disk has {} free. Store less with a longer "
                    "output.surface.every, or write to another disk",
                    format_bytes(bytes), format_bytes(available)));
  }
}

fs::path Destination::target() const {
  std::error_code error;
  fs::path absolute = fs::absolute(path, error);
  // weakly_canonical does not follow a link to a file that is yet to be made.
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && fs::is_symlink(absolute, error); ++links) {
    absolute = absolute.parent_path() / fs::read_symlink(absolute, error);
  }
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  return error ? absolute : resolved;
}

fs::path Destination::companion(std::string_view suffix) const {
  constexpr std::size_t longest = 240;  // A file's name has at most 255 bytes.
  const fs::path file = target();
  return file.parent_path() /
         fmt::format(".{}.{}", file.filename().string().substr(0, longest), suffix);
}

EnvironmentError Destination::cannot_write(std::string_view cause) const {
  return EnvironmentError(fmt::format("cannot write {}: {}", path.string(), cause));
}

}  // namespace undula

#include "formats/gdal/copies.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>
#include <string_view>
#include <vector>

namespace undula::formats::gdal {
namespace {

/// The build gives this word, or else the path of the system's library.
constexpr bool is_from_wheels = std::string_view(UNDULA_GDAL_LIBRARY) == "WHEELS";

void* load(const std::filesystem::path& path) {
  return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

Copy copy_at(const std::filesystem::path& path, std::string_view remedy) {
  if (void* library = load(path)) return {library};
  return {.absence = fmt::format("not on this machine ({}). {}", dlerror(), remedy)};
}

/// pip puts all packages in one folder, and this code is in _undula/ there.
Copy copy_inside(const std::string& package) {
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(&copy_for), &own);
  const auto packages = std::filesystem::path(own.dli_fname).parent_path().parent_path();
  const auto folder = packages / (package + ".libs");
  auto path = folder / "libgdal";  // The name goes on with a hash and a version.
  std::vector<std::filesystem::path> waiting;
  std::error_code no_folder;
  for (const auto& file : std::filesystem::directory_iterator(folder, no_folder)) {
    if (file.path().filename().string().starts_with("libgdal")) path = file.path();
    waiting.push_back(file.path());
  }
  // Those of rasterio 1.4 do not look for one another, so each loads only after all that it needs.
  while (std::erase_if(waiting, load) > 0) {
  }
  Copy copy = copy_at(path, fmt::format("Install {} from PyPI, in Undula's environment", package));
  copy.package = packages / package;
  return copy;
}

}  // namespace

const Copy& copy_for(Purpose purpose) {
  if (!is_from_wheels) {
    static const Copy of_system = copy_at(UNDULA_GDAL_LIBRARY, "Install libgdal-dev");
    return of_system;
  }
  if (purpose == Purpose::vectors) {
    static const Copy of_pyogrio = copy_inside("pyogrio");
    return of_pyogrio;
  }
  static const Copy of_rasterio = copy_inside("rasterio");
  return of_rasterio;
}

}  // namespace undula::formats::gdal

#include "formats/gdal/library.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <dlfcn.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "formats/gis.hpp"

namespace undula::formats {
namespace gdal {
namespace {

struct Library {
  void* handle = nullptr;
  std::string failure;
};

const Library& library() {
  static const Library loaded = [] {
    void* handle = dlopen(UNDULA_GDAL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    return Library{handle, handle ? "" : dlerror()};
  }();
  return loaded;
}

void* find(const char* name) {
  void* address = library().handle ? dlsym(library().handle, name) : nullptr;
  if (!address)
    throw EnvironmentError(fmt::format("{} is missing. GDAL: {}", name, gdal_version()));
  return address;
}

/// GeoJSON may give its coordinate system as an address, which GDAL would fetch.
CPLHTTPResult* refuse_to_fetch(const char*, CSLConstList, GDALProgressFunc, void*,
                               CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  GDAL(CPLError)(CE_Failure, CPLE_AppDefined, "it refers to a network address");
  return result;
}

/// The formats that are read, and those of a GeoPackage's tiles. GDAL opens a file's overviews and
/// masks with any driver that it has, and many drivers are clients of servers.
constexpr std::string_view drivers_in_use =
    "GTiff,GSAG,GSBG,GS7BG,BAG,HFA,EHdr,ENVI,GPKG,PNG,JPEG,WEBP,MEM,Memory,GeoJSON,ESRI Shapefile,"
    "DXF";

/// Settings for a thread while it has a file open, since Python's other packages may share GDAL.
constexpr const char* settings[][2] = {
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},  // /vsicurl/, /vsis3/ and their kin open nothing,
    {"GDAL_DISABLE_READDIR_ON_OPEN", "TRUE"},    // and list no folder.
    {"SPATIALITE_LOAD", "NO"},                   // A GeoPackage's SQL could read files through it.
    {"GDAL_PAM_ENABLED", "YES"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},  // The vertical part gives the unit of the heights.
};

/// Finds a function as `GDAL` does, for the calls that configure the library.
#define UNCONFIGURED(function) reinterpret_cast<decltype(&(function))>(find(#function))

void register_drivers() {
  const bool is_shared = UNCONFIGURED(GDALGetDriverCount)() > 0;
  UNCONFIGURED(GDALAllRegister)();
  if (is_shared) return;
  const Words kept = split(drivers_in_use, ',');
  for (int n = UNCONFIGURED(GDALGetDriverCount)(); n-- > 0;) {
    GDALDriverH driver = UNCONFIGURED(GDALGetDriver)(n);
    if (std::ranges::count(kept, UNCONFIGURED(GDALGetDriverShortName)(driver)) > 0) continue;
    UNCONFIGURED(GDALDeregisterDriver)(driver);
    UNCONFIGURED(GDALDestroyDriver)(driver);
  }
}

bool configure() {
  UNCONFIGURED(CPLSetErrorHandler)(UNCONFIGURED(CPLQuietErrorHandler));
  UNCONFIGURED(CPLHTTPSetFetchCallback)(refuse_to_fetch, nullptr);
  UNCONFIGURED(OSRSetPROJEnableNetwork)(0);
  UNCONFIGURED(CPLSetConfigOption)("GDAL_PYTHON_DRIVER_PATH", "disable");
  register_drivers();
  return true;
}

/// Says why PROJ cannot use its database, or nothing if it can.
std::string find_fault_of_database() {
  OGRSpatialReferenceH system = GDAL(OSRNewSpatialReference)(nullptr);
  const bool is_found = GDAL(OSRImportFromEPSG)(system, 4326) == OGRERR_NONE;
  GDAL(OSRRelease)(system);
  if (is_found) return {};
  const std::string cause = GDAL(CPLGetLastErrorMsg)();
  for (const char* variable : {"PROJ_DATA", "PROJ_LIB"}) {
    const char* folder = std::getenv(variable);
    if (!folder) continue;
    return fmt::format(
        "{0} is {1}, where PROJ finds no database of coordinate systems that it can use ({2}). "
        "Unset {0}, or set it to the folder of the proj.db that came with GDAL {3}.",
        variable, in_quotes(folder), cause, gdal_version());
  }
  return fmt::format(
      "PROJ finds no database of coordinate systems ({}). Install proj-data, or set PROJ_DATA to "
      "the folder of proj.db.",
      cause);
}

void show(const std::string& path, const std::string& bytes) {
  // The file is only opened for reading.
  auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
  GDAL(VSIFCloseL)(GDAL(VSIFileFromMemBuffer)(path.c_str(), data, bytes.size(), 0));
}

}  // namespace

void* symbol(const char* name) {
  [[maybe_unused]] static const bool configured = configure();
  return find(name);
}

void require_proj_database() {
  static const std::string fault = find_fault_of_database();
  if (!fault.empty()) throw EnvironmentError(fault);
}

std::string wkt_of(OGRSpatialReferenceH system) {
  if (!system) return {};
  char* text = nullptr;
  const char* const options[] = {"FORMAT=WKT2_2018", "MULTILINE=NO", nullptr};
  GDAL(OSRExportToWktEx)(system, &text, options);
  std::string wkt = text ? text : "";
  GDAL(VSIFree)(text);
  return wkt;
}

Dataset::Dataset(const InputFile& file, unsigned kind, std::vector<const char*> drivers,
                 const std::string& extension, const std::map<std::string, std::string>& companions,
                 std::vector<const char*> options)
    : name_(file.name) {
  require_proj_database();
  for (const auto& [key, value] : settings) {
    const char* outer = GDAL(CPLGetThreadLocalConfigOption)(key, nullptr);
    outer_settings_.push_back(outer ? std::optional<std::string>(outer) : std::nullopt);
    GDAL(CPLSetThreadLocalConfigOption)(key, value);
  }
  static std::atomic<int> opened = 0;
  folder_ = fmt::format("/vsimem/undula{}", ++opened);
  const std::string stem = folder_ + "/file";
  show(stem + extension, file.bytes);
  for (const auto& [other, bytes] : companions) show(stem + other, bytes);
  drivers.push_back(nullptr);
  options.push_back(nullptr);
  GDAL(CPLErrorReset)();
  handle_ = GDAL(GDALOpenEx)((stem + extension).c_str(), kind | GDAL_OF_READONLY, drivers.data(),
                             options.data(), nullptr);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a call throws only if GDAL lacks that function.
Dataset::~Dataset() {
  if (handle_) GDAL(GDALClose)(handle_);
  GDAL(VSIRmdirRecursive)(folder_.c_str());
  for (std::size_t n = 0; n < outer_settings_.size(); ++n) {
    const std::optional<std::string>& outer = outer_settings_[n];
    GDAL(CPLSetThreadLocalConfigOption)(settings[n][0], outer ? outer->c_str() : nullptr);
  }
}

void Dataset::check() const {
  if (GDAL(CPLGetLastErrorType)() < CE_Failure) return;
  const std::string cause =
      replace_matches(GDAL(CPLGetLastErrorMsg)(), R"(/vsimem/undula\d+.?)", "");
  refuse_file(name_, "cannot be read ({}). Check that it is complete.", cause);
}

}  // namespace gdal

bool has_gdal() {
  return gdal::library().handle != nullptr;
}

std::string gdal_version() {
  if (!has_gdal())
    return "not on this machine (" + gdal::library().failure + "). Install libgdal-dev";
  return reinterpret_cast<decltype(&GDALVersionInfo)>(gdal::find("GDALVersionInfo"))(
      "RELEASE_NAME");
}

}  // namespace undula::formats

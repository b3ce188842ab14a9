#include "formats/gdal/library.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <dlfcn.h>
#include <ogr_srs_api.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

namespace undula::formats {
namespace gdal {
namespace {

Purpose& chosen_purpose() {
  thread_local Purpose purpose = Purpose::rasters_and_projections;
  return purpose;
}

const Copy& chosen_copy() {
  return copy_for(chosen_purpose());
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

void register_drivers() {
  const bool is_shared = GDAL(GDALGetDriverCount)() > 0;
  GDAL(GDALAllRegister)();
  if (is_shared) return;
  const Words kept = split(drivers_in_use, ',');
  for (int n = GDAL(GDALGetDriverCount)(); n-- > 0;) {
    GDALDriverH driver = GDAL(GDALGetDriver)(n);
    if (std::ranges::count(kept, GDAL(GDALGetDriverShortName)(driver)) > 0) continue;
    GDAL(GDALDeregisterDriver)(driver);
    GDAL(GDALDestroyDriver)(driver);
  }
}

/// Returns the variable by which the user has named the folder of proj.db, if any.
const char* proj_variable() {
  for (const char* variable : {"PROJ_DATA", "PROJ_LIB"}) {
    if (std::getenv(variable)) return variable;
  }
  return nullptr;
}

/// Does what importing the package would. GDAL looks for its data only once, so it must be first.
void use_data_of(const std::string& package) {
  GDAL(CPLSetConfigOption)("GDAL_DATA", (package + "/gdal_data").c_str());
  const std::string proj_data = package + "/proj_data";
  const char* const folders[] = {proj_data.c_str(), nullptr};
  if (!proj_variable()) GDAL(OSRSetPROJSearchPaths)(folders);
}

/// Returns why PROJ cannot use its database, or nothing if it can.
std::string configure() {
  GDAL(CPLSetErrorHandler)(GDAL(CPLQuietErrorHandler));
  if (const std::string& package = chosen_copy().package; !package.empty()) use_data_of(package);
  GDAL(OSRSetPROJEnableNetwork)(0);
  GDAL(CPLSetConfigOption)("GDAL_PYTHON_DRIVER_PATH", "disable");
  register_drivers();
  const Owned system(GDAL(OSRNewSpatialReference)(nullptr), GDAL(OSRRelease));
  if (GDAL(OSRImportFromEPSG)(system.get(), 4326) == OGRERR_NONE) return {};
  const std::string cause = GDAL(CPLGetLastErrorMsg)();
  if (const char* variable = proj_variable()) {
    return fmt::format(
        "{0} is {1}, where PROJ finds no database of coordinate systems that it can use ({2}). "
        "Unset {0}, or set it to the folder of the proj.db that came with GDAL {3}.",
        variable, in_quotes(std::getenv(variable)), cause, gdal_version());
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

Choice::Choice(Purpose purpose) : outer_(std::exchange(chosen_purpose(), purpose)) {}

Choice::~Choice() {
  chosen_purpose() = outer_;
}

void* symbol(const char* name) {
  void* const library = chosen_copy().library;
  if (void* address = library ? dlsym(library, name) : nullptr) return address;
  throw EnvironmentError(fmt::format("{} is missing. GDAL: {}", name, gdal_version()));
}

void prepare() {
  static std::mutex mutex;
  static std::map<const Copy*, std::string> faults;
  const std::lock_guard lock(mutex);
  const Copy* copy = &chosen_copy();
  if (!copy->library) throw EnvironmentError("GDAL is " + copy->absence);
  if (!faults.contains(copy)) faults.emplace(copy, configure());
  const std::string& fault = faults.at(copy);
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

Dataset::Dataset(const InputFile& file, unsigned kind, GdalFormat format, const char* option)
    : choice_(kind == GDAL_OF_VECTOR ? Purpose::vectors : Purpose::rasters_and_projections),
      name_(file.name),
      format_(std::move(format)) {
  prepare();
  GDAL(CPLPushErrorHandler)(GDAL(CPLQuietErrorHandler));  // over any of a Python package's
  GDAL(CPLHTTPPushFetchCallback)(refuse_to_fetch, nullptr);
  outer_settings_ = GDAL(CPLGetThreadLocalConfigOptions)();
  for (const auto& [key, value] : settings) GDAL(CPLSetThreadLocalConfigOption)(key, value);
  static std::atomic<int> opened = 0;
  folder_ = fmt::format("/vsimem/undula{}", ++opened);
  const std::string path = folder_ + "/file" + format_.extension;
  show(path, file.bytes);
  for (const auto& [ending, bytes] : format_.companions) show(folder_ + "/file" + ending, bytes);
  const char* const drivers[] = {format_.driver.c_str(), nullptr};
  const char* const options[] = {option, nullptr};
  GDAL(CPLErrorReset)();
  handle_ = GDAL(GDALOpenEx)(path.c_str(), kind | GDAL_OF_READONLY, drivers, options, nullptr);
}

// NOLINTNEXTLINE(bugprone-exception-escape): a call throws only if GDAL lacks that function.
Dataset::~Dataset() {
  if (handle_) GDAL(GDALClose)(handle_);
  GDAL(VSIRmdirRecursive)(folder_.c_str());
  GDAL(CPLSetThreadLocalConfigOptions)(outer_settings_);
  GDAL(CSLDestroy)(outer_settings_);
  GDAL(CPLHTTPPopFetchCallback)();
  GDAL(CPLPopErrorHandler)();
}

void Dataset::check() const {
  if (GDAL(CPLGetLastErrorType)() < CE_Failure) return;
  const std::string cause =
      replace_matches(GDAL(CPLGetLastErrorMsg)(), R"(/vsimem/undula\d+.?)", "");
  refuse_file(name_, "cannot be read ({}). Check that it is complete.", cause);
}

}  // namespace gdal

bool has_gdal() {
  return gdal::chosen_copy().library != nullptr;
}

std::string gdal_version() {
  if (has_gdal()) return GDAL(GDALVersionInfo)("RELEASE_NAME");
  return gdal::chosen_copy().absence;
}

}  // namespace undula::formats

#include "formats/gdal/library.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <atomic>

#include "formats/gis.hpp"
#include "kernels/errors.hpp"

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

template <class Function>
Function* find(const char* name) {
  return reinterpret_cast<Function*>(find(name));
}

/// GeoJSON may give its coordinate system as an address, which GDAL would fetch.
CPLHTTPResult* refuse_to_fetch(const char*, CSLConstList, GDALProgressFunc, void*,
                               CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  GDAL(CPLError)(CE_Failure, CPLE_AppDefined, "it refers to a network address");
  return result;
}

bool configure() {
  find<decltype(CPLSetErrorHandler)>("CPLSetErrorHandler")(
      find<decltype(CPLQuietErrorHandler)>("CPLQuietErrorHandler"));
  find<decltype(CPLHTTPSetFetchCallback)>("CPLHTTPSetFetchCallback")(refuse_to_fetch, nullptr);
  find<decltype(OSRSetPROJEnableNetwork)>("OSRSetPROJEnableNetwork")(0);
  const auto set = find<decltype(CPLSetConfigOption)>("CPLSetConfigOption");
  set("GDAL_DRIVER_PATH", "disable");
  set("GDAL_PYTHON_DRIVER_PATH", "disable");
  set("GTIFF_REPORT_COMPD_CS", "YES");  // The vertical part gives the unit of the heights.
  find<decltype(GDALAllRegister)>("GDALAllRegister")();
  return true;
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
                 const std::string& extension, const std::map<std::string, std::string>& companions)
    : name_(file.name) {
  static std::atomic<int> opened = 0;
  folder_ = fmt::format("/vsimem/undula{}", ++opened);
  const std::string stem = folder_ + "/file";
  show(stem + extension, file.bytes);
  for (const auto& [other, bytes] : companions) show(stem + other, bytes);
  drivers.push_back(nullptr);
  GDAL(CPLErrorReset)();
  handle_ = GDAL(GDALOpenEx)((stem + extension).c_str(), kind | GDAL_OF_READONLY, drivers.data(),
                             nullptr, nullptr);
}

Dataset::~Dataset() {
  if (handle_) GDAL(GDALClose)(handle_);
  GDAL(VSIRmdirRecursive)(folder_.c_str());
}

void Dataset::check() const {
  if (GDAL(CPLGetLastErrorType)() < CE_Failure) return;
  std::string cause = GDAL(CPLGetLastErrorMsg)();
  for (auto at = cause.find(folder_); at != std::string::npos; at = cause.find(folder_)) {
    cause.erase(at, folder_.size() + 1);
  }
  throw InputError(
      fmt::format("{}: cannot be read ({}). Check that it is complete.", name_, cause));
}

}  // namespace gdal

bool has_gdal() {
  return gdal::library().handle != nullptr;
}

std::string gdal_version() {
  if (!has_gdal())
    return "not on this machine (" + gdal::library().failure + "). Install libgdal-dev";
  return reinterpret_cast<decltype(&GDALVersionInfo)>(
      dlsym(gdal::library().handle, "GDALVersionInfo"))("RELEASE_NAME");
}

}  // namespace undula::formats

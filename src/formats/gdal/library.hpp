// GDAL's C interface, loaded at its first use. It brings over a hundred libraries with it, which
// most cases never need, and the machine that runs a build may not have them.
#pragma once

#include <gdal.h>

#include <memory>

#include "formats/gdal/copies.hpp"
#include "formats/gis.hpp"

/// Finds the function of that name, with the type that GDAL's headers give it.
#define GDAL(function) \
  reinterpret_cast<decltype(&(function))>(::undula::formats::gdal::symbol(#function))

namespace undula::formats::gdal {

/// Holds one of GDAL's handles, with the function that releases it.
using Owned = std::unique_ptr<void, void (*)(void*)>;

/// While this lives, the thread's calls go to the copy of GDAL for that purpose. A handle must not
/// pass from one copy to another.
class Choice {
 public:
  explicit Choice(Purpose purpose);
  Choice(const Choice&) = delete;
  Choice& operator=(const Choice&) = delete;
  ~Choice();

 private:
  Purpose outer_;
};

/// Returns the address of a function. Throws EnvironmentError.
void* symbol(const char* name);

/// Writes a coordinate system as WKT 2, which is empty for a null one.
std::string wkt_of(OGRSpatialReferenceH system);

/// Configures GDAL once, and must come before any other use of it. Throws EnvironmentError if PROJ
/// cannot use its database: GDAL would go on, and give a file no coordinate system or a local one.
void prepare();

/// A file that GDAL is shown in memory, with its companions and no path on the disk. Where a file
/// names another, GDAL is kept from the network while this lives. It belongs to one thread.
class Dataset {
 public:
  /// `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR, and an `option` is the driver's, as "TABLE=bed".
  /// The handle is null if the driver does not take the file, which must outlive this.
  Dataset(const InputFile& file, unsigned kind, GdalFormat format, const char* option = nullptr);
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;
  ~Dataset();

  operator GDALDatasetH() const { return handle_; }
  /// Throws InputError if GDAL has failed since the file was opened.
  void check() const;

 private:
  Choice choice_;
  char** outer_settings_ = nullptr;
  std::string name_;
  GdalFormat format_;  ///< GDAL reads its companions where they lie, for as long as it is open.
  std::string folder_;
  GDALDatasetH handle_ = nullptr;
};

}  // namespace undula::formats::gdal

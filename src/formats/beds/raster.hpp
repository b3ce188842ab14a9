// Beds in the raster formats that GDAL reads.
#pragma once

#include <functional>
#include <map>

#include "formats/beds/bed_file.hpp"

namespace undula::formats {

struct RasterFormat {
  const char* driver = nullptr;  ///< GDAL's name for it.
  std::string extension;         ///< The extension by which the driver knows it.
};

/// The bytes of the files beside a raster, by the endings that GDAL expects after its stem.
using Companions = std::map<std::string, std::string>;

/// Reads the file whose name has this ending in place of the raster's extension, if there is one.
using ReadBeside = std::function<std::optional<std::string>(const std::string& ending)>;

/// Tells the format by the first bytes, or for bare samples by the extension and the header.
std::optional<RasterFormat> find_raster_format(const InputFile& file, const ReadBeside& beside);

/// Reads the files beside a raster that GDAL would read, but for a .prj file.
Companions find_companions(const InputFile& file, const RasterFormat& format,
                           const ReadBeside& beside);

/// Reads one band. `variable` is its number from 1 or a GeoPackage's table, or empty if the file
/// leaves no doubt. Throws EnvironmentError without GDAL.
BedFile read_raster(const InputFile& file, const RasterFormat& format, const Companions& companions,
                    const std::string& variable);

}  // namespace undula::formats

// Where GDAL comes from. A build uses the system's. A wheel uses those inside two packages that it
// depends on, since Debian's own would triple its size and bring libraries under the GPL.
#pragma once

#include <string>

namespace undula::formats::gdal {

/// The wheel of rasterio reads no DXF, and that of pyogrio no BAG and not every GeoTIFF.
enum class Purpose { rasters_and_projections, vectors };

struct Copy {
  void* library = nullptr;  ///< What dlopen gave.
  std::string absence;      ///< Why that is null, and the remedy.
  std::string package;      ///< The folder of a wheel's gdal_data/ and proj_data/, or empty.
};

/// Loads the library, unless that is done.
const Copy& copy_for(Purpose purpose);

}  // namespace undula::formats::gdal

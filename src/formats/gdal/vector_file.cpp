// Polygons and lines from GeoJSON and shapefiles.
#include <fmt/format.h>
#include <ogr_api.h>

#include "formats/gdal/library.hpp"
#include "formats/gis.hpp"
#include "formats/vector_file.hpp"
#include "kernels/errors.hpp"

namespace undula::formats {
namespace {

Shapes::Path path_of(OGRGeometryH curve) {
  Shapes::Path path(GDAL(OGR_G_GetPointCount)(curve));
  if (path.empty()) return path;
  constexpr int stride = sizeof(path[0]);
  GDAL(OGR_G_GetPoints)(curve, path[0].data(), stride, &path[0][1], stride, nullptr, 0);
  return path;
}

/// False for a geometry that has neither length nor area.
bool add_geometry(OGRGeometryH geometry, Shapes& shapes) {
  if (!geometry || GDAL(OGR_G_IsEmpty)(geometry)) return true;
  const OGRwkbGeometryType type = GDAL(OGR_GT_Flatten)(GDAL(OGR_G_GetGeometryType)(geometry));
  if (type == wkbLineString) {
    shapes.lines.push_back(path_of(geometry));
    return true;
  }
  if (type == wkbPolygon) shapes.polygons.emplace_back();
  const int count = GDAL(OGR_G_GetGeometryCount)(geometry);
  for (int n = 0; n < count; ++n) {
    OGRGeometryH part = GDAL(OGR_G_GetGeometryRef)(geometry, n);
    if (type == wkbPolygon) {
      Shapes::Path& ring = shapes.polygons.back().emplace_back(path_of(part));
      if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    } else if (!add_geometry(part, shapes)) {
      return false;
    }
  }
  return count > 0;
}

}  // namespace

Shapes read_vector_file(const InputFile& file,
                        const std::map<std::string, std::string>& companions) {
  const bool is_shapefile = !companions.empty();
  const gdal::Dataset data(file, GDAL_OF_VECTOR, {is_shapefile ? "ESRI Shapefile" : "GeoJSON"},
                           is_shapefile ? ".shp" : ".geojson", companions);
  data.check();
  OGRLayerH layer = data ? GDAL(GDALDatasetGetLayer)(data, 0) : nullptr;
  if (!layer) throw InputError(file.name + ": holds no shapes. Save them as GeoJSON.");
  Shapes shapes;
  shapes.crs = gdal::wkt_of(GDAL(OGR_L_GetSpatialRef)(layer));
  for (int number = 1;; ++number) {
    const std::unique_ptr<void, void (*)(void*)> feature(GDAL(OGR_L_GetNextFeature)(layer),
                                                         GDAL(OGR_F_Destroy));
    data.check();
    if (!feature) return shapes;
    if (add_geometry(GDAL(OGR_F_GetGeometryRef)(feature.get()), shapes)) continue;
    throw InputError(fmt::format(
        "{}: feature {} is neither a polygon nor a line. Remove it, or give a pile as a `circle`.",
        file.name, number));
  }
}

}  // namespace undula::formats

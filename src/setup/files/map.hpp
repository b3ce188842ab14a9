// The coordinate system of the map, and those of the files that are put on it.
#pragma once

#include "formats/gis.hpp"
#include "grid/point.hpp"
#include "setup/files/input_file.hpp"

namespace undula::input {

/// Throws EnvironmentError, which blames `what`, unless GDAL is there.
void require_gdal(const std::string& what, std::string_view otherwise);

/// The system of `domain.crs`, which must be in metres. Nothing if it is left out or local.
std::optional<Crs> map_crs(Spec& spec);

/// A file's system: that of `key`, else the file's `own`, else that of a .prj file beside it, which
/// then becomes the key's value.
std::optional<Crs> file_crs(Text& key, const std::string& file, const std::string& own);

/// The bytes of the file with the same stem and this extension, in either case.
std::optional<std::string> read_companion(const std::string& file, const std::string& extension);

/// The UTM zone of a point of `crs`. Nothing beyond the zones' latitudes.
std::optional<Crs> utm_zone_at(const Crs& crs, Point at);

/// The share by which the map's lengths are off at one of its points.
double distortion_at(const Crs& map, Point at);

/// Whether the map's y axis lies clockwise from its x axis, so that it shows the Earth mirrored.
bool is_mirrored(const Crs& map, Point at);

/// The degrees clockwise from the map's y axis to the meridian through one of its points. NaN if
/// that is not on the Earth.
double meridian_bearing(const Crs& map, Point at);

/// Converts a file's points to the map's system. Those of no system are the map's already.
void put_on_map(const Key& blamed, const std::optional<Crs>& from, const std::optional<Crs>& map,
                std::span<double> x, std::span<double> y);

}  // namespace undula::input

// The coordinate system of the map, and those of the files that are put on it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/gis.hpp"
#include "input/input_file.hpp"

namespace undula::input {

/// Throws EnvironmentError, which blames `what`, unless GDAL is there.
void require_gdal(const std::string& what, std::string_view otherwise = "");

/// Nothing if the key is left out or says `local`.
std::optional<Crs> read_crs(const Entry& entry);

/// `domain.crs`, which must be in metres.
std::optional<Crs> read_map_crs(const Entry& root);

/// From the key `crs`, else the file's `own`, else a .prj file beside it, which then becomes the
/// key's value.
std::optional<Crs> read_file_crs(const Entry& section, const std::string& file,
                                 const std::string& own);

/// The bytes of the file with the same stem and this extension, in either case.
std::optional<std::string> read_companion(const std::string& file, const std::string& extension);

/// The UTM zone of a point of `crs`. Nothing beyond the zones' latitudes.
std::optional<Crs> utm_zone_at(const Crs& crs, double x, double y);

/// The share by which the map's lengths are off at one of its points.
double distortion_at(const Crs& map, double x, double y);

/// Whether the map's y axis lies clockwise from its x axis, so that it shows the Earth mirrored.
bool is_mirrored(const Crs& map, double x, double y);

/// Converts a file's points to the map's system. Those of no system are the map's already.
void put_on_map(const Entry& blamed, const std::optional<Crs>& from, const std::optional<Crs>& map,
                std::span<double> x, std::span<double> y);

}  // namespace undula::input

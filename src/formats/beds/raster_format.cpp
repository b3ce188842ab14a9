// Tells the raster formats apart, and finds the files that belong to a raster.
#include <filesystem>

#include "formats/beds/raster.hpp"
#include "formats/netcdf_file.hpp"

namespace undula::formats {
namespace {

using namespace std::string_view_literals;

/// The first bytes, the driver and its extension. TIFF and BigTIFF come in either byte order.
constexpr std::string_view signatures[][3] = {
    {"II*\0"sv, "GTiff", ".tif"},
    {"MM\0*"sv, "GTiff", ".tif"},
    {"II+\0"sv, "GTiff", ".tif"},
    {"MM\0+"sv, "GTiff", ".tif"},
    {"DSAA", "GSAG", ".grd"},
    {"DSBB", "GSBG", ".grd"},
    {"DSRB", "GS7BG", ".grd"},
    {"EHFA_HEADER_TAG", "HFA", ".img"},
    {"SQLite format 3", "GPKG", ".gpkg"},
};

std::optional<RasterFormat> by_signature(const std::string& bytes) {
  for (const auto& [start, driver, extension] : signatures) {
    if (bytes.starts_with(start)) return RasterFormat{driver.data(), std::string(extension)};
  }
  return {};
}

std::string extension_of(const InputFile& file) {
  return std::filesystem::path(file.name).extension().string();
}

std::optional<std::string> read_header(const InputFile& file, const ReadBeside& beside) {
  const std::optional<std::string> header = beside(extension_of(file) + ".hdr");
  return header ? header : beside(".hdr");
}

}  // namespace

std::optional<RasterFormat> find_raster_format(const InputFile& file, const ReadBeside& beside) {
  if (std::optional<RasterFormat> format = by_signature(file.bytes)) return format;
  if (hdf5_contents(file).contains("BAG_root")) return RasterFormat{"BAG", ".bag"};
  const std::string extension = lower_case(extension_of(file));
  const bool needs_header = is_among(extension, ".bil .bip .bsq .flt");
  // Text may share its stem with a raster, and so with that raster's header.
  const bool is_binary = holds(file.bytes, "\0"sv) && !file.bytes.starts_with("\xFF\xFE") &&
                         !file.bytes.starts_with("\xFE\xFF");
  if (!is_binary && !needs_header && extension != ".img") return {};
  if (file.bytes.starts_with("CDF") || file.bytes.starts_with("\x89HDF")) return {};
  const std::optional<std::string> header = read_header(file, beside);
  if (!header && is_binary && needs_header) {
    refuse_file(file.name, "has no .hdr file beside it to describe it. Copy that too.");
  }
  if (!header) return {};
  return RasterFormat{header->starts_with("ENVI") ? "ENVI" : "EHdr",
                      needs_header ? extension : ".bil"};
}

Companions find_companions(const InputFile& file, const RasterFormat& format,
                           const ReadBeside& beside) {
  Companions found;
  const auto add = [&](const std::string& as, std::optional<std::string> bytes) {
    if (bytes) found.try_emplace(as, std::move(*bytes));
  };
  const std::string own = extension_of(file);
  const std::string_view driver = format.driver;
  if (driver == "EHdr" || driver == "ENVI") add(".hdr", read_header(file, beside));
  if (driver == "HFA") add(".ige", beside(".ige"));
  add(format.extension + ".aux.xml", beside(own + ".aux.xml"));
  // The world file of a.tif is a.tfw, a.tifw or a.wld.
  if (own.size() > 2) add(".wld", beside(lower_case(fmt::format(".{}{}w", own[1], own.back()))));
  if (own.size() > 2) add(".wld", beside(lower_case(own) + "w"));
  add(".wld", beside(".wld"));
  // GDAL tries every driver on these two, so they must be what they should be.
  const auto add_if = [&](std::string_view expected, const std::string& as,
                          const std::string& ending) {
    std::optional<std::string> bytes = beside(ending);
    const std::optional<RasterFormat> kind = bytes ? by_signature(*bytes) : std::nullopt;
    if (kind && kind->driver == expected) add(as, std::move(bytes));
  };
  add_if("GTiff", format.extension + ".msk", own + ".msk");
  add_if("HFA", ".aux", own + ".aux");
  add_if("HFA", ".aux", ".aux");
  return found;
}

}  // namespace undula::formats

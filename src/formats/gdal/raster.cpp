// GeoTIFF and the other rasters that hold all their data in one file.
#include <fmt/format.h>

#include <cmath>

#include "base/limits.hpp"
#include "formats/gdal/library.hpp"
#include "formats/gis.hpp"
#include "kernels/errors.hpp"

namespace undula::formats {
namespace {

GDALRasterBandH choose_band(const gdal::Dataset& data, const InputFile& file,
                            std::optional<int> number) {
  const int count = GDAL(GDALGetRasterCount)(data);
  if (count == 0) throw InputError(file.name + ": holds no band of values. Save it as GeoTIFF.");
  if (number ? *number > count : count > 1) {
    throw KeyError(
        "variable",
        fmt::format("{}, and {} has {} bands. Give the number of the one that holds the bed.",
                    number ? fmt::format("is {}", *number) : "is missing", file.name, count));
  }
  GDALRasterBandH band = GDAL(GDALGetRasterBand)(data, number.value_or(1));
  const GDALColorInterp meaning = GDAL(GDALGetRasterColorInterpretation)(band);
  if (meaning >= GCI_PaletteIndex && meaning <= GCI_AlphaBand &&
      GDAL(GDALGetRasterDataType)(band) == GDT_Byte) {
    throw InputError(file.name + ": is a picture, whose values are colours. Export the heights.");
  }
  return band;
}

template <class Value>
std::vector<Value> read_band(GDALRasterBandH band, GDALDataType type, const Raster& raster) {
  std::vector<Value> values(static_cast<std::size_t>(raster.columns) * raster.rows);
  if (GDAL(GDALRasterIO)(band, GF_Read, 0, 0, raster.columns, raster.rows, values.data(),
                         raster.columns, raster.rows, type, 0, 0) != CE_None) {
    values.clear();
  }
  return values;
}

}  // namespace

Raster read_raster(const InputFile& file, std::optional<int> band_number) {
  const gdal::Dataset data(file, GDAL_OF_RASTER, {"GTiff", "GSAG", "GSBG", "GS7BG"}, ".raster");
  data.check();
  if (!data) throw InputError(file.name + ": is in no known format. Save it as GeoTIFF.");
  Raster raster;
  raster.format = GDAL(GDALGetDriverLongName)(GDAL(GDALGetDatasetDriver)(data));
  raster.columns = GDAL(GDALGetRasterXSize)(data);
  raster.rows = GDAL(GDALGetRasterYSize)(data);
  if (1.0 * raster.columns * raster.rows > limits::bed_values) {
    throw InputError(
        fmt::format("{}: has {} x {} cells, and the limit is {:g} million. Crop it with "
                    "gdal_translate -projwin.",
                    file.name, raster.columns, raster.rows, limits::bed_values / 1e6));
  }
  if (std::array<double, 6> six{}; GDAL(GDALGetGeoTransform)(data, six.data()) == CE_None) {
    raster.transform = six;
  }
  raster.crs = gdal::wkt_of(GDAL(GDALGetSpatialRef)(data));

  GDALRasterBandH band = choose_band(data, file, band_number);
  raster.unit = GDAL(GDALGetRasterUnitType)(band);
  raster.values = read_band<double>(band, GDT_Float64, raster);
  // The mask compares with the no-data value in the samples' own type.
  const auto valid = read_band<GByte>(GDAL(GDALGetMaskBand)(band), GDT_Byte, raster);
  data.check();
  if (raster.values.empty() || valid.empty()) {
    throw InputError(file.name + ": cannot be read to its end. Check that it is complete.");
  }
  // Civil 3D writes a scale of zero for none, beside a height that is no offset.
  const double stated = GDAL(GDALGetRasterScale)(band, nullptr);
  const double scale = stated == 0 ? 1 : stated;
  const double offset = stated == 0 ? 0 : GDAL(GDALGetRasterOffset)(band, nullptr);
  for (std::size_t n = 0; n < valid.size(); ++n) {
    raster.values[n] = valid[n] != 0 ? raster.values[n] * scale + offset : NAN;
  }
  return raster;
}

}  // namespace undula::formats

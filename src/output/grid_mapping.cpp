#include "output/grid_mapping.hpp"

#include "formats/gis.hpp"

namespace undula {

void describe_projection(hid_t variable, std::string_view wkt) {
  // A case with no coordinate system must not need GDAL.
  const auto mapping = wkt.empty() ? std::nullopt : formats::cf_mapping_of(std::string(wkt));
  if (!mapping) return;
  netcdf::set_word(variable, "grid_mapping_name", mapping->name.c_str());
  for (const auto& [name, list] : mapping->parameters)
    netcdf::set_reals(variable, name.c_str(), list);
  for (const auto& [name, value] : mapping->earth) netcdf::set_real(variable, name.c_str(), value);
}

}  // namespace undula

#include "input/survey/bed_file.hpp"

#include <sha2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "formats/beds/layout.hpp"
#include "formats/beds/raster.hpp"
#include "formats/text_file.hpp"
#include "input/gis/map.hpp"

namespace undula::input {
namespace {

constexpr std::string_view matrix_keys =
    "shape origin spacing rows x_file y_file x_sha256 y_sha256";

bool starts_with_any(const std::string& bytes, const Words& marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return bytes.starts_with(mark); });
}

/// For a format that has its own layout.
void refuse_layout_keys(const Entry& section, const std::string& name) {
  const std::string why = "has no use with " + name + ", whose format settles it";
  for (const std::string_view keys : {matrix_keys, table_keys, {"columns"}}) {
    refuse_keys(section, keys, why);
  }
}

BedFile with_aux_xml(BedFile bed, const std::string& name, bool is_scaled) {
  const std::string ending = std::filesystem::path(name).extension().string() + ".aux.xml";
  const std::optional<std::string> xml = read_companion(name, ending);
  if (!xml) return bed;
  apply_aux_xml(*xml, is_scaled, bed);
  if (read_companion(name, ".prj")) bed.companion_crs.clear();
  return bed;
}

BedFile read_text(const Entry& section, const InputFile& file) {
  std::string text = to_text(file.bytes, file.name);
  if (std::optional<BedFile> grid = read_ascii_grid(text, file.name)) {
    refuse_layout_keys(section, file.name);
    refuse_keys(section, "variable", "has no use with " + file.name + ", which holds one grid");
    return with_aux_xml(std::move(*grid), file.name, true);
  }
  if (std::ranges::any_of(split(matrix_keys, ' '),
                          [&](auto key) { return section[key].given(); })) {
    refuse_keys(section, "columns variable", "has no use with a bare matrix");
    return read_bare_matrix(section, file, text);
  }
  std::string().swap(text);
  return read_bed_table(section, read_table(section, file));
}

BedFile read_any_format(const Entry& section, InputFile file) {
  const std::string name = file.name;
  const ReadBeside beside = [&](const std::string& ending) { return read_companion(name, ending); };
  const Entry entry = section["variable"];
  std::string variable = entry.given() ? entry.text() : "";
  if (const std::optional<RasterFormat> format = find_raster_format(file, beside)) {
    refuse_layout_keys(section, name);
    require_gdal("Reading " + name, "ESRI ASCII and NetCDF are read without it.");
    return read_raster(file, *format, find_companions(file, *format, beside), variable);
  }
  if (starts_with_any(file.bytes, {"CDF\1", "CDF\2", "CDF\5", "\x89HDF"})) {
    refuse_layout_keys(section, name);
    BedFile bed = read_netcdf_bed(std::move(file), variable);
    entry.set_default(variable);
    return with_aux_xml(std::move(bed), name, false);
  }
  if (starts_with_any(file.bytes, {"PK\3\4", "\x1F\x8B"})) {
    throw InputError(name + ": is an archive or a workbook. Unpack it, or save the sheet as CSV.");
  }
  return read_text(section, file);
}

/// The resolved case gets all that the files beside the bed add to it.
void record_companions(const Entry& section, BedFile& bed) {
  if (!bed.companion_crs.empty() && !section["crs"].given()) {
    section["crs"].set_default(bed.companion_crs);
  }
  const Entry stated = section["companion_hash"];
  if (bed.companion_facts.empty() && !stated.given()) return;
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
  const std::string hash =
      SHA256Data(reinterpret_cast<const std::uint8_t*>(bed.companion_facts.data()),
                 bed.companion_facts.size(), digits.data());
  if (lower_case(stated.or_default(hash).text()) == hash) return;
  stated.refuse(
      "a header, world file or .aux.xml beside {} has changed, come or gone. Restore it, or remove "
      "this key.",
      section["file"].text());
}

void check_places(const Entry& file, const BedFile& bed) {
  for (const std::vector<double>* axis : {&bed.x, &bed.y}) {
    const auto far =
        std::ranges::find_if(*axis, [](double at) { return !(std::abs(at) < limits::metres); });
    if (far == axis->end()) continue;
    file.refuse("has a coordinate of {:g}, which is on no map. Correct it.", *far);
  }
}

}  // namespace

double period_of(const Crs& crs) {
  constexpr double web_mercators_equator = 2 * std::numbers::pi * 6378137;
  return crs.is_geographic ? 360 : crs.code == "EPSG:3857" ? web_mercators_equator : 0;
}

BedFile read_bed_file(const Entry& section) {
  BedFile bed =
      naming_keys(section, [&] { return read_any_format(section, read_input_file(section)); });
  if (bed.units.empty() && !section["units"].given()) {
    refuse_units_in_titles(section["units"], bed.above);
  }
  record_companions(section, bed);
  check_places(section["file"], bed);
  const std::string name = section["file"].text();
  if (may_cross_seam(bed)) {
    const std::optional<Crs> crs = read_file_crs(section, name, bed.crs);
    if (crs && period_of(*crs) > 0) join_across_seam(bed, period_of(*crs));
  }
  arrange(bed, name);
  return bed;
}

}  // namespace undula::input

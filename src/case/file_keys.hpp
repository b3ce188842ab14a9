// The rows that every section with a file shares. See case/spec.hpp.
#pragma once

#include "base/limits.hpp"
#include "case/key.hpp"

// The rows are laid out as a table: name and meaning first, and then the rules.
// clang-format off
namespace undula::input {

inline constexpr std::string_view table_keys = "separator decimal skip_rows";

/// A section whose file may be a table. These three keys follow the section's own.
struct TableSection : Section {
  TableSection(Key* holder, std::string_view name, std::string_view meaning,
               const Rules& rules = {})
      : Section(holder, name, meaning, rules) {
    last_members_ = members().size();
  }

  Text separator{this, "separator", "the character between a table's cells, or `tab` or `space`"};
  Text decimal{this, "decimal", R"(the decimal mark of a table's numbers, "." or ",")"};
  Number skip_rows{this, "skip_rows", "the number of lines above a table's headings",
      {.range = whole_number(0, limits::table_lines)}};
};

/// The path of a file. Its hash follows it, under the same name with `sha256` for `file`.
struct File : Text {
  File(TableSection* holder, std::string_view name, std::string_view meaning,
       const Rules& rules = {})
      : Text(holder, name, meaning, rules), section(*holder) {}
  void read() override { as_text("the path of a file"); }

  TableSection& section;
  /// A study's table has none, since no result depends on it.
  Text hash{holds(name(), "file") ? &section : nullptr,
      name().substr(0, name().rfind("file")) + "sha256",
      "the hash that the file must have", {.types = rules().types, .needs_file = true}};
  std::string reading;  ///< How the file was read, for the summary.
};

/// A file of places on the map, and the keys that follow it.
struct PlaceFile : File {
  using File::File;
  Text crs{&section, "crs", "the file's coordinate system, such as EPSG:4326", of_file};
  Text xy_units{&section, "xy_units", "the unit of the file's x and y", of_file};
  Text layer{&section, "layer",
      "the layer of a GeoPackage or a drawing, or several with commas between", of_file};
};

struct OutlineFile : PlaceFile {
  using PlaceFile::PlaceFile;
  Word parts{&section, "parts", "how many outlines a table holds",
      {.words = "one several", .needs_file = true}};
};

/// A section whose file holds a value for each place: the bed's depth, or else its roughness. These
/// keys follow the section's own.
struct SurveySpec : TableSection {
  SurveySpec(Key* holder, std::string_view name, std::string_view meaning, bool of_bed)
      : TableSection(holder, name, meaning), is_bed(of_bed) {
    last_members_ = members().size();
  }

  bool is_bed;
  File file{this, "file", "the path of a raster, soundings, a profile or a bare matrix"};
  Text companion_hash{this, "companion_hash", "the hash of what the files beside it add", of_file};
  Word positive{is_bed ? this : nullptr, "positive", "which way the file's values count",
      {.words = "up down", .needs_file = true}};
  Text units{this, "units", "the unit of the file's values", of_file};
  Text xy_units{this, "xy_units", "the unit of the file's x and y", of_file};
  Text crs{this, "crs", "the file's coordinate system, such as EPSG:4326", of_file};
  Number nodata{this, "nodata", "the value that marks a gap",
      {.words = "none nan", .needs_file = true}};
  Text variable{this, "variable", "the NetCDF variable, or the raster's band from 1", of_file};
  List<Text> columns{this, "columns", "a table's columns, as [x, y, value] or [x, value]", of_file};
  Word gaps{this, "gaps", "what nodes without a value become",
      {.words = "land fill", .needs_file = true}};
  Number max_gap{this, "max_gap", "the widest hole between soundings to bridge, in metres",
      {.range = above_zero, .needs_file = true}};
  Number smoothing{is_bed ? this : nullptr, "smoothing",
      "auto, none, or the length of a Gaussian mean in metres",
      {.usual = "auto", .range = at_least_zero, .words = "auto none", .needs_file = true,
       .is_quoted = true}};
  Numbers shape{this, "shape", "a bare matrix's numbers of values, as [nx, ny]",
      {.form = {1, 2, "[nx, ny]"}, .needs_file = true}};
  Numbers origin{this, "origin", "the place of a bare matrix's south-west value, as [x, y]",
      {.form = {1, 2, "[x, y]"}, .needs_file = true}};
  Numbers spacing{this, "spacing", "the distances between a bare matrix's values, as [dx, dy]",
      {.range = above_zero, .form = {1, 2, "[dx, dy]"}, .needs_file = true}};
  Word rows{this, "rows", "the order of a bare matrix's rows",
      {.usual = "south_first", .words = "south_first north_first", .needs_file = true}};
  File x_file{this, "x_file", "the path of a bare matrix's x", of_file};
  File y_file{this, "y_file", "the path of a bare matrix's y", of_file};
};

/// The keys that pick a measured signal from a table: a gauge's record, or a paddle's motion.
struct SeriesKeys {
  TableSection* in;
  bool is_motion;
  std::string_view type = is_motion ? "paddle" : "record";
  std::string_view or_spectrum = is_motion ? "paddle" : "record spectrum";

  Text column{in, "column", "the column of values: a heading, or a number from 1",
      {.types = or_spectrum, .needs_file = true}};
  Text time_column{in, "time_column", "the column of times: a heading, or a number from 1",
      {.types = type, .needs_file = true}};
  Text units{in, "units", "the unit of the file's values",
      {.types = or_spectrum, .needs_file = true}};
  Word quantity{is_motion ? in : nullptr, "quantity", "what the column holds",
      {.words = "position velocity", .types = type, .needs_file = true}};
  Number start{in, "start", "the file's time at t = 0",
      {.types = type, .needs_file = true, .may_be_date = true}};
  Number offset{in, "offset",
      is_motion ? "the file's value with the paddle at rest" : "the file's value at still water",
      {.usual = "0", .types = type, .needs_file = true}};
};

}  // namespace undula::input
// clang-format on

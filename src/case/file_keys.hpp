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
  Text hash{&section, name().substr(0, name().rfind("file")) + "sha256",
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

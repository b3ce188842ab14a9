#include "import/deck.hpp"

#include <algorithm>

#include "formats/text_file.hpp"

namespace undula::oceanwave3d {
namespace {

bool starts_with_numbers(const std::string& kinds, std::size_t count) {
  return std::min(kinds.find('s'), kinds.size()) >= count;
}

}  // namespace

Range read_range(Records& in, const std::string& letter) {
  return {in.integer(letter + "1"), in.integer(letter + "2"), in.integer("d" + letter)};
}

Box read_box(Records& in) {
  return {{{in.real("x1"), in.real("x2")}, {in.real("y1"), in.real("y2")}}};
}

int read_solver(Records& in) {
  const std::string kinds = in.kinds_ahead();
  const int line =
      in.begin("[solver] precond coarsen maxiter reltol abstol cycles cycle pre post levels", true);
  if (kinds.size() > 3 && kinds[3] == 'i') in.integer("solver");
  for (const char* field : {"precond", "coarsen", "maxiter"}) in.integer(field);
  in.skip_reals("reltol abstol cycles");
  for (const char* field : {"cycle", "pre", "post", "levels"}) in.word(field);
  return line;
}

std::vector<Selection> read_selections(Records& in, int format) {
  if (std::ranges::count(std::array{20, 21, 22, 30}, format) == 0) return {};
  in.integer("on");
  return read_list<Selection>(in.count("nout", 0), in, format == 22);
}

Switch read_switch(Records& in, std::string_view fields) {
  const std::size_t gap = std::min(fields.find(' '), fields.size());
  const Switch record{in.begin(fields, true), in.integer(fields.substr(0, gap))};
  in.skip_reals(fields.substr(gap));
  return record;
}

Switch read_filter(Records& in) {
  const Switch filter = read_switch(in, "every half order");
  for (const char* field : {"s1", "s2", "s3"}) {
    if (in.goes_on()) in.real(field);
  }
  return filter;
}

Switch read_roller(Records& in) {
  if (!starts_with_numbers(in.kinds_ahead(), 7)) return {};
  return read_switch(in, "breaking Thalf angle_b angle_0 fdelta fcel gamma");
}

std::vector<DampingZone> read_damping(Records& in) {
  // The line after this record has seven numbers, of which the second may happen to be whole.
  const std::string kinds = in.kinds_ahead();
  if (!kinds.starts_with("ii") || starts_with_numbers(kinds, 7)) return {};
  in.begin("on n");
  const bool on = in.integer("on") != 0;
  const int count = in.integer("n");
  return read_list<DampingZone>(on ? count : 0, in);
}

int read_spectrum(Records& in) {
  const int spectrum = in.integer("spectrum");
  if (is_among(std::to_string(spectrum), "-30 -1 0 1 2 3 30 31 33 34")) return spectrum;
  in.refuse("there is no spectrum {}. Give -1 to 3, -30, 30, 31, 33 or 34.", spectrum);
}

Records read_records(const std::filesystem::path& file, int most_megabytes) {
  return {formats::to_text(formats::read_bytes(file, most_megabytes), file), file};
}

Records Deck::open(int line, const std::string& name, std::string_view kind) const {
  const std::filesystem::path path = file.parent_path() / name;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    refuse(line, "the {} {} is not there. Put it beside {}.", kind, in_quotes(name),
           file.filename().string());
  }
  return read_records(path, limits::data_megabytes);
}

double Deck::positive(int line, std::string_view field, double value) const {
  if (value <= 0) refuse(line, "`{}` cannot be {}. Give a value above zero.", field, value);
  if (value < 1 / limits::metres || value > limits::metres) {
    refuse(line, "`{}` is {}, which is out of all proportion. Check its units.", field, value);
  }
  return value;
}

}  // namespace undula::oceanwave3d

#include "import/companions.hpp"

#include <cmath>

#include "formats/text_file.hpp"
#include "import/records.hpp"

namespace undula::oceanwave3d {
namespace {

namespace fs = std::filesystem;

constexpr const char* initial_name = "OceanWave3D.init";

fs::path beside(const Deck& deck, const std::string& name) {
  return deck.file.parent_path() / name;
}

Records open(const Deck& deck, int line, const std::string& name, std::string_view kind) {
  const fs::path path = beside(deck, name);
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
    deck.refuse(line, "the {} {} is not there. Put it beside {}.", kind, in_quotes(name),
                deck.file.filename().string());
  }
  const std::string bytes = formats::read_bytes(path, limits::data_megabytes);
  return {formats::to_text(bytes, path.string()), path.string()};
}

std::size_t node_count(const Deck& deck) {
  return static_cast<std::size_t>(deck.x().nodes) * deck.y().nodes;
}

void begin_row(Records& in, std::string_view fields, std::size_t done, std::size_t wanted) {
  if (in.at_end()) {
    in.refuse(fmt::format("the file ends after {} of its {} rows. Add the rest, as `{}`.", done,
                          wanted, fields));
  }
  in.begin(fields);
}

/// Older files have no flag, and start with a row of five numbers.
bool read_has_slopes(Records& in) {
  const std::string kinds = in.kinds_ahead();
  if (kinds.size() >= 5 && kinds[4] != 's') return true;
  in.begin("flag");
  const int flag = in.integer("flag");
  if (flag != 0 && flag != 1) {
    in.refuse(fmt::format("`flag` cannot be {}. Give 0 if slopes follow each depth, or 1.", flag));
  }
  return flag == 0;
}

double read_step(Records& in) {
  const double step = in.real("dt");
  if (step <= 0) in.refuse(fmt::format("`dt` cannot be {}. Give a step above zero.", step));
  return step;
}

}  // namespace

DepthFile read_depth_file(const Deck& deck) {
  if (deck.mesh.depth_file.empty()) {
    deck.refuse(deck.mesh.line,
                "Lz is not above zero, and no depth file follows `gz`. Give either.");
  }
  Records in = open(deck, deck.mesh.line, deck.mesh.depth_file, "depth file");
  DepthFile file{.depths = {}, .has_slopes = read_has_slopes(in)};
  while (file.depths.size() < node_count(deck)) {
    begin_row(in, file.has_slopes ? "h h_x h_xx h_y h_yy" : "h", file.depths.size(),
              node_count(deck));
    const double depth = in.real("h");
    if (depth <= 0) in.refuse(fmt::format("`h` cannot be {}. Give a depth above zero.", depth));
    file.depths.push_back(depth);
    if (!file.has_slopes) continue;
    for (const char* field : {"h_x", "h_xx", "h_y", "h_yy"}) in.real(field);
  }
  file.has_more_rows = !in.at_end() && !in.kinds_ahead().starts_with('s');
  return file;
}

InitialFile read_initial_file(const Deck& deck) {
  Records in = open(deck, deck.start.line, initial_name, "initial surface");
  in.begin("Lx Ly Nx Ny t");
  for (const char* field : {"Lx", "Ly"}) in.real(field);
  const int nx = in.integer("Nx");
  const int ny = in.integer("Ny");
  if (nx != deck.x().nodes || ny != deck.y().nodes) {
    in.refuse(
        fmt::format("has {} x {} nodes, and the run {} x {}. Give a surface on the run's grid.", nx,
                    ny, deck.x().nodes, deck.y().nodes));
  }
  InitialFile file{.time = in.real("t"), .eta = {}, .phi = {}};
  while (file.eta.size() < node_count(deck)) {
    begin_row(in, "eta phi", file.eta.size(), node_count(deck));
    file.eta.push_back(in.real("eta"));
    file.phi.push_back(in.real("phi"));
  }
  return file;
}

Signal read_wave_file(const Deck& deck, double step, std::size_t most) {
  Records in = open(deck, deck.linear.line, deck.linear.file, "wave file");
  in.begin("dt");
  Signal signal{.step = read_step(in), .values = {}};
  if (std::abs(signal.step - step) > 1e-6) {
    in.refuse(fmt::format("`dt` is {} s, and the run's {} s. Make them equal.", signal.step, step));
  }
  do {
    in.begin("eta");
    signal.values.push_back(in.real("eta"));
  } while (!in.at_end() && signal.values.size() < most);
  return signal;
}

Signal read_flux_file(const Deck& deck) {
  Records in = open(deck, deck.flux.line, deck.flux.file, "flux file");
  in.begin("dt nt np");
  Signal signal{.step = read_step(in), .values = {}};
  const int rows = in.integer("nt");
  const int positions = in.integer("np");
  if (rows < 2 || positions < 1 || std::cmp_greater(positions, limits::table_columns)) {
    in.refuse(fmt::format("cannot have {} times at {} positions. Give their numbers as `nt np`.",
                          rows, positions));
  }
  in.begin("y_1 ... y_np");
  for (int j = 0; j < positions; ++j) in.real("y");
  while (std::ssize(signal.values) < rows) {
    begin_row(in, "t u_1 ... u_np", signal.values.size(), rows);
    in.real("t");
    signal.values.push_back(in.real("u"));
    for (int j = 1; j < positions; ++j) {
      if (std::abs(in.real("u") - signal.values.back()) <= 1e-9) continue;
      in.refuse(
          "the velocity differs along the wall, and a segmented wave maker has no equal. Give one "
          "position, or make oblique waves in a relaxation zone.");
    }
  }
  return signal;
}

std::vector<fs::path> files_of(const Deck& deck) {
  return {deck.file, beside(deck, initial_name), beside(deck, deck.mesh.depth_file),
          beside(deck, deck.linear.file), beside(deck, deck.flux.file)};
}

}  // namespace undula::oceanwave3d

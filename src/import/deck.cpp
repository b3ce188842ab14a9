#include "import/deck.hpp"

#include <algorithm>

#include "formats/text_file.hpp"
#include "import/records.hpp"

namespace undula::oceanwave3d {
namespace {

int within(Records& in, std::string_view field, int value, int least, int most) {
  if (value >= least && value <= most) return value;
  in.refuse(
      fmt::format("`{}` cannot be {}. Give a number from {} to {}.", field, value, least, most));
}

int read_within(Records& in, std::string_view field, int least, int most) {
  return within(in, field, in.integer(field), least, most);
}

int read_count(Records& in, std::string_view field, int least) {
  return read_within(in, field, least, limits::nodes_along_axis);
}

bool starts_with_numbers(const std::string& kinds, std::size_t count) {
  return std::min(kinds.find('s'), kinds.size()) >= count;
}

Deck::Start read_start(Records& in) {
  Deck::Start start{.line = in.begin("case [wave [accel]]")};
  start.setting = static_cast<Setting>(read_within(in, "case", -1, 17));
  const int wave = in.optional_integer("wave").value_or(0);
  start.wave = static_cast<Incident>(within(in, "wave", wave, 0, 5));
  start.smoothing = in.optional_real().value_or(start.smoothing);
  return start;
}

Deck::Mesh read_mesh(Records& in) {
  Deck::Mesh mesh;
  mesh.line = in.begin("Lx Ly Lz Nx Ny Nz gridx gridy gridz gx gy gz [depthfile]");
  mesh.axes[0].length = in.real("Lx");
  mesh.axes[1].length = in.real("Ly");
  mesh.lz = in.real("Lz");
  mesh.axes[0].nodes = read_count(in, "Nx", 1);
  mesh.axes[1].nodes = read_count(in, "Ny", 1);
  mesh.nz = read_count(in, "Nz", 2);
  mesh.clustering = {in.integer("gridx"), in.integer("gridy"), read_within(in, "gridz", 0, 1)};
  mesh.ghosts = {read_within(in, "gx", 0, 1), read_within(in, "gy", 0, 1),
                 read_within(in, "gz", 0, 1)};
  mesh.depth_file = in.optional_word().value_or("");
  return mesh;
}

Deck::Stencils read_stencils(Records& in) {
  const int line = in.begin("ax ay az px py pz");
  return {line, {in.integer("ax"), in.integer("ay"), in.integer("az")}};
}

Deck::Time read_time(Records& in) {
  Deck::Time time{.line = in.begin("Nsteps dt scheme CFL extrapolate [t0]")};
  time.levels = read_count(in, "Nsteps", 0);
  time.step = in.real("dt");
  time.scheme = read_within(in, "scheme", 1, 2);
  time.cfl = in.real("CFL");
  in.optional_integer("extrapolate");
  time.start = in.optional_real().value_or(0);
  return time;
}

Deck::Constants read_constants(Records& in) {
  Deck::Constants constants{.line = in.begin("g [rho]")};
  constants.gravity = in.real("g");
  // The old program made no use of it, so a zero may stand there.
  if (const double density = in.optional_real().value_or(0); density > 0)
    constants.density = density;
  return constants;
}

/// Nothing of it carries over, but it must be told from its neighbours.
int read_solver(Records& in) {
  const std::string kinds = in.kinds_ahead();
  const int line =
      in.begin("[solver] precond coarsen maxiter reltol abstol cycles cycle pre post levels", true);
  if (kinds.size() > 3 && kinds[3] == 'i') in.integer("solver");
  for (const char* field : {"precond", "coarsen", "maxiter"}) in.integer(field);
  for (const char* field : {"reltol", "abstol", "cycles"}) in.real(field);
  in.word("cycle");
  for (const char* field : {"pre", "post", "levels"}) in.word(field);
  return line;
}

Deck::SteadyWave read_steady_wave(Records& in) {
  const Deck::SteadyWave wave{.line = in.begin("H h L T given U Ukind hsteps modes", true),
                              .height = in.real("H"),
                              .depth = in.real("h"),
                              .length = in.real("L"),
                              .period = in.real("T"),
                              .period_holds = in.integer("given") != 0,
                              .current = in.real("U"),
                              .current_is_of_mass = in.integer("Ukind") != 0};
  for (const char* field : {"hsteps", "modes"}) in.integer(field);
  return wave;
}

Deck::Selection read_selection(Records& in, bool by_place) {
  Deck::Selection selection;
  if (by_place) {
    selection.line = in.begin("x y m1 m2 dm");
    selection.place = {in.real("x"), in.real("y")};
  } else {
    selection.line = in.begin("i1 i2 di j1 j2 dj m1 m2 dm");
    selection.nodes[0] = {in.integer("i1"), in.integer("i2"), in.integer("di")};
    selection.nodes[1] = {in.integer("j1"), in.integer("j2"), in.integer("dj")};
  }
  selection.levels = {in.integer("m1"), in.integer("m2"), in.integer("dm")};
  return selection;
}

Deck::Output read_output(Records& in) {
  Deck::Output output;
  output.line = in.begin("stride format [on nout]");
  output.stride = in.integer("stride");
  output.format = in.optional_integer("format").value_or(0);
  if (std::ranges::count(std::array{20, 21, 22, 30}, output.format) == 0) return output;
  in.integer("on");
  for (int count = read_count(in, "nout", 0); count > 0; --count) {
    output.selections.push_back(read_selection(in, output.format == 22));
  }
  return output;
}

Deck::Equations read_equations(Records& in) {
  Deck::Equations equations{.line = in.begin("nonlinear pressure")};
  equations.nonlinear = read_within(in, "nonlinear", 0, 1) == 1;
  equations.pressure = within(in, "pressure", in.optional_integer("pressure").value_or(0), 0, 4);
  return equations;
}

/// Of `fields` the first is a whole number, and the rest are read past.
Deck::Switch read_switch(Records& in, std::string_view fields) {
  const Words names = split(fields, ' ');
  const Deck::Switch record{.line = in.begin(fields, true), .value = in.integer(names[0])};
  for (std::size_t n = 1; n < names.size(); ++n) in.real(names[n]);
  return record;
}

Deck::Box read_box(Records& in) {
  return {{{in.real("x1"), in.real("x2")}, {in.real("y1"), in.real("y2")}}};
}

Deck::Zone read_zone(Records& in) {
  Deck::Zone zone;
  zone.line = in.begin("x1 x2 y1 y2 type p axis generate wavedir angle");
  zone.box = read_box(in);
  zone.type = in.integer("type");
  zone.exponent = in.real("p");
  zone.axis = in.word("axis");
  zone.generates = read_within(in, "generate", 0, 1) == 1;
  zone.heading = {in.word("wavedir"), in.real("angle")};
  return zone;
}

Deck::Relaxation read_relaxation(Records& in) {
  Deck::Relaxation relaxation;
  relaxation.line = in.begin("on ramp nzones dir angle", true);
  relaxation.on = read_within(in, "on", 0, 1) == 1;
  relaxation.ramp = in.real("ramp");
  const int count = in.integer("nzones");
  relaxation.heading = {in.optional_word().value_or("X"), in.optional_real().value_or(0)};
  for (int n = 0; relaxation.on && n < count; ++n) relaxation.zones.push_back(read_zone(in));
  return relaxation;
}

/// The line after it has seven numbers, of which the second may happen to be whole.
std::vector<Deck::Damping> read_damping(Records& in) {
  const std::string kinds = in.kinds_ahead();
  if (!kinds.starts_with("ii") || starts_with_numbers(kinds, 7)) return {};
  in.begin("on n");
  const bool on = in.integer("on") != 0;
  const int count = in.integer("n");
  std::vector<Deck::Damping> zones;
  for (int n = 0; on && n < count; ++n) {
    zones.push_back({.line = in.begin("x1 x2 y1 y2 cphi ceta kind"),
                     .box = read_box(in),
                     .on_phi = in.real("cphi"),
                     .on_eta = in.real("ceta")});
    read_within(in, "kind", 0, 1);
  }
  return zones;
}

Deck::LinearWaves read_linear_waves(Records& in) {
  Deck::LinearWaves waves;
  waves.line =
      in.begin("spectrum Tp Hs h0 khmax seed1 seed2 x0 y0 [file | gamma | file beta s gamma]");
  waves.spectrum = in.integer("spectrum");
  if (std::ranges::count(std::array{-30, -1, 0, 1, 2, 3, 30, 31, 33, 34}, waves.spectrum) == 0) {
    in.refuse(fmt::format("there is no spectrum {}. Give -1 to 3, -30, 30, 31, 33 or 34.",
                          waves.spectrum));
  }
  waves.period = in.real("Tp");
  waves.height = in.real("Hs");
  waves.depth = in.real("h0");
  waves.greatest_kh = in.real("khmax");
  in.integer("seed1");
  waves.seed = in.integer("seed2");
  waves.origin = {in.real("x0"), in.real("y0")};
  const bool has_heading = std::abs(waves.spectrum) >= 30;
  if (waves.spectrum == 2 || has_heading) waves.file = in.word("file");
  if (has_heading) {
    waves.heading = in.real("beta");
    waves.spreading = in.real("s");
  }
  if (waves.spectrum == 3) waves.gamma = in.real("gamma");
  // Older files end before it.
  if (has_heading && in.goes_on()) waves.gamma = in.real("gamma");
  return waves;
}

void read_wave_makers(Records& in, Deck& deck) {
  const Incident wave = deck.start.wave;
  if (wave == Incident::linear && deck.relaxation.on) deck.linear = read_linear_waves(in);
  if (deck.has_flux()) {
    deck.flux.line = in.begin("ramp points file");
    deck.flux.ramp = in.real("ramp");
    in.integer("points");
    deck.flux.file = in.word("file");
  }
  if (wave == Incident::stream_and_current || wave == Incident::flux_and_current) {
    deck.discharge = {.line = in.begin("Q"), .value = in.real("Q")};
  }
}

}  // namespace

double Deck::positive(int line, std::string_view field, double value) const {
  if (value <= 0) refuse(line, "`{}` cannot be {}. Give a value above zero.", field, value);
  if (value < 1 / limits::metres || value > limits::metres) {
    refuse(line, "`{}` is {}, which is out of all proportion. Check its units.", field, value);
  }
  return value;
}

Deck read_deck(const std::filesystem::path& file) {
  Records in(formats::to_text(formats::read_bytes(file), file.string()), file.string());
  Deck deck;
  deck.file = file;
  deck.title = in.title();
  deck.start = read_start(in);
  deck.mesh = read_mesh(in);
  deck.stencils = read_stencils(in);
  deck.time = read_time(in);
  deck.constants = read_constants(in);
  deck.solver_line = read_solver(in);
  deck.steady = read_steady_wave(in);
  deck.output = read_output(in);
  deck.equations = read_equations(in);
  deck.filter = read_switch(in, "every half order");
  for (const char* field : {"s1", "s2", "s3"}) {
    if (in.goes_on()) in.real(field);
  }
  if (starts_with_numbers(in.kinds_ahead(), 7)) {
    deck.roller = read_switch(in, "breaking Thalf angle_b angle_0 fdelta fcel gamma");
  }
  deck.relaxation = read_relaxation(in);
  deck.damping = read_damping(in);
  deck.swense = read_switch(in, "swense ramp dir west east north south");
  deck.curvilinear = read_switch(in, "curvilinear");
  read_wave_makers(in, deck);
  return deck;
}

}  // namespace undula::oceanwave3d

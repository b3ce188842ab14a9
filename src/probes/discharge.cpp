// The water that crosses lines, summed over every stage of every step.
#include "kernels/flow/discharge.hpp"

#include "base/numbers.hpp"
#include "probes/probes.hpp"
#include "processes/processes.hpp"

namespace undula {
namespace {

constexpr const char* saved_rates = "state/discharge/rate";
constexpr const char* saved_volumes = "state/discharge/volume";

/// A piece of a line, in the cell of node (i, j).
struct CellPiece {
  std::size_t line;
  int i;
  int j;
  std::array<double, 4> widths;
};

/// Within a cell the flux runs straight from face to face. What enters a closed line is then just
/// what the cells hold. `middle` is in cells from the first node, and `cells` is its way.
CellPiece piece_at(const Grid& grid, std::size_t line, Point middle, Point cells) {
  const auto nearest = [](const Axis& axis, double place) {
    const double node = std::clamp(std::round(place), 0.0, 1.0 * axis.intervals());
    return std::pair(static_cast<int>(node) % axis.n, place - node + 0.5);
  };
  const auto [i, east] = nearest(grid.x, middle.x);
  const auto [j, north] = nearest(grid.y, middle.y);
  const Point way{cells.x * grid.x.spacing(i), cells.y * grid.y.spacing(j)};
  return {line, i, j, {way.y * (1 - east), way.y * east, -way.x * (1 - north), -way.x * north}};
}

/// The segment's ends are in cells.
void cut_segment(const Grid& grid, std::size_t line, Point start, Point end,
                 std::vector<CellPiece>& pieces) {
  const Point cells = end - start;
  std::vector<double> cuts{0, 1};
  for (const auto axis : {&Point::x, &Point::y}) {
    const auto [lower, upper] = std::minmax({start.*axis, start.*axis + cells.*axis});
    for (auto node = std::lround(lower); static_cast<double>(node) + 0.5 < upper; ++node) {
      cuts.push_back((static_cast<double>(node) + 0.5 - start.*axis) / cells.*axis);
    }
  }
  cuts = distinct(cuts);
  for (std::size_t n = 1; n < cuts.size(); ++n) {
    pieces.push_back(piece_at(grid, line, start + (cuts[n - 1] + cuts[n]) / 2 * cells,
                              (cuts[n] - cuts[n - 1]) * cells));
  }
}

std::vector<CellPiece> pieces_of(const std::vector<NamedLine>& lines, const Grid& grid) {
  std::vector<CellPiece> pieces;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const std::vector<Point>& points = lines[line].points;
    if (grid.is_flume())
      pieces.push_back(piece_at(grid, line, {grid.x.place_of(points[0].x), 0}, {0, 1}));
    const std::vector<Point> corners = in_cells(grid, points, false);
    for (std::size_t n = 1; n < corners.size(); ++n)
      cut_segment(grid, line, corners[n - 1], corners[n], pieces);
  }
  return pieces;
}

template <class Real>
class Discharge final : public Process {
 public:
  explicit Discharge(Context& context) : context_(context) {
    context.solver.as<Real>().keep_potential();
    std::vector<LinePiece> listed;
    for (std::size_t n = 0; n < pieces_.size(); ++n) {
      const auto& [line, i, j, widths] = pieces_[n];
      if (!context.layout.owns(i, j)) continue;
      listed.push_back({{static_cast<int>(context.layout.offset(i, j)), -1, j}, widths, {i, j}});
      own_.push_back(n);
    }
    listed_ = {context.executor, listed};
    found_ = {context.executor, states * own_.size(), Memory::shared};
  }

  void with_flow(const Stage& stage) override {
    const int state =
        stage.is_whole() ? 0
                         : stage.half_steps + (stage.half_steps == 2 || !stage.is_new_time ? 1 : 0);
    context_.executor.for_each_index(
        static_cast<int>(own_.size()),
        CrossPieces<Real>{context_.layout, face_fluxes<Real>(context_), listed_.data(),
                          found_.data() + state * own_.size(), context_.lively});
  }

  bool collect(const SolverStatus& /*solver*/, bool is_given) override {
    std::vector<double> all(states * pieces_.size());
    for (std::size_t n = 0; n < found_.size(); ++n)
      all[n / own_.size() * pieces_.size() + own_[n % own_.size()]] = found_.data()[n];
    context_.executor.ranks().merge(all);
    for (std::vector<double>& sums : by_state_) sums.assign(rates.size(), 0);
    for (std::size_t n = 0; n < all.size(); ++n)
      by_state_.at(n / pieces_.size())[pieces_[n % pieces_.size()].line] += all[n];
    if (is_given) rates = by_state_[0];
    return true;
  }

  /// The stages have the weights with which RK4 has moved the water.
  void accept(const Stage& /*state*/) override {
    for (std::size_t n = 0; n < rates.size(); ++n) {
      const double sum = rates[n] + 2 * (by_state_[1][n] + by_state_[2][n]) + by_state_[3][n];
      volumes[n] += context_.model.numerics.time_step / 6 * sum;
    }
    rates = by_state_[0];
  }

  void save(StateWriter& writer, const Stage& /*state*/) const override {
    writer.write_list(saved_rates, rates);
    writer.write_list(saved_volumes, volumes);
  }

  void restore(const StateReader& reader, const Stage& /*state*/) override {
    rates = reader.list(saved_rates);
    volumes = reader.list(saved_volumes);
  }

 private:
  /// A step's result comes first, and then its three inner stages.
  static constexpr std::size_t states = 4;

  Context& context_;
  std::vector<CellPiece> pieces_ = pieces_of(context_.model.output.lines, context_.grid);
  std::vector<std::size_t> own_;  ///< The numbers of this rank's pieces.
  Buffer<LinePiece> listed_;
  Buffer<double> found_;
  std::array<std::vector<double>, states> by_state_;

 public:
  std::vector<double> rates = std::vector<double>(context_.model.output.lines.size());
  std::vector<double> volumes = rates;
};

}  // namespace

void add_discharge(Registry& registry) {
  const Model& model = registry.model();
  if (model.output.lines.empty()) return;
  const bool is_flume = model.site->grid.is_flume();
  Quantity rate{"rate", is_flume ? "discharge per unit width" : "discharge",
                is_flume ? "m2 s-1" : "m3 s-1"};
  Quantity volume{"volume",
                  is_flume ? "volume that has crossed per unit width" : "volume that has crossed",
                  is_flume ? "m2" : "m3"};
  rate.coordinates = volume.coordinates = "name";
  Group group{"discharge", {names_of(model.output.lines, "line")}};
  group.series = {{rate, group.constants[0].dimensions, field_storage(model)},
                  {volume, group.constants[0].dimensions}};
  registry.in_precision([&]<class Real>(Real) {
    if (!model.site->has_shallows()) registry.reserve({Field<Real>::bytes(registry.layout(), 1)});
    group.read = [probe = registry.process<Discharge<Real>>()](int /*level*/, Row row) {
      std::copy_n(probe->rates.begin(), row[0].size(), row[0].begin());
      std::copy_n(probe->volumes.begin(), row[1].size(), row[1].begin());
    };
  });
  registry.output({group, model.output.discharge_times});
}

}  // namespace undula

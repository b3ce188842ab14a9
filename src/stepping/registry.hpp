// The fields, processes and outputs of a model, as its features declare them.
//
// Declaring allocates nothing of the grid's size, so memory and disk can be foretold from a
// registry alone. A stepper then brings it to life.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "base/records.hpp"
#include "stepping/context.hpp"

namespace undula {

struct FieldRecord {
  const char* saved_as = nullptr;  ///< Its name in checkpoints. Without one it is not saved.
  /// Its value if a checkpoint lacks it. Without one such a checkpoint is refused as damaged.
  std::optional<double> if_absent;
  int planes = 1;
};

/// A map that RK4 advances, with its halo filled to half the order. It starts at zero.
struct EvolvingField {
  /// Step n goes from copy n % 2 to the other, by way of the last copy.
  std::array<Field<double>, 3> copies;
  Field<double> rate;  ///< Eta and phi have none: their rates are never stored.

  [[nodiscard]] double* at(const Stage& stage) const { return copies.at(stage.slot).data(); }
};

/// The part U of the velocity that has no potential, on the faces along x and y. Either may be
/// null.
using VorticalFields = std::array<EvolvingField*, 2>;

inline std::array<double*, 2> rates_of(const VorticalFields& vortical) {
  const auto rate = [](const EvolvingField* one) { return one ? one->rate.data() : nullptr; };
  return {rate(vortical[0]), rate(vortical[1])};
}

struct Output {
  Group group;
  Schedule when;  ///< At these steps `gather` is called, and a row of any series is written.
  /// The nodes that its maps cover. The result then gives their places, and blanks the dry ones.
  std::optional<Patch> patch;
  bool includes_ends = false;  ///< It also has a row for the run's first and last states.
  Work gather;
  /// Comes before each row, and may throw NumericalError. A resumed run then writes that row first.
  Work solve;
  /// A row can be read only so many steps after its state, or when the run ends.
  int lag = 0;
  std::shared_ptr<int> steps_ago;  ///< With a lag, it tells the group's reader which row is wanted.
};

/// What a run takes, in bytes.
struct Cost {
  std::size_t on_device = 0;
  std::size_t saved_per_column = 0;
  /// Memory that may be taken later, each with the phrase that `undula check` prints for when.
  std::map<std::string, std::size_t> later;
};

/// Leads to a process once the stepper has made it.
template <class Kind>
struct Handle {
  Context* const* context;
  std::size_t number;

  Kind* operator->() const { return static_cast<Kind*>((*context)->processes.at(number).get()); }
};

class Registry {
 public:
  /// A map on the device that is stored wherever the surface is.
  struct Map {
    Quantity quantity;
    std::function<const double*(const Stage&)> values;
    bool is_of_water = true;  ///< It has no value while a node is dry.
  };

  /// Declares eta, phi, any U and the wetness. The model must outlive it.
  explicit Registry(const Model& model);
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// Calls `declare` with a float or a double, whichever Laplace's equation is solved in.
  template <class Declare>
  [[nodiscard]] auto in_precision(const Declare& declare) const {
    return is_single_precision_ ? declare(float{}) : declare(double{});
  }

  /// The field is allocated, as zeros, before any process is made.
  Field<double>& field(const FieldRecord& record = {});
  EvolvingField& evolving_field(const FieldRecord& record);
  /// With shallows the state has U, which the solver adds to the gradient of phi.
  [[nodiscard]] VorticalFields vortical() const { return vortical_; }
  /// Counts what a process allocates or saves by itself.
  void reserve(const Cost& cost);

  /// The stepper will make a `Kind(context, arguments...)`. Pass fields by pointer.
  template <class Kind, class... Arguments>
  Handle<Kind> process(const Arguments&... arguments) {
    makers_.emplace_back(
        [=](Context& context) { return std::make_unique<Kind>(context, arguments...); });
    return {&context_, makers_.size() - 1};
  }

  void output(Output output) { outputs_.push_back(std::move(output)); }
  /// Only the outputs that are declared later take it up.
  void map(Map map) { maps_.push_back(std::move(map)); }
  /// A variable that reads a patch of the map in the present state.
  [[nodiscard]] Variable variable_of(const Map& map, const Patch& patch) const;

  [[nodiscard]] const Cost& cost() const { return cost_; }
  [[nodiscard]] const std::vector<Output>& outputs() const { return outputs_; }
  [[nodiscard]] const std::vector<Map>& maps() const { return maps_; }
  /// Eta, phi, and then the others.
  [[nodiscard]] std::deque<EvolvingField>& evolving() { return evolving_; }
  /// Points to a copy of U along each axis that has one.
  [[nodiscard]] std::array<double*, 2> vortical(int slot) const;
  [[nodiscard]] Context& context() const { return *context_; }

  [[nodiscard]] WetTest wet_test() const {
    return in_precision([&]<class Real>(Real) { return context_->wet_test<Real>(); });
  }

  /// Returns a map with NaN where `eta` is dry. It lasts until the next such call or step.
  [[nodiscard]] const double* blanked(const double* values, const WetTest& wet,
                                      const double* eta) const;

  // These are for the stepper.
  /// Returns the wetness, which it has filled.
  Openings allocate(Executor& executor);
  void make_processes(Context& context);
  void save(StateWriter& writer, const Stage& state) const;
  void restore(const StateReader& reader, const Stage& state);

 private:
  struct Declared {
    FieldRecord record;
    std::span<Field<double>> copies;  ///< One for each slot of a stage, or one for all.
  };

  void add_field(const FieldRecord& record, std::span<Field<double>> copies);

  const Model& model_;
  Layout layout_;
  bool is_single_precision_;
  Cost cost_;
  std::deque<Field<double>> fields_;
  std::deque<EvolvingField> evolving_;
  VorticalFields vortical_{};
  Field<double>* wetness_ = nullptr;
  std::vector<Declared> declared_;
  std::vector<std::function<std::unique_ptr<Process>(Context&)>> makers_;
  std::vector<Output> outputs_;
  std::vector<Map> maps_;
  Context* context_ = nullptr;
};

// These are the parts that several outputs have in common.

namespace quantities {
inline constexpr Quantity x{"x", "x", "m", "projection_x_coordinate"};
inline constexpr Quantity y{"y", "y", "m", "projection_y_coordinate"};
inline constexpr Quantity eta{"eta", "surface elevation", "m",
                              "sea_surface_height_above_mean_sea_level"};
}  // namespace quantities

inline Storage field_storage(const Model& model) {
  return model.output.double_precision ? Storage::float64 : Storage::float32;
}

inline Region region_of(const Layout& layout, const Patch& patch) {
  return {layout, 0, patch.i0, patch.j0, patch.i0 + patch.nx, patch.j0 + patch.ny};
}

inline std::vector<Dimension> dimensions_of(const Patch& patch) {
  return {{"y", static_cast<std::size_t>(patch.ny)}, {"x", static_cast<std::size_t>(patch.nx)}};
}

inline bool needs_kinematics(const OutputPlan& plan) {
  return plan.kinematics_times.count() > 0 || plan.volume_times.count() > 0;
}

/// The still-water depth over a patch.
Variable depth_variable(const Model& model, const Patch& patch);

/// The variables x and y along `dimension`: the places on the map of points along the grid.
std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Point>& points);

/// The variable `name` along `dimension`.
Variable names_of(const std::vector<NamedLine>& lines, const char* dimension);

/// The variables x, y and name of named places.
std::vector<Variable> place_variables(const Grid& grid, const char* dimension,
                                      const std::vector<Gauge>& places);

}  // namespace undula

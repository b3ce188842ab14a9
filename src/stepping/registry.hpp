// The fields, processes and outputs of a model, as its features declare them.
//
// Declaring allocates nothing of the grid's size, so memory and disk can be foretold from a
// registry alone. A stepper then brings it to life.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "stepping/context.hpp"
#include "stepping/output.hpp"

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

/// What a run takes, in bytes.
struct Cost {
  std::size_t on_device = 0;
  std::size_t saved_per_column = 0;
  /// Memory that may be taken later, each with the phrase that `undula check` prints for when.
  std::vector<std::pair<std::string, std::size_t>> later;
};

/// Leads to a process once the stepper has made it.
template <class Kind>
class Handle {
 public:
  Handle(Context* const& context, std::size_t number) : context_(&context), number_(number) {}
  template <class Derived>
  Handle(const Handle<Derived>& other) : Handle(*other.context_, other.number_) {}
  Kind* operator->() const { return static_cast<Kind*>((*context_)->processes.at(number_).get()); }

 private:
  template <class>
  friend class Handle;

  Context* const* context_;
  std::size_t number_;
};

class Registry {
 public:
  /// A map on the device that is stored wherever the surface is.
  struct Map {
    Quantity quantity;
    std::function<const double*(const Stage&)> values;
  };

  /// Declares eta, phi and the wetness. The model must outlive it.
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
  /// Counts what a process allocates or saves by itself.
  void reserve(const Cost& cost);

  /// The stepper will make a `Kind(context, arguments...)`. Pass fields by pointer.
  template <class Kind, class... Arguments>
  Handle<Kind> process(Arguments... arguments) {
    makers_.emplace_back(
        [=](Context& context) { return std::make_unique<Kind>(context, arguments...); });
    return {context_, makers_.size() - 1};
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
  [[nodiscard]] Context& context() const { return *context_; }

  // These are for the stepper.
  /// Returns the wetness, which it has filled.
  Openings allocate(Executor& executor);
  void make_processes(Context& context);
  void save(StateWriter& writer, const Stage& state) const;
  void restore(const StateReader& reader, const Stage& state);

  Bed bed = Bed::stands;  ///< Whether any process changes the solver's depth.

 private:
  struct Declared {
    FieldRecord record;
    std::function<Field<double>&(int slot)> in_slot;
  };

  void add_to_allocate(Field<double>& field, int planes);
  void add_to_save(const Declared& field);

  const Model& model_;
  Layout layout_;
  bool is_single_precision_;
  Cost cost_;
  std::deque<Field<double>> fields_;
  std::deque<EvolvingField> evolving_;
  Field<double>* wetness_ = nullptr;
  std::vector<std::pair<Field<double>*, int>> to_allocate_;
  std::vector<Declared> to_save_;
  std::vector<std::function<std::unique_ptr<Process>(Context&)>> makers_;
  std::vector<Output> outputs_;
  std::vector<Map> maps_;
  Context* context_ = nullptr;
};

}  // namespace undula

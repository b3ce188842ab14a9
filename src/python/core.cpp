// The library's header for Python. What users see is in the package `undula`, which wraps this.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <omp.h>
#include <pthread.h>

#include <chrono>
#include <undula/undula.hpp>

#include "bindings.hpp"

namespace {

namespace nb = nanobind;
using undula::Placement;
using undula::Simulation;
using undula_python::to_text;
using Clock = std::chrono::steady_clock;
using Values = std::vector<double>;
using Given = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;
using Made = nb::ndarray<nb::numpy, double, nb::ndim<1>>;
using Source = std::optional<std::function<Given(const Values&, const Values&)>>;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Python waits this long for its turn, in which it sees Ctrl-C and draws the progress bar.
constexpr std::chrono::milliseconds turn{50};

Values copy_of(const Given& array) {
  return {array.data(), array.data() + array.size()};
}

Made to_numpy(Values values) {
  auto* kept = new Values(std::move(values));
  const nb::capsule owner(kept, [](void* data) noexcept { delete static_cast<Values*>(data); });
  return {kept->data(), {kept->size()}, owner};
}

template <class Error>
void bind_error(nb::module_& module, const char* name) {
  const nb::exception<Error> type(module, name);
  nb::register_exception_translator(
      [](const std::exception_ptr& raised, void* python_type) {
        try {
          std::rethrow_exception(raised);
        } catch (const Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(python_type), to_text(error.what()).ptr());
        }
      },
      type.ptr());
}

undula::Case::Array array_from(const Source& source) {
  if (!source) return {};
  return [call = *source](const Values& x, const Values& y) { return copy_of(call(x, y)); };
}

void make_case(undula::Case* self, const std::filesystem::path& file, const std::string& text,
               const std::vector<std::string>& overrides, const Source& depth, const Source& eta,
               const Source& phi, const std::function<void(Placement)>& place,
               const Source& finer_depth) {
  new (self) undula::Case{file,
                          text,
                          overrides,
                          array_from(depth),
                          array_from(eta),
                          array_from(phi),
                          place,
                          array_from(finer_depth)};
}

void make_options(undula::Options* self, const std::string& device, int threads,
                  const std::function<void(nb::str)>& warn) {
  new (self) undula::Options{device, threads, [warn](const std::string& warning) {
                               const nb::gil_scoped_acquire gil;
                               warn(to_text(warning));
                             }};
}

void run(const undula::Case& setup, const undula::Options& options,
         const std::filesystem::path& file, bool overwrite, bool resume,
         const std::function<void(std::int64_t, std::int64_t)>& report) {
  Clock::time_point due;
  const auto progress = [&](const undula::Progress& now) {
    if (Clock::now() < due && now.steps_done < now.steps) return true;
    report(now.steps_done, now.steps);
    due = Clock::now() + turn;
    return true;
  };
  undula::run(setup, {file, overwrite, resume, progress}, options);
}

/// Returns the number of steps that it has taken when Python's turn has come.
std::int64_t advance(Simulation& simulation, std::int64_t most) {
  const Clock::time_point due = Clock::now() + turn;
  std::int64_t count = 0;
  for (; count < most && (count == 0 || Clock::now() < due); ++count) simulation.step();
  return count;
}

template <class Action>
auto without_gil(const Action& action) {
  const nb::gil_scoped_release released;
  return action();
}

template <Values (Simulation::*read)() const>
Made read_array(const Simulation& simulation) {
  return to_numpy(without_gil([&] { return (simulation.*read)(); }));
}

void set_surface(Simulation& simulation, const Given& eta, const Given& phi) {
  without_gil([&] { simulation.set_surface(copy_of(eta), copy_of(phi)); });
}

std::vector<Made> flow(Simulation& simulation,
                       const nb::ndarray<const double, nb::shape<-1, 3>, nb::device::cpu>& points) {
  undula::Flow found = without_gil([&] {
    std::vector<undula::Position> places(points.shape(0));
    for (std::size_t n = 0; n < places.size(); ++n) {
      places[n] = {points(n, 0), points(n, 1), points(n, 2)};
    }
    return simulation.flow(places);
  });
  std::vector<Made> arrays;
  for (Values* values : {&found.u, &found.v, &found.w, &found.dudt, &found.dvdt, &found.dwdt,
                         &found.ax, &found.ay, &found.az, &found.pressure}) {
    arrays.push_back(to_numpy(std::move(*values)));
  }
  return arrays;
}

}  // namespace

NB_MODULE(core, module) {
  // A child of `multiprocessing` would wait for ever for its parent's OpenMP threads.
  pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
  // A simulation that a script still holds at its end is no leak.
  nb::set_leak_warnings(false);

  bind_error<undula::InputError>(module, "InputError");
  bind_error<undula::NumericalError>(module, "NumericalError");
  bind_error<undula::ResourceError>(module, "ResourceError");
  undula_python::bind_formats(module);
  nb::class_<Placement>(module, "Placement")
      .def_ro("origin", &Placement::origin)
      .def_ro("rotation", &Placement::rotation)
      .def_ro("crs", &Placement::crs)
      .def_ro("periodic", &Placement::periodic)
      .def_ro("water_level", &Placement::water_level)
      .def_ro("is_provisional", &Placement::is_provisional);
  nb::class_<undula::Case>(module, "Case")
      .def("__init__", &make_case, nb::arg("file"), nb::arg("text"), nb::arg("overrides"),
           nb::arg("depth").none(), nb::arg("eta").none(), nb::arg("phi").none(), nb::arg("place"),
           nb::arg("finer_depth"));
  nb::class_<undula::Options>(module, "Options").def("__init__", &make_options);
  module.def("run", &run, WithoutGil());
  nb::class_<Simulation>(module, "Simulation")
      .def("__init__",
           [](Simulation* self, const undula::Case& setup, const undula::Options& options) {
             without_gil([&] { new (self) Simulation(setup, options); });
           })
      .def("advance", &advance, WithoutGil())
      .def("steps_done", &Simulation::steps_done, WithoutGil())
      .def("time", &Simulation::time, WithoutGil())
      .def("time_step", &Simulation::time_step)
      .def("x", &read_array<&Simulation::x>)
      .def("y", &read_array<&Simulation::y>)
      .def("placement", &Simulation::placement)
      .def("depth", &read_array<&Simulation::depth>)
      .def("eta", &read_array<&Simulation::eta>)
      .def("phi", &read_array<&Simulation::phi>)
      .def("set_surface", &set_surface)
      .def("flow", &flow);
}

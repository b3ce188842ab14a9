// The program's readers of tables and units, for Python.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include "bindings.hpp"
#include "formats/units.hpp"

namespace undula_python {

void bind_formats(nanobind::module_& module) {
  module.def("conversion", &undula::formats::conversion);
}

}  // namespace undula_python

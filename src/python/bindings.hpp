// What the extension's sources share. The public header and src/formats each have an
// `undula::InputError`, so no one source can include both.
#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace undula_python {

/// Messages quote files and their names, which need not be UTF-8.
inline nanobind::str to_text(const std::string& bytes) {
  return nanobind::steal<nanobind::str>(PyUnicode_DecodeUTF8(
      bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "backslashreplace"));
}

void bind_formats(nanobind::module_& module);

}  // namespace undula_python

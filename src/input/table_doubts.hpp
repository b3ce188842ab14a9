#pragma once

#include "input/input_file.hpp"

namespace undula::input {

inline void refuse_any_units_in_titles(const Entry& entry, const Table& table) {
  refuse_units_in_titles(entry, table);
}

}  // namespace undula::input

// The name and the unit in a column's heading.
#pragma once

#include <string>
#include <string_view>

namespace undula::formats {

/// A column's heading in lower case, as in "Eta (cm)", "eta [cm]", "eta_cm" or "u_m_per_s".
struct Heading {
  std::string name;
  std::string unit;  ///< Whatever is in brackets, or else a unit that ends the heading.
};

Heading parse_heading(std::string_view text);

}  // namespace undula::formats

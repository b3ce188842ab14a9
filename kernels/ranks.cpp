#include "kernels/ranks.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace undula {

Ranks& Ranks::alone() {
  static Ranks one;
  return one;
}

double Ranks::largest(double value) {
  take_largest({&value, 1});
  return value;
}

void Ranks::add_up(std::span<double> values) {
  if (is_alone()) return;
  std::vector<double> all(values.size() * count());
  gather_bytes(std::as_bytes(values), std::as_writable_bytes(std::span(all)));
  std::ranges::fill(values, 0.0);
  for (std::size_t n = 0; n < all.size(); ++n) values[n % values.size()] += all[n];
}

void Ranks::fold_both(std::span<double> values) {
  if (is_alone()) return;
  std::vector<double> all(values.size() * count());
  gather_bytes(std::as_bytes(values), std::as_writable_bytes(std::span(all)));
  std::ranges::fill(values, 0.0);
  for (std::size_t n = 0; n < all.size(); ++n) {
    double& value = values[n % values.size()];
    value = n % values.size() < values.size() / 2 ? std::max(value, all[n]) : value + all[n];
  }
}

std::string Ranks::broadcast(std::string text, int from) {
  if (rank() != from) text.clear();
  text.resize(static_cast<std::size_t>(largest(static_cast<double>(text.size()))));
  merge_bytes(std::as_writable_bytes(std::span(text)));
  return text;
}

Fault Ranks::attempt(const std::function<void()>& work) {
  Fault own;
  try {
    work();
  } catch (const std::exception&) {
    own = located(Fault::current());
  }
  const std::vector<Fault::Status> all = gather(own.status);
  const auto first = std::ranges::find_if(all, [](auto status) { return status != Fault::none; });
  if (first == all.end()) return {};
  return {*first, broadcast(own.message, static_cast<int>(first - all.begin()))};
}

void Ranks::together(const std::function<void()>& work) {
  if (is_alone()) return work();
  const Fault common = attempt(work);
  if (common.status == Fault::none) return;
  has_failed_together_ = true;
  common.raise();
}

void Ranks::on_first(const std::function<void()>& work) {
  together([&] {
    if (is_first()) work();
  });
}

int Ranks::end(const Fault& fault, const std::function<void(const Fault&)>& report) {
  if (fault.status != Fault::none) report(fault);
  return fault.status;
}

Fault Ranks::located(Fault fault) const {
  if (is_first()) return fault;
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  fault.message = fmt::format("rank {} on {}: {}", rank(), machine.data(), fault.message);
  return fault;
}

}  // namespace undula

// Random numbers that are the same on every machine and compiler.
#pragma once

#include <cstdint>

namespace undula {

/// 2^64 over the golden ratio. Its multiples cover the range as evenly as any sequence can.
constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// Returns output `index`, from 0, of Steele, Lea and Flood's SplitMix64 started from `seed`.
constexpr std::uint64_t split_mix(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * golden_step;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
  return z ^ (z >> 31U);
}

/// Turns random bits, without rounding, into a number strictly between 0 and 1.
constexpr double unit_fraction(std::uint64_t bits) {
  return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
}

}  // namespace undula

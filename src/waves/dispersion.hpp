// Linear wave theory: omega^2 = g k tanh(k h), in SI units and radians.
#pragma once

namespace undula {

double angular_frequency(double wavenumber, double depth, double gravity);

double wavenumber_of(double omega, double depth, double gravity);

double group_speed(double wavenumber, double depth, double gravity);

}  // namespace undula

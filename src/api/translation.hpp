// Between the public header's types, in `undula_v1`, and the program's own, in `undula`.
#pragma once

#include <new>
#include <system_error>
#include <undula/undula.hpp>

#include "base/errors.hpp"
#include "base/fault.hpp"
#include "simulation/job.hpp"

namespace undula_api {

std::vector<double> nodes_of(const undula::Axis& axis);

undula_v1::Placement placement_of(const undula::Grid& grid, const undula::GridSetting& setting);

/// It refers to `setup`'s arrays.
undula::CaseSource source_of(const undula_v1::Case& setup);

void warn(const undula_v1::Options& options, const std::string& warning);

/// Every way into the library leads through here, so that only public exceptions leave it.
template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const undula::InputError& error) {
    throw undula_v1::InputError(error.what());
  } catch (const undula::NumericalError& error) {
    throw undula_v1::NumericalError(error.what());
  } catch (const undula::EnvironmentError& error) {
    throw undula_v1::ResourceError(error.what());
  } catch (const std::bad_alloc&) {
    throw undula_v1::ResourceError(undula::out_of_memory);
  } catch (const std::system_error& error) {  // Such as a thread that could not be started.
    throw undula_v1::ResourceError(error.what());
  }
}

}  // namespace undula_api

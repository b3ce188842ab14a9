#pragma once

#include <mutex>

namespace undula {

/// Most builds of HDF5 allow one thread at a time, and a process may hold several files.
inline std::mutex hdf5_mutex;

}  // namespace undula

// Stands in for MPI in a build without it.
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "kernels/ranks.hpp"

namespace undula {

std::unique_ptr<Ranks> join_ranks() {
  // This is only a warning, as mpirun also serves to start one case on each machine.
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"}) {
    const char* rank = std::getenv(name);
    if (rank == nullptr || std::string_view(rank) != "1") continue;
    std::fputs(
        "warning: this program was built without MPI, so each rank runs on its own. To share one "
        "run among them, build it with `cmake --preset mpi`.\n",
        stderr);
    break;
  }
  return std::make_unique<Ranks>();
}

std::string mpi_build() {
  return {};
}

}  // namespace undula

// Fills the halos of fields that ranks share, while other work goes on.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/halo_plan.hpp"

namespace undula {

/// Uploads the runs of cells for `MoveCells`. On a GPU each cell is a run, and so has a thread.
Buffer<CellRun> runs_on(Executor& executor, std::span<const std::ptrdiff_t> offsets,
                        std::span<const HaloPlan::Peer> messages);

class HaloExchange {
 public:
  explicit HaloExchange(Executor& executor) : executor_(executor) {}

  /// Sends the cells that other ranks need. Returns work that waits for this rank's cells.
  template <class T>
  Work start(const Region& region, std::array<Planes<T>, 2> fields,
             std::span<const ExtraNode> extras);

 private:
  struct Route {
    HaloPlan plan;
    Buffer<CellRun> sent;
    Buffer<CellRun> received;
  };

  /// Memory for the cells that are sent, kept and received, in that order.
  struct Post {
    std::shared_ptr<void> on_device;
    std::shared_ptr<void> in_transit;  ///< What MPI reads: `on_device`, or a copy on the host.
    std::size_t bytes = 0;
  };

  const Route& route_for(const Region& region, std::span<const ExtraNode> extras);
  void make_room(std::size_t bytes);
  void send(const HaloPlan& plan, std::size_t cell_bytes);
  void receive(const HaloPlan& plan, std::size_t cell_bytes);

  Executor& executor_;
  std::map<std::array<int, 3>, Route> routes_;  ///< Keyed by nx, ny and the halo's width.
  Post post_;
};

}  // namespace undula

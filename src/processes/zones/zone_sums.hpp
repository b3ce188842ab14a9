// The running sums across the zones of one axis, which turn phi's shortfall into its rate.
//
// Where a zone crosses a seam, the sum passes from rank to rank, outwards. It is then added up in
// the same order as on one.
#pragma once

#include <vector>

#include "grid/split.hpp"
#include "kernels/buffer.hpp"
#include "kernels/surface/zones.hpp"
#include "model/geometry.hpp"
#include "stepping/context.hpp"

namespace undula {

class ZoneSums {
 public:
  /// `rate` has a value for each node of the whole axis, and `rates.phi` is the shortfall's field.
  ZoneSums(const Context& context, bool crosses_x, const double* rate, SurfaceFields rates,
           const double* depth)
      : executor_(context.executor), grid_(context.grid), axis_(crosses_x ? 0 : 1) {
    const Layout& layout = context.layout;
    first_node_ = crosses_x ? layout.x.first : layout.y.first;
    kernel_.lines = crosses_x ? layout.y.count() : layout.x.count();
    kernel_.line_stride = crosses_x ? layout.row : 1;
    kernel_.node_stride = crosses_x ? 1 : layout.row;
    kernel_.rate = rate + first_node_;
    kernel_.phi = rates.phi;
    kernel_.eta_rate = rates.eta;
    kernel_.depth = depth;
    const Axis& across = crosses_x ? grid_.x : grid_.y;
    std::vector<double> gaps(across.n);
    for (int node = 0; node < across.n; ++node) gaps[node] = across.gap(node);
    gaps_ = {executor_, gaps};
    kernel_.gaps = gaps_.data() + first_node_;
    kernel_.openings = crosses_x ? context.wetness.open_x : context.wetness.open_y;
  }

  /// Adds a zone along a side, of which this rank has a part. `surf` may be null.
  void add(Side side, const Region& strip, double drift, const double* surf) {
    const Region own = strip.own();
    const auto span_of = [&](const Region& region) {
      return ends_x(side) ? std::pair(region.i0, region.i1) : std::pair(region.j0, region.j1);
    };
    const auto [first, last] = span_of(own);
    const int outward = is_lower(side) ? -1 : 1;
    const int inner_node = outward < 0 ? last - 1 : first;
    const auto handover_at = [&](int node, std::vector<Handover>& list) -> double* {
      if (node < span_of(strip).first || node >= span_of(strip).second) return nullptr;
      list.push_back({ends_x(side) ? owner_of(grid_, node, own.j0) : owner_of(grid_, own.i0, node),
                      {executor_, std::size_t{3} * kernel_.lines, Memory::shared}});
      return list.back().values.data();
    };
    kernel_.zones.at(zones_++) = {
        inner_node - first_node_,
        last - first,
        outward,
        drift,
        surf != nullptr ? surf + (ends_x(side) ? own.j0 : own.i0) : nullptr,
        handover_at(inner_node - outward, taken_),
        handover_at(inner_node + (last - first) * outward, handed_on_)};
  }

  void integrate(const std::array<double*, 2>& vortical, const ZoneLevel* level) {
    if (zones_ == 0) return;
    kernel_.level = level;
    kernel_.vortical = vortical.at(axis_);
    for (const Handover& in : taken_) {
      executor_.wait_for_ranks([&] { executor_.ranks().receive(in.rank, in.bytes()); });
    }
    executor_.for_each_index(kernel_.lines * zones_, kernel_, kernel_.zones[0].nodes);
    for (const Handover& out : handed_on_) {
      executor_.queue().wait();
      executor_.wait_for_ranks([&] { executor_.ranks().send(out.rank, out.bytes()); });
    }
  }

 private:
  struct Handover {
    int rank;
    Buffer<double> values;

    [[nodiscard]] std::span<std::byte> bytes() const {
      return std::as_writable_bytes(std::span(values.data(), values.size()));
    }
  };

  Executor& executor_;
  const Grid& grid_;
  int axis_;
  int zones_ = 0;
  int first_node_ = 0;
  Buffer<double> gaps_;
  IntegrateAcrossZones kernel_{};
  std::vector<Handover> taken_;
  std::vector<Handover> handed_on_;
};

}  // namespace undula

#include "processes/zones/zone_sums.hpp"

#include "grid/split.hpp"

namespace undula {

void ZoneSums::add(int side, const Region& strip) {
  const Layout& layout = strip.layout;
  const Region own = strip.own();
  const bool crosses_x = side / 2 == 0;
  const auto span_of = [&](const Region& region) {
    return crosses_x ? std::pair(region.i0, region.i1) : std::pair(region.j0, region.j1);
  };
  const auto [first, last] = span_of(own);
  const int outward = side % 2 == 0 ? -1 : 1;
  const int inner_node = outward < 0 ? last - 1 : first;
  first_node_ = crosses_x ? layout.x.first : layout.y.first;
  kernel_.lines = crosses_x ? layout.y.count() : layout.x.count();
  kernel_.line_stride = crosses_x ? layout.row : 1;
  kernel_.node_stride = crosses_x ? 1 : layout.row;

  const auto handover_at = [&](int node, std::vector<Handover>& list) -> double* {
    if (node < span_of(strip).first || node >= span_of(strip).second) return nullptr;
    list.push_back({crosses_x ? owner_of(grid_, node, own.j0) : owner_of(grid_, own.i0, node),
                    {*executor_, std::size_t{2} * kernel_.lines, Memory::shared}});
    return list.back().values.data();
  };
  kernel_.zones.at(zones_++) = {inner_node - first_node_, last - first, outward,
                                handover_at(inner_node - outward, taken_),
                                handover_at(inner_node + (last - first) * outward, handed_on_)};
}

void ZoneSums::integrate(const double* rate, double* phi) {
  Ranks& ranks = executor_->ranks();
  kernel_.rate = rate + first_node_;
  kernel_.phi = phi;
  for (const Handover& in : taken_) {
    executor_->wait_for_ranks([&] { ranks.receive(in.rank, in.bytes()); });
  }
  executor_->for_each_index(kernel_.lines * zones_, kernel_, kernel_.zones[0].nodes);
  for (const Handover& out : handed_on_) {
    executor_->queue().wait();
    executor_->wait_for_ranks([&] { ranks.send(out.rank, out.bytes()); });
  }
}

}  // namespace undula

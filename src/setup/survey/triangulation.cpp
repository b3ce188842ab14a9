#include "setup/survey/triangulation.hpp"

#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

namespace undula::input {

// Each vertex of Voronoi's diagram is a face of the triangulation, and each edge crosses a side.
std::vector<Triangle> triangulate(const std::vector<WholePoint>& points) {
  using Diagram = boost::polygon::voronoi_diagram<double>;
  Diagram diagram;
  {
    boost::polygon::default_voronoi_builder builder;
    for (const auto& [x, y] : points) builder.insert_point(x, y);
    builder.construct(&diagram);
  }
  const auto number = [&](const Diagram::edge_type* edge) { return edge - diagram.edges().data(); };
  const auto site = [](const Diagram::edge_type* edge) {
    return static_cast<int>(edge->cell()->source_index());
  };
  std::vector<Triangle> triangles;
  triangles.reserve(2 * points.size());
  std::vector<int> side_of_edge(diagram.num_edges(), -1);  // 3 * triangle + side
  for (const Diagram::vertex_type& vertex : diagram.vertices()) {
    // More than three points on one circle give a fan.
    const Diagram::edge_type* first = vertex.incident_edge();
    side_of_edge[number(first->rot_next())] = 3 * static_cast<int>(triangles.size());
    for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next()) {
      const int here = static_cast<int>(triangles.size());
      triangles.push_back({{site(first), site(edge), site(edge->rot_next())},
                           {edge == first->rot_next() ? -1 : here - 1, -1, here + 1}});
      side_of_edge[number(edge->rot_next())] = 3 * here + 1;
    }
    side_of_edge[number(first)] = 3 * static_cast<int>(triangles.size()) - 1;
  }
  for (const Diagram::edge_type& edge : diagram.edges()) {
    const int side = side_of_edge[number(&edge)];
    const int opposite = side_of_edge[number(edge.twin())];
    if (side >= 0) triangles[side / 3].neighbours[side % 3] = opposite < 0 ? -1 : opposite / 3;
  }
  return triangles;
}

}  // namespace undula::input

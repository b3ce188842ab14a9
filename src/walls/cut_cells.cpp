#include "walls/cut_cells.hpp"

#include <algorithm>
#include <cmath>

#include "grid/sampling.hpp"

namespace undula {
namespace {

using ClipperLib::cInt;
using Span = std::pair<cInt, cInt>;

// Narrower openings and smaller pieces, in lattice units, are cracks that rounding has left.
constexpr cInt least_opening = 12;
constexpr double least_area = 1e-3 * lattice_cell * lattice_cell;

/// A face of a cell, with coordinates across and along it.
struct Face {
  bool crosses_x;
  cInt place;

  [[nodiscard]] cInt across(IntPoint p) const { return crosses_x ? p.X : p.Y; }
  [[nodiscard]] cInt along(IntPoint p) const { return crosses_x ? p.Y : p.X; }
  [[nodiscard]] Face opposite() const { return {crosses_x, -place}; }
};

std::vector<Span> spans_on(const Path& ring, Face face) {
  std::vector<Span> spans;
  for (std::size_t n = 0; n < ring.size(); ++n) {
    const IntPoint a = ring[n];
    const IntPoint b = ring[(n + 1) % ring.size()];
    if (face.across(a) != face.place || face.across(b) != face.place) continue;
    spans.emplace_back(std::min(face.along(a), face.along(b)),
                       std::max(face.along(a), face.along(b)));
  }
  return spans;
}

/// Whether the straight way from a point of the face to the line through the node leaves the piece
/// and enters it again, as it does behind the tip of a thin wall.
bool is_screened(const Path& ring, Face face, double along) {
  int crossings = 0;
  for (std::size_t n = 0; n < ring.size(); ++n) {
    const IntPoint a = ring[n];
    const IntPoint b = ring[(n + 1) % ring.size()];
    const double from = static_cast<double>(face.along(a)) - along;
    const double to = static_cast<double>(face.along(b)) - along;
    if ((from < 0) == (to < 0)) continue;
    const double across = std::lerp(static_cast<double>(face.across(a)),
                                    static_cast<double>(face.across(b)), from / (from - to));
    const double share = across / static_cast<double>(face.place);
    if (share > 0 && share < 1) ++crossings;
  }
  return crossings >= 2;
}

double width_between(const Path& ours, const Path& theirs, Face face) {
  constexpr int samples = 16;
  double width = 0;
  for (const auto& [our_first, our_last] : spans_on(ours, face)) {
    for (const auto& [their_first, their_last] : spans_on(theirs, face.opposite())) {
      const cInt first = std::max(our_first, their_first);
      const cInt length = std::min(our_last, their_last) - first;
      if (length < least_opening) continue;
      const double part = static_cast<double>(length) / samples;
      for (int n = 0; n < samples; ++n) {
        const double along = static_cast<double>(first) + (n + 0.5) * part;
        if (is_screened(ours, face, along) || is_screened(theirs, face.opposite(), along)) continue;
        width += part;
      }
    }
  }
  return width / lattice_cell;
}

bool fills(const Paths& water, const LatticeBox& box) {
  const Path corners = box.path();
  return water.size() == 1 && std::ranges::is_permutation(water.front(), corners);
}

IntPoint from_node(IntPoint point, int i, int j) {
  return {point.X - i * lattice_cell, point.Y - j * lattice_cell};
}

bool has_cell(const Axis& axis, int node) {
  return axis.periodic || (node >= 0 && node < axis.n);
}

}  // namespace

CutCells::CutCells(const Grid& grid, const Paths& water)
    : grid_(grid), kinds_(grid.columns(), Kind::dry) {
  divide(water, 0, 0, grid.x.n, grid.y.n);
}

/// Sorts a block of cells by halving it, which keeps the work in proportion to the walls' length.
void CutCells::divide(const Paths& water, int i0, int j0, int i1, int j1) {
  if (water.empty()) return;
  if (fills(water, box_of(grid_, i0, j0, i1, j1))) {
    for (int j = j0; j < j1; ++j) std::fill_n(&kinds_[index(i0, j)], i1 - i0, Kind::whole);
    return;
  }
  if (i1 - i0 == 1 && j1 - j0 == 1) return part(water, i0, j0);
  const auto half = [&](int a0, int b0, int a1, int b1) {
    divide(clipped(water, box_of(grid_, a0, b0, a1, b1), ClipperLib::pftNonZero), a0, b0, a1, b1);
  };
  if (i1 - i0 >= j1 - j0) {
    const int middle = i0 + (i1 - i0) / 2;
    half(i0, j0, middle, j1);
    half(middle, j0, i1, j1);
  } else {
    const int middle = j0 + (j1 - j0) / 2;
    half(i0, j0, i1, middle);
    half(i0, middle, i1, j1);
  }
}

void CutCells::part(const Paths& water, int i, int j) {
  ClipperLib::Clipper clipper(ClipperLib::ioStrictlySimple);
  for (Path ring : water) {
    for (IntPoint& point : ring) point = from_node(point, i, j);
    clipper.AddPath(ring, ClipperLib::ptSubject, true);
  }
  ClipperLib::PolyTree tree;
  clipper.Execute(ClipperLib::ctUnion, tree, ClipperLib::pftNonZero);

  std::vector<Shape>& pieces = parted_[index(i, j)];
  bool is_node_taken = false;
  for (const ClipperLib::PolyNode* outer : tree.Childs) {
    Shape shape{{outer->Contour}, ClipperLib::Area(outer->Contour), false};
    // A pile or a rock that fits in a cell only takes water from it, and perhaps its node.
    bool holds_node = encloses(shape.rings, {0, 0});
    for (const ClipperLib::PolyNode* hole : outer->Childs) {
      shape.area += ClipperLib::Area(hole->Contour);
      holds_node = holds_node && !encloses({hole->Contour}, {0, 0});
    }
    shape.has_node = !is_node_taken && shape.area > least_area && holds_node;
    is_node_taken = is_node_taken || shape.has_node;
    pieces.push_back(shape);
  }
  kinds_[index(i, j)] = Kind::parted;
}

std::size_t CutCells::index(int i, int j) const {
  return grid_.index(image_of(i, grid_.x), image_of(j, grid_.y));
}

std::vector<CutCells::Shape> CutCells::shapes(int i, int j) const {
  if (kind(i, j) == Kind::dry) return {};
  if (kind(i, j) == Kind::parted) return parted_.at(index(i, j));
  const auto [lower, upper] = box_of(grid_, i, j, i + 1, j + 1);
  const Path square = LatticeBox{from_node(lower, i, j), from_node(upper, i, j)}.path();
  return {{{square}, ClipperLib::Area(square), true}};
}

std::vector<CutCells::Piece> CutCells::parts() const {
  std::vector<Piece> pieces;
  for (const auto& [column, in_cell] : parted_) {
    for (int number = 0; number < std::ssize(in_cell); ++number) {
      pieces.push_back(
          {static_cast<int>(column % grid_.x.n), static_cast<int>(column / grid_.x.n), number});
    }
  }
  return pieces;
}

double CutCells::area(Piece piece) const {
  return shapes(piece.i, piece.j)[piece.number].area / lattice_cell / lattice_cell *
         grid_.x.spacing(piece.i) * grid_.y.spacing(piece.j);
}

bool CutCells::has_node(Piece piece) const {
  if (kind(piece.i, piece.j) == Kind::whole) return true;
  return parted_.at(index(piece.i, piece.j))[piece.number].has_node;
}

bool CutCells::take_node(Piece piece) {
  std::vector<Shape>& in_cell = parted_.at(index(piece.i, piece.j));
  if (std::ranges::any_of(in_cell, &Shape::has_node) || in_cell[piece.number].area <= least_area)
    return false;
  return in_cell[piece.number].took_it = in_cell[piece.number].has_node = true;
}

bool CutCells::has_taken_node(Piece piece) const {
  return kind(piece.i, piece.j) == Kind::parted &&
         parted_.at(index(piece.i, piece.j))[piece.number].took_it;
}

double CutCells::resistance_towards(Piece piece, Piece to) const {
  constexpr cInt slices = 16;
  constexpr cInt half = lattice_cell / 2;
  const Paths rings = shapes(piece.i, piece.j)[piece.number].rings;
  const bool along_x = to.i != piece.i;
  const cInt way = along_x ? to.i - piece.i : to.j - piece.j;
  double sum = 0;
  for (cInt n = 0; n < slices; ++n) {
    const auto [from, up_to] =
        std::minmax({way * n * half / slices, way * (n + 1) * half / slices});
    const LatticeBox slice = along_x ? LatticeBox{{from, -half}, {up_to, half}}
                                     : LatticeBox{{-half, from}, {half, up_to}};
    double area = 0;
    for (const Path& ring : clipped(rings, slice, ClipperLib::pftNonZero))
      area += ClipperLib::Area(ring);
    if (area > 0) sum += std::pow(static_cast<double>(up_to - from), 2) / area;
  }
  return sum * std::pow(grid_.x.spacing(piece.i) / grid_.y.spacing(piece.j), along_x ? 1 : -1);
}

std::vector<CutCells::Opening> CutCells::openings(Piece piece) const {
  const Path ours = shapes(piece.i, piece.j)[piece.number].rings.front();
  std::vector<Opening> found;
  for (const auto& [a, b] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
    if (!has_cell(grid_.x, piece.i + a) || !has_cell(grid_.y, piece.j + b)) continue;
    const Face face{a != 0, (a + b) * lattice_cell / 2};
    const double spacing = face.crosses_x ? grid_.y.spacing(piece.j) : grid_.x.spacing(piece.i);
    int number = 0;
    for (const Shape& theirs : shapes(piece.i + a, piece.j + b)) {
      const double width = width_between(ours, theirs.rings.front(), face) * spacing;
      if (width > 0) found.push_back({{piece.i + a, piece.j + b, number}, width});
      ++number;
    }
  }
  return found;
}

std::optional<CutCells::Piece> CutCells::piece_at(IntPoint point) const {
  const auto nearest = [](cInt place) {
    return static_cast<int>(std::floor(static_cast<double>(place) / lattice_cell + 0.5));
  };
  const int i = nearest(point.X);
  const int j = nearest(point.Y);
  if (!has_cell(grid_.x, i) || !has_cell(grid_.y, j)) return {};
  int number = 0;
  for (const Shape& shape : shapes(i, j)) {
    if (encloses(shape.rings, from_node(point, i, j))) return Piece{i, j, number};
    ++number;
  }
  return {};
}

}  // namespace undula

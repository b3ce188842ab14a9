#include "grid/axis.hpp"

#include <gtest/gtest.h>

#include "grid/cells.hpp"

namespace undula {
namespace {

Axis graded(bool periodic, const std::vector<Refinement>& stretches) {
  return AxisGrader({100, 500, 2, periodic}, 4, stretches).axis();
}

TEST(GradedAxis, HasTheSpacingsThatWereAskedFor) {
  const Axis axis = graded(false, {{200, 230, 1}, {220, 260, 2}, {490, 500, 0.5}});
  EXPECT_EQ(axis.node(0), 100);
  EXPECT_EQ(axis.node(axis.n - 1), 500);
  double length = 0;
  for (int i = 0; i < axis.n; ++i) {
    const double x = axis.node(i);
    const double asked = x >= 490 ? 0.5 : x < 200 || x > 260 ? 4 : x <= 230 ? 1 : 2;
    EXPECT_LT(axis.spacing(i), 1.01 * asked) << x;
    EXPECT_NEAR(axis.gap(i) / axis.gap(i - 1), 1, 0.085) << x;
    length += axis.cell_width(i);
  }
  EXPECT_NEAR(length, 400, 1e-9);
  EXPECT_NEAR(axis.greatest_spacing(), 4, 0.04);
}

TEST(GradedAxis, GoesOnBeyondItsEnds) {
  const Axis walled = graded(false, {{105, 120, 1}});
  const Axis ring = graded(true, {{105, 120, 1}});
  for (int i = 1; i < 9; ++i) {
    EXPECT_NEAR(walled.node(-i), 200 - walled.node(i), 1e-12);
    EXPECT_NEAR(ring.node(-i), ring.node(ring.n - i) - 400, 1e-12);
  }
  EXPECT_LT(ring.spacing(ring.n - 1), 1.2);
  for (const Axis& axis : {walled, ring}) {
    for (const double place : {-3.3, 0.0, 0.4, 17.5, 41.9, axis.n + 2.7})
      EXPECT_NEAR(axis.place_of(axis.at(place)), place, 1e-11);
  }
}

TEST(GradedAxis, IsEvenIfAllOfItIsRefined) {
  const Axis axis = graded(false, {{100, 500, 2}});
  EXPECT_TRUE(axis.is_even());
  EXPECT_EQ(axis.n, 201);
}

TEST(GradedAxis, KeepsItsNodesWhenItIsWidened) {
  const Axis axis = graded(false, {{300, 500, 1}});
  const Axis wide = axis.widened(5, 7);
  for (int i = 0; i < axis.n; ++i) EXPECT_NEAR(wide.node(i + 5), axis.node(i), 1e-12);
  EXPECT_NEAR(wide.upper, 500 + 7 * axis.spacing(axis.n - 1), 1e-12);
}

TEST(GradedAxis, MergesOnlyItsNarrowCells) {
  const Cells fine(graded(false, {{280, 320, 1}}), 1);
  const Cells coarse = fine.coarsened(1.42);
  EXPECT_TRUE(coarse.is_mixed());
  for (int cell = 1; cell + 1 < fine.count(); ++cell) {
    const double width = coarse.width(coarse.parent(cell));
    EXPECT_GT(width, 1.3);
    if (fine.width(cell) > 1.5) {
      EXPECT_EQ(width, fine.width(cell));
    }
  }
}

}  // namespace
}  // namespace undula

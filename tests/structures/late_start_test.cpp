// A run that begins at a later time of its sea.
#include "tests/structures/series.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(LateStart);

TEST_P(LateStart, GivesTheWavesOfTheWholeRunOnceTheyHaveArrived) {
  const std::string flume = R"(
domain: {x: [-50, 450]}
bathymetry: {depth: 15}
current: [0.3]
waves: [{type: jonswap, hs: 1.5, tp: 7}, {type: stream_function, height: 0.5, period: 9.3}]
boundaries: {west: generation, east: absorption}
time: {end: 500, step: 0.1}
output: {gauges: {points: [200], start: 440}, statistics: {start: 440}}
)";
  const StoredRun whole(device(), flume);
  const StoredRun late(device(), flume, {"time.start=283.1"});
  EXPECT_NEAR(late["/diagnostics/time"].front(), 283.1, 1e-9);
  EXPECT_LT(largest_difference(late["/gauges/time"], whole["/gauges/time"]), 1e-9);
  const double difference = largest_difference(late["/gauges/eta"], whole["/gauges/eta"]);
  EXPECT_LT(measured("difference", difference / largest_size(whole["/gauges/eta"])), 0.02);
  const Series phases = late["/seas/phase"];
  for (std::size_t n = 0; const double phase : whole["/seas/phase"])
    ASSERT_NEAR(std::remainder(phase - phases[n++], 360), 0, 1e-6);
}

}  // namespace
}  // namespace undula::testing

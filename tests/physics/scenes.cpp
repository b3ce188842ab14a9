#include "tests/physics/scenes.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace undula::testing {
namespace {

constexpr double length = 12;
constexpr double width = 6;

/// Turns the plain view's lengths, places and names into the text of another's. The order in which
/// arguments are evaluated is open, so each throw of the dice is a statement of its own.
class Writer {
 public:
  Writer(std::uint64_t seed, const View& view) : dice_(seed), view_(view) {}

  std::string write(Scene scene) {
    const std::string text = frame();
    switch (scene) {
      case Scene::hump:
        return text + with_hump("");
      case Scene::periodic:
        return text + with_hump("boundaries: {west: periodic, south: periodic}\n");
      case Scene::zones:
        return text + zones();
      case Scene::paddle:
        return text + paddle();
      case Scene::structures:
        return text + with_hump(structures());
      case Scene::surf:
        return text + surf() + fmt::format("coast: {{min_depth: {}}}\n", metres(0.15));
      case Scene::swash:
        return text + surf();
    }
    return {};
  }

 private:
  [[nodiscard]] double metres(double plain) const { return plain * view_.scale; }
  [[nodiscard]] double seconds(double plain) const {
    return plain * std::sqrt(view_.scale / view_.gravity);
  }

  [[nodiscard]] std::string point(Point p) const {
    if (view_.mirror_x) p.x = length - p.x;
    if (view_.mirror_y) p.y = width - p.y;
    if (view_.swap) std::swap(p.x, p.y);
    return fmt::format("[{}, {}]", metres(p.x) + view_.shift.x, metres(p.y) + view_.shift.y);
  }

  std::string point_near(Point p) {
    const double x = p.x + dice_.between(-0.3, 0.3);
    return point({x, p.y + dice_.between(-0.3, 0.3)});
  }

  /// The plain view's x (axis 0) or y, as an expression.
  [[nodiscard]] std::string coordinate(int axis) const {
    const bool is_x = (axis == 0) != view_.swap;
    std::string along = fmt::format("(({} - ({}))/{})", is_x ? "x" : "y",
                                    is_x ? view_.shift.x : view_.shift.y, view_.scale);
    if (!(axis == 0 ? view_.mirror_x : view_.mirror_y)) return along;
    return fmt::format("({} - {})", axis == 0 ? length : width, along);
  }

  [[nodiscard]] double direction(double plain) const {
    if (view_.mirror_x) plain = 180 - plain;
    if (view_.mirror_y) plain = -plain;
    return view_.swap ? 90 - plain : plain;
  }

  /// 0 is the plain view's west, and 1 its east.
  [[nodiscard]] const char* end(int side) const {
    constexpr std::array names{"west", "east", "south", "north"};
    return names.at((view_.mirror_x ? 1 - side : side) + (view_.swap ? 2 : 0));
  }

  /// Left out, these sides would be open, with layers whose widths are rounded in metres.
  [[nodiscard]] const char* tank() const {
    return view_.swap ? "west: wall, east: wall" : "south: wall, north: wall";
  }

  [[nodiscard]] std::string refinement() const {
    const auto stretch = [&](int axis, double from, double to, double spacing) {
      const bool is_x = (axis == 0) != view_.swap;
      if (axis == 0 ? view_.mirror_x : view_.mirror_y) {
        const double side = axis == 0 ? length : width;
        std::tie(from, to) = std::pair(side - to, side - from);
      }
      const double shift = is_x ? view_.shift.x : view_.shift.y;
      return fmt::format("{{{0}: [{1}, {2}], d{0}: {3}}}", is_x ? 'x' : 'y', metres(from) + shift,
                         metres(to) + shift, metres(spacing));
    };
    return fmt::format(", refine: [{}, {}]", stretch(0, 7.5, 8.5, 0.11),
                       stretch(1, 4.5, 4.6, 0.13));
  }

  std::string frame() {
    std::array nodes{dice_.whole(47, 62), dice_.whole(21, 30)};
    std::array sides{metres(length), metres(width)};
    if (view_.swap) {
      std::swap(nodes[0], nodes[1]);
      std::swap(sides[0], sides[1]);
    }
    const auto [x, y] = view_.shift;
    const std::string refine = view_.is_graded ? refinement() : "";
    return fmt::format(
        "gravity: {}\ndomain: {{x: [{}, {}], y: [{}, {}]}}\ngrid: {{nx: {}, ny: {}{}}}\n"
        "time: {{end: {}, step: {}}}\n",
        9.81 * view_.gravity, x, x + sides[0], y, y + sides[1], nodes[0], nodes[1], refine,
        seconds(1.6), seconds(0.04));
  }

  std::string bump(double least, double most, double radius) {
    const double height = dice_.between(least, most);
    const double x = dice_.between(4.5, 7.5);
    const double y = dice_.between(2.5, 3.5);
    // It repeats with the domain, which may be periodic.
    const auto square = [&](int axis, double centre, double side) {
      return fmt::format("({0}/pi*sin(pi*({1} - {2})/{0}))^2", side, coordinate(axis), centre);
    };
    return fmt::format("({})*exp(-({} + {})/{})", height, square(0, x, length), square(1, y, width),
                       radius * radius);
  }

  std::string bed(const std::string& plain_depth = "0.8") {
    const std::string shoal = bump(-0.2, -0.1, 0.8);
    return fmt::format("bathymetry: {{depth: '{}*({} + {} + {})'}}\n", view_.scale, plain_depth,
                       shoal, bump(0.05, 0.2, 0.9));
  }

  std::string with_hump(const std::string& rest) {
    const std::string text = rest + bed();
    return text + fmt::format("initial: {{eta: '{}*{}'}}\n", view_.scale, bump(0.05, 0.1, 0.8));
  }

  std::string train(const std::string& keys, double height, double most_angle) {
    const double period = dice_.between(1.4, 1.9);
    const double angle = dice_.between(-most_angle, most_angle);
    return fmt::format("{{{}, direction: {}, position: {}}}",
                       fmt::format(fmt::runtime(keys), metres(height), seconds(period)),
                       direction(angle), point_near({2, 3}));
  }

  std::string zones() {
    std::string text = bed() + "initial: waves\nwaves:\n";
    text += "- " + train("type: stream_function, height: {}, period: {}", 0.05, 25) + '\n';
    const std::string sea = fmt::format("type: jonswap, repeat: {}, ", seconds(41));
    text += "- " + train(sea + "hs: {}, tp: {}", 0.03, 25) + '\n';
    return text + fmt::format(
                      "boundaries: {{{}: {{type: generation, width: {}}}, "
                      "{}: {{type: absorption, width: {}}}, {}}}\n",
                      end(0), metres(3.07), end(1), metres(2.53), tank());
  }

  std::string paddle() {
    const std::string text = bed();
    const std::string keys = fmt::format("type: linear, ramp: {}, ", seconds(0.7));
    return text + fmt::format(
                      "waves: {}\nboundaries:\n  {}: {{type: paddle, hinge: {}}}\n"
                      "  {}: {{type: wall, reflection: 0.2}}\n",
                      train(keys + "height: {}, period: {}", 0.04, 20), end(0), metres(-0.6),
                      end(1));
  }

  std::string structures() {
    std::string text = "structures:\n- wall: [";
    for (const Point p : {Point{3, 1}, {4, 2.5}, {3.5, 4.5}}) text += point_near(p) + ", ";
    text += "]\n- reflection: 0.4\n  polygon: [";
    for (const Point p : {Point{8, 0.8}, {10.5, 1}, {9, 2.7}}) text += point_near(p) + ", ";
    text += "]\n- polygon: [";
    const double west = dice_.between(0.7, 1.2);
    const double south = dice_.between(3.5, 4);
    for (const Point p : {Point{0, 0}, {1.1, 0}, {1.1, 0.9}, {0, 0.9}}) {
      text += point(Point{west, south} + p) + ", ";
    }
    return text + fmt::format("]\n- circle: {{center: {}, radius: {}}}\n", point_near({8.8, 4.4}),
                              metres(0.7));
  }

  /// Friction has scales of its own, and is left out.
  std::string surf() {
    const std::string text = bed(fmt::format("min(0.8, (11.13 - {})/8)", coordinate(0)));
    return text + fmt::format(
                      "waves: {}\ninitial: waves\n"
                      "boundaries: {{{}: {{type: generation, width: {}}}, {}}}\n"
                      "friction: false\n",
                      train("type: stream_function, height: {}, period: {}", 0.25, 15), end(0),
                      metres(3.07), tank());
  }

  Dice dice_;
  View view_;
};

}  // namespace

std::string case_of(Scene scene, std::uint64_t seed, const View& view) {
  return Writer(seed, view).write(scene);
}

std::vector<double> undo(const View& view, const std::vector<double>& field, int nx, int ny,
                         bool periodic) {
  const auto mirrored = [&](int node, int n) { return periodic ? (n - node) % n : n - 1 - node; };
  std::vector<double> plain;
  for (int j = 0; j < ny; ++j) {
    for (int i = 0; i < nx; ++i) {
      const int u = view.mirror_x ? mirrored(i, nx) : i;
      const int v = view.mirror_y ? mirrored(j, ny) : j;
      plain.push_back(field.at(view.swap ? u * ny + v : v * nx + u) / view.scale);
    }
  }
  return plain;
}

}  // namespace undula::testing

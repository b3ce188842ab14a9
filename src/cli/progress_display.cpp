#include "cli/progress_display.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <utility>

#include "base/words.hpp"

namespace undula {
namespace {

constexpr std::string_view wipe_line = "\r\033[K";

bool stderr_is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

int terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressDisplay::ProgressDisplay() : on_terminal_(stderr_is_terminal()) {}

bool ProgressDisplay::is_due() const {
  // One step is too little to tell a log how long the run will take.
  return !first_share_ || seconds_since(start_) >= std::max(next_update_, on_terminal_ ? 0.0 : 2.0);
}

void ProgressDisplay::show(double share, const std::string& text) {
  if (!first_share_) {
    first_share_ = share;
    start_ = WallClock::now();
    return;
  }
  const double elapsed = seconds_since(start_);
  next_update_ = elapsed + (on_terminal_ ? 0.1 : std::clamp(elapsed / 2, 5.0, 300.0));
  std::string line = fmt::format("{:3}%  {}", static_cast<int>(100 * share + 1e-9), text);
  if (share < 1 && share > *first_share_) {
    line +=
        fmt::format(", {} left", format_duration(elapsed * (1 - share) / (share - *first_share_)));
  }
  if (on_terminal_) {
    draw_bar(share, line);
  } else {
    std::cerr << "  " + line + "\n";
  }
}

void ProgressDisplay::wipe() {
  if (std::exchange(bar_is_drawn_, false)) std::cerr << wipe_line;
}

void ProgressDisplay::draw_bar(double share, const std::string& text) {
  // A line that wrapped could not be drawn over.
  const int width = terminal_width() - 1;
  const int cells = std::clamp(width - 62, 5, 40);
  const int done = static_cast<int>(share * cells);
  const std::string line =
      fmt::format("  [{}{}] {}", std::string(done, '#'), std::string(cells - done, '.'), text);
  std::cerr << std::string(wipe_line) + line.substr(0, width);
  bar_is_drawn_ = true;
}

}  // namespace undula

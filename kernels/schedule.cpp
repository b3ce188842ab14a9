#include "kernels/schedule.hpp"

#include <algorithm>

namespace undula {
namespace {

using Slots = std::vector<Schedule::Slot>;
using Launches = std::vector<Tape::Launch>;

bool holds_in_order(const Slots& slots, const Launches& launches) {
  auto next = launches.begin();
  for (const Schedule::Slot& slot : slots) {
    if (next != launches.end() && next->form == slot.form) ++next;
  }
  return next == launches.end();
}

/// Returns the shortest list that holds both in their order.
Slots interleaved(const Slots& slots, const Launches& launches) {
  // This is the most that can be paired among the slots from s on and the launches from l on.
  std::vector<std::vector<int>> pairs(slots.size() + 1, std::vector<int>(launches.size() + 1));
  for (std::size_t s = slots.size(); s-- > 0;) {
    for (std::size_t l = launches.size(); l-- > 0;) {
      pairs[s][l] = slots[s].form == launches[l].form ? pairs[s + 1][l + 1] + 1
                                                      : std::max(pairs[s + 1][l], pairs[s][l + 1]);
    }
  }
  Slots both;
  std::size_t l = 0;
  for (std::size_t s = 0; s < slots.size(); ++s) {
    while (l < launches.size() && launches[l].form != slots[s].form &&
           pairs[s][l + 1] > pairs[s + 1][l]) {
      both.push_back({launches[l++].form});
    }
    if (l < launches.size() && launches[l].form == slots[s].form) ++l;
    both.push_back(slots[s]);
  }
  for (; l < launches.size(); ++l) both.push_back({launches[l].form});
  return both;
}

}  // namespace

void Tape::take_from(Tape& other) {
  for (Launch launch : other.sections.front()) {
    launch.first_word += words.size();
    sections.back().push_back(launch);
  }
  words.insert(words.end(), other.words.begin(), other.words.end());
  other.clear();
}

void Tape::clear() {
  sections.resize(1);
  sections.front().clear();
  words.clear();
}

bool Schedule::admit(const Tape& tape) {
  sections_.resize(std::max(sections_.size(), tape.sections.size()));
  bool has_grown = false;
  for (std::size_t n = 0; n < tape.sections.size(); ++n) {
    if (holds_in_order(sections_[n], tape.sections[n])) continue;
    sections_[n] = interleaved(sections_[n], tape.sections[n]);
    has_grown = true;
  }
  return has_grown;
}

bool Schedule::place(const Tape& tape, const Tape::Word* words, std::span<const Tape::Word*> plan) {
  std::ranges::fill(plan, nullptr);
  auto address = plan.begin();
  bool has_widened = false;
  for (std::size_t n = 0; n < tape.sections.size(); ++n) {
    auto next = tape.sections[n].begin();
    for (Slot& slot : sections_[n]) {
      if (next != tape.sections[n].end() && next->form == slot.form) {
        *address = words + next->first_word;
        has_widened = has_widened || next->blocks > slot.blocks;
        slot.blocks = std::max(slot.blocks, next->blocks);
        ++next;
      }
      ++address;
    }
  }
  return has_widened;
}

std::size_t Schedule::slots() const {
  std::size_t count = 0;
  for (const Slots& section : sections_) count += section.size();
  return count;
}

}  // namespace undula

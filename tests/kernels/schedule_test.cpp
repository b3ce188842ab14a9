#include "kernels/schedule.hpp"

#include <gtest/gtest.h>

#include <string>

namespace undula {
namespace {

/// Each letter is a kernel, whose argument is its place in the text. A bar starts a section.
Tape tape_of(const std::string& letters, unsigned blocks = 1) {
  static const std::array<char, 128> kernels{};
  Tape tape;
  for (std::size_t place = 0; place < letters.size(); ++place) {
    if (letters[place] == '|') tape.sections.emplace_back();
    if (letters[place] != '|') tape.add({&kernels.at(letters[place])}, blocks, place);
  }
  return tape;
}

/// Returns what a member runs when it follows its plan through the schedule.
std::string played(Schedule& schedule, const std::string& letters) {
  const Tape tape = tape_of(letters);
  std::vector<const Tape::Word*> plan(schedule.slots());
  schedule.place(tape, tape.words.data(), plan);
  std::string run;
  auto arguments = plan.begin();
  for (const auto& section : schedule.sections()) {
    for (const Schedule::Slot& slot : section) {
      const Tape::Word* own = *arguments++;
      if (own == nullptr) continue;
      run += letters.at(*own);
      EXPECT_EQ(slot.form, tape_of({run.back()}).sections[0][0].form);
    }
    run += '|';
  }
  return run.substr(0, letters.size());
}

TEST(Schedule, GivesEachMemberItsOwnLaunchesInTheirOrderAndLoops) {
  const std::vector<std::string> members{"abc|de|f", "xabyc|dze|f", "cba|ed|", "|d|ffg|e|a", "a"};
  Schedule schedule;
  for (const std::string& letters : members) schedule.admit(tape_of(letters));
  for (const std::string& letters : members) EXPECT_EQ(played(schedule, letters), letters);
}

TEST(Schedule, AddsOnlyTheSlotsThatNoMemberHasYet) {
  Schedule schedule;
  EXPECT_TRUE(schedule.admit(tape_of("abcd|ef")));
  EXPECT_FALSE(schedule.admit(tape_of("ad|f")));
  EXPECT_TRUE(schedule.admit(tape_of("dabxd|ef")));
  EXPECT_EQ(schedule.slots(), 8);
}

TEST(Schedule, GivesASlotTheBlocksOfItsLargestMember) {
  Schedule schedule;
  schedule.admit(tape_of("a"));
  std::vector<const Tape::Word*> plan(1);
  for (const auto& [blocks, widens] : {std::pair(3, true), {7, true}, {5, false}}) {
    const Tape tape = tape_of("a", blocks);
    EXPECT_EQ(schedule.place(tape, tape.words.data(), plan), widens);
  }
  EXPECT_EQ(schedule.sections()[0][0].blocks, 7);
}

}  // namespace
}  // namespace undula

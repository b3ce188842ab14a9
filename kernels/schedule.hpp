// The launches of a batch's members, and the one list of launches that serves them all.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace undula {

/// Launches can be made as one if they have the same form.
struct LaunchForm {
  const void* kernel = nullptr;  ///< Null stands for `Queue::rejoin`.
  unsigned threads_x = 0;
  unsigned threads_y = 0;
  bool is_aside = false;

  bool operator==(const LaunchForm&) const = default;
};

/// One member's launches, in sections. Every second section is the body of a loop.
struct Tape {
  using Word = std::uint64_t;

  struct Launch {
    LaunchForm form;
    unsigned blocks;
    std::size_t first_word;  ///< Where its arguments start.
  };

  std::vector<std::vector<Launch>> sections{1};
  std::vector<Word> words;
  bool is_aside = false;  ///< Whether launches that are added now are run aside.

  template <class Arguments>
  void add(LaunchForm form, unsigned blocks, const Arguments& arguments) {
    form.is_aside = is_aside;
    sections.back().push_back({form, blocks, words.size()});
    words.resize(words.size() + (sizeof(Arguments) + sizeof(Word) - 1) / sizeof(Word));
    std::memcpy(&words[sections.back().back().first_word], &arguments, sizeof(Arguments));
  }

  /// Moves the launches of a tape that has no loop to the end of this one.
  void take_from(Tape& other);
  void clear();
  [[nodiscard]] bool is_empty() const { return words.empty(); }
};

/// A list of slots that holds every tape's launches in their order. Members whose steps differ, as
/// when the waves of only one break, sit out the slots that they do not need.
class Schedule {
 public:
  struct Slot {
    LaunchForm form;
    unsigned blocks = 0;  ///< The most that a member needs.
  };

  /// Adds the fewest slots that the tape needs. Returns whether it needed any, which renumbers all.
  bool admit(const Tape& tape);

  /// Gives each slot of `plan` the address of its arguments, or null if the tape has no launch in
  /// it. The tape must have been admitted, and `words` is a copy of its own. Returns whether a slot
  /// has got more blocks.
  bool place(const Tape& tape, const Tape::Word* words, std::span<const Tape::Word*> plan);

  [[nodiscard]] const std::vector<std::vector<Slot>>& sections() const { return sections_; }
  [[nodiscard]] std::size_t slots() const;

 private:
  std::vector<std::vector<Slot>> sections_;
};

}  // namespace undula

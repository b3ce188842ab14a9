#include <malloc.h>

#include <cstdint>
#include <cstdio>
#include <iostream>
#include <optional>

#include "base/errors.hpp"
#include "base/memory_limit.hpp"
#include "cli/arguments.hpp"
#include "kernels/ranks.hpp"

namespace {

using undula::Fault;

void report(const Fault& fault) {
  std::fprintf(stderr, "%s: %s\n", fault.status == Fault::defect ? "internal error" : "error",
               fault.message.c_str());
}

int obey(int count, const char* const* words, undula::Ranks& ranks) {
  std::optional<undula::Arguments> arguments;
  ranks.together([&] { arguments = undula::parse_arguments(count, words); });
  const int status = arguments ? undula::execute(*arguments, ranks) : 0;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw undula::EnvironmentError("cannot write to standard output");
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
#ifdef M_ARENA_MAX
  // A heap for each thread would take 64 MB of what `ulimit -v` allows.
  if (undula::address_space_left() != SIZE_MAX) mallopt(M_ARENA_MAX, 1);
#endif
  const auto ranks = undula::join_ranks();
  if (!ranks->is_first()) {  // The first rank speaks for all.
    std::cout.rdbuf(nullptr);
    std::cerr.rdbuf(nullptr);
  }
  int status = 0;
  Fault fault;
  try {
    status = obey(argc, argv, *ranks);
  } catch (const std::exception&) {
    fault = Fault::current();
  }
  const int failure = ranks->end(fault, report);
  return failure != 0 ? failure : status;
}

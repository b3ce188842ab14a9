// What the program tells of a case, a run and itself.
#pragma once

#include <filesystem>

#include "simulation/memory_budget.hpp"
#include "simulation/run.hpp"

namespace undula {

std::string describe_case(const Model& model, const Device& device, const MemoryBudget& memory);

std::string describe_run(const Model& model, const RunSummary& summary,
                         const std::filesystem::path& output);

std::string describe_program();

}  // namespace undula

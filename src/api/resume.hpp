#pragma once

#include "nimber/nimber.hpp"

namespace nimber {

/// `solve` where the options name a checkpoint.
Answer solve_resuming(std::string_view position, const SolveOptions& options, Budget& budget);

}  // namespace nimber

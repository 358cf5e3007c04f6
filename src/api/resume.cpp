#include "api/resume.hpp"

#include "api/answer.hpp"
#include "catalog/notation.hpp"
#include "core/text.hpp"
#include "model/sum.hpp"
#include "search/checkpoint.hpp"

namespace nimber {

Answer solve_resuming(std::string_view position, const SolveOptions& options, Budget& budget) {
  if (options.convention == Convention::misere) throw InputError("no checkpoint can hold a search in misère play");
  SearchCheckpoint checkpoint(*options.checkpoint);
  Notation notation(budget);
  Solver solver;
  const auto read = [&] {
    Parts games = notation.position(position);
    Parts searched;
    for (const GamePtr& game : games) {
      if (game->keep_in(checkpoint, budget)) searched.push_back(game);
    }
    if (searched.empty()) {
      throw InputError(fmt::format(
          "no checkpoint can hold the work on {}. With solve, one can for cram, node-kayles and arc-kayles; "
          "for a heap game, use period or table",
          shorten(std::string(position))));
    }
    checkpoint.resume(shorten(to_text(searched, &budget), 400), budget);
    return games;
  };
  Answer answer;
  try {
    answer = answer_for(position, read, solver, options, budget);
  } catch (...) {
    checkpoint.save();
    throw;
  }
  checkpoint.save();
  return answer;
}

}  // namespace nimber

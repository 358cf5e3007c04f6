#include <algorithm>

#include "catalog/catalog.hpp"
#include "checkpoint_file.hpp"
#include "command.hpp"
#include "print.hpp"

namespace nimber::cli {
namespace {

// Past this many heaps the position is not written out again after each move.
constexpr ptrdiff_t kLongSum = 100;

bool is_long_sum(const std::vector<std::string>& words) {
  ptrdiff_t separators = std::ssize(words) - 1;
  const auto is_one_too_many = [&](char c) {
    return (c == ',' || c == '+' || c == ' ' || c == '\t' || c == ';' || c == '\n') && ++separators > 2 * kLongSum;
  };
  return separators > 2 * kLongSum || std::ranges::any_of(words, [&](const std::string& word) {
           return std::ranges::any_of(word, is_one_too_many);
         });
}

void print_moves(const Answer& answer) {
  if (!answer.moves.empty()) say("Winning move{}:", answer.moves.size() == 1 && !answer.more_moves ? "" : "s");
  for (const Move& move : answer.moves)
    say("  {}{}{}", move.text, move.result.empty() ? "" : ", leaving ", move.result);
  if (!answer.more_moves) {
    if (answer.moves.empty()) say("No move is left, so the other player moved last.");
  } else if (!answer.reason.empty()) {
    say("  There may be {}winning moves that are not listed.", answer.moves.empty() ? "" : "other ");
  } else if (answer.moves.size() == kAllMoves) {
    say("  There are more, past the limit of {} for one answer.", kAllMoves);
  } else if (!answer.moves.empty()) {
    say("  There are more: --moves N or --moves all lists them.");
  }
}

}  // namespace

void print(const Answer& answer) {
  const std::string position =
      shorten(answer.position, 400) + (answer.convention == Convention::misere ? ", misère" : "");
  if (answer.outcome == Outcome::unknown) {
    say("{}: unknown.", position);
  } else if (answer.outcome == Outcome::draw) {
    say("{}: a draw. Neither player can force a win, so best play never ends.", position);
  } else {
    say("{}: the player to move {}.", position, answer.outcome == Outcome::win ? "wins" : "loses");
  }
  say_read(answer.read);
  for (const std::string& rule : answer.rules) say("Rules of {}.", rule);
  if (answer.value) say("Value: {}", answer.value->to_string());
  if (answer.outcome == Outcome::win) print_moves(answer);
  if (!answer.reason.empty()) say("{}: {}.", answer.outcome == Outcome::unknown ? "Why" : "Note", answer.reason);
  if (answer.outcome != Outcome::unknown) say_basis(answer.grounds);
  if (!answer.explanation) return;
  say("");
  for (const std::string& line : answer.explanation->lines) say("{}", line);
}

Exit run_solve(const Arguments& arguments) {
  if (arguments.has("--batch")) {
    if (arguments.has("--checkpoint") || arguments.has("--checkpoint-every"))
      throw InputError("a checkpoint holds the search of one position, so it cannot go with --batch");
    return run_batch(arguments);
  }
  if (arguments.has("--words")) throw InputError("--words chooses the verdicts of --batch, so it needs that flag too");
  Arguments full = arguments;
  Reading from_stdin{"-", "one position"};
  // "-" stands for stdin, alone or after a game's name.
  if (full.operands.back() == "-") {
    full.operands.back() =
        input::read_position(read_stdin(), layout(arguments), game_names(), [&](const std::string& note) {
          complain(note);
          from_stdin.notes.push_back(note);
        });
  }
  if (!full.has("--json") && is_long_sum(full.operands)) full.values["--no-results"];
  CheckpointFile checkpoint(full);
  protocol::Result result = ask(full, checkpoint.if_named());
  if (full.has("--json") && !from_stdin.notes.empty()) std::get<Answer>(result).read.push_back(from_stdin);
  return checkpoint.finish(report(full, result));
}

}  // namespace nimber::cli

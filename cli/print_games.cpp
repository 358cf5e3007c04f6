// What is found about a whole game in normal play.
#include "print.hpp"

namespace nimber::cli {
namespace {

void print_outcomes(const OutcomePeriod& outcomes) {
  constexpr size_t kShown = 20;
  std::vector<std::string> lost;
  for (const uint64_t residue : std::span(outcomes.losing).first(std::min(kShown, outcomes.losing.size())))
    lost.push_back(std::to_string(residue));
  const bool proved = outcomes.status == PeriodStatus::proved;
  say("Outcomes alone, {}: preperiod {}, period {}.", proved ? "proved" : "observed", outcomes.preperiod,
      outcomes.period);
  const std::string which =
      lost.empty() ? "no heap is lost"
      : outcomes.period == 1
          ? "every heap is lost"
          : fmt::format("a heap is lost when n mod {} is {}", outcomes.period,
                        outcomes.losing.size() > kShown ? join(lost, ", ") + ", …" : list_in_words(lost, "or"));
  say("  for n ≥ {}, {}{}", outcomes.preperiod, which, proved ? "" : ", as far as computed");
}

}  // namespace

void print(const Period& found) {
  say("{}: {}.", shorten(found.game), found.description);
  if (found.period && found.preperiod && found.saltus) {
    const bool rises = *found.saltus > 0;
    say("{}: preperiod {}, period {}{}.", found.status == PeriodStatus::proved ? "Proved" : "Observed, not proved",
        *found.preperiod, *found.period, rises ? fmt::format(", saltus {}", *found.saltus) : "");
    say("  g(n + {}) = g(n){} for {}", *found.period, rises ? fmt::format(" + {}", *found.saltus) : "",
        found.status == PeriodStatus::proved ? fmt::format("every n ≥ {}", *found.preperiod)
                                             : fmt::format("n ≥ {}, as far as computed", *found.preperiod));
  } else {
    say("No period found.");
  }
  const bool computed = found.status == PeriodStatus::proved && found.computed_to > 0;
  say("Basis: {}{}.", found.basis, computed ? fmt::format(", from heaps 0 to {}", found.computed_to) : "");
  if (!found.reason.empty()) say("Why no proof: {}.", found.reason);
  if (found.outcomes) print_outcomes(*found.outcomes);
}

void print(const Count& found) {
  say("{}{}: {}.", shorten(found.game), found.convention == Convention::misere ? ", misère" : "", found.description);
  const std::string heaps =
      found.heaps == 1 ? "one heap" : fmt::format("{} {}ordered heaps", found.heaps, found.unordered ? "un" : "");
  say("Positions of {} of {} to {}{}, for the player to move{}:", heaps, found.from, found.to,
      where_clause(found.where), found.modulus ? fmt::format(", modulo {}", *found.modulus) : "");
  if (!found.losing || !found.winning) {
    say("  unknown\nWhy: {}.", found.reason);
    return;
  }
  say("  losing   {}\n  winning  {}", found.losing->to_string(), found.winning->to_string());
  if (found.drawn > 0) say("  drawn    {}", found.drawn->to_string());
  if (found.total && found.totalled)
    say("The total of {} over the losing ones:\n  total    {}{}", shorten(*found.totalled),
        found.total_is_negative ? "-" : "", found.total->to_string());
  say_basis(found.grounds);
}

void print(const Comparison& found) {
  const std::string games = fmt::format("{} and {}{}", shorten(found.first), shorten(found.second),
                                        found.convention == Convention::misere ? ", in misère play," : "");
  if (const auto& difference = found.difference) {
    const std::string position = join(difference->position, ",");
    const auto& both = difference->outcomes;
    say("{} first differ at {}, with {}.", games,
        difference->position.size() == 1 ? "heap " + position : "(" + position + ")",
        both ? fmt::format("a {} and a {} for the player to move", name((*both)[0]), name((*both)[1]))
             : fmt::format("values {} and {}", difference->first, difference->second));
  } else if (found.equal_for_ever) {
    say("{} have the same {} at every heap from {} on.", games, found.outcomes ? "outcome" : "value", found.from);
  } else if (found.equal_to) {
    say("{} have the same {} from {} to {}{}.", games, found.outcomes ? "outcomes" : "values", found.from,
        *found.equal_to, where_clause(found.where));
  }
  if (!found.reason.empty()) say("Stopped early: {}.", found.reason);
  if (!found.grounds.empty()) say_basis(found.grounds);
}

void print(const Claim& found) {
  say("{}{}: {}.", shorten(found.game), found.convention == Convention::misere ? ", misère" : "", found.description);
  say("Claim: {}", shorten(found.statement, 400));
  if (const auto& wrong = found.counterexample) {
    std::vector<std::string> numbers = found.names;
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] += " = " + wrong->position[i].to_string();
    const bool is_value = wrong->claimed.find("loss") == std::string::npos;
    say("Refuted. The least counterexample is {}: {}.", join(numbers, ", "),
        !is_value
            ? fmt::format("it is a {} for the player to move", wrong->actual)
            : fmt::format("its value is {}{}", wrong->actual, wrong->claimed.empty() ? "" : ", not " + wrong->claimed));
  } else if (found.status == Claim::Status::proved) {
    say("Proved for all positions.");
  } else if (found.status == Claim::Status::holds) {
    say("Not proved. It holds up to {}, in {}.", found.checked_to.value_or(0), counted(found.positions, "position"));
  } else {
    say("Unknown: no position was checked.");
  }
  if (!found.reason.empty()) say_wrapped(fmt::format("Why no proof: {}.", found.reason), 0);
  if (!found.grounds.empty()) say_basis(found.grounds);
}

void print(const Verification& report) {
  say("{}: {}.", shorten(report.game), report.description);
  say("Backward induction from the rules alone, in {} play:",
      report.convention == Convention::normal ? "normal" : "misère");
  say("  positions   {}\n  losing      {}\n  mismatches  {}", report.positions, report.losing, report.mismatches);
  if (const auto& facts = report.facts) {
    say("The two facts behind the strategy:");
    say("  {} of {} positions with a non-zero nim-sum have a move to zero.", facts->nonzero_with_move_to_zero,
        facts->nonzero_positions);
    say("  {} of {} positions with a zero nim-sum have a move to zero.", facts->zero_with_move_to_zero,
        facts->zero_positions);
  }
  if (!report.reason.empty()) say("Stopped early: {}.", report.reason);
  if (report.mismatches > 0) {
    say("The solver is wrong: {}.", report.first_mismatch);
  } else if (report.reason.empty()) {
    say("The solver agrees on every outcome, and each move that it chose is legal and wins.");
  }
}

void print(const protocol::CheckedProof& proof) {
  const ProofCheck& check = proof.check;
  say("{}{}: {}.", shorten(proof.game), proof.convention == Convention::misere ? ", misère" : "", proof.description);
  if (const auto& found = proof.period; found && found->preperiod && found->period) {
    say("{}: preperiod {}, period {}.",
        found->status == PeriodStatus::proved ? "Proved by the periodicity theorem" : "Observed, not proved",
        *found->preperiod, *found->period);
  }
  if (!proof.reason.empty()) {
    say("No file was written: {}.", proof.reason);
    return;
  }
  say("Wrote {}{}. Its theorems:", proof.file,
      proof.heaps > 0 ? fmt::format(", with a certificate of {} heaps", proof.heaps) : "");
  for (const std::string& theorem : proof.theorems) say("  {}", theorem);
  if (!proof.statement.empty()) say("For all natural numbers: {}", shorten(proof.statement, 400));
  if (check.lean.empty()) {
    say("The file is unchecked: {}.\nTo check it, run lean on it.", check.reason);
  } else {
    say("Checked by Lean. Axioms: {}.", check.axioms.empty() ? "none" : join(check.axioms, ", "));
  }
}

void print(const std::vector<GameInfo>& games) {
  for (const GameInfo& game : games) {
    say("{}", game.syntax);
    say_wrapped(game.rules, 4);
    say("    Example: nimber solve '{}'\n    Source: {}\n", game.example, game.source);
  }
  say("Join games with +. Numbers may be written 10^100, 2^64-1, 1e9, 1_000_000 or 0x1f.");
}

}  // namespace nimber::cli

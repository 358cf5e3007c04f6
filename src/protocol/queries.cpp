// Every query. A line that reads a field here gives it to every front end.
#include <algorithm>

#include "core/limits.hpp"
#include "core/scanner.hpp"
#include "core/text.hpp"
#include "host/lean.hpp"
#include "protocol/query.hpp"

namespace nimber::protocol {
namespace {

constexpr double kShort = 30;  // Seconds, for one position.
constexpr double kLong = 60;   // For work that may never end.

Convention convention(Form& form) {
  return form.flag("misere", "The player who moves last loses") ? Convention::misere : Convention::normal;
}

bool assume_period(Form& form) {
  const bool pattern =
      form.flag("assume_pattern", "Let a formula or period that is only observed answer; the basis then says so");
  return form.flag("assume_period", "Another spelling of --assume-pattern") || pattern;
}

std::optional<uint64_t> capped(const std::optional<Natural>& number) {
  return number ? std::optional(number->capped()) : std::nullopt;
}

std::optional<Natural> heaps(Form& form) {
  return form.number("heaps", "K", "Numbers in each position (default: those of one game)");
}

std::optional<std::string> where(Form& form) {
  return form.text("where", "EXPR", "Keep only the positions where this Lua expression is true");
}

TableOptions range(Form& form) {
  TableOptions options;
  options.to = form.required_number("to", "N", "The last heap");
  options.from = form.number("from", "A", "The first heap (default: 0)").value_or(0);
  options.heaps = heaps(form);
  options.convention = convention(form);
  options.where = where(form);
  return options;
}

bool unordered(Form& form) { return form.flag("unordered", "Take only positions whose numbers never fall"); }

Task read_solve(Form& form) {
  return {kShort, [position = form.operand("position"), options = solve_options(form)](Budget& budget) {
            SolveOptions kept = options;
            kept.checkpoint = budget.limits().checkpoint;
            return solve(position, kept, budget);
          }};
}

Task read_table(Form& form) {
  const std::string game = form.operand("game");
  TableOptions options = range(form);
  options.unordered = unordered(form);
  const bool losing = form.flag("losing", "List only the lost positions");
  const bool records = form.flag("records", "List only the values that exceed all before them");
  options.only = losing ? Only::losing : records ? Only::records : Only::all;
  const bool summary =
      form.flag("summary", "Give the last, largest and sum of the values, and the zeros, with no listing");
  return {std::nullopt, [=](Budget& budget) {
            if (losing && records) throw InputError("expected only one of losing and records");
            return summary ? Result(summarize(game, options, budget)) : Result(table(game, options, budget));
          }};
}

Task read_period(Form& form) {
  const std::string game = form.operand("game");
  const std::optional<uint64_t> to = capped(form.number("to", "N", "Compute no heap past N, with no default timeout"));
  return {to ? std::nullopt : std::optional(kLong), [=](Budget& budget) { return period(game, to, budget); }};
}

Task read_formula(Form& form) {
  const std::string game = form.operand("game");
  const FormulaOptions options{heaps(form), convention(form),
                               form.flag("values", "Find the values, not only the lost positions"), form.is_timed()};
  const std::string format =
      form.text("format", "FORMAT", "Give the automaton as dot (for Graphviz), walnut or svg").value_or("text");
  return {
      kShort, [=](Budget& budget) {
        const std::vector<std::string> formats{"text", "json", "dot", "walnut", "svg"};
        if (std::ranges::count(formats, format) == 0)
          throw InputError(fmt::format("unknown format '{}'.{}", shorten(format, 40), expected_names(format, formats)));
        ExportedFormula found{find_formula(game, options, budget)};
        if (found.automaton && format != "text" && format != "json")
          found.exported = format == "dot" ? to_dot(found) : format == "walnut" ? to_walnut(found) : plot(found);
        return found;
      }};
}

Task read_survey(Form& form) {
  return {std::nullopt, [options = survey_options(form)](Budget& budget) { return survey(options, {}, budget); }};
}

Task read_quotient(Form& form) {
  const std::string game = form.operand("game");
  const std::optional<uint64_t> to = capped(form.number("to", "N", "Compute no heap past N"));
  return {kLong, [=](Budget& budget) { return quotient(game, to, budget); }};
}

Task read_genus(Form& form) {
  return {kShort, [position = form.operand("position")](Budget& budget) { return genus(position, budget); }};
}

Task read_count(Form& form) {
  const std::string game = form.operand("game");
  const TableOptions sizes = range(form);
  CountOptions options{.heaps = sizes.heaps, .from = sizes.from, .to = sizes.to, .convention = sizes.convention};
  options.unordered = unordered(form);
  options.modulus = form.number("mod", "M", "Give the counts modulo M");
  options.assume_period = assume_period(form);
  options.where = sizes.where;
  options.total = form.text("total", "EXPR", "Add up this Lua expression over the lost positions");
  return {kLong, [=](Budget& budget) { return count(game, options, budget); }};
}

Task read_compare(Form& form) {
  const std::string first = form.operand("first");
  const std::string second = form.operand("second");
  TableOptions options = range(form);
  options.outcomes = form.flag("outcomes", "Compare who wins, not the values");
  return {kLong, [=](Budget& budget) { return compare(first, second, options, budget); }};
}

Task read_claim(Form& form) {
  const std::string game = form.operand("game");
  const ClaimOptions options{form.text("lost", "EXPR", "The claim: a position is lost exactly when this is true"),
                             form.text("value", "EXPR", "The claim: this is the value of each position"),
                             where(form),
                             form.number("from", "A", "The claim is about no number below A").value_or(0),
                             form.number("to", "N", "If there is no proof, check every position up to N"),
                             heaps(form),
                             convention(form),
                             form.is_timed()};
  return {kLong, [=](Budget& budget) { return claim(game, options, budget); }};
}

Task read_calc(Form& form) {
  return {kShort, [expression = form.operand("expression")](Budget& budget) { return calculate(expression, budget); }};
}

Task read_verify(Form& form) {
  const std::string game = form.operand("game");
  VerifyOptions options;
  options.to = form.required_number("to", "N", "The largest heap").capped();
  options.heaps = capped(form.number("heaps", "K", "Heaps in each position (default: 3, or the numbers of one game)"));
  options.convention = convention(form);
  return {std::nullopt, [=](Budget& budget) { return verify(game, options, budget); }};
}

Task read_prove(Form& form) {
  const std::string game = form.operand("game");
  const auto to = capped(form.number("to", "N", "Look for the period in no heap past N, with no default timeout"));
  const ProveOptions options{convention(form),
                             form.text("lost", "EXPR", "Prove that a position is lost exactly when this is true"),
                             heaps(form), form.flag("values", "Prove a rule's values, not only its lost positions")};
  const auto lean =
      form.text("lean", "PROGRAM", fmt::format("The Lean to run (default: look for {})", lean_version()), true);
  const bool unchecked = form.flag("no_check", "Write the proof without running Lean", true);
  return {to ? std::nullopt : std::optional(kLong),
          [=, local = form.is_local(), timed = form.is_timed()](Budget& budget) {
            if (lean && unchecked) throw InputError("expected --lean or --no-check, but found both");
            const std::optional<std::string> program = lean ? std::optional(host::program_path(*lean)) : std::nullopt;
            CheckedProof proof{prove(game, to, options, budget)};
            if (unchecked || !local)
              proof.check.reason = local ? "--no-check was given" : "Lean cannot be run from here";
            if (unchecked || !local || !proof.reason.empty()) return proof;
            try {
              // The default limit is for a search that may never end. Lean's work is bounded.
              Budget untimed = budget.overtime();
              proof.check = host::check_proof(proof, program, timed ? budget : untimed);
            } catch (const Undecided& error) {
              proof.check.reason = fmt::format("{} while Lean was checking", error.what());
              proof.was_cut_short = true;
            }
            return proof;
          }};
}

Task read_games(Form& form) {
  const auto lowered = [](std::string text) { return std::ranges::transform(text, text.begin(), lower), text; };
  return {std::nullopt, [=, word = lowered(form.operand("word", false))](Budget& /*budget*/) {
            std::vector<GameInfo> chosen = games();
            std::erase_if(chosen, [&](const GameInfo& game) {
              return lowered(game.name + " " + game.rules).find(word) == std::string::npos;
            });
            if (chosen.empty())
              throw InputError(fmt::format("no game mentions '{}'; 'nimber games' lists them all", shorten(word, 40)));
            return chosen;
          }};
}

Task read_view(Form& form) {
  const std::string position = form.operand("position");
  const size_t moves =
      form.count("moves", "How many legal moves to list in each component (default: 200)", 200, kAllMoves);
  return {kShort, [=, played = convention(form)](Budget& budget) {
            const Match match(position, played, budget.limits());
            return View{match.position(), match.rules(), match.read(), match.over(), match.view(moves, budget)};
          }};
}

Task read_move(Form& form) {
  const std::string position = form.operand("position");
  return {kShort, [=, move = form.operand("move")](Budget& budget) {
            return Match(position, Convention::normal, budget.limits()).play(move, budget);
          }};
}

Task read_reply(Form& form) {
  const std::string position = form.operand("position");
  return {kShort, [=, played = convention(form)](Budget& budget) {
            return Match(position, played, budget.limits()).suggest(budget);
          }};
}

Task read_selfplay(Form& form) {
  const SelfplayOptions options{form.operand("game"),
                                form.required_number("heaps", "K", "Heaps in each position").capped(),
                                form.required_number("to", "N", "The largest heap").capped(),
                                form.required_number("games", "N", "How many games to play").capped(),
                                form.number("seed", "N", "The same seed gives the same games").value_or(0).capped()};
  return {kShort, [=](Budget& budget) { return selfplay(options, budget); }};
}

}  // namespace

SolveOptions solve_options(Form& form) {
  SolveOptions options;
  options.convention = convention(form);
  options.outcome_only = form.flag("outcome_only", "Skip the value, which may take far longer, and list one move");
  options.moves = form.count("moves", "How many winning moves to list (default: 10)",
                             options.outcome_only ? 1 : options.moves, kAllMoves);
  options.results = !form.flag("no_results", "Leave out the position that each move leaves");
  options.explain = form.flag("explain", "Show how the answer is found");
  options.assume_period = assume_period(form);
  return options;
}

SurveyOptions survey_options(Form& form) {
  SurveyOptions options{form.operands("patterns"), form.required_number("to", "N", "Compute no heap past N").capped()};
  if (options.to >= limit::kTableHeaps)
    throw InputError(fmt::format("a survey goes no further than the limit of {} heaps", limit::kTableHeaps));
  return options;
}

std::span<const Query> queries() {
  static const std::vector<Query> kQueries{
      {"solve",
       "Say who wins a position, its value, and the winning moves",
       read_solve,
       {"nimber solve 3 4 5", "nimber solve 3 4 5 --explain", "nimber solve kayles 10 20",
        "nimber solve 'nim(3,5,7) + kayles(10^30) + take[1,3,4](100) + cram(4x5)'", "nimber solve 2 1 1 --misere",
        "seq 1000 | nimber solve -", "nimber solve 'rule[@examples/halving.lua,k=3](1000)'",
        "seq 20 | nimber solve --batch 'take[1,3,4]' --words First,Second"}},
      {"table",
       "List the values of a game's heaps",
       read_table,
       {"nimber table kayles --to 83", "nimber table 'take[primes]' --to 100 --format bfile",
        "nimber table 0.07 --from 10^30 --to 10^30+9 --format csv", "nimber table wythoff --to 60 --plot wythoff.svg",
        "nimber table grundy --to 2^16 --summary", "nimber table grundy --to 2000 --losing",
        "nimber table 'moore[2]' --heaps 4 --to 7 --losing --unordered", "nimber table 'chomp(3x?)' --from 1 --to 12"}},
      {"period",
       "Find the least preperiod and period of a heap game, and prove them",
       read_period,
       {"nimber period kayles", "nimber period 'take[2,5,7]'", "nimber period 0.16 --json",
        "nimber period 0.3F --to 120"}},
      {"formula",
       "Find which positions of a game are lost, at any size, and prove it",
       read_formula,
       {"nimber formula 'rule[@examples/two-boxes.lua]'", "nimber formula nim --heaps 3 --misere",
        "nimber formula 'rule[if n > 0 then move(n - 1) move(n // 2) end]' --values --json"}},
      {"claim",
       "Prove a conjecture about a game, refute it, or say how far it holds",
       read_claim,
       {"nimber claim nim --heaps 3 --lost 'a ~ b ~ c == 0'",
        "nimber claim 'rule[@examples/two-boxes.lua]' --from 1 --lost 'a % 2 == 1 and b % 2 == 1'",
        "nimber claim kayles --where 'n >= 71' --value 'g(n + 12)'"}},
      {"survey",
       "Find the period of every game of a family, easy games first",
       read_survey,
       {"nimber survey '0.?\?' --to 10000 --out two-digits.jsonl",
        "nimber survey 'take[?,?,? <= 10]' --to 1000 --out take.jsonl",
        "nimber survey kayles 0.137 '4.?' --to 2^12 --out -"}},
      {"quotient",
       "Find the misère quotient of a heap game, or of all that can arise from a position",
       read_quotient,
       {"nimber quotient kayles", "nimber quotient 0.07 --to 24", "nimber quotient 'notakto(3x3)'",
        "nimber quotient 0.123 --json"}},
      {"genus",
       "Give a position's misère genus, and say whether it is tame or wild",
       read_genus,
       {"nimber genus 'kayles(5)'", "nimber genus 2 2", "nimber genus 'kayles(10^30) + nim(3)' --json"}},
      {"count",
       "Count the lost and won positions of several heaps",
       read_count,
       {"nimber count 'take[squares]' --heaps 3 --to 10^5 --unordered", "nimber count 0.07 --from 1 --to 10^6",
        "nimber count kayles --heaps 1000 --from 1 --to 10^18 --mod 10^9+7",
        "nimber count wythoff --to 10^18 --where 'a < b' --total 'a + b'"}},
      {"compare",
       "Find the first heap at which the values of two games differ",
       read_compare,
       {"nimber compare 0.161 0.36 --to 1000", "nimber compare 'take[1,2]' 'take[powers(2)]' --to 10^18",
        "nimber compare nim 'moore[2]' --heaps 3 --to 5"}},
      {"calc",
       "Do nimber arithmetic: + * / ^, sqrt, inv and mex",
       read_calc,
       {"nimber calc '3141 * 5926'", "nimber calc 'sqrt(5) + 1/7 + mex(0,1,3)'", "nimber calc '[2^64-1]^2'",
        "printf '5 * 6\\n5 * 7\\n' | nimber calc"}},
      {"verify",
       "Check the solver against backward induction on every small position",
       read_verify,
       {"nimber verify nim --heaps 3 --to 15", "nimber verify kayles --heaps 2 --to 12 --misere",
        "nimber verify wythoff --heaps 2 --to 50"}},
      {"prove",
       "Write a Lean proof of a game's solution, and have Lean check it",
       read_prove,
       {"nimber prove kayles --out kayles.lean", "nimber prove 'take[2,5,7]' --out take.lean --json",
        "nimber prove nim --out nim.lean", "nimber prove 'rule[@examples/two-boxes.lua]' --out two-boxes.lean"}},
      {"games",
       "List the games, with rules, an example and a source",
       read_games,
       {"nimber games", "nimber games kayles", "nimber games --json"}},
      {"view", "Give each component of a position, with its picture and its legal moves", read_view},
      {"move", "Check a move, typed as people type them", read_move},
      {"reply", "Give the machine's move", read_reply},
      {"selfplay", "Have the machine play random won positions against random moves", read_selfplay}};
  return kQueries;
}

}  // namespace nimber::protocol

// Which kind of proof a game gets: the library's own, a certificate of its period, or one of its formula.
#include "api/formulas.hpp"
#include "check/proof_writer.hpp"
#include "check/rule/rule_file.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "games/games.hpp"
#include "nimber/study.hpp"

namespace nimber {
namespace {

class FormulaProver {
 public:
  FormulaProver(RulesetPtr ruleset, const ProveOptions& options, Proof& proof, Budget& budget)
      : valuer_(std::move(ruleset), options.convention, budget),
        options_(options),
        width_(valuer_.width(options.heaps)),
        proof_(proof),
        budget_(budget) {}

  // Throws Undecided if there is no proof.
  void write(bool has_lines) {
    if (width_ > formula::kMostNumbers)
      throw InputError(fmt::format("{} numbers pass the limit of {} for a formula", width_, formula::kMostNumbers));
    const formula::Question question{static_cast<formula::Variable>(width_), options_.convention, options_.values};
    const formula::Finder& finder = valuer_.formulas().finder(question, budget_);
    if (!finder.can_prove())
      throw Undecided("Lean can check a formula only from linear moves, and " + finder.obstacle());
    lean::Solution solution{
        fmt::format("The solution of {}{}: {}.", proof_.game,
                    options_.convention == Convention::misere ? " in misère play" : "", proof_.description),
        *finder.rule(), finder.names(), finder.order(), options_.convention};
    for (formula::Clause& clause : solution.rule.clauses) clause.line *= has_lines ? 1 : 0;
    if (options_.values) {
      solution.rule = solution.rule + formula::nim_rule();
      solution.names.emplace_back("value");
      solution.order.push_back({formula::Linear::of(question.width)});
      solution.about +=
          " The last number is a Nim heap beside the game, and the two are lost just when it is the game's value.";
    }
    if (options_.lost) {
      try {
        solution.lost = meaning(*options_.lost);
        return finish(solution);
      } catch (const formula::NotLinear& error) {
        throw Undecided(
            fmt::format("the claim is true, but {}; without --lost the theorem names an automaton", error.what()));
      }
    }
    if (!seek_proof(valuer_, question, formula::Finder::kEffort, budget_).proved())
      throw Undecided("no formula was proved: " + finder.reason());
    solution.automaton = &*finder.proved()->automaton;
    try {
      if (finder.statement() && !finder.statement()->lua.empty()) solution.lost = meaning(finder.statement()->lua);
      if (solution.lost) return finish(solution);
    } catch (const formula::NotLinear&) {
      solution.lost.reset();
    }
    if (finder.statement())
      solution.about +=
          " The automaton in its theorem is nimber's for this formula: " + finder.statement()->words + ".";
    finish(solution);
  }

 private:
  formula::Expression meaning(const std::string& text) {
    using Gives = lua::UserExpression::Gives;
    const lua::Meaning own =
        valuer_.expression("--lost", text, options_.values ? Gives::number : Gives::truth, width_)->meaning();
    const auto value = formula::Expression::variable(static_cast<formula::Variable>(width_));
    return options_.values ? equal(formula::Expression::constant(own.denominator) * value, own.result) : own.result;
  }

  void finish(const lean::Solution& solution) {
    const auto afford = [&](const lean::Cost& cost) {
      if (cost.seconds > limit::kProofMinutes * 60 || cost.peak_bytes > static_cast<double>(budget_.limits().memory))
        refuse_certificate(proof_, "Lean would need at least", cost.seconds, cost.peak_bytes, budget_);
    };
    lean::RuleFile file = rule_file(solution, afford, budget_);
    proof_.text = std::move(file.text);
    proof_.theorems = std::move(file.theorems);
    proof_.statement = std::move(file.statement);
  }

  Valuer valuer_;
  const ProveOptions& options_;
  size_t width_;
  Proof& proof_;
  Budget& budget_;
};

// False, with the reason or the counterexample, unless nimber itself has proved it.
bool is_proved(std::string_view game, const ProveOptions& options, Proof& proof, Budget& budget) {
  const Claim found =
      claim(game, {.lost = options.lost, .heaps = options.heaps, .convention = options.convention}, budget);
  if (const auto& wrong = found.counterexample) {
    proof.counterexample = wrong->position;
    std::vector<std::string> numbers = found.names;
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] += " = " + wrong->position[i].to_string();
    proof.reason = fmt::format("the claim is false at {}, which is a {} for the player to move", join(numbers, ", "),
                               wrong->actual);
  } else if (found.status != Claim::Status::proved) {
    proof.reason = "the claim was not proved: " + found.reason;
  }
  return proof.reason.empty();
}

}  // namespace

Proof prove(std::string_view game, std::optional<uint64_t> to, Budget& budget) { return prove(game, to, {}, budget); }

Proof prove(std::string_view game, std::optional<uint64_t> to, const ProveOptions& options, Budget& budget) {
  if (to && *to >= limit::kTableHeaps) to = limit::kTableHeaps - 1;
  if (options.lost && options.values) throw InputError("expected --lost or --values, but found both");
  const RulesetPtr ruleset = read_game_or_slice(game, budget);
  if (dynamic_cast<const Slice*>(ruleset.get()) != nullptr)
    throw InputError("moves leave a game with ?, so a proof is of the whole game; name it without a position");
  Proof proof;
  proof.game = ruleset->name();
  proof.description = ruleset->description();
  proof.convention = options.convention;
  // The library's theorems, and those of a period, give every value of any number of heaps.
  const bool is_plain = !options.lost && options.convention == Convention::normal;
  const bool is_rule = ruleset->formulas() != nullptr;
  try {
    if (options.lost && !is_proved(game, options, proof, budget)) return proof;
    const Traits& traits = ruleset->traits();
    if (is_plain && !is_rule && has_own_proof(*ruleset) &&
        (traits.octal_most_taken || (!options.heaps && !options.values)))
      return write_proof(*ruleset, to, proof, budget), proof;
    if (!is_rule && !traits.lua) {
      throw Undecided(traits.octal_most_taken
                          ? "this game is proved only in normal play, and by its values"
                          : "the Lean library covers only finite octal codes, and games whose moves are linear and "
                            "never split");
    }
    try {
      const RulesetPtr linear =
          !is_rule && traits.octal_most_taken ? Notation(budget).game("rule[" + traits.lua(1) + "]") : ruleset;
      FormulaProver(linear, options, proof, budget).write(is_rule);
    } catch (const Undecided&) {
      const std::optional<Code> code = is_plain && is_rule ? ruleset->formulas()->code(budget) : std::nullopt;
      const RulesetPtr twin = code ? make_code(*code, code->text()) : nullptr;
      if (!twin || !has_own_proof(*twin)) throw;
      proof.description += fmt::format(". Its moves are those of {}", shorten(twin->name(), 60));
      write_proof(*twin, to, proof, budget);
    }
  } catch (const Undecided& error) {
    proof.reason = error.what();
  }
  return proof;
}

}  // namespace nimber

// The words of the moves and the facts about them are built in the same shape, so that Lean takes them as the same by
// definition: `∨` and `∧` lean to the right, and the moves that change the same numbers stand together.
#include "check/rule/rule_file.hpp"

#include <ranges>

#include "core/text.hpp"

namespace nimber::lean {
namespace {

using formula::Clause;

std::string tuple(const Names& parts) { return parts.size() == 1 ? parts[0] : "(" + join(parts, ", ") + ")"; }

class RuleWriter {
 public:
  RuleWriter(const Solution& solution, formula::Numeration numeration, const std::function<void(const Cost&)>& afford,
             Budget& budget)
      : solution_(solution), width_(solution.rule.width), facts_(numeration, afford, budget) {
    std::vector<std::string> all = solution.names;
    for (Clause clause : solution.rule.clauses) {
      // Equations cut the most, so the facts start from them.
      std::ranges::stable_partition(clause.conditions,
                                    [](const auto& own) { return own.kind != formula::Condition::Kind::zero; });
      auto group = std::ranges::find(groups_, clause.to, [](const std::vector<Clause>& own) { return own[0].to; });
      (group == groups_.end() ? groups_.emplace_back() : *group).push_back(clause);
      while (all.size() + width_ < clause.variables)
        all.push_back(all.size() == width_ ? "k" : fmt::format("k{}", all.size() - width_ + 1));
    }
    names_ = lean_names(all);
    own_.assign(names_.begin(), names_.begin() + static_cast<ptrdiff_t>(width_));
    const Names primed = mapped(
        own_, [](const std::string& name) { return name.ends_with("»") ? replace_all(name, "»", "'»") : name + "'"; });
    names_.insert(names_.begin() + static_cast<ptrdiff_t>(width_), primed.begin(), primed.end());
  }

  RuleFile write() {
    const bool is_misere = solution_.convention == Convention::misere;
    const std::string words = solution_.lost ? lean::words(*solution_.lost, names_)
                                             : "automaton.Accepts numeration [" + join(own_, ", ") + "]";
    const Fact lost = solution_.lost ? facts_.spelt(facts_.of(*solution_.lost, width_), width_)
                                     : facts_.accepted(*solution_.automaton, "automaton");
    Fact won = leading_to(lost, true);
    if (is_misere) won = facts_.either(won, leading_to(facts_.always(), false).negated());
    // These are not the user's, so that none hides a fact.
    const Names numbers = mapped(formula::first_variables(width_), [](Variable v) { return fmt::format("x{}", v); });
    const std::string closure = facts_.never(facts_.both(lost, won), numbers);
    const std::string progress = facts_.never(facts_.both(lost.negated(), won.negated()), numbers);

    const std::string prefix = is_misere ? "Misere" : "";
    RuleFile file{{}, fmt::format("{}Loses move {} ↔ {}", prefix, tuple(own_), words)};
    const std::string pattern = width_ == 1 ? numbers[0] : "⟨" + join(numbers, ", ") + "⟩";
    const std::string text = fmt::format(
        R"(
/-! # The certificate -/

-- Lean needs about {seconds:.0f} s and {megabytes:.0f} MB for it, beside what the library takes.

namespace Nimber.Game
{options}set_option linter.unusedVariables false

noncomputable section

{facts}
end

/-! # The game -/

/-- The moves. Each reads: for any new numbers that meet these conditions, the `next` position may be this one. -/
def move : {type} → {type} → Prop
  | {position}, next =>
{moves}

/-- Every move lowers the first of these numbers, or keeps it and lowers the next, and so on. -/
def order : {type} → {order_type}
  | {position} => {order}

def lost : {type} → Prop
  | {position} => {words}

/-! # The solution -/

theorem play_ends : WellFounded fun q p => move p q := by
  refine ends_of_order {descent} order ?_
  rintro {pattern} _ {cases} <;> dsimp only [order] <;> omega

theorem leads (wanted : {type} → Prop) ({numbers} : Nat) : (∃ next, move {generic} next ∧ wanted next) ↔
{leads} :=
  {leads_proof}

theorem winner (p : {type}) : ({prefix}Loses move p ↔ lost p) ∧ ({prefix}Wins move p ↔ ¬ lost p) :=
  solve{solver}_rule play_ends lost
    (by rintro {pattern}; rw [{rewrites}]; exact {closure})
    (by rintro {pattern}; rw [{rewrites}]; exact {progress}) p

/-- The player to move loses exactly these positions{play}. -/
theorem loses ({own} : Nat) : {statement} :=
  (winner {position}).1

/-- The player to move wins all others. -/
theorem wins ({own} : Nat) : {prefix}Wins move {position} ↔ ¬ ({words}) :=
  (winner {position}).2

end Nimber.Game
)",
        fmt::arg("seconds", facts_.cost().seconds), fmt::arg("megabytes", facts_.cost().peak_bytes / 1e6),
        fmt::arg("options", kLeanOptions), fmt::arg("facts", facts_.text()), fmt::arg("type", product_type(width_)),
        fmt::arg("position", tuple(own_)), fmt::arg("moves", moves(names_, "next = ", true)),
        fmt::arg("order_type", product_type(measures())), fmt::arg("order", order()), fmt::arg("words", words),
        fmt::arg("descent", descent(measures())), fmt::arg("pattern", pattern), fmt::arg("cases", cases()),
        fmt::arg("numbers", join(numbers, " ")), fmt::arg("generic", tuple(numbers)),
        fmt::arg("leads", moves(mapped(formula::first_variables(names_.size()),
                                       [](Variable v) { return fmt::format("x{}", v); }),
                                "wanted ", false)),
        fmt::arg("leads_proof", leads_proof()), fmt::arg("prefix", prefix),
        fmt::arg("solver", is_misere ? "_misere" : ""),
        fmt::arg("rewrites", is_misere ? "leads lost, leads fun _ => True" : "leads"), fmt::arg("closure", closure),
        fmt::arg("progress", progress), fmt::arg("play", is_misere ? ", in misère play" : ""),
        fmt::arg("own", join(own_, " ")), fmt::arg("statement", file.statement));
    std::vector<std::string> modules(facts_.modules().begin(), facts_.modules().end());
    modules.emplace_back(is_misere ? "Nimber.MisereRule" : "Nimber.Rule");
    static_cast<LeanFile&>(file) =
        assemble(solution_.about, modules, text, {"Game.play_ends", "Game.loses", "Game.wins"});
    return file;
  }

 private:
  static std::string product_type(size_t count) { return join(Names(count, "Nat"), " × "); }
  static std::string descent(size_t count) {
    return count == 1 ? "descending" : "(lexicographic " + descent(count - 1) + ")";
  }
  [[nodiscard]] size_t measures() const { return std::max<size_t>(solution_.order.size(), 1); }

  [[nodiscard]] std::vector<Variable> changed(const std::vector<Clause>& group) const {
    std::vector<Variable> variables = group[0].to;
    return std::erase_if(variables, [&](Variable v) { return v < width_; }), variables;
  }
  [[nodiscard]] std::vector<Variable> hidden(const Clause& clause) const {
    const std::vector<Variable> all = formula::first_variables(std::max(clause.variables, 2 * width_));
    return {all.begin() + 2 * static_cast<ptrdiff_t>(width_), all.end()};
  }

  [[nodiscard]] std::string moves(const Names& names, std::string_view ending, bool with_lines) const {
    const auto named = [&](const std::vector<Variable>& variables) {
      return mapped(variables, [&](Variable v) { return names[v]; });
    };
    const auto opening = [&](const std::vector<Variable>& variables) {
      return variables.empty() ? "" : "∃ " + join(named(variables), " ") + " : Nat, ";
    };
    const auto line = [&](const Clause& clause) {
      return with_lines && clause.line > 0 ? fmt::format("  -- line {}", clause.line) : "";
    };
    const auto conditions = [&](const Clause& clause) {
      const Names all = mapped(clause.conditions, [&](const formula::Condition& own) { return words(own, names); });
      const std::string text = opening(hidden(clause)) + (all.empty() ? "True" : join(all, " ∧ "));
      return all.size() > 1 || !hidden(clause).empty() ? "(" + text + ")" : text;
    };
    std::string text = groups_.empty() ? "    False" : "";
    for (const std::vector<Clause>& group : groups_) {
      const bool is_last = &group == &groups_.back();
      const std::string option = fmt::format("{}{}){}", ending, tuple(named(group[0].to)), is_last ? "" : " ∨");
      text += "    (" + opening(changed(group));
      if (group.size() == 1) {
        text += fmt::format("{} ∧ {}{}", conditions(group[0]), option, line(group[0]));
      } else {
        text += "(\n";
        for (const Clause& clause : group)
          text +=
              fmt::format("        {}{}{}\n", conditions(clause), &clause == &group.back() ? "" : " ∨", line(clause));
        text += "      ) ∧ " + option;
      }
      text += is_last ? "" : "\n";
    }
    return text;
  }

  // That some move leads to a position of which `wanted` holds.
  Fact leading_to(const Fact& wanted, bool is_about_it) {
    std::optional<Fact> all;
    const auto add = [&](std::optional<Fact>& sum, const Fact& fact) { sum = sum ? facts_.either(fact, *sum) : fact; };
    for (const std::vector<Clause>& group : std::views::reverse(groups_)) {
      std::optional<Fact>& allowed = allowed_[group[0].to];
      for (const Clause& clause : std::views::reverse(allowed ? std::span<const Clause>() : std::span(group))) {
        std::optional<Fact> met;
        for (const formula::Condition& condition : std::views::reverse(clause.conditions)) {
          const Fact own = facts_.of(condition);
          met = met ? facts_.both(own, *met) : own;
        }
        add(allowed, for_some(met ? *met : facts_.always(), hidden(clause)));
      }
      add(all, for_some(facts_.both(*allowed, is_about_it ? wanted.on(group[0].to) : wanted), changed(group)));
    }
    return all ? *all : facts_.of(formula::Expression::truth(false), width_);
  }

  Fact for_some(Fact fact, const std::vector<Variable>& variables) {
    for (const Variable variable : std::views::reverse(variables)) fact = facts_.exists(fact, variable);
    return fact;
  }

  [[nodiscard]] std::string leads_proof() const {
    std::string proof = "Leads.nowhere";
    for (const std::vector<Clause>& group : std::views::reverse(groups_)) {
      std::string own = "Leads.to";
      for (size_t i = 0; i < changed(group).size(); ++i) own.insert(0, "Leads.some fun _ => ");
      proof = &group == &groups_.back() ? own : fmt::format("Leads.or ({}) <|\n  {}", own, proof);
    }
    return proof;
  }

  [[nodiscard]] std::string cases() const {
    const auto pattern = [&](const std::vector<Clause>& group) {
      return "⟨" + join(Names(changed(group).size() + 1, "_"), ", ") + ", rfl⟩";
    };
    return groups_.empty() ? "⟨⟩" : "(" + join(mapped(groups_, pattern), " | ") + ")";
  }

  // A measure with a negative part is bounded below by far less than 2^62.
  [[nodiscard]] std::string order() const {
    const auto plain = [&](const formula::Linear& form) {
      const TwoSides sides({form});
      return sides.left == formula::Linear()
                 ? words(form, names_)
                 : fmt::format("2 ^ 62 + {} - ({})", words(sides.right, names_), words(sides.left, names_));
    };
    const auto largest = [&](const formula::Measure& measure) {
      std::string text = plain(measure.back());
      for (size_t i = measure.size() - 1; i-- > 0;) text = fmt::format("max ({}) ({})", plain(measure[i]), text);
      return text;
    };
    return solution_.order.empty() ? "0" : tuple(mapped(solution_.order, largest));
  }

  const Solution& solution_;
  Variable width_;
  Facts facts_;
  std::vector<std::vector<Clause>> groups_;
  std::map<std::vector<Variable>, std::optional<Fact>> allowed_;  // For each group, its conditions.
  Names own_;                                                     // Of the position's numbers.
  Names names_;                                                   // Of those, of the option's, and of the hidden ones.
};

}  // namespace

RuleFile rule_file(const Solution& solution, const std::function<void(const Cost&)>& afford, Budget& budget) {
  const formula::Numeration numeration =
      solution.lost ? solution.lost->numeration().value_or(formula::kBinary) : solution.automaton->numeration;
  return RuleWriter(solution, numeration, afford, budget).write();
}

}  // namespace nimber::lean

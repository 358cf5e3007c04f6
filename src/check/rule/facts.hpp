// Writes Lean's `Fact`s: automata, each with the proof of what it says. Every step here is one check by the kernel.
#pragma once

#include <map>
#include <set>

#include "check/rule/walks.hpp"
#include "check/rule/words.hpp"

namespace nimber::lean {

struct Fact {
  std::string name;  ///< A Lean term that binds as an argument does.
  std::shared_ptr<const Automaton> automaton;
  std::vector<Variable> tracks;
  bool sign = true;

  [[nodiscard]] Fact negated() const { return {name + ".not", automaton, tracks, !sign}; }
  /// About those variables, in place of 0, 1, 2, …
  [[nodiscard]] Fact on(const std::vector<Variable>& names) const;
  [[nodiscard]] Reader reader() const { return {*automaton, tracks, sign}; }
};

/// What Lean will need for the checks.
struct Cost {
  double seconds = 0;
  double peak_bytes = 0;  ///< For the largest, as the kernel frees its memory between them.
};

class Facts {
 public:
  /// `afford` is told the cost so far after each step, and may throw.
  Facts(formula::Numeration numeration, std::function<void(const Cost&)> afford, Budget& budget);

  Fact of(const formula::Condition& condition);
  /// In the words that `words` gives it. The variables from `spare` on are free.
  Fact of(const formula::Expression& condition, Variable spare);
  /// That it accepts the variables 0, 1, 2, …; the file calls it `name`.
  Fact accepted(const Automaton& automaton, const std::string& name);
  Fact always() { return guard(1).second; }
  Fact both(const Fact& a, const Fact& b) { return product("and", a, b); }
  Fact either(const Fact& a, const Fact& b) { return product("or", a.negated(), b.negated()); }
  Fact exists(const Fact& fact, Variable hidden);
  /// The same, but its automaton drops the digits that spell no numbers. It is about `width` variables.
  Fact spelt(const Fact& fact, size_t width);
  /// A proof that it fails of those numbers, which are the variables 0, 1, 2, …
  std::string never(const Fact& fact, const Names& numbers);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Cost& cost() const { return cost_; }
  [[nodiscard]] const std::set<std::string>& modules() const { return modules_; }

 private:
  Fact define(const std::string& term, Automaton automaton, std::vector<Variable> tracks, double steps);
  Fact restated(const Fact& fact, const std::string& words, const std::string& proof);
  Fact product(std::string_view kind, const Fact& a, const Fact& b);
  const std::pair<std::string, Fact>& guard(size_t width);
  Fact of(const formula::Predicate& predicate);
  Fact at_most(const formula::Condition& condition, size_t width);
  Fact of_digits(const formula::Predicate& predicate);
  Fact golden();

  formula::Arithmetic arithmetic_;
  std::function<void(const Cost&)> afford_;
  Budget& budget_;
  std::string text_;
  std::set<std::string> modules_{"Nimber.Exists", "Nimber.Linear"};
  size_t count_ = 0;
  Cost cost_;
  std::map<size_t, std::pair<std::string, Fact>> guards_;
  std::map<std::pair<size_t, formula::Condition>, Fact> conditions_;  // On the variables 0, 1, 2, …
  std::map<formula::Expression::Kind, Fact> operations_;
  Reservation memory_;
};

}  // namespace nimber::lean

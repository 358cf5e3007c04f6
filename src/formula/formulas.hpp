// All that has been learnt about one game's formulas.
#pragma once

#include <memory>

#include "formula/finder.hpp"
#include "formula/scan.hpp"
#include "heap/code.hpp"

namespace nimber::formula {

/// The most numbers that a formula reads.
inline constexpr size_t kMostNumbers = 6;

class Formulas {
 public:
  /// The game's clauses for positions of that many numbers. Throws NotLinear.
  using Translate = std::function<LinearRule(size_t, Budget&)>;

  /// `names` are those of one position's numbers, as far as the game has any. `arity` is their count, or 0 for a list.
  Formulas(Translate translate, size_t arity, std::vector<std::string> names)
      : translate_(std::move(translate)), arity_(arity), names_(std::move(names)) {}

  /// The moves of positions of that many numbers, at any size. Null unless the rule is linear and never fails.
  const OptionScan* options(size_t count, Budget& budget);
  /// The same as clauses.
  const LinearRule* rule(size_t count, Budget& budget);
  /// The take-and-break code that a rule of one heap is in disguise, if there is one.
  const std::optional<Code>& code(Budget& budget);

  Finder& finder(const Question& question, Budget& budget);
  /// Null unless that finder has a pattern that answers may follow.
  [[nodiscard]] Finder* known(const Question& question) const;
  /// What formulas and users' expressions call that many numbers.
  [[nodiscard]] std::vector<std::string> names(size_t width) const;

 private:
  struct Clauses {
    std::optional<LinearRule> rule;
    std::optional<OptionScan> scan;
    std::string obstacle;
  };

  const Clauses& clauses(size_t count, Budget& budget);
  const Premises& premises(size_t count, Budget& budget);

  Translate translate_;
  size_t arity_;
  std::vector<std::string> names_;
  std::map<size_t, Clauses> clauses_;
  std::map<size_t, Premises> premises_;
  std::optional<std::optional<Code>> code_;
  std::map<Question, std::unique_ptr<Finder>> finders_;
};

}  // namespace nimber::formula

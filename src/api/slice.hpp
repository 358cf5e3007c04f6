// A line or a family of positions, such as chomp(3x?), as a game whose numbers are the holes. One notation reads all
// its members, so they share their games' tables.
#pragma once

#include "catalog/holes.hpp"
#include "catalog/notation.hpp"
#include "formula/linear.hpp"
#include "solve/solver.hpp"

namespace nimber {

class Slice final : public Ruleset {
 public:
  /// Where every member is a position of one game that numbers spell.
  struct Section {
    RulesetPtr game;
    std::vector<formula::Linear> numbers;  ///< In the holes' variables.
  };

  /// The budget must outlive it.
  Slice(std::string_view text, std::vector<Hole> holes, Budget& budget);

  /// Smaller numbers spell no position, as in cycle[2]. A period or a formula takes them as this one.
  [[nodiscard]] const Natural& first() const { return first_; }
  [[nodiscard]] const std::vector<Hole>& holes() const { return holes_; }
  [[nodiscard]] const std::optional<Section>& section() const { return section_; }

  /// The sum of one member for each of its count of numbers.
  Parts games(std::span<const Natural> numbers);
  /// Throws Undecided if the outcome is unknown. Unless that is all that is wanted, a missing value is infinite.
  Decision decide(std::span<const Natural> numbers, Convention convention, bool outcome_only, Budget& budget);
  Natural misere_value(std::span<const Natural> numbers, Budget& budget);
  /// What those have rested on.
  [[nodiscard]] const std::vector<Ground>& grounds() const { return grounds_; }

  [[nodiscard]] std::string description() const override { return description_; }
  [[nodiscard]] std::string ground(Basis basis) const override;
  [[nodiscard]] std::string remark(const Game& /*game*/) const override { return {}; }
  Sequence* sequence() override { return sequence_.get(); }
  void read(Scanner& in, Parts& sum) override;
  GamePtr from_numbers(std::span<const Natural> numbers) override;

 private:
  void find_section();
  void note(const Grounds& used);
  auto blaming(std::span<const Natural> numbers, const auto& work);

  std::vector<Hole> holes_;
  Notation notation_;
  Budget& budget_;
  std::unique_ptr<Solver> solver_ = std::make_unique<Solver>();
  Natural first_ = 0;
  std::string description_ = "each ? is one of its numbers";
  std::optional<Section> section_;
  std::shared_ptr<Sequence> sequence_;
  std::vector<Ground> grounds_;
};

/// A game alone, or a slice.
RulesetPtr read_game_or_slice(std::string_view text, Budget& budget);

}  // namespace nimber

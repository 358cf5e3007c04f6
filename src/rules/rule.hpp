// The one Ruleset, and its Game, for every user's game. Its shape is known only once its Source has run, and its
// options need the budget, so it does not go through the adapter.
#pragma once

#include <map>

#include "formula/formulas.hpp"
#include "games/games.hpp"
#include "rules/engine.hpp"
#include "rules/position.hpp"

namespace nimber::rules {

/// The source's clauses, once they have been held against its options. Throws formula::NotLinear.
formula::LinearRule checked_clauses(Source& source, size_t count, Budget& budget);

class Rule : public Ruleset {
 public:
  /// The count of numbers in `traits` is taken from the source.
  Rule(Title title, std::unique_ptr<Source> source, Traits traits = {});

  [[nodiscard]] std::string description() const override { return description_; }
  [[nodiscard]] std::string ground(Basis basis) const override;
  [[nodiscard]] std::string remark(const Game& game) const override;
  Sequence* sequence() override { return sequence_.get(); }
  formula::Formulas* formulas() override { return &formulas_; }
  bool unmask(Budget& budget) override;
  [[nodiscard]] bool is_unmasked() const override { return twin_ != nullptr; }
  void read(Scanner& in, Parts& sum) override;
  GamePtr from_numbers(std::span<const Natural> numbers) override { return make({{numbers.begin(), numbers.end()}}); }
  Valuation value_of(std::span<const Natural> numbers, Budget& budget) override { return value(numbers, budget); }
  const formula::Sieve* sieve(size_t width, const Natural& largest, Convention convention, Budget& budget) override;

  [[nodiscard]] Source& source() const { return engine_->source(); }
  virtual GamePtr make(Position position);

 private:
  friend class RuleGame;

  Parts make_parts(const Positions& positions);
  Valuation value(std::span<const Natural> numbers, Budget& budget);
  Natural value(const TupleOptions& options, size_t index, Budget& budget);
  [[nodiscard]] formula::Finder* value_formula(size_t count) const;

  std::string description_;
  Shape shape_;
  std::shared_ptr<Engine> engine_;
  std::shared_ptr<Sequence> sequence_;
  formula::Formulas formulas_;
  std::vector<int64_t> codes_;
  RulesetPtr twin_;       // The code that it is in disguise.
  uint64_t near_ = 4096;  // The text is run, untried, for numbers up to this.
};

class RuleGame : public Game {
 public:
  RuleGame(RulesetPtr rule, Position position) : Game(std::move(rule)), position_(std::move(position)) {}

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::string text() const override { return position_.text(); }
  [[nodiscard]] const Natural* heap() const override;
  [[nodiscard]] std::span<const Natural> numbers() const override;
  [[nodiscard]] Scene scene() const override;

  bool options(const VisitParts& visit, Budget& budget) const override { return visit_options(nullptr, visit, budget); }
  [[nodiscard]] bool allows(const Parts& parts, Budget& budget) const override;
  [[nodiscard]] Parts pieces(Budget& budget) const override;
  Valuation value(Effort effort, Budget& budget) const override;
  std::optional<bool> loses_alone(Convention convention, Effort effort, Budget& budget) const override;
  LoopyValue loopy_value(Budget& budget) const override;
  bool moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const override;

  [[nodiscard]] std::string describe(const Parts& parts, size_t place, Budget& budget) const override;
  [[nodiscard]] std::optional<Parts> read_move(const Phrase& phrase) const override;
  [[nodiscard]] std::vector<Parts> moves_called(std::string_view words, size_t place, Budget& budget) const override;

 protected:
  [[nodiscard]] virtual std::string in_words(const Positions& left, const std::string& label, size_t place) const {
    return describe_move(rule().shape_, position_, left, label, place);
  }

 private:
  using Use = std::function<bool(const Positions& left, const std::string& label)>;

  [[nodiscard]] Rule& rule() const { return static_cast<Rule&>(ruleset()); }
  [[nodiscard]] Positions left_by(const TupleOptions& options, size_t index) const;
  bool each_option(Want want, const Engine::Use& filter, const Use& use, Budget& budget) const;
  bool visit_options(const Engine::Use& filter, const VisitParts& visit, Budget& budget) const;
  [[nodiscard]] std::string label_of(const Positions& left, Budget& budget) const;

  // far.cpp. The first is null, and the last empty, where the text can be run.
  const formula::OptionScan* far_options(Budget& budget) const;
  [[nodiscard]] Positions as_positions(std::span<const Natural> numbers) const;
  bool clauses_allow(const formula::OptionScan& scan, Positions left, Budget& budget) const;
  std::optional<bool> far_moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const;

  Position position_;
  mutable std::optional<const formula::OptionScan*> far_;
  mutable std::map<Positions, std::string> labels_;
};

/// The game that a user of the library wrote.
RulesetPtr make_own(std::shared_ptr<const OwnGame> game);

}  // namespace nimber::rules

namespace nimber::lua {

/// The maker of rule[…].
RulesetPtr read_rule(Scanner& in);

}  // namespace nimber::lua

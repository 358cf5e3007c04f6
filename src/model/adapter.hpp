// Makes a Ruleset from any Rules. Where a game has no shortcut, the plain rules stand in for it.
#pragma once

#include <algorithm>
#include <memory>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "model/shortcuts.hpp"
#include "nimber/error.hpp"
#include "search/numbering.hpp"

namespace nimber {

template <Rules R>
class GameOf;

template <Rules R>
class RulesetOf final : public Ruleset {
  using Position = typename R::Position;

 public:
  explicit RulesetOf(R rules) : Ruleset(rules.name(), traits_of(rules)), rules_(std::move(rules)) {}

  [[nodiscard]] std::string description() const override { return rules_.description(); }

  [[nodiscard]] std::string ground(Basis basis) const override {
    if constexpr (HasGround<R>) {
      if (basis != Basis::search) return rules_.ground(basis);
    }
    if constexpr (HasSearchGround<R>) return rules_.search_ground();
    if constexpr (Prunes<R>) return "searched from the rules, leaving out only what cannot change the answer";
    return std::string(kValuedFromRules);
  }

  [[nodiscard]] std::string remark(const Game& game) const override {
    if constexpr (HasRemark<R>) return rules_.remark(static_cast<const GameOf<R>&>(game).position());
    return {};
  }

  [[nodiscard]] Presentation presentation() const override {
    if constexpr (HasPresentation<R>) return rules_.presentation();
    return {};
  }

  [[nodiscard]] const PairTheory* pair_theory() const override {
    if constexpr (HasPairTheory<R>) return &rules_.pair_theory();
    return nullptr;
  }

  Sequence* sequence() override {
    if constexpr (HasSequence<R>) return &rules_.sequence();
    return nullptr;
  }

  void read(Scanner& in, Parts& sum) override {
    if constexpr (HeapGame<R>) {
      for (const Natural& heap : read_numbers(in)) sum.push_back(make(heap));
    } else {
      sum.push_back(make(rules_.read(in)));
    }
  }

  GamePtr from_numbers(std::span<const Natural> numbers) override {
    if constexpr (HeapGame<R>) {
      return make(numbers[0]);
    } else if constexpr (HasFromNumbers<R>) {
      return make(rules_.from_numbers(numbers[0], numbers[1]));
    } else if constexpr (HasFromList<R>) {
      return make(rules_.from_list(numbers));
    } else {
      throw InputError("a position of " + name() + " is not given by numbers");
    }
  }

  GamePtr make(const Position& position) { return std::make_shared<GameOf<R>>(shared_from_this(), position); }

  Parts make_parts(std::span<const Position> positions) {
    return mapped(positions, [&](const Position& position) { return make(position); });
  }

  Valuation value(const Position& position, Effort effort, Budget& budget) {
    if constexpr (HasValue<R>) {
      if (std::optional<Valuation> known = rules_.value(position, effort, budget)) return std::move(*known);
    }
    if constexpr (Prunes<R>) {
      Decomposition decomposed = search_.decompose(rules_, {&position, 1}, budget);
      return {decomposed.value(budget), decomposed.basis()};
    } else {
      return {search_.value(rules_, position, budget), Basis::search};
    }
  }

 private:
  friend class GameOf<R>;

  static Traits traits_of(const R& rules) {
    Traits traits;
    if constexpr (HasTraits<R>) traits = rules.traits();
    traits.numbers = HeapGame<R> ? 1 : HasFromNumbers<R> ? 2 : 0;
    traits.is_list = HasFromList<R>;
    traits.answers_outcome = Prunes<R> || HasHasValue<R>;
    return traits;
  }

  R rules_;
  std::conditional_t<Prunes<R>, RulesSearch<R>, NumberedSearch<R>> search_;
};

template <Rules R>
class GameOf final : public Game {
  using Position = typename R::Position;
  using Positions = std::span<const Position>;

 public:
  GameOf(RulesetPtr ruleset, Position position) : Game(std::move(ruleset)), position_(std::move(position)) {}

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::string text() const override { return rules().text(position_); }

  [[nodiscard]] Scene scene() const override {
    if constexpr (HasScene<R>) return rules().scene(position_);
    return {};
  }

  [[nodiscard]] std::optional<Reading> reading() const override {
    if constexpr (HasReading<R>) return rules().reading(position_);
    return std::nullopt;
  }

  [[nodiscard]] const Natural* heap() const override {
    if constexpr (HeapGame<R>) return &position_;
    return nullptr;
  }

  [[nodiscard]] Natural material() const override {
    if constexpr (HasMaterial<R>) return rules().material(position_);
    return Game::material();
  }

  // The first few are owed even once the time is up, as a report or the machine's move needs them.
  bool options(const VisitParts& visit, Budget& budget) const override {
    size_t seen = 0;
    return rules().options(position_, [&](Positions parts) {
      if (++seen > 32) budget.spend(2000);
      return visit(owner().make_parts(parts));
    });
  }

  [[nodiscard]] bool allows(const Parts& parts, Budget& budget) const override {
    if (!is_all_of(parts, ruleset())) return false;
    const std::vector<Position> wanted = unwrap(parts);
    if constexpr (HasAllows<R>) {
      return rules().allows(position_, wanted);
    } else {
      return !rules().options(position_, [&](Positions option) {
        budget.spend(1000);
        return !std::ranges::is_permutation(option, wanted);
      });
    }
  }

  [[nodiscard]] Parts pieces(Budget& /*budget*/) const override {
    if constexpr (HasPieces<R>) return owner().make_parts(rules().pieces(position_));
    return {owner().make(position_)};
  }

  Valuation value(Effort effort, Budget& budget) const override { return owner().value(position_, effort, budget); }

  Finding has_value(const Natural& wanted, Budget& budget) const override {
    if constexpr (HasHasValue<R>) {
      if (const std::optional<bool> known = rules().has_value(position_, wanted)) return {*known, Basis::formula};
    }
    if constexpr (Prunes<R>) {
      Decomposition decomposed = owner().search_.decompose(rules(), {&position_, 1}, budget);
      return {decomposed.has_value(wanted.capped(), budget), decomposed.basis()};
    }
    return Game::has_value(wanted, budget);
  }

  LoopyValue loopy_value(Budget& budget) const override {
    if constexpr (HasLoopyValue<R>) return rules().loopy_value(position_, budget);
    return {};
  }

  bool moves_to(const Natural& wanted, const VisitParts& visit, Budget& budget) const override {
    const Visit<Position> found = [&](Positions parts) { return visit(owner().make_parts(parts)); };
    if constexpr (HasMovesTo<R>) {
      return rules().moves_to(position_, wanted, found, budget);
    } else if constexpr (Prunes<R>) {
      return owner().search_.moves_to(rules(), position_, wanted.capped(), found, budget);
    } else {
      return rules().options(position_, [&](Positions parts) {
        budget.spend(2000);
        Natural sum;
        for (const Position& part : parts) sum ^= owner().value(part, Effort::full, budget).value;
        return sum != wanted || found(parts);
      });
    }
  }

  bool keep_in(SearchCheckpoint& checkpoint, Budget& budget) const override {
    if constexpr (HasDecompose<R>) owner().search_.keep_in(checkpoint, rules(), position_, budget);
    return HasDecompose<R>;
  }

  [[nodiscard]] std::string describe(const Parts& parts, size_t place, Budget& /*budget*/) const override {
    if constexpr (DescribesHeap<R>) return rules().describe(position_, unwrap(parts), place);
    if constexpr (HasDescribe<R>) return in_place(place, rules().describe(position_, unwrap(parts)));
    return in_place(place, leaving(parts));
  }

  [[nodiscard]] std::optional<Parts> read_move(const Phrase& phrase) const override {
    if constexpr (HasReadMove<R>) {
      if (const auto parts = rules().read_move(position_, phrase)) return owner().make_parts(*parts);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] RulesetOf<R>& owner() const { return static_cast<RulesetOf<R>&>(ruleset()); }
  [[nodiscard]] R& rules() const { return owner().rules_; }

  static std::vector<Position> unwrap(const Parts& parts) {
    return mapped(parts, [&](const GamePtr& part) { return static_cast<const GameOf&>(*part).position_; });
  }

  Position position_;
};

/// `Listed` must be exactly the shortcuts that the game has.
template <Shortcut Listed = kNone, Rules R>
RulesetPtr make_ruleset(R rules) {
  check_all_shortcuts<Listed, R>();
  return std::make_shared<RulesetOf<R>>(std::move(rules));
}

}  // namespace nimber

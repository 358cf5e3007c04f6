// A game that a user of the library wrote, in C++ or Python, as a Source. Its positions are opaque, so each is numbered
// as it is met. The Rule then needs only the game's own words, and any shortcuts.
#include <algorithm>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "rules/rule.hpp"
#include "search/numbering.hpp"

namespace nimber::rules {
namespace {

using Hidden = OwnGame::Position;

struct Opaque {
  const OwnGame* game;
  Hidden hidden;

  [[nodiscard]] size_t hash() const { return game->hash(hidden); }
  bool operator==(const Opaque& other) const { return game->equal(hidden, other.hidden); }
};

// A heap below 2^63 is its own code, so that tables serve it. A larger one has a negative code.
class OwnSource final : public Source {
 public:
  explicit OwnSource(std::shared_ptr<const OwnGame> own) : game(std::move(own)), shortcuts(game->shortcuts()) {}

  [[nodiscard]] Shape shape() const override { return {game->numbers(), {}}; }
  [[nodiscard]] std::string origin() const override { return game->name(); }
  [[nodiscard]] bool is_callback() const override { return true; }
  [[nodiscard]] std::string text(Tuple position) const override { return game->text(hidden(decode(position[0]))); }
  [[nodiscard]] std::string text(const Opaque& position) const { return game->text(position.hidden); }

  int64_t encode(const Natural& number) override {
    if (number <= INT64_MAX) return static_cast<int64_t>(number.capped());
    return ~numbering_.number({game.get(), hidden(number)}, *this);
  }
  [[nodiscard]] Natural decode(int64_t code) const override { return code < 0 ? heap(numbering_[~code].hidden) : code; }

  Natural number(const Hidden& position) {
    return is_heap_ ? heap(position) : numbering_.number({game.get(), position}, *this);
  }
  [[nodiscard]] Hidden hidden(const Natural& number) const {
    if (is_heap_) return std::make_shared<const Natural>(number);
    return numbering_[static_cast<int64_t>(number.capped())].hidden;
  }

  const TupleOptions& run(Tuple position, size_t most, Want want, Budget& budget, const Enough& enough) override {
    options_.clear();
    const auto add = [&](const Hidden& part) { numbering_.add_part(encode(number(part)), options_, budget); };
    std::ignore = game->options(hidden(decode(position[0])), [&](std::span<const Hidden> parts) {
      if (want == Want::search) check_option_count(options_.ends.size());
      options_.complete = options_.ends.size() < most;
      if (!options_.complete) return false;
      for (const Hidden& part : parts) {
        if (want != Want::search || !shortcuts.pieces)
          add(part);
        else
          std::ranges::for_each(shortcuts.pieces(part), add);
      }
      options_.end_option();
      return options_.complete = !enough || !enough(options_);
    });
    budget.spend(500);
    return options_;
  }

  std::optional<Natural> own_value(Tuple position, Budget& budget) override {
    if (!shortcuts.value) return std::nullopt;
    const std::optional<Valuation> known = shortcuts.value(hidden(decode(position[0])), Effort::full, budget);
    return known ? std::optional(known->value) : std::nullopt;
  }

  const std::shared_ptr<const OwnGame> game;
  const OwnGame::Shortcuts shortcuts;

 private:
  static const Natural& heap(const Hidden& position) { return *static_cast<const Natural*>(position.get()); }

  bool is_heap_ = game->numbers() == 1;
  Numbering<Opaque> numbering_;
  TupleOptions options_;
};

class OwnRule final : public Rule {
 public:
  using Rule::Rule;

  [[nodiscard]] OwnSource& own() const { return static_cast<OwnSource&>(source()); }
  [[nodiscard]] Hidden hidden(const Game& game) const {
    return own().hidden(static_cast<const RuleGame&>(game).position().numbers[0]);
  }
  GamePtr make(Position position) override;
  Parts wrap(std::span<const Hidden> positions) {
    return mapped(positions, [&](const Hidden& position) { return make({{own().number(position)}}); });
  }

  [[nodiscard]] std::string ground(Basis basis) const override {
    if (basis == Basis::formula)
      return own().shortcuts.ground ? own().shortcuts.ground(basis) : "the game's own formula";
    return basis == Basis::search ? std::string(kValuedFromRules) : Rule::ground(basis);
  }
  [[nodiscard]] std::string remark(const Game& game) const override {
    return own().shortcuts.remark ? own().shortcuts.remark(hidden(game)) : "";
  }

  Valuation value_of(std::span<const Natural> numbers, Budget& budget) override {
    return from_numbers(numbers)->value(Effort::full, budget);
  }
  GamePtr from_numbers(std::span<const Natural> numbers) override {
    if (is_heap_game()) return Rule::from_numbers(numbers);
    const auto& spelt = own().shortcuts.from_numbers;
    return make({{own().number(spelt ? spelt(numbers) : own().game->read(join(numbers, ",")))}});
  }

  void read(Scanner& in, Parts& sum) override {
    if (is_heap_game()) {
      for (const Natural& heap : read_numbers(in)) sum.push_back(make({{heap}}));
      return;
    }
    const size_t start = in.skip_spaces();
    in.skip_to_closing('(', ')');
    const size_t end = in.mark();
    in.rewind(start + in.since(start).find_last_not_of(" \n") + 1);
    const std::string_view typed = in.original_since(start);
    in.rewind(end);
    try {
      sum.push_back(make({{own().number(own().game->read(typed))}}));
    } catch (const InputError& error) {
      in.fail(error.what(), start);
    }
  }
};

class OwnPosition final : public RuleGame {
 public:
  using RuleGame::RuleGame;

  [[nodiscard]] std::string text() const override {
    return heap() != nullptr ? heap()->to_string() : owner().own().game->text(hidden());
  }
  [[nodiscard]] Scene scene() const override { return has().scene ? has().scene(hidden()) : RuleGame::scene(); }

  [[nodiscard]] bool allows(const Parts& parts, Budget& budget) const override {
    if (!has().allows || !is_all_of(parts, ruleset())) return RuleGame::allows(parts, budget);
    const auto left = mapped(parts, [&](const GamePtr& part) { return owner().hidden(*part); });
    return has().allows(hidden(), left);
  }
  [[nodiscard]] Parts pieces(Budget& budget) const override {
    return has().pieces ? owner().wrap(has().pieces(hidden())) : RuleGame::pieces(budget);
  }
  Finding has_value(const Natural& wanted, Budget& budget) const override {
    const std::optional<bool> known = has().has_value ? has().has_value(hidden(), wanted) : std::nullopt;
    return known ? Finding{*known, Basis::formula} : RuleGame::has_value(wanted, budget);
  }
  std::optional<bool> loses_alone(Convention convention, Effort effort, Budget& budget) const override {
    const bool has_theory = has().value || has().has_value || has().moves_to;
    return has_theory ? std::nullopt : RuleGame::loses_alone(convention, effort, budget);
  }
  bool moves_to(const Natural& value, const VisitParts& visit, Budget& budget) const override {
    if (!has().moves_to) return RuleGame::moves_to(value, visit, budget);
    const auto found = [&](std::span<const Hidden> parts) { return visit(owner().wrap(parts)); };
    return has().moves_to(hidden(), value, found, budget);
  }

  [[nodiscard]] std::optional<Parts> read_move(const Phrase& /*phrase*/) const override { return std::nullopt; }
  [[nodiscard]] std::vector<Parts> moves_called(std::string_view words, size_t place, Budget& budget) const override {
    return has().describe ? RuleGame::moves_called(words, place, budget) : std::vector<Parts>();
  }

 private:
  [[nodiscard]] OwnRule& owner() const { return static_cast<OwnRule&>(ruleset()); }
  [[nodiscard]] const OwnGame::Shortcuts& has() const { return owner().own().shortcuts; }
  [[nodiscard]] Hidden hidden() const { return owner().hidden(*this); }

  [[nodiscard]] std::string in_words(const Positions& left, const std::string& /*label*/, size_t place) const override {
    const auto parts = mapped(left, [&](const Position& part) { return owner().own().hidden(part.numbers[0]); });
    return in_place(place, has().describe ? has().describe(hidden(), parts) : leaving(owner().wrap(parts)));
  }
};

GamePtr OwnRule::make(Position position) {
  return std::make_shared<OwnPosition>(shared_from_this(), std::move(position));
}

}  // namespace

RulesetPtr make_own(std::shared_ptr<const OwnGame> game) {
  const Title title{game->name(), game->description()};
  auto source = std::make_unique<OwnSource>(std::move(game));
  const Traits traits{.has_outcome_formula = source->shortcuts.moves_to != nullptr,
                      .answers_outcome = source->shortcuts.has_value != nullptr};
  return std::make_shared<OwnRule>(title, std::move(source), traits);
}

}  // namespace nimber::rules

#include "api/slice.hpp"

#include "api/formulas.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

class MemberValues final : public Method {
 public:
  explicit MemberValues(Slice& slice) : slice_(slice) {}

  void extend(Values& values, uint64_t count, Budget& budget) override {
    while (values.size() < count && (!looked_enough() || stopped_)) {
      const uint64_t start = budget.work();
      const Natural value = lone_value(values, values.size(), budget).value;
      if (value > UINT32_MAX) throw Undecided(fmt::format("the value at {} is too large for a table", values.size()));
      values.push_back(static_cast<uint32_t>(value.capped()), budget);
      work_ += budget.work() - start;
    }
    stopped_ = looked_enough();
  }
  [[nodiscard]] bool skips_heaps() const override { return true; }
  Valuation lone_value(Values& /*values*/, const Natural& number, Budget& budget) override {
    const std::optional<Natural> value = slice_.decide({&number, 1}, Convention::normal, false, budget).value;
    return {value ? *value : throw Undecided(fmt::format("the value at {} is infinite", number)), Basis::table};
  }
  [[nodiscard]] bool looked_enough() const override { return work_ > 5'000'000'000; }

 private:
  Slice& slice_;
  uint64_t work_ = 0;
  bool stopped_ = false;  // It has returned once for that, so that an open-ended look can end there.
};

// Empty unless they are a position that numbers spell.
std::optional<std::vector<Natural>> spelling_of(const Parts& games) try {
  Ruleset& ruleset = games.at(0)->ruleset();
  if (!is_all_of(games, ruleset) || (ruleset.traits().numbers == 0 && games.size() > 1)) return std::nullopt;
  std::vector<Natural> all;
  for (const GamePtr& game : games) {
    const std::string text = game->text();
    Scanner in(text);
    const std::vector<Natural> own =
        game->numbers().empty() ? read_numbers(in) : std::vector(game->numbers().begin(), game->numbers().end());
    if (own.empty() || (own.size() != ruleset.traits().numbers && !ruleset.traits().is_list) ||
        ruleset.from_numbers(own)->text() != text)
      return std::nullopt;
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
} catch (const InputError&) {
  return std::nullopt;
}

// Whether the hole is a whole number of a list, with at most a constant added.
bool is_plain_hole(std::string_view text, size_t at) {
  const size_t before = text.substr(0, at).find_last_not_of(' ');
  size_t after = text.find_first_not_of(' ', at + 1);
  if (after < text.size() && text[after] == '+') after = text.find_first_not_of("0123456789 ", after + 1);
  return (text[before] == ',' ||
          (text[before] == '(' && before > 0 &&
           (is_letter(text[before - 1]) || text[before - 1] == ']' || is_digit(text[before - 1])))) &&
         after < text.size() && (text[after] == ',' || text[after] == ')');
}

}  // namespace

Slice::Slice(std::string_view text, std::vector<Hole> holes, Budget& budget)
    : Ruleset(std::string(text), {.numbers = static_cast<unsigned>(holes.size())}),
      holes_(std::move(holes)),
      notation_(budget),
      budget_(budget) {
  constexpr unsigned kTried = 12;
  if (holes_.size() == 1) sequence_ = computed_sequence(std::make_shared<MemberValues>(*this));
  for (unsigned number = 0; number <= kTried; ++number) {
    try {
      const Parts member = games(std::vector<Natural>(holes_.size(), number));
      const std::vector<Ruleset*> used = rulesets(member);
      const bool in_parameter = text.find(']', holes_[0].offset) < text.find('(', holes_[0].offset) &&
                                text.rfind('(', holes_[0].offset) == std::string_view::npos;
      if (used.size() == 1 && (!in_parameter || used[0]->formulas() != nullptr)) description_ = used[0]->description();
      first_ = number;
      if (number == 0 && !member.empty()) find_section();
      return;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the first member that is asked for says why.
    }
  }
}

void Slice::find_section() {
  if (!std::ranges::all_of(holes_, [&](const Hole& hole) { return is_plain_hole(name(), hole.offset); })) return;
  std::vector<Natural> point(holes_.size());
  const Parts origin = games(point);
  const std::optional<std::vector<Natural>> base = spelling_of(origin);
  if (!base || std::ranges::max(*base) > INT64_MAX / 4) return;
  Section found{origin[0]->ruleset().shared_from_this(),
                mapped(*base, [](const Natural& own) { return formula::Linear{static_cast<int64_t>(own.capped())}; })};
  for (formula::Variable hole = 0; hole < point.size(); point[hole++] = 0) {
    point[hole] = 1;
    const Parts member = games(point);
    std::optional<std::vector<Natural>> moved = is_all_of(member, *found.game) ? spelling_of(member) : std::nullopt;
    if (!moved || moved->size() != base->size() || moved == base) return;
    const auto place = static_cast<size_t>(std::ranges::mismatch(*moved, *base).in1 - moved->begin());
    if ((*moved)[place] != (*base)[place] + 1) return;
    (*moved)[place] = (*base)[place];
    if (moved != base) return;
    found.numbers[place] = found.numbers[place] + formula::Linear::of(hole);
  }
  section_ = std::move(found);
}

auto Slice::blaming(std::span<const Natural> numbers, const auto& work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with("with ? = ")) throw;
    throw InputError(fmt::format("with ? = {}: {}", shorten(join(numbers, ", "), 60), error.what()), error.line(),
                     error.column());
  }
}

Parts Slice::games(std::span<const Natural> numbers) {
  // A family of rules has a table for each.
  if (notation_.games() > limit::kGames / 10 ||
      (notation_.games() > 8 && budget_.memory_left() < budget_.limits().memory / 2)) {
    notation_.forget_games();
    solver_ = std::make_unique<Solver>();
  }
  Parts sum;
  for (; !numbers.empty(); numbers = numbers.subspan(holes_.size())) {
    budget_.spend(1000 + 10 * name().size());
    const auto own =
        mapped(numbers.first(holes_.size()), [&](const Natural& number) { return std::max(number, first_); });
    std::ranges::move(blaming(own, [&] { return notation_.position(filled(name(), holes_, own)); }),
                      std::back_inserter(sum));
  }
  return sum;
}

Decision Slice::decide(std::span<const Natural> numbers, Convention convention, bool outcome_only, Budget& budget) {
  const Sum sum{games(numbers), convention, outcome_only};
  Decision decision = blaming(numbers, [&] { return decide_finding(*solver_, sum, 0, false, budget); });
  // A lone game is valued only where that is cheap.
  if (!outcome_only && !decision.value && decision.outcome != Outcome::unknown && sum.games.size() == 1 &&
      !sum.games[0]->ruleset().traits().has_cycles) {
    decision.reason.clear();
    if (decision.find_value(sum.games, 0, Effort::full, budget)) decision.value = decision.values[0];
  }
  if (decision.outcome == Outcome::unknown || (!outcome_only && !decision.value && !decision.reason.empty()))
    throw Undecided(decision.reason);
  note(decision.grounds);
  return decision;
}

Natural Slice::misere_value(std::span<const Natural> numbers, Budget& budget) {
  const Parts sum = games(numbers);
  for (const GamePtr& game : sum) check_convention(game->ruleset(), Convention::misere);
  Grounds used;
  Natural value = blaming(numbers, [&] { return solver_->misere().value(sum, used, budget); });
  note(used);
  return value;
}

// The last ground of each kind speaks for the members before it.
void Slice::note(const Grounds& used) {
  const auto family = [](const std::string& game) { return game.substr(0, game.find_first_of("[(")); };
  for (Ground& ground : used.in_words()) {
    const auto known = std::ranges::find_if(grounds_, [&](const Ground& other) {
      return other.kind == ground.kind && family(other.game) == family(ground.game);
    });
    if (known == grounds_.end()) {
      grounds_.push_back(std::move(ground));
    } else if (known->game == ground.game) {
      known->detail = std::move(ground.detail);
    } else {
      *known = {family(ground.game) + "[…]", ground.kind,
                fmt::format("as for {}: {}", shorten(ground.game, 60), ground.detail)};
    }
  }
}

std::string Slice::ground(Basis basis) const {
  if (basis == Basis::assumed_period) return sequence_->ground(basis);
  return fmt::format("each member was valued in turn, by {}", nimber::basis(grounds_));
}

void Slice::read(Scanner& in, Parts& /*sum*/) { in.fail("a game with ? has its position already", in.mark()); }

GamePtr Slice::from_numbers(std::span<const Natural> /*numbers*/) {
  throw InputError("a member of " + shorten(name()) + " may be a sum, and is no single game");
}

RulesetPtr read_game_or_slice(std::string_view text, Budget& budget) {
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  std::vector<Hole> holes = find_holes(text);
  if (holes.empty()) return Notation(budget).game(text);
  if (holes.size() > limit::kVerifyHeaps)
    throw InputError(fmt::format("{} of ? pass the limit of {}", holes.size(), limit::kVerifyHeaps));
  if (text.ends_with(']')) {
    throw InputError(
        fmt::format("this is a family of games. Give it a position, as in {0}(100) or {0}(?); or survey it, with a "
                    "bound such as ? <= 20",
                    shorten(std::string(text), 60)));
  }
  return std::make_shared<Slice>(text, std::move(holes), budget);
}

}  // namespace nimber

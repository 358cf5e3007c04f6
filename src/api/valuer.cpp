#include "api/valuer.hpp"

#include <algorithm>
#include <random>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "formula/prove/predicate.hpp"
#include "model/sum.hpp"
#include "rules/linear/translate.hpp"
#include "rules/rule.hpp"

namespace nimber {

namespace {

// A hole is named after the parameter or the number that it stands for, if every one has a name of its own.
std::vector<std::string> names_of(const Slice& slice) {
  std::vector<std::string> names = mapped(slice.holes(), [](const Hole& hole) { return hole.parameter; });
  if (const auto& section = slice.section(); section && section->game->formulas() != nullptr) {
    const std::vector<std::string> own = section->game->formulas()->names(section->numbers.size());
    for (size_t place = 0; place < own.size(); ++place) {
      const formula::Linear& number = section->numbers[place];
      if (!number.terms.empty() && number.constant == 0) names[number.terms[0].first] = own[place];
    }
  }
  const auto is_own = [&](const std::string& name) { return !name.empty() && std::ranges::count(names, name) == 1; };
  return std::ranges::all_of(names, is_own) ? names : std::vector<std::string>();
}

// A game of the catalogue may state its moves as a rule would. A finite code has a quicker proof, by its period.
std::unique_ptr<formula::Formulas> formulas_of(const Traits& traits, const Slice* slice) {
  const auto translate = [text = traits.octal_most_taken ? nullptr : traits.lua, slice](size_t count, Budget& budget) {
    if (slice != nullptr)
      throw formula::NotLinear(
          "moves leave a game with ?, so it is proved only as part of a game that has a proved formula");
    if (!text) throw formula::NotLinear("this game has no proved period, and its moves are not given as a linear rule");
    return lua::translate({"the game", text(count), {}}, count, budget);
  };
  return std::make_unique<formula::Formulas>(translate, traits.is_list ? 0 : traits.numbers,
                                             slice != nullptr ? names_of(*slice) : std::vector<std::string>());
}

// A rule's parameters, and the numbers that a slice of it keeps fixed.
std::vector<lua::Parameter> constants_of(Ruleset& ruleset, const Slice* slice) {
  const Slice::Section* section = slice != nullptr && slice->section() ? &*slice->section() : nullptr;
  auto* const rule = dynamic_cast<rules::Rule*>(section != nullptr ? section->game.get() : &ruleset);
  const auto* script = rule != nullptr ? dynamic_cast<const lua::Script*>(&rule->source()) : nullptr;
  if (script == nullptr) return {};
  std::vector<lua::Parameter> constants = script->parameters();
  const std::vector<std::string> names = script->shape().names;
  for (size_t place = 0; section != nullptr && names.size() == section->numbers.size() && place < names.size();
       ++place) {
    if (section->numbers[place].terms.empty()) constants.push_back({names[place], section->numbers[place].constant});
  }
  return constants;
}

}  // namespace

Valuer::Valuer(RulesetPtr ruleset, Convention convention, Budget& budget)
    : ruleset_(std::move(ruleset)),
      slice_(dynamic_cast<Slice*>(ruleset_.get())),
      own_formulas_(ruleset_->formulas() != nullptr ? nullptr : formulas_of(ruleset_->traits(), slice_)),
      convention_(convention),
      budget_(budget) {
  if (ruleset_->traits().numbers == 0 && !ruleset_->traits().is_list)
    throw InputError("positions of " + shorten(ruleset_->name()) +
                     " are not given by numbers; write ? for those that vary, as in node-kayles(grid[3,?])");
  check_convention(*ruleset_, convention);
}

std::unique_ptr<lua::UserExpression> Valuer::expression(std::string flag, std::string text,
                                                        lua::UserExpression::Gives gives, size_t width) {
  lua::Scope scope{formulas().names(width), constants_of(*ruleset_, slice_)};
  std::erase_if(scope.constants,
                [&](const lua::Parameter& own) { return std::ranges::count(scope.numbers, own.name) > 0; });
  if (slice_ != nullptr && width == 1 && scope.numbers[0] != "n" &&
      std::ranges::count(scope.constants, "n", &lua::Parameter::name) == 0)
    scope.aliases.emplace_back("n", 0);
  const auto g = [this](Tuple position) {
    const Natural found = value(std::vector<Natural>(position.begin(), position.end()));
    return found <= INT64_MAX ? static_cast<int64_t>(found.capped()) : throw Undecided("a value passes Lua's numbers");
  };
  auto made = std::make_unique<lua::UserExpression>(std::move(flag), std::move(text), gives, scope, g, budget_);
  if (made->has_odd_power() && budget_.limits().warn)
    budget_.limits().warn(fmt::format("in {}, ^ is a power; XOR is written ~", made->flag()));
  return made;
}

const formula::Automaton* Valuer::value_set(size_t width) {
  const formula::Finder* found = formula(width, true);
  return found != nullptr && found->trusted()->automaton ? &*found->trusted()->automaton : nullptr;
}

formula::Automaton Valuer::solutions(const formula::Expression& condition, size_t width,
                                     formula::Numeration numeration) {
  const bool uses_values = condition.has(formula::Expression::Kind::value);
  const formula::Automaton* values = uses_values ? value_set(width) : nullptr;
  if (values != nullptr && values->numeration != numeration)
    throw formula::NotLinear("g has its formula in another numeration");
  if (values != nullptr) note(*formula(width, true));
  formula::Arithmetic arithmetic(numeration);
  // One more variable is kept for a value.
  const formula::Predicate predicate = to_predicate(condition, static_cast<formula::Variable>(width + 1), budget_);
  return both(everything(numeration, formula::first_variables(width), budget_),
              formula::solutions(predicate, arithmetic, values, budget_), budget_);
}

size_t Valuer::width(const std::optional<Natural>& heaps) const {
  const unsigned each = ruleset_->traits().numbers;
  if (!heaps) return each > 0 ? each : ruleset_->sequence() != nullptr ? 1 : 2;
  if (*heaps == 0 || *heaps > limit::kVerifyHeaps)
    throw InputError(fmt::format("expected 1 to {} heaps, but found {}", limit::kVerifyHeaps, *heaps));
  if (each > 0 && *heaps % each != 0) {
    throw InputError(fmt::format("one game of {0} takes {1} numbers, so expected {1}, {2}, … heaps",
                                 shorten(ruleset_->name()), each, 2 * each));
  }
  return to_size(heaps->capped());
}

Range Valuer::range(const Natural& from, const Natural& to) const {
  const Natural first = slice_ != nullptr ? std::max(from, slice_->first()) : from;
  if (first > to) throw InputError(fmt::format("the range is empty: it starts at {} and ends at {}", first, to));
  return {ruleset_->name(), ruleset_->description(), convention_, first, to, {}, {}};
}

Parts Valuer::games(std::span<const Natural> numbers) {
  const size_t each = ruleset_->traits().is_list ? numbers.size() : ruleset_->traits().numbers;
  Parts parts;
  for (size_t first = 0; first < numbers.size(); first += each)
    parts.push_back(ruleset_->from_numbers(numbers.subspan(first, each)));
  return parts;
}

const formula::Finder* Valuer::formula(size_t width, bool values) const {
  return formulas().known({static_cast<formula::Variable>(width), convention_, values});
}

void Valuer::note(const formula::Finder& used) {
  if (std::ranges::count(formulas_, &used) == 0) formulas_.push_back(&used);
}

void Valuer::forget_grounds() {
  grounds_ = {};
  solver_grounds_.clear();
  formulas_.clear();
  decided_ = false;
}

Natural Valuer::value(std::span<const Natural> numbers) {
  if (const formula::Finder* found = formula(numbers.size(), true))
    return note(*found), found->trusted()->value(numbers, budget_);
  const bool misere = convention_ == Convention::misere;
  try {
    if (slice_ != nullptr && misere) return slice_->misere_value(numbers, budget_);
    if (slice_ == nullptr && (misere || !may_draw())) return plain_value(numbers);
  } catch (const EndlessPlay& cycle) {
    throw Undecided(
        fmt::format("{}. In misère play it then has no values, but its lost positions can be listed", cycle.what()));
  } catch (const Undecided&) {
    if (misere || !may_draw()) throw;
  }
  const Decision decision = decide(numbers, false);
  if (decision.value) return *decision.value;
  if (!decision.reason.empty()) throw Undecided(decision.reason);
  throw InfiniteValue(fmt::format("the value at ({}) is infinite", join(numbers, ",")), decision.outcome);
}

// Throws Undecided if the outcome is unknown.
Decision Valuer::decide(std::span<const Natural> numbers, bool outcome_only) {
  Decision decision = slice_ != nullptr ? slice_->decide(numbers, convention_, outcome_only, budget_)
                                        : solver_.decide({games(numbers), convention_, outcome_only}, 0, budget_);
  if (decision.outcome == Outcome::unknown) throw Undecided(decision.reason);
  if (slice_ == nullptr) note_solver(decision.grounds);
  met_draw_ |= decision.outcome == Outcome::draw;
  return decision;
}

Natural Valuer::plain_value(std::span<const Natural> numbers) {
  const bool misere = convention_ == Convention::misere;
  if (misere && !ruleset_->traits().misere_nim) return misere_value(games(numbers));
  NimHeaps all;
  const auto add = [&](const Valuation& found) {
    note(found.basis);
    all.add(found.value);
  };
  if (Sequence* heaps = ruleset_->sequence(); heaps != nullptr && numbers.size() == 1) {
    add(heaps->value(numbers[0], budget_));
  } else {
    const size_t each = ruleset_->traits().is_list ? numbers.size() : ruleset_->traits().numbers;
    for (; !numbers.empty(); numbers = numbers.subspan(each)) add(ruleset_->value_of(numbers.first(each), budget_));
  }
  return misere ? all.misere_value() : all.sum;
}

Natural Valuer::misere_value(const Parts& games) {
  try {
    Grounds used;
    Natural found = solver_.misere().value(games, used, budget_);
    note_solver(used);
    return found;
  } catch (const Undecided&) {
    // The positions before this one used up the time, whatever it might have needed.
    if (!solver_grounds_.empty()) budget_.poll();
    throw;
  }
}

std::optional<Proved<Repeat>> Valuer::proved_period() {
  const Sequence* heaps = normal_values();
  if (heaps == nullptr)
    return convention_ == Convention::misere ? solver_.misere().value_period(*ruleset_) : std::nullopt;
  std::optional<Proved<Repeat>> proved = heaps->proved();
  // Two periods on, values that rise are past the 0 and 1 that misère play exchanges.
  if (proved && convention_ == Convention::misere) proved->preperiod += proved->period * 2;
  return proved;
}

// A checkpoint holds values.
bool Valuer::decides_alone(size_t width) const {
  return ruleset_->formulas() != nullptr && (width == ruleset_->traits().numbers || ruleset_->traits().is_list) &&
         !ruleset_->is_unmasked() && formula(width, true) == nullptr && budget_.limits().checkpoint == nullptr;
}

Outcome Valuer::outcome(std::span<const Natural> numbers) {
  const auto lost_if = [](bool lost) { return lost ? Outcome::loss : Outcome::win; };
  if (const formula::Finder* found = formula(numbers.size(), false))
    return note(*found), lost_if(found->trusted()->value(numbers, budget_) == 0);
  if (decides_alone(numbers.size())) {
    if (const auto lost = ruleset_->from_numbers(numbers)->loses_alone(convention_, Effort::full, budget_))
      return note_decided(), lost_if(*lost);
  }
  if (slice_ != nullptr || may_draw() || (convention_ == Convention::misere && !ruleset_->traits().misere_nim))
    return decide(numbers, slice_ != nullptr || may_draw()).outcome;
  if (ruleset_->traits().has_outcome_formula && convention_ == Convention::normal) {
    if (const Parts parts = games(numbers); parts.size() == 1) {
      note(Basis::formula);
      return lost_if(parts[0]->moves_to(0, [](const Parts& /*left*/) { return false; }, budget_));
    }
  }
  try {
    return lost_if(value(numbers) == 0);
  } catch (const InfiniteValue& infinite) {
    return infinite.outcome;
  }
}

// A quotient only grows, so the last ground of each kind speaks for all before it.
void Valuer::note_solver(const Grounds& used) {
  for (Ground& ground : used.in_words()) {
    std::erase_if(solver_grounds_, [&](const Ground& earlier) { return earlier.kind == ground.kind; });
    solver_grounds_.push_back(std::move(ground));
  }
}

std::optional<Tally> Valuer::count_by_quotient(const CountOptions& options, std::optional<uint64_t> patience) {
  Grounds used;
  std::optional<Tally> tally = solver_.misere().count(*ruleset_, options, patience, used, budget_);
  note_solver(used);
  return tally;
}

std::optional<std::array<Natural, 2>> Valuer::lost_pair(const Natural& first, const Natural& from, const Natural& to,
                                                        bool unordered) {
  budget_.spend(300 + 10 * first.bit_length());
  note(Basis::formula);
  const Natural second = ruleset_->pair_theory()->losing_partner(first);
  if (second < (unordered ? first : from) || second > to) return std::nullopt;
  return std::array{first, second};
}

void Valuer::check_symmetry(size_t width, Range& range) try {
  constexpr uint64_t kSamples = 400;
  if (width < 2 || ruleset_->is_heap_game() || knows_lost_pairs(width) || !range.reason.empty()) return;
  std::minstd_rand random;
  const uint64_t side = (range.to - range.from + 1).capped();
  for (uint64_t sample = 0; sample < kSamples; ++sample) {
    std::vector<Natural> sorted(width);
    for (Natural& number : sorted)
      number = range.from + random() % (sample % 2 == 0 ? side : std::min(side, 2 + sample / 32));
    std::vector<Natural> other = sorted;
    std::ranges::sort(sorted);
    const bool by_outcome = ruleset_->traits().has_outcome_formula || formula(width, false) != nullptr ||
                            convention_ == Convention::misere || may_draw() || (decided_ && sorted.back() > 20);
    if (by_outcome ? outcome(sorted) == outcome(other) : value(sorted) == value(other)) continue;
    range.warnings.push_back(
        fmt::format("the order of the numbers matters in this game: ({}) differs from ({}), and only positions like "
                    "the second were taken",
                    join(other, ","), join(sorted, ",")));
    break;
  }
  if (!range.warnings.empty() && budget_.limits().warn) budget_.limits().warn(range.warnings.back());
} catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the game takes its numbers in order, so none is hidden.
} catch (const Undecided&) {
  range.warnings.emplace_back("the budget ended before it was tried whether the order of the numbers matters");
}

void Valuer::cover(const Natural& from, const Natural& to) {
  Sequence& heaps = *ruleset_->sequence();
  heaps.cover(from, to, budget_);
  for (const Natural& heap : {from, to}) note(heaps.value(heap, budget_).basis);
}

std::vector<Ground> Valuer::grounds() const {
  std::vector<Ground> all = grounds_.in_words();
  if (convention_ == Convention::misere && ruleset_->traits().misere_nim && !all.empty()) {
    for (Ground& ground : all) ground.detail = "in normal play, " + ground.detail;
    all.push_back(
        {"sum", Basis::formula, "Bouton's rule for misère Nim: where no value is above 1, 0 and 1 change places"});
  }
  if (decided_ && !ruleset_->traits().has_cycles) {
    all.push_back(ruleset_->is_heap_game()
                      ? Ground{ruleset_->name(), Basis::table, "computed from the rules, heap by heap"}
                      : Ground{ruleset_->name(), Basis::search, std::string(kDecidedFromRule)});
  }
  if (slice_ != nullptr) all.insert(all.end(), slice_->grounds().begin(), slice_->grounds().end());
  for (const formula::Finder* used : formulas_) all.push_back({ruleset_->name(), used->basis(), used->ground()});
  all.insert(all.end(), solver_grounds_.begin(), solver_grounds_.end());
  return all;
}

}  // namespace nimber

#include "formula/finder.hpp"

#include <algorithm>
#include <bit>

#include "core/mapped.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"
#include "formula/guess/blocks.hpp"
#include "formula/guess/recurrences.hpp"
#include "formula/members.hpp"
#include "formula/say/statement.hpp"

namespace nimber::formula {
namespace {

// Efforts, in nanoseconds of work.
constexpr uint64_t kEffortToTest = 500'000'000;  // Once a guess has the evidence to count as observed.
constexpr uint64_t kLeastForProof = 30'000'000;
constexpr uint64_t kMostCells = uint64_t{1} << 24;

// Whether each position has just one value.
bool is_function(const Automaton& values, Budget& budget) {
  const Variable value = values.tracks.back();
  std::vector<Variable> other = values.tracks;
  ++other.back();
  const Automaton lower =
      Arithmetic(values.numeration).solutions({less(Linear::of(value), Linear::of(value + 1))}, budget);
  return exists_from(values, value, budget) == everything(values.numeration, first_variables(value), budget) &&
         is_empty(both(both(values, on_tracks(values, other, budget), budget), lower, budget));
}

// An automaton would have about a state for each position that the table does not repeat.
bool is_brief(const Axes& axes) {
  constexpr uint64_t kMostOfOne = 1 << 14;
  constexpr uint64_t kMostOfAll = 1 << 19;
  Sides lengths;
  for (const std::optional<Axis>& axis : axes) {
    int64_t& length = lengths.emplace_back();
    for (const Axis::Stretch& stretch : axis->stretches) length += stretch.period;
  }
  return cell_count(lengths) <= (axes.size() == 1 ? kMostOfOne : kMostOfAll);
}

// The least table that is guessed from.
int64_t first_side(Variable width) { return width == 1 ? 64 : width <= 3 ? 16 : width == 4 ? 8 : 4; }

std::string bounds_in_words(const Sides& sides, const std::vector<std::string>& names) {
  std::vector<std::string> each;
  each.reserve(sides.size());
  for (size_t i = 0; i < sides.size(); ++i) each.push_back(fmt::format("{} < {}", names[i], sides[i]));
  return list_in_words(each, "and");
}

}  // namespace

Finder::Finder(Question question, std::vector<std::string> names, Premises premises)
    : question_(question), names_(std::move(names)), premises_(std::move(premises)) {
  // A game that must be searched may be too hard even for that, and the answer then says how far it got.
  sides_.assign(question.width, can_prove() ? first_side(question.width) : 2);
}

void Finder::run(const Oracle& oracle, uint64_t most, Budget& budget) {
  while (!finished_) {
    const uint64_t start = budget.work();
    const uint64_t effort = borne_out() != nullptr ? kEffortToTest : is_testing() ? std::max(most, kEffort) : most;
    const bool can_grow = spent_ < effort && cell_count(sides_) <= kMostCells / (question_.values ? 4 : 1);
    bool grew = false;
    try {
      const Portion portion(budget, effort - std::min(effort, spent_));
      if (can_grow) next_round(oracle, start + most - std::min(most, spent_), budget);
      grew = can_grow;
    } catch (const Undecided& error) {
      budget.poll();
      if (spent_ + budget.work() - start < effort) stopped_ = error.what();
    } catch (const NotLinear& error) {
      stopped_ = error.what();
    }
    spent_ += budget.work() - start;
    tired_ = spent_ >= effort;
    if (!grew || proved_) finish(budget);
  }
}

void Finder::next_round(const Oracle& oracle, uint64_t guess_until, Budget& budget) {
  if (can_prove() && !tabulate_)
    tabulate_ = run_clauses(*premises_.rule, question_.convention, question_.values, budget);
  const Grid table = (tabulate_ ? tabulate_ : ask_each(oracle, question_.values))(sides_, budget);
  for (std::optional<Pattern>& guess : standing_) {
    if (guess && !guess->predicts(table, budget)) guess.reset();
  }
  reached_ = sides_;
  if (sides_[0] < first_side(question_.width)) return grow(Axes(sides_.size()));
  // The work that a standing guess has earned does not pass to fresh ones.
  if (!is_testing() && budget.work() > guess_until) return;
  // A guess that has predicted a larger table is worth a longer try.
  for (const std::optional<Pattern>& guess : standing_) {
    if (guess && guess->automaton && can_prove() && !proved_) try_proof(Pattern(*guess), kEffort, budget);
  }
  const Axes axes = find_axes(table, budget);
  const auto is_open = [&](Kind kind) { return !proved_ && (can_prove() || !standing_[kind]); };
  if (is_open(periodic) && repeats_everywhere(axes) && is_brief(axes))
    consider({table, axes, true, tidied(periodic_automaton(table, axes, budget), budget)}, budget);
  if (is_open(by_blocks)) guess_by_blocks(table, axes, budget);
  for (int64_t base = 2; question_.values && base <= 10 && !proved_ && !standing_[recurring]; ++base) {
    if (std::optional<Recurrence> found = guess_recurrence(table, base, budget))
      standing_[recurring] = {table, axes, false, std::nullopt, std::move(found)};
  }
  grow(axes);
}

// A proof ends the search in whatever numeration. Without one, the smallest automaton is the likeliest.
void Finder::guess_by_blocks(const Grid& table, const Axes& axes, Budget& budget) {
  std::vector<Automaton> guesses;
  for (const Numeration numeration : numerations()) {
    const std::optional<Automaton> guess = block_automaton(table, axes, numeration, budget);
    if (std::optional<Automaton> set = guess ? tidied(*guess, budget) : std::nullopt)
      guesses.push_back(std::move(*set));
    if (can_prove() && !guesses.empty())
      consider({table, axes, false, std::move(std::exchange(guesses, {})[0])}, budget);
    if (proved_) return;
  }
  std::ranges::stable_sort(guesses, {},
                           [](const Automaton& guess) { return guess.states() * guess.numeration.radix(); });
  for (Automaton& guess : guesses) {
    if (!standing_[by_blocks]) consider({table, axes, false, std::move(guess)}, budget);
  }
}

void Finder::consider(Pattern guess, Budget& budget) {
  const auto is_refuted = [&] { return std::ranges::count(refuted_, *guess.automaton) > 0; };
  // A periodic guess is built to fit.
  if (is_refuted() || (!guess.is_periodic && !guess.predicts(guess.table, budget))) return;
  // A proof that drags on is more often of a poor guess, which the next table will refute for less.
  if (can_prove()) try_proof(guess, std::max(kLeastForProof, spent_ / 8), budget);
  std::optional<Pattern>& place = standing_[guess.is_periodic ? periodic : by_blocks];
  if (proved_ || place || is_refuted()) return;
  bool is_sound = !question_.values || guess.is_periodic;
  if (!is_sound) finishes_within(kLeastForProof, budget, [&] { is_sound = is_function(*guess.automaton, budget); });
  if (is_sound) place = std::move(guess);
}

// A position has the value v just when it is lost beside a Nim heap of v.
const std::vector<MoveSet>& Finder::moves_in(Numeration numeration, Budget& budget) {
  if (!moves_.contains(numeration)) {
    Arithmetic arithmetic(numeration);
    moves_.emplace(numeration,
                   move_sets(question_.values ? *premises_.rule + nim_rule() : *premises_.rule, arithmetic, budget));
  }
  return moves_.at(numeration);
}

void Finder::try_proof(const Pattern& guess, uint64_t work, Budget& budget) {
  const Automaton& lost = *guess.automaton;
  budget.reached("states", lost.states());
  std::optional<std::vector<Natural>> wrong;
  if (!finishes_within(work, budget, [&] {
        wrong = misjudged(lost, moves_in(lost.numeration, budget), question_.convention, budget);
      }))
    return;
  for (std::optional<Pattern>& other : standing_) {
    if (other && other->automaton == lost) other.reset();
  }
  if (!wrong) {
    proved_ = conclude(guess);
    return;
  }
  refuted_.push_back(lost);
  misjudged_ = std::move(*wrong);
  misjudged_.resize(question_.width);
}

// A side along which the table repeats stays as it is, unless the prover has found fault beyond it.
void Finder::grow(const Axes& axes) {
  const bool all = is_testing() || repeats_everywhere(axes);
  for (size_t i = 0; i < sides_.size(); ++i) {
    if (all || !axes[i] || (!misjudged_.empty() && misjudged_[i] >= sides_[i] && misjudged_[i] < 4 * sides_[i]))
      sides_[i] *= 2;
  }
  if (all && !is_testing() && sides_.size() == 1 && !misjudged_.empty() && misjudged_[0] < kMostCells / 2)
    sides_[0] = std::max(sides_[0], static_cast<int64_t>(std::min(kMostCells, misjudged_[0].capped() * 17 / 8)));
}

bool Finder::is_testing() const {
  return std::ranges::any_of(standing_, [](const auto& guess) { return guess.has_value(); });
}

const Pattern* Finder::borne_out() const {
  const int64_t times = question_.width == 1 ? 16 : question_.width == 2 ? 4 : 2;
  const auto is_far = [&](int64_t now, int64_t then) { return now >= times * then; };
  for (const std::optional<Pattern>& guess : standing_) {
    if (guess && std::ranges::equal(reached_, guess->table.sides, is_far)) return &*guess;
  }
  return nullptr;
}

void Finder::finish(Budget& budget) {
  if (const Pattern* guess = proved_ ? nullptr : borne_out())
    observed_ = Observed<Pattern>::tested(*guess, [&] { return guess->table.sides != reached_; });
  finished_ = true;
  tabulate_ = nullptr;
  refuted_.clear();
  standing_ = {};
  Budget grace = budget.with_grace();
  if (proved_ || observed_)
    statement_ = state(proved_ ? static_cast<const Pattern&>(*proved_) : *observed_, names_, grace);
}

void Finder::conclude_from(const Proved<Repeat>& period, const std::string& theorem, const Oracle& oracle,
                           Budget& budget) {
  const Natural side = period.preperiod + period.period;
  if (finished_ || side.pow(question_.width) > (question_.width == 1 ? kMostCells / 16 : 1 << 16)) return;
  const auto head = static_cast<int64_t>(period.preperiod.capped());
  Axis axis{{{head, static_cast<int64_t>(period.period.capped())}}};
  if (head > 0) axis.stretches.insert(axis.stretches.begin(), {0, head});
  const Axes axes(question_.width, axis);
  const Grid table =
      ask_each(oracle, question_.values)(Sides(question_.width, static_cast<int64_t>(side.capped())), budget);
  proved_ = conclude(Pattern{table, axes, true, tidied(periodic_automaton(table, axes, budget), budget)});
  reached_ = table.sides;
  theorem_ = theorem;
  finish(budget);
}

void Finder::conclude_from(const Finder& whole, const std::vector<Linear>& numbers, const std::string& game,
                           Budget& budget) {
  if (finished_) return;
  const Automaton& all = *whole.proved_->automaton;
  const Variable spare = question_.width + 1;
  std::vector<Variable> names = mapped(first_variables(numbers.size()), [&](Variable v) { return spare + v; });
  if (question_.values) names.push_back(question_.width);
  Arithmetic arithmetic(all.numeration);
  Pattern pattern{{{}, question_.values}, {}, false, on_tracks(all, names, budget)};
  for (auto place = static_cast<Variable>(numbers.size()); place-- > 0;) {
    const Automaton number = arithmetic.solutions({equal(Linear::of(spare + place), numbers[place])}, budget);
    pattern.automaton = exists_from(both(*pattern.automaton, number, budget), spare + place, budget);
  }
  // A statement is fitted on a table.
  const auto value = [&](Tuple position, Budget& within) {
    return static_cast<uint32_t>(
        pattern.value(std::vector<Natural>(position.begin(), position.end()), within).capped(UINT32_MAX));
  };
  pattern.table = ask_each(value, question_.values)(
      Sides(question_.width, first_side(question_.width) * (question_.width == 1   ? 16
                                                            : question_.width == 2 ? 4
                                                                                   : 1)),
      budget);
  pattern.axes = find_axes(pattern.table, budget);
  pattern.is_periodic = all.numeration == kBinary && repeats_everywhere(pattern.axes) && is_brief(pattern.axes) &&
                        tidied(periodic_automaton(pattern.table, pattern.axes, budget), budget) == pattern.automaton;
  reached_ = pattern.table.sides;
  proved_ = conclude(std::move(pattern));
  theorem_ = fmt::format("it is part of the formula of {}: {}", game, whole.evidence());
  finish(budget);
}

std::optional<Automaton> Finder::faults_of(const Automaton& claimed, const Automaton& domain, Budget& budget) {
  const std::vector<MoveSet>& sets = moves_in(claimed.numeration, budget);
  for (const MoveSet& set : sets) {
    const std::vector<Variable> left(set.to.begin(), set.to.begin() + static_cast<ptrdiff_t>(question_.width));
    if (!is_empty(without(both(set.pairs, domain, budget), on_tracks(domain, left, budget), budget)))
      return std::nullopt;
  }
  return both(all_misjudged(claimed, sets, question_.convention, budget), domain, budget);
}

void Finder::assume() {
  if (observed_ && !assumed_) assumed_.emplace(*observed_);
}

std::string Finder::evidence() const {
  if (observed_)
    return fmt::format("fitted on {}, it then gave every position with {}",
                       bounds_in_words(observed_->table.sides, names_), bounds_in_words(reached_, names_));
  return !proved_ || !theorem_.empty() ? theorem_ : argument();
}

std::string Finder::argument() const {
  return fmt::format(
      "{}no move joins two lost positions; every won one has a move to a lost one{}; and play ends, as {}",
      question_.values ? "a position has the value v when it is lost beside a Nim heap of v; " : "",
      question_.convention == Convention::misere ? ", or no move" : "", premises_.ending);
}

std::string Finder::ground() const {
  const Trusted<Pattern> pattern = trusted();
  const std::string what =
      statement_ ? statement_->words : fmt::format("an automaton in {}", pattern->automaton->numeration.name());
  return what + (proved_ ? "; proved for all positions" : "; assumed, not proved: " + evidence());
}

std::string Finder::reason() const {
  if (proved_) return {};
  if (observed_ && !can_prove()) return premises_.obstacle;
  if (observed_)
    return observed_->recurrence ? "no automaton was found for these values, and only an automaton can be proved"
                                 : "the proof needed more work or memory than it was given";
  std::string words = reached_.empty()
                          ? "no table was finished"
                          : fmt::format(
                                "no automaton{} was borne out by the positions with {}; bases 2 to 10 and the "
                                "Fibonacci, Pell and like numerations were tried",
                                question_.values ? " or recurrence" : "", bounds_in_words(reached_, names_));
  if (!misjudged_.empty()) words += fmt::format(". The last guess failed its proof at ({})", join(misjudged_, ","));
  if (!stopped_.empty()) words += ". The table could grow no further, as " + stopped_;
  return can_prove() ? words : words + ". Nor could one be proved: " + premises_.obstacle;
}

bool Finder::each_move(std::span<const Natural> position, const Natural& value,
                       const std::function<bool(std::span<const Natural>)>& visit, Budget& budget) {
  const Automaton& lost = *proved_->automaton;
  const std::vector<MoveSet>& sets = moves_in(lost.numeration, budget);
  while (winning_.size() < sets.size()) winning_.push_back(moves_into(sets[winning_.size()], lost, budget));
  std::vector<Bounds> given = mapped(position, [](const Natural& number) { return Bounds{number, number}; });
  if (question_.values) given.push_back({value, value});
  for (size_t i = 0; i < sets.size(); ++i) {
    // The Nim heap's own moves are none of the game's.
    if (question_.values && sets[i].to.back() != question_.width) continue;
    const std::vector<Variable>& tracks = winning_[i].tracks;
    std::vector<Bounds> bounds = given;
    bounds.resize(tracks.size());
    const auto offer = [&](std::span<const Natural> numbers) {
      const auto number_of = [&](Variable v) {
        return numbers[static_cast<size_t>(std::ranges::find(tracks, v) - tracks.begin())];
      };
      return visit(mapped(std::span(sets[i].to).first(question_.width), number_of));
    };
    if (!Members(winning_[i], bounds, false, budget).each(offer, budget)) return false;
  }
  return true;
}

}  // namespace nimber::formula

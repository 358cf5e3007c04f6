// A user's conjecture. Small positions are checked first, as most false ones fail there. Then the claim is made into an
// automaton, and is either put to Bouton's two facts itself or held against the game's formula. Failing that, the
// check goes on.
#include "api/formulas.hpp"
#include "api/selection.hpp"
#include "core/portion.hpp"
#include "core/text.hpp"
#include "nimber/study.hpp"

namespace nimber {
namespace {

class ClaimJudge {
  using Automaton = formula::Automaton;
  using Expression = formula::Expression;
  using Gives = lua::UserExpression::Gives;

 public:
  ClaimJudge(std::string_view game, const ClaimOptions& options, Budget& budget)
      : options_(options),
        valuer_(game, options.convention, budget),
        width_(valuer_.width(options.heaps)),
        range_(valuer_.range(options.from, options.to.value_or(options.from + UINT64_MAX))),
        selection_(valuer_, width_, {.from = range_.from, .to = range_.to, .where = options.where}, budget),
        claim_(options.lost ? valuer_.expression("--lost", *options.lost, Gives::truth, width_)
                            : valuer_.expression("--value", options.value.value_or(""), Gives::number, width_)),
        side_(range_.from),
        budget_(budget) {}

  Claim judge() && {
    constexpr uint64_t kFirstLook = 20'000'000;
    constexpr uint64_t kUsualLook = 4'000'000'000;
    describe();
    try {
      check(kFirstLook);
      if (!is_settled()) prove();
      if (!is_settled()) check(options_.to || options_.persist ? UINT64_MAX : kUsualLook);
      if (!is_settled()) finishes_within(kUsualLook, budget_, [&] { close_finite_claim(); });
    } catch (const Undecided& error) {
      stopped_ = error.what();
    }
    if (report_.grounds.empty()) report_.grounds = valuer_.grounds();
    if (is_settled()) return std::move(report_);
    report_.status = report_.positions > 0 && report_.checked_to ? Claim::Status::holds : Claim::Status::unknown;
    report_.reason = obstacle_.empty() ? "no proof was tried" : obstacle_;
    if (!stopped_.empty()) report_.reason += "; the check stopped, as " + stopped_;
    if (report_.positions == 0 && report_.checked_to)
      report_.reason += fmt::format("; --where keeps no position up to {}", *report_.checked_to);
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool is_settled() const { return report_.status < Claim::Status::holds; }
  [[nodiscard]] bool needs_values() const {
    return options_.value || claim_->uses_values() || (options_.where && selection_.where()->uses_values());
  }

  void describe() {
    report_.game = range_.game;
    report_.description = range_.description;
    report_.convention = options_.convention;
    report_.names = valuer_.formulas().names(width_);
    const std::string numbers = join(report_.names, ", ");
    std::vector<std::string> limits;
    if (range_.from > 0) limits.push_back(fmt::format("{} ≥ {}", numbers, range_.from));
    if (options_.where) limits.push_back(*options_.where);
    report_.statement = (limits.empty() ? "" : "where " + join(limits, " and ") + ", ") +
                        (options_.lost ? "lost exactly when " : "g(" + numbers + ") = ") + claim_->text();
  }

  void refute(std::span<const Natural> position, std::string claimed, std::string actual) {
    report_.status = Claim::Status::refuted;
    report_.counterexample = {{position.begin(), position.end()}, std::move(claimed), std::move(actual)};
    if (const Natural& largest = std::ranges::max(position); largest > range_.from) report_.checked_to = largest - 1;
  }

  std::string actual_value(std::span<const Natural> position) try {
    return valuer_.value(position).to_string();
  } catch (const InfiniteValue&) {
    return "inf";
  }

  bool is_true_of(std::span<const Natural> position) {
    budget_.spend(50 * width_);
    if (!selection_.keeps(position)) return true;
    const int64_t claimed = claim_->at(position, budget_);
    if (options_.value) {
      if (std::string actual = actual_value(position); actual != std::to_string(claimed))
        refute(position, std::to_string(claimed), std::move(actual));
    } else if (const Outcome actual = valuer_.outcome(position); (actual == Outcome::loss) != (claimed != 0)) {
      refute(position, claimed != 0 ? "loss" : "no loss", std::string(name(actual)));
    }
    ++in_shell_;
    return !is_settled();
  }

  // Goes on with the positions one by one, those with the least largest number first.
  void check(uint64_t work) {
    const Portion portion(budget_, work);
    try {
      for (; side_ <= range_.to; side_ += 1) {
        budget_.reached("heaps", side_.capped(), options_.to.value_or(0).capped());
        in_shell_ = 0;
        if (!each_in_shell(width_, range_.from, side_, [&](auto position) { return is_true_of(position); })) return;
        report_.checked_to = side_;
        report_.positions += in_shell_;
      }
      stopped_.clear();
    } catch (const Undecided& error) {
      stopped_ = portion.is_spent() ? "" : error.what();
    }
  }

  // The positions that the claim is about. Throws NotLinear unless Lua gives it a result at each.
  Automaton domain(formula::Numeration numeration, bool with_claim) {
    if (range_.from > INT64_MAX / 4) throw formula::NotLinear("--from is too large");
    Expression inside = Expression::truth(true);
    for (const formula::Variable v : formula::first_variables(range_.from > 0 ? width_ : 0))
      inside = both(inside,
                    at_most(Expression::constant(static_cast<int64_t>(range_.from.capped())), Expression::variable(v)));
    for (const lua::UserExpression* own : {selection_.where(), with_claim ? claim_.get() : nullptr}) {
      if (own == nullptr) continue;
      const Automaton faulty = valuer_.solutions(both(inside, negation(own->meaning().defined)), width_, numeration);
      if (const auto position = first_member(faulty, budget_))
        throw formula::NotLinear(fmt::format("{} has no result at ({})", own->flag(), join(*position, ",")));
      if (own != claim_.get()) inside = both(inside, own->meaning().result);
    }
    return valuer_.solutions(inside, width_, numeration);
  }

  [[nodiscard]] formula::Numeration own_numeration() const {
    const auto of_where = options_.where ? selection_.where()->meaning().result.numeration() : std::nullopt;
    return claim_->meaning().result.numeration().value_or(of_where.value_or(formula::kBinary));
  }

  // The claim about `value`, as a condition.
  [[nodiscard]] Expression says_of(const Expression& value) const {
    const lua::Meaning& own = claim_->meaning();
    if (options_.value) return equal(Expression::constant(own.denominator) * value, own.result);
    const Expression lost = equal(value, Expression::constant(0));
    return either(both(lost, own.result), both(negation(lost), negation(own.result)));
  }

  // This needs no formula, so it serves where the game has one only on the claim's positions.
  void put_to_the_two_facts(formula::Finder& finder) {
    const formula::Numeration numeration = own_numeration();
    const auto width = static_cast<formula::Variable>(width_);
    Automaton claimed = valuer_.solutions(
        options_.value ? says_of(Expression::variable(width)) : claim_->meaning().result, width_, numeration);
    if (options_.value) claimed = both(claimed, everything(numeration, {width}, budget_), budget_);
    const std::optional<Automaton> faults = finder.faults_of(claimed, domain(numeration, true), budget_);
    if (!faults) return;
    const auto may_raise = [&](formula::Variable v) { return finder.rule()->may_raise(v); };
    if (formula::is_empty(*faults)) {
      report_.status = Claim::Status::proved;
      report_.grounds = {{report_.game, Basis::proved_formula, "as the claim has them, " + finder.argument()}};
    } else if (std::ranges::none_of(formula::first_variables(width_), may_raise)) {
      // Every option of the first fault comes before it, and so is judged rightly.
      const std::vector<Natural> position = first_member(exists_from(*faults, width, budget_), budget_).value();
      if (options_.value && is_true_of(position)) return;
      if (options_.lost) {
        const bool lost = accepts(claimed, position, budget_);
        refute(position, lost ? "loss" : "no loss", lost ? "win" : "loss");
      }
      report_.grounds = {{report_.game, Basis::proved_formula,
                          "the claim is proved for every position before this one, and so for all its options"}};
    }
  }

  void hold_against(const formula::Finder& finder) {
    const Automaton& known = *finder.proved()->automaton;
    const Automaton inside = domain(known.numeration, true);
    const Expression own =
        Expression::of(Expression::Kind::value, mapped(formula::first_variables(width_), Expression::variable));
    const Automaton wrong =
        finder.question().values
            ? without(inside, valuer_.solutions(says_of(own), width_, known.numeration), budget_)
            : both(inside,
                   differing(known, valuer_.solutions(claim_->meaning().result, width_, known.numeration), budget_),
                   budget_);
    const std::optional<std::vector<Natural>> position = first_member(wrong, budget_);
    report_.status = Claim::Status::proved;
    report_.grounds = {{report_.game, Basis::proved_formula, finder.ground()}};
    if (!position) return;
    const Natural actual = finder.proved()->value(*position, budget_);
    if (options_.lost) return refute(*position, actual == 0 ? "no loss" : "loss", actual == 0 ? "loss" : "win");
    refute(*position, "", actual.to_string());
    try {
      report_.counterexample->claimed = std::to_string(claim_->at(*position, budget_));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): Lua's numbers end first, and the answer stands.
    }
  }

  // False if it cannot be made into an automaton, or not within the work.
  bool by_automata(const std::function<void()>& work) try {
    constexpr uint64_t kWork = 4'000'000'000;
    if (finishes_within(kWork, budget_, work)) return true;
    return obstacle_ = "its automaton takes too much work", false;
  } catch (const formula::NotLinear& error) {
    return obstacle_ = error.what(), false;
  }

  void prove() {
    if (width_ > formula::kMostNumbers) {
      obstacle_ = fmt::format("a formula reads at most {} numbers", formula::kMostNumbers);
      return;
    }
    const formula::Question question{static_cast<formula::Variable>(width_), options_.convention, needs_values()};
    formula::Finder& finder = valuer_.formulas().finder(question, budget_);
    if (finder.can_prove() && needs_values() == options_.value.has_value())
      by_automata([&] { put_to_the_two_facts(finder); });
    if (is_settled()) return;
    if (!seek_proof(valuer_, question, formula::Finder::kFirstEffort, budget_).proved()) {
      if (!finder.can_prove()) obstacle_ = finder.obstacle();
      if (obstacle_.empty()) obstacle_ = "no formula was found for the game";
    } else if (!by_automata([&] { hold_against(finder); }) && finder.statement() &&
               finder.statement()->lua == claim_->text()) {
      // The formula's own wording has been held against its automaton.
      report_.status = Claim::Status::proved;
      report_.grounds = {{report_.game, Basis::proved_formula, finder.ground()}};
    }
  }

  // It is proved if --where keeps nothing beyond what was checked.
  void close_finite_claim() try {
    if (!options_.where || !report_.checked_to || width_ > formula::kMostNumbers || *report_.checked_to > INT64_MAX / 4)
      return;
    const formula::Numeration numeration = selection_.where()->meaning().result.numeration().value_or(formula::kBinary);
    Expression checked = Expression::truth(true);
    for (const formula::Variable v : formula::first_variables(width_))
      checked = both(checked, at_most(Expression::variable(v),
                                      Expression::constant(static_cast<int64_t>(report_.checked_to->capped()))));
    if (formula::is_empty(without(domain(numeration, false), valuer_.solutions(checked, width_, numeration), budget_)))
      report_.status = Claim::Status::proved;
  } catch (const formula::NotLinear&) {  // NOLINT(bugprone-empty-catch): it holds as far as it was checked.
  }

  const ClaimOptions& options_;
  Valuer valuer_;
  size_t width_;
  Range range_;
  Selection selection_;
  std::unique_ptr<lua::UserExpression> claim_;
  Natural side_;  // The largest number of the next positions to check.
  uint64_t in_shell_ = 0;
  Budget& budget_;
  Claim report_;
  std::string obstacle_;  // Why there is no proof.
  std::string stopped_;   // Why the check did not reach its end.
};

}  // namespace

std::string_view name(Claim::Status status) {
  return std::array<std::string_view, 4>{"proved", "refuted", "holds", "unknown"}.at(static_cast<size_t>(status));
}

Claim claim(std::string_view game, const ClaimOptions& options, Budget& budget) {
  if (options.lost.has_value() == options.value.has_value())
    throw InputError("expected either --lost or --value, as in: claim 'take[1,2]' --lost 'n % 3 == 0'");
  return ClaimJudge(game, options, budget).judge();
}

}  // namespace nimber

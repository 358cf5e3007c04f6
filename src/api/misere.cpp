// quotient and genus.
#include "nimber/misere.hpp"

#include <algorithm>

#include "catalog/notation.hpp"
#include "check/quotient_check.hpp"
#include "core/text.hpp"
#include "misere/presentation.hpp"
#include "misere/solver.hpp"
#include "model/sum.hpp"

namespace nimber {
namespace {

constexpr uint64_t kUsualLastHeap = 200;  // Where no theorem can end the work.
constexpr double kCheckSeconds = 5;       // For the verifier, once the time is up.

// Only a cycle that play can reach counts. Throws Undecided if the budget is too small to tell.
void refuse_cycles(const Parts& games, std::string_view what, Budget& budget) {
  for (const GamePtr& game : games) {
    check_convention(game->ruleset(), Convention::misere);
    if (game->ruleset().traits().has_cycles && game->loopy_value(budget).endless)
      throw InputError(fmt::format("play in {} need not end, so it has no {}", shorten(to_text(*game), 40), what));
  }
}

class QuotientMaker {
 public:
  explicit QuotientMaker(Budget& budget) : notation_(budget), budget_(budget) {}

  Quotient make(std::string_view text, std::optional<uint64_t> to) && {
    read(text, to);
    try {
      refuse_cycles(start_, "misère quotient", budget_);
      for (const GamePtr& game : start_) theory_.want(game, budget_);
      while (!theory_.covered(budget_)) theory_.step(budget_);
    } catch (const Undecided& error) {
      out_.reason = error.what();
      theory_.abandon();
    }
    const auto periodic = [](const HeapLine& line) { return line.period > 0; };
    const auto finite = [](const GamePtr& game) {
      return !game->ruleset().is_heap_game() || game->ruleset().traits().code || game->ruleset().traits().misere_nim;
    };
    out_.complete =
        out_.reason.empty() && std::ranges::all_of(theory_.lines(), periodic) && std::ranges::all_of(start_, finite);
    if (out_.reason.empty() && line_ != nullptr && !to && !out_.complete) {
      out_.reason = fmt::format(
          "the periodicity theorem covers only finite codes and subtraction sets, so the work "
          "stopped at heap {}; --to sets another end",
          kUsualLastHeap);
    }
    out_.basis = theory_.ground();
    check();
    describe();
    return std::move(out_);
  }

 private:
  void read(std::string_view text, std::optional<uint64_t> to) {
    RulesetPtr ruleset;
    try {
      ruleset = notation_.game(text);
    } catch (const InputError&) {
      // Without a bracket, a bad code such as 77 or 7.0 would pass for a Nim heap.
      if (text.find('(') == std::string_view::npos) throw;
      start_ = notation_.position(text);
    }
    if (ruleset && ruleset->is_heap_game()) {
      out_.game = ruleset->name();
      out_.description = ruleset->description();
      const bool provable = theory_.want_heaps(*ruleset, 0).theorem.has_value();
      line_ = &theory_.want_heaps(*ruleset, to.value_or(provable ? UINT64_MAX : kUsualLastHeap));
      return;
    }
    if (ruleset) {
      if (ruleset->presentation().usual_start.empty()) {
        throw InputError(fmt::format("{0} is not a heap game, so give the position that play starts from: {0}(…)",
                                     shorten(ruleset->name(), 40)));
      }
      start_ = notation_.position(*ruleset, ruleset->presentation().usual_start);
    }
    out_.game = to_text(start_);
    out_.read = readings(start_);
    if (to) throw InputError("a last heap applies to a heap game, not to the position " + shorten(out_.game, 60));
    const auto descriptions = mapped(rulesets(start_), [&](const Ruleset* played) { return played->description(); });
    out_.description = descriptions.empty() ? "no move" : join(descriptions, "; or ");
  }

  void check() {
    Limits limits = budget_.limits();
    limits.memory = budget_.memory_left();
    if (limits.seconds) limits.seconds = std::max(kCheckSeconds, out_.reason.empty() ? *limits.seconds : 0);
    Budget budget(std::move(limits));
    const misere::Model& model = theory_.model();
    const auto options = [&](uint32_t part) {
      uint64_t spent = 0;
      budget.reached("checked", part, model.images.size());
      const misere::PartOptions& list = theory_.family().options(part, {budget, spent});
      return QuotientClaim::Options{list.parts(), list.ends()};
    };
    std::string fault;
    try {
      fault = quotient_fault({model.monoid->table, model.monoid->losing, model.images, options}, budget);
      out_.checked = true;
    } catch (const Undecided& error) {
      out_.basis += fmt::format("; the separate verifier did not finish, as {}", error.what());
    }
    for (const HeapLine& line : theory_.lines()) {
      if (line.period > 0 && line.theorem &&
          !period_holds(images(line), line.preperiod, line.period, line.theorem->most_taken, line.theorem->most_parts))
        fault = "the period does not hold";
    }
    if (!fault.empty()) throw Error("the verifier rejects the quotient, which is a fault in nimber: " + fault);
  }

  [[nodiscard]] std::vector<misere::Element> images(const HeapLine& line) const {
    std::vector<misere::Element> found(theory_.verified_heaps(line));
    for (size_t heap = 0; heap < found.size(); ++heap) found[heap] = theory_.model().images[line.parts[heap]];
    return found;
  }

  void describe() {
    const misere::Monoid& monoid = theory_.monoid();
    const misere::Presentation words(monoid);
    out_.order = monoid.order();
    for (const misere::Element generator : words.generators())
      out_.generators.push_back({theory_.family().text(monoid.highest[generator]), words.word(generator)});
    out_.relations = words.relations();
    for (size_t x = 0; x < monoid.order(); ++x) {
      if (monoid.losing[x] != 0) out_.losing_elements.push_back(words.word(static_cast<misere::Element>(x)));
    }
    out_.losing = out_.losing_elements.size();
    if (line_ == nullptr) {
      for (misere::Part part = 1; part < theory_.model().images.size(); ++part)
        out_.positions.push_back({theory_.family().text(part), words.word(theory_.model().images[part])});
      return;
    }
    for (const misere::Element image : images(*line_)) out_.heaps.push_back(words.word(image));
    if (!out_.heaps.empty()) out_.to = out_.heaps.size() - 1;
    if (!out_.complete) return;
    out_.preperiod = line_->preperiod;
    out_.period = line_->period;
  }

  Notation notation_;
  Budget& budget_;
  PieceGraph graph_;
  MisereTheory theory_{graph_, MisereTheory::Use::report};
  const HeapLine* line_ = nullptr;  // Set if the quotient is of one heap game.
  Parts start_;
  Quotient out_;
};

}  // namespace

Quotient quotient(std::string_view game, std::optional<uint64_t> to, Budget& budget) {
  return QuotientMaker(budget).make(game, to);
}

Genus genus(std::string_view position, Budget& budget) {
  const Parts games = Notation(budget).position(position);
  Genus out;
  out.position = to_text(games);
  out.read = readings(games);
  try {
    refuse_cycles(games, "genus", budget);
    Grounds grounds;
    misere::GenusSymbol found = MisereSolver().genus(games, grounds, budget);
    const auto digits = mapped(found.exponents, [](const Natural& exponent) { return exponent.to_string(); });
    out.symbol = found.value.to_string() + "^" +
                 (std::ranges::max(found.exponents) < 10 ? join(digits, "") : "(" + join(digits, ",") + ")");
    out.value = std::move(found.value);
    out.exponents = std::move(found.exponents);
    out.tame = found.tame;
    out.grounds = grounds.in_words();
  } catch (const Undecided& error) {
    out.reason = error.what();
  }
  return out;
}

}  // namespace nimber

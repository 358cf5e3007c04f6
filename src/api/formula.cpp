#include "nimber/formula.hpp"

#include "api/formulas.hpp"
#include "core/text.hpp"
#include "formula/say/walk.hpp"

namespace nimber {
namespace {

DigitAutomaton to_plain(const formula::Automaton& automaton, std::vector<std::string> names) {
  if (names.size() < automaton.tracks.size())
    names.emplace_back(std::ranges::count(names, "value") > 0 ? "g" : "value");
  const formula::Numeration numeration = automaton.numeration;
  DigitAutomaton plain{std::move(names), numeration.is_base(), numeration.factor, numeration.second_place(), 0, {}, {}};
  const formula::State dead = automaton.dead();
  const size_t letters = automaton.letters();
  // An automaton has its start, even if it accepts nothing.
  plain.states = static_cast<uint32_t>(automaton.states()) - (dead > 0 && dead < automaton.states() ? 1 : 0);
  for (formula::State state = 0; state < automaton.states(); ++state) {
    if (automaton.accepts[state] != 0) plain.accepting.push_back(formula::shown_state(state, dead));
    for (size_t letter = 0; letter < letters; ++letter) {
      const formula::State to = automaton.next[state * letters + letter];
      if (to == dead) continue;
      const auto digits =
          mapped(automaton.tracks, [&](formula::Variable track) { return automaton.digit(letter, track); });
      plain.transitions.push_back({formula::shown_state(state, dead), digits, formula::shown_state(to, dead)});
    }
  }
  return plain;
}

void fill_in(Formula& report, const formula::Finder& finder) {
  report.names = finder.names();
  report.table.assign(finder.reached().begin(), finder.reached().end());
  report.basis = finder.evidence();
  report.reason += (report.reason.empty() ? "" : "; so far ") + finder.reason();
  if (!finder.proved() && !finder.observed()) return;
  const auto& pattern = finder.proved() ? static_cast<const formula::Pattern&>(*finder.proved()) : *finder.observed();
  report.status = finder.proved() ? PeriodStatus::proved : PeriodStatus::observed;
  report.statement = finder.statement().value_or(formula::Wording()).words;
  report.expression = finder.statement().value_or(formula::Wording()).lua;
  report.numeration =
      pattern.automaton ? pattern.automaton->numeration.name() : fmt::format("base {}", pattern.recurrence->base);
  if (pattern.automaton) report.automaton = to_plain(*pattern.automaton, report.names);
}

}  // namespace

Formula find_formula(std::string_view game, const FormulaOptions& options, Budget& budget) {
  Valuer valuer(game, options.convention, budget);
  Ruleset& ruleset = valuer.ruleset();
  const size_t width = valuer.width(options.heaps);
  if (width > formula::kMostNumbers)
    throw InputError(fmt::format("{} numbers pass the limit of {} for a formula", width, formula::kMostNumbers));
  Formula report;
  report.game = ruleset.name();
  report.description = ruleset.description();
  if (valuer.slice() != nullptr && valuer.slice()->first() > 0)
    report.description += fmt::format("; a number below {0} is taken as {0}", valuer.slice()->first());
  report.convention = options.convention;
  report.values = options.values;
  const formula::Question question{static_cast<formula::Variable>(width), options.convention, options.values};
  formula::Finder* finder = nullptr;
  try {
    finder = &valuer.formulas().finder(question, budget);
    const uint64_t effort = options.persist ? UINT64_MAX / 4 : formula::Finder::kFirstEffort;
    seek_proof(valuer, question, effort, budget);
    finder->run(oracle_of(valuer, options.values), effort, budget);
  } catch (const Undecided& error) {
    report.reason = error.what();
  }
  if (finder != nullptr) fill_in(report, *finder);
  if (finder != nullptr && finder->is_fruitless() && finder->is_tired())
    report.reason += ". With --timeout it tries for longer";
  return report;
}

}  // namespace nimber

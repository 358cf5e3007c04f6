// What is found about a whole game, as JSON.
#include <algorithm>

#include "core/mapped.hpp"
#include "protocol/json.hpp"

namespace nimber::protocol {
namespace {

Json outcomes_json(const std::optional<OutcomePeriod>& outcomes) {
  if (!outcomes) return {};
  return {{"status", name(outcomes->status)},
          {"preperiod", decimal(outcomes->preperiod)},
          {"period", decimal(outcomes->period)},
          {"losing", outcomes->losing},
          {"more_losing", outcomes->more_losing}};
}

Json entries_json(const std::vector<Quotient::Entry>& entries) {
  Json list = Json::array();
  for (const auto& [position, element] : entries) list.push_back({{"position", position}, {"element", element}});
  return list;
}

}  // namespace

Json as_json(const Summary& summary) {
  const Totals& totals = summary.totals;
  Json json = range_json(summary, totals.count == 0 && (summary.only == Only::all || summary.grounds.empty()) &&
                                      !(summary.where && summary.reason.empty()));
  if (summary.only != Only::all || summary.where) json["count"] = decimal(totals.count);
  json["last"] = totals.count == 0 ? Json() : decimal(totals.last);
  json["max"] = totals.count == 0 ? Json() : decimal(totals.max);
  json["sum"] = decimal(totals.sum);
  json["zeros"] = decimal(totals.zeros);
  return json;
}

Json as_json(const Period& period) {
  const Spread spread = period.spread.value_or(Spread{});
  return {{"game", period.game},
          {"description", period.description},
          {"status", name(period.status)},
          {"preperiod", decimal(period.preperiod)},
          {"period", decimal(period.period)},
          {"saltus", decimal(period.saltus)},
          {"computed_to", period.computed_to},
          {"largest", period.spread ? Json(spread.largest) : Json()},
          {"largest_heap", period.spread ? Json(spread.largest_heap) : Json()},
          {"rare_count", or_null(spread.rare_count)},
          {"last_rare", or_null(spread.last_rare)},
          {"outcomes", outcomes_json(period.outcomes)},
          {"basis", period.basis},
          {"reason", text_or_null(period.reason)}};
}

Json as_json(const Verification& verification) {
  Json facts;
  if (const auto& counts = verification.facts) {
    facts = {{"nonzero_positions", counts->nonzero_positions},
             {"nonzero_with_move_to_zero", counts->nonzero_with_move_to_zero},
             {"zero_positions", counts->zero_positions},
             {"zero_with_move_to_zero", counts->zero_with_move_to_zero}};
  }
  return {{"game", verification.game},
          {"description", verification.description},
          {"convention", name(verification.convention)},
          {"positions", verification.positions},
          {"losing", verification.losing},
          {"mismatches", verification.mismatches},
          {"first_mismatch", text_or_null(verification.first_mismatch)},
          {"facts", facts},
          {"basis", "backward induction"},
          {"reason", text_or_null(verification.reason)}};
}

Json as_json(const CheckedProof& proof) {
  const ProofCheck& check = proof.check;
  const bool written = proof.reason.empty();
  const bool checked = !check.lean.empty();
  return {{"game", proof.game},
          {"description", proof.description},
          {"file", written ? text_or_null(proof.file) : Json()},
          {"text", written && proof.file.empty() ? Json(proof.text) : Json()},
          {"convention", name(proof.convention)},
          {"statement", text_or_null(proof.statement)},
          {"counterexample", proof.counterexample.empty() ? Json() : Json(mapped(proof.counterexample, decimal))},
          {"checked", checked},
          {"theorems", written ? Json(proof.theorems) : Json::array()},
          {"axioms", checked ? Json(check.axioms) : Json()},
          {"lean", text_or_null(check.lean)},
          {"period", proof.period ? as_json(*proof.period) : Json()},
          {"heaps", proof.heaps > 0 ? Json(proof.heaps) : Json()},
          {"reason", text_or_null(written ? check.reason : proof.reason)}};
}

Json as_json(const std::vector<GameInfo>& games) {
  Json list = Json::array();
  for (const GameInfo& game : games) {
    list.push_back({{"name", game.name},
                    {"syntax", game.syntax},
                    {"rules", game.rules},
                    {"example", game.example},
                    {"game", game.game},
                    {"source", game.source}});
  }
  return {{"games", list}};
}

Json as_json(const ExportedFormula& found) {
  Json automaton;
  if (const std::optional<DigitAutomaton>& own = found.automaton) {
    const auto transitions =
        mapped(own->transitions, [](const auto& step) { return Json::array({step.from, step.digits, step.to}); });
    automaton = {{"tracks", own->tracks},
                 {"is_base", own->is_base},
                 {"factor", own->factor},
                 {"second_place", own->second_place},
                 {"start", 0},
                 {"accepting", own->accepting},
                 {"transitions", transitions}};
  }
  return {{"game", found.game},
          {"description", found.description},
          {"convention", name(found.convention)},
          {"values", found.values},
          {"names", found.names},
          {"status", name(found.status)},
          {"statement", text_or_null(found.statement)},
          {"expression", text_or_null(found.expression)},
          {"numeration", text_or_null(found.numeration)},
          {"states", found.automaton ? Json(found.automaton->states) : Json()},
          {"automaton", automaton},
          {"export", text_or_null(found.exported)},
          {"table", found.table},
          {"basis", text_or_null(found.basis)},
          {"reason", text_or_null(found.reason)}};
}

Json as_json(const Count& count) {
  Json json = range_json(count, false);
  json["heaps"] = decimal(count.heaps);
  json["unordered"] = count.unordered;
  json["mod"] = decimal(count.modulus);
  json["losing"] = decimal(count.losing);
  json["winning"] = decimal(count.winning);
  json["drawn"] = decimal(count.drawn);
  json["total"] = count.total ? Json((count.total_is_negative ? "-" : "") + count.total->to_string()) : Json();
  return json;
}

Json as_json(const Comparison& comparison) {
  Json position;
  Json values;
  Json outcomes;
  if (const auto& difference = comparison.difference) {
    for (const Natural& number : difference->position) position.push_back(decimal(number));
    if (position.size() == 1) position = Json(position[0]);
    if (const auto& both = difference->outcomes) {
      outcomes = Json::array({name((*both)[0]), name((*both)[1])});
    } else {
      values = Json::array({decimal(difference->first), decimal(difference->second)});
    }
  }
  return {{"games", Json::array({comparison.first, comparison.second})},
          {"convention", name(comparison.convention)},
          {"from", decimal(comparison.from)},
          {"first_difference", position},
          {"values", values},
          {"outcomes", outcomes},
          {"where", or_null(comparison.where)},
          {"equal_to", decimal(comparison.equal_to)},
          {"equal_for_ever", comparison.equal_for_ever},
          {"basis", basis(comparison.grounds)},
          {"grounds", as_json(comparison.grounds)},
          {"reason", text_or_null(comparison.reason)}};
}

Json as_json(const Claim& claim) {
  const Claim::Counterexample wrong = claim.counterexample.value_or(Claim::Counterexample());
  return {{"game", claim.game},
          {"description", claim.description},
          {"convention", name(claim.convention)},
          {"names", claim.names},
          {"statement", claim.statement},
          {"status", name(claim.status)},
          {"counterexample", claim.counterexample ? Json(mapped(wrong.position, decimal)) : Json()},
          {"claimed", text_or_null(wrong.claimed)},
          {"actual", text_or_null(wrong.actual)},
          {"checked_to", decimal(claim.checked_to)},
          {"positions", claim.positions},
          {"basis", basis(claim.grounds)},
          {"grounds", as_json(claim.grounds)},
          {"reason", text_or_null(claim.reason)}};
}

Json as_json(const Quotient& quotient) {
  return {{"game", quotient.game},
          {"description", quotient.description},
          {"status", quotient.complete ? "complete" : "partial"},
          {"order", quotient.order},
          {"losing", quotient.losing},
          {"to", or_null(quotient.to)},
          {"preperiod", or_null(quotient.preperiod)},
          {"period", or_null(quotient.period)},
          {"checked", quotient.checked},
          {"basis", quotient.basis},
          {"reason", text_or_null(quotient.reason)},
          {"generators", entries_json(quotient.generators)},
          {"relations", quotient.relations},
          {"losing_elements", quotient.losing_elements},
          {"heaps", quotient.heaps},
          {"positions", entries_json(quotient.positions)},
          {"read", as_json(quotient.read)}};
}

Json as_json(const Genus& genus) {
  return {{"position", genus.position},        {"genus", text_or_null(genus.symbol)},
          {"value", decimal(genus.value)},     {"exponents", mapped(genus.exponents, decimal)},
          {"tame", or_null(genus.tame)},       {"basis", basis(genus.grounds)},
          {"grounds", as_json(genus.grounds)}, {"reason", text_or_null(genus.reason)},
          {"read", as_json(genus.read)}};
}

Json as_json(const Survey& survey) {
  const auto count = [&](PeriodStatus status) { return std::ranges::count(survey.lines, status, &SurveyLine::status); };
  Json json{{"games", survey.games},
            {"to", survey.to},
            {"proved", count(PeriodStatus::proved)},
            {"observed", count(PeriodStatus::observed)},
            {"none", count(PeriodStatus::none)},
            {"unfinished", survey.games - survey.lines.size()},
            {"skipped", survey.skipped},
            {"reason", text_or_null(survey.reason)}};
  if (survey.stored) return json;
  json["notes"] = survey.notes;
  json["lines"] = mapped(survey.lines, [](const SurveyLine& line) { return Json::parse(line.text); });
  return json;
}

}  // namespace nimber::protocol

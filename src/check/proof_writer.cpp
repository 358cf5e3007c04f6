#include "check/proof_writer.hpp"

#include <algorithm>
#include <cmath>

#include "check/certificate.hpp"
#include "check/lean_file.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/to_size.hpp"
#include "nimber/error.hpp"

namespace nimber {
namespace {

constexpr uint64_t kBytesPerHeap = 16;  // The values, and the heaps that a witness must still cover.

// The games that the library solves outright.
struct Theory {
  std::string_view game;
  std::string_view module;
  std::vector<std::string> theorems;
};

const Theory* theory_of(const Ruleset& ruleset) {
  static const std::vector<Theory> kTheories{
      {"nim",
       "Nimber.Misere",
       {"nim_progress", "nim_closure", "nim_terminates", "bouton", "nim_moves_correct", "misere_nim",
        "misere_moves_correct"}},
      {"wythoff", "Nimber.Wythoff", {"wythoff", "wythoff_moves_correct"}},
  };
  const auto found = std::ranges::find(kTheories, ruleset.traits().is_nim ? "nim" : ruleset.name(), &Theory::game);
  return found == kTheories.end() ? nullptr : &*found;
}

[[noreturn]] void refuse(const Proof& proof, const std::string& size) {
  throw InputError(fmt::format("a certificate for {} is too large to check: {}", shorten(proof.game), size));
}

void check_window(const Proof& proof, const Natural& heaps, std::string_view at_least) {
  if (heaps <= limit::kProofHeaps) return;
  refuse(proof, fmt::format("it would hold the values of {}{} heaps, and the limit is {}", at_least, heaps,
                            limit::kProofHeaps));
}

std::string rounded(double bytes) { return byte_size(static_cast<uint64_t>(std::ceil(bytes / 1024)) * 1024); }

CheckPlan affordable_plan(const Proof& proof, const Certificate& certificate, Budget& budget) {
  CheckPlan plan = plan_check(certificate, budget);
  const uint64_t memory = budget.limits().memory;
  if (plan.seconds <= limit::kProofMinutes * 60 && plan.peak_bytes <= static_cast<double>(memory)) return plan;
  const double file_bytes = certificate.planes() * (certificate.size() / 4.0);
  refuse_certificate(proof,
                     fmt::format("it would hold {} heaps in about {}, and Lean would need about", certificate.size(),
                                 rounded(file_bytes)),
                     plan.seconds, plan.peak_bytes, budget);
}

// Read off the game's own moves, none of which takes more than `most`. Each is tried on the smallest heap that shows
// it.
OctalRules read_rules(Ruleset& ruleset, uint32_t most, Budget& budget) {
  const auto heap = [&](const Natural& size) { return ruleset.from_numbers(std::span(&size, 1)); };
  const Parts none{heap(0)};
  const Parts one{heap(1)};
  const Parts two{heap(1), heap(1)};
  OctalRules rules;
  for (uint32_t take = 0; take <= most; ++take) {
    budget.spend(500);
    if (heap(take)->allows(none, budget)) rules.leave_none.push_back(take);
    if (heap(take + 1)->allows(one, budget)) rules.leave_one.push_back(take);
    if (heap(take + 2)->allows(two, budget)) rules.leave_two.push_back(take);
  }
  return rules;
}

LeanFile certify(Proof& proof, Ruleset& ruleset, std::optional<uint64_t> to, Budget& budget) {
  const std::optional<Natural>& most = ruleset.traits().octal_most_taken;
  check_window(proof, *most, "more than ");

  Sequence& sequence = *ruleset.sequence();
  Period& found = proof.period.emplace(sequence.period(to, budget));
  found.game = proof.game;
  found.description = proof.description;
  const std::optional<Proved<Repeat>>& proved = sequence.proved();
  if (!proved) throw Undecided("no period was proved: " + found.reason);

  const Natural start = std::max(proved->preperiod, Natural(1));
  const Natural heaps = window_size(start, proved->period, *most);
  check_window(proof, heaps, "");
  Reservation memory;
  memory.resize(kBytesPerHeap * heaps.capped(), budget);

  std::vector<uint32_t> values(to_size((start + proved->period).capped()));
  for (size_t heap = 0; heap < values.size(); ++heap) {
    budget.spend(50);
    values[heap] = static_cast<uint32_t>(sequence.value(heap, budget).value.capped());
  }
  Certificate certificate = outline_certificate(read_rules(ruleset, static_cast<uint32_t>(most->capped()), budget),
                                                std::move(values), static_cast<uint32_t>(start.capped()), budget);
  affordable_plan(proof, certificate, budget);  // Choosing witnesses is slow too, so refuse first.
  choose_witnesses(certificate, budget);
  const CheckPlan plan = affordable_plan(proof, certificate, budget);
  proof.heaps = certificate.size();
  return certificate_file(fmt::format("The solution of {}: {}. The values repeat with period {} from heap {}.",
                                      proof.game, proof.description, proved->period, proved->preperiod),
                          certificate, static_cast<uint32_t>(proved->preperiod.capped()), plan);
}

}  // namespace

void refuse_certificate(const Proof& proof, std::string_view estimate, double seconds, double bytes,
                        const Budget& budget) {
  refuse(proof, fmt::format("{} {} and {} of memory. The limits are {} minutes and the memory limit, {}", estimate,
                            counted(static_cast<uint64_t>(std::ceil(seconds / 60)), "minute"), rounded(bytes),
                            limit::kProofMinutes, byte_size(budget.limits().memory)));
}

bool has_own_proof(const Ruleset& ruleset) {
  return theory_of(ruleset) != nullptr || ruleset.traits().octal_most_taken;
}

void write_proof(Ruleset& ruleset, std::optional<uint64_t> to, Proof& proof, Budget& budget) {
  const Theory* theory = theory_of(ruleset);
  LeanFile file = theory == nullptr ? certify(proof, ruleset, to, budget)
                                    : assemble(fmt::format("The solution of {}: {}.", proof.game, proof.description),
                                               {std::string(theory->module)}, "", theory->theorems);
  proof.text = std::move(file.text);
  proof.theorems = std::move(file.theorems);
}

}  // namespace nimber

#include "rules/audit.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace nimber::rules {
namespace {

// A hash of the set of options, whatever their order and that of their parts. A collision could only hide a fault.
uint64_t fingerprint(const TupleOptions& options, Budget& budget) {
  std::vector<int64_t> hashes(options.ends.size());
  for (size_t i = 0; i < hashes.size(); ++i) {
    budget.spend(100);
    uint64_t sum = 0;
    for (const TupleOptions::Part& part : options.option(i)) sum += part.copies * hash_of(options.of(part));
    hashes[i] = static_cast<int64_t>(sum);
  }
  std::ranges::sort(hashes);
  hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
  return hash_of(hashes);
}

}  // namespace

const TupleOptions& Audit::run(Tuple position, size_t most, Want want, Budget& budget, const Enough& enough) {
  if (source_.is_callback()) {
    if (credit_ > 0 && !remembered_.empty()) {
      if (asked_again_ == remembered_.end()) asked_again_ = remembered_.begin();
      const auto& [earlier, its_want] = asked_again_++->first;
      const size_t cost = run_remembering(earlier, limit::kRuleOptions, its_want, budget, nullptr).ends.size() + 1;
      credit_ -= (kShare + 1) * static_cast<int64_t>(cost);
    }
    return run_remembering(position, most, want, budget, enough);
  }
  const uint64_t before = source_.steps();
  const TupleOptions& options = source_.run(position, most, want, budget, enough);
  if (!source_.keeps_state() || !options.complete) return options;
  credit_ += static_cast<int64_t>(source_.steps() - before + options.ends.size());
  if (credit_ <= 0 && owed_calls_ == 0) return options;
  owed_calls_ = std::max(owed_calls_ - 1, 0);
  const TupleOptions* again = ask_afresh(position, most, budget);
  credit_ -= kShare * static_cast<int64_t>(fresh_->steps() + 2 * options.ends.size());
  if (again != nullptr && fingerprint(*again, budget) != fingerprint(options, budget)) fail(position);
  fresh_.reset();
  return options;
}

// The first positions are all remembered, and later ones ever more seldom.
const TupleOptions& Audit::run_remembering(Tuple position, size_t most, Want want, Budget& budget,
                                           const Enough& enough) {
  constexpr size_t kFirst = 256;
  const TupleOptions& options = source_.run(position, most, want, budget, enough);
  if (!options.complete) return options;
  credit_ += std::ssize(options.ends) + 1;
  const Fingerprints::key_type key{{position.begin(), position.end()}, want == Want::search ? want : Want::moves};
  if (const auto known = remembered_.find(key); known != remembered_.end()) {
    if (known->second != fingerprint(options, budget)) fail(position);
  } else if (++calls_ % (1 + remembered_.size() / kFirst) == 0 && remembered_.size() < kFirst * kFirst / 4) {
    remembered_.emplace(key, fingerprint(options, budget));
  }
  return options;
}

void Audit::look_back(Tuple position, Budget& budget) {
  if (!source_.keeps_state() || looks_back_ == 0) return;
  --looks_back_;
  ++owed_calls_;
  run(position, limit::kRuleOptions, Want::search, budget);
}

void Audit::replay(Tuple position, const std::function<bool(const TupleOptions&, size_t)>& is_other, Budget& budget) {
  if (!source_.keeps_state() || source_.is_callback()) return;
  if (!replayed_ || !std::ranges::equal(position, *replayed_)) {
    replayed_options_ = ask_afresh(position, limit::kRuleOptions, budget);
    replayed_.emplace(position.begin(), position.end());
  }
  if (replayed_options_ == nullptr) return;
  // Moves are mostly reported in the rule's own order, so the search goes on from the last one.
  for (size_t left = replayed_options_->ends.size(); left > 0; --left, ++last_found_) {
    budget.spend(500);
    if (!is_other(*replayed_options_, last_found_ % replayed_options_->ends.size())) return;
  }
  fail(position);
}

// Null if there is no whole list to compare with.
const TupleOptions* Audit::ask_afresh(Tuple position, size_t most, Budget& budget) {
  replayed_.reset();
  fresh_.reset();
  fresh_ = source_.afresh(budget);
  try {
    const TupleOptions& options = fresh_->run(position, most, Want::moves, budget, nullptr);
    return options.complete ? &options : nullptr;
  } catch (const InputError& error) {
    // A function that recurses through a cache goes deeper when that is empty.
    if (std::string_view(error.what()).find("stack overflow") != std::string_view::npos) return nullptr;
    throw Inconsistent(fmt::format("{} gives options for ({}) only after other positions; asked for it first, {}",
                                   source_.origin(), shorten(spell(position), 60), error.what()));
  }
}

void Audit::fail(Tuple position) const {
  if (source_.is_callback()) {
    throw Inconsistent(fmt::format("{} gives different options for one position, {}: they depend on the calls before",
                                   source_.origin(), shorten(source_.text(position), 60)));
  }
  throw Inconsistent(fmt::format(
      "{} gives different options for one position: moves({}) depends on the calls before it. Is a table or a "
      "variable left over from one call to the next? Declare it 'local' inside moves",
      source_.origin(), shorten(spell(position), 60)));
}

}  // namespace nimber::rules

// Catches a rule that gives different options for one position, as one does that forgets to clear a global list.
//
// Most Lua rules plainly keep nothing from call to call, and need no audit. For the rest an eighth of the work goes on
// asking again: a source that has seen no position, or for a callback, which has none, about the positions whose
// options were remembered. Work is counted in steps, so the same calls are checked on every run.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "nimber/error.hpp"
#include "rules/source.hpp"

namespace nimber::rules {

/// This fault spoils every value, whether or not play can reach the position that showed it.
struct Inconsistent : InputError {
  using InputError::InputError;
};

class Audit {
 public:
  explicit Audit(Source& source) : source_(source) {}

  /// As Source::run.
  const TupleOptions& run(Tuple position, size_t most, Want want, Budget& budget, const Enough& enough = nullptr);
  /// Asks again about a position that has been valued, now that the rule has seen all that can follow it.
  void look_back(Tuple position, Budget& budget);
  /// Throws unless a fresh source has a move from the position: an option for which `is_other` is false.
  void replay(Tuple position, const std::function<bool(const TupleOptions&, size_t)>& is_other, Budget& budget);

 private:
  static constexpr int64_t kShare = 8;

  const TupleOptions& run_remembering(Tuple position, size_t most, Want want, Budget& budget, const Enough& enough);
  const TupleOptions* ask_afresh(Tuple position, size_t most, Budget& budget);
  [[noreturn]] void fail(Tuple position) const;

  Source& source_;
  std::unique_ptr<Source> fresh_;
  std::optional<std::vector<int64_t>> replayed_;  // The position whose options `fresh_` still holds.
  const TupleOptions* replayed_options_ = nullptr;
  size_t last_found_ = 0;
  using Fingerprints = std::map<std::pair<std::vector<int64_t>, Want>, uint64_t>;
  Fingerprints remembered_;
  Fingerprints::const_iterator asked_again_ = remembered_.end();
  uint64_t calls_ = 0;
  int64_t credit_ = source_.is_callback() ? 1000 : 1'000'000;  // In steps of the rule.
  int owed_calls_ = 4;                                         // These are checked whatever they cost.
  int looks_back_ = 2;
};

}  // namespace nimber::rules

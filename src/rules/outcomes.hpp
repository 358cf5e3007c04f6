// Who wins one position of a rule, played alone. That needs no value, so its options are not looked at past the first
// that is lost.
#pragma once

#include "nimber/answer.hpp"
#include "rules/source.hpp"

namespace nimber::rules {

/// In misère play the outcomes of parts do not give that of their sum.
struct SplitInMisere : Error {
  SplitInMisere() : Error("a move splits the position") {}
};

class OutcomeSearch {
 public:
  struct Subject {
    /// The result lasts until the next call of this or of `value`.
    std::function<const TupleOptions&(Tuple, const Enough&, Budget&)> options;
    std::function<uint32_t(Tuple, Budget&)> value;  ///< In normal play, for the parts of a split.
    ValueSearch::Subject game;                      ///< Without its options.
    bool may_tabulate;                              ///< Smaller heaps may be tried that play does not reach.
  };

  OutcomeSearch(Subject subject, Convention convention);
  OutcomeSearch(const OutcomeSearch&) = delete;
  OutcomeSearch& operator=(const OutcomeSearch&) = delete;

  /// Throws as ValueSearch does, or SplitInMisere.
  bool loses(Tuple position, Budget& budget);
  /// Empty unless that needs no search.
  [[nodiscard]] std::optional<bool> recall(Tuple position) const;

 private:
  const TupleOptions& options(Tuple position, Budget& budget);
  const TupleOptions& without_splits(TupleOptions all, Budget& budget);

  Subject subject_;
  Convention convention_;
  bool may_tabulate_;
  Values heaps_;  // 0 for a lost heap, and 1 for a won one.
  TupleOptions options_;
  ValueSearch search_;
};

}  // namespace nimber::rules

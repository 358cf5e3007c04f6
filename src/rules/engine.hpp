// A rule with all that has been computed about it: its values, and for a heap game the method behind its table. It
// chooses between the plain search, the rule's clauses, and retrograde analysis once a cycle has been met.
#pragma once

#include "heap/method.hpp"
#include "rules/audit.hpp"
#include "rules/native.hpp"
#include "rules/outcomes.hpp"
#include "search/loopy_table.hpp"

namespace nimber::rules {

class Engine final : public Method {
 public:
  /// Is handed the options so far and the index of one; returns false to stop the walk.
  using Use = std::function<bool(const TupleOptions&, size_t)>;

  /// `found_cycle` is called when the first is met.
  Engine(std::unique_ptr<Source> source, const Native::Clauses& clauses, std::function<void()> found_cycle);

  [[nodiscard]] Source& source() const { return *source_; }
  [[nodiscard]] Native& native() { return native_; }
  std::vector<int64_t> encode(const std::vector<Natural>& position);

  /// Walks the options of one position. `use` may call back into the engine.
  bool each_option(const std::vector<Natural>& position, Want want, const Use& use, Budget& budget);
  /// As Audit::replay.
  void replay(const std::vector<Natural>& position, const Use& is_other, Budget& budget) {
    audit_.replay(encode(position), is_other, budget);
  }
  /// For a game of several numbers. Throws Undecided if it is infinite.
  Valuation value(Tuple position, Budget& budget);
  /// As Game::loses_alone.
  std::optional<bool> loses(Tuple position, Convention convention, Effort effort, Budget& budget);

  /// The first cycle that was met, in words; empty if none has been.
  [[nodiscard]] const std::string& cycle() const { return cycle_; }
  LoopyValue loopy_value(Tuple position, Budget& budget) { return loopy_.value(position, budget); }
  /// For one of several parts, in which play must end.
  uint32_t part_value(Tuple position, Budget& budget);

  void extend(Values& values, uint64_t count, Budget& budget) override;
  [[nodiscard]] std::string identity() const override { return source_->identity(); }
  [[nodiscard]] bool skips_heaps() const override { return true; }
  Valuation lone_value(Values& values, const Natural& heap, Budget& budget) override;
  void assume_losses(const std::function<bool(uint64_t)>& loses) override { search_.assume_losses(loses); }
  [[nodiscard]] bool looked_enough() const override;

 private:
  const TupleOptions& all_options(Tuple position, const Enough& enough, Budget& budget);
  ValueSearch::Subject subject();
  std::optional<uint32_t> searched(Tuple position, const Values& table, bool may_give_up, Budget& budget);
  std::optional<bool> searched_loss(Tuple position, Convention convention, Budget& budget);
  void note(const EndlessPlay& cycle);

  std::unique_ptr<Source> source_;
  std::function<void()> found_cycle_;
  Audit audit_;
  ValueSearch search_;
  Native native_;
  std::array<std::optional<OutcomeSearch>, 2> outcomes_;  // For each convention.
  uint64_t outcome_work_ = 0;
  bool splits_ = false;  // A search in misère play has met a split.
  std::string cycle_;
  LoopyTable loopy_;
  const Values no_heaps_;
  bool may_tabulate_;  // False once the rule has a fault at some heap, which the position at hand may never reach.
};

}  // namespace nimber::rules

// What the games played on heaps of stones share: text, picture, moves in words, and values from a Sequence.
// An option is the heaps that it leaves; a heap taken whole stays as 0, so that the others keep their numbers.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/games.hpp"
#include "model/shortcuts.hpp"

namespace nimber {

/// How a period gives this heap its value; empty if none does.
std::string period_remark(const Sequence& sequence, const Natural& heap);

/// A loop of a linear rule, which takes from the heap n every `step`-th amount from `low`, up to `high` if there is
/// one. The digit, which must not split, says what may be left.
std::string taking(const Natural& low, const std::optional<Natural>& high, Digit digit = {3}, size_t step = 1);
inline std::string rule_of(const std::string& loops) { return "function moves(n) " + loops + "end"; }

class HeapRules {
 public:
  using Position = Natural;
  using Heaps = std::span<const Natural>;
  /// Its own, and those that every heap game adds.
  static constexpr Shortcut kShortcuts =
      kValue | kSequence | kScene | kDescribe | kReadMove | kGround | kRemark | kTraits | kAllows | kMovesTo;

  HeapRules(Title title, std::shared_ptr<Sequence> sequence)
      : title_(std::move(title)), sequence_(std::move(sequence)) {}

  [[nodiscard]] std::string name() const { return title_.name; }
  [[nodiscard]] std::string description() const { return title_.description; }
  static std::string text(const Natural& heap) { return heap.to_string(); }
  static Scene scene(const Natural& heap) { return {Scene::Kind::heaps, {heap}, {}}; }

  static std::string describe(const Natural& heap, Heaps left, size_t place);
  static std::optional<std::vector<Natural>> read_move(const Natural& heap, Phrase phrase);

  [[nodiscard]] Sequence& sequence() const { return *sequence_; }
  [[nodiscard]] std::string ground(Basis basis) const { return sequence_->ground(basis); }
  [[nodiscard]] std::string remark(const Natural& heap) const { return period_remark(*sequence_, heap); }
  std::optional<Valuation> value(const Natural& heap, Effort /*effort*/, Budget& budget) const {
    return sequence_->value(heap, budget);
  }

 protected:
  [[nodiscard]] Natural value_of(const Natural& heap, Budget& budget) const {
    budget.spend(50 + heap.bit_length());
    return sequence_->value(heap, budget).value;
  }

  /// The amount taken, if `left` is one smaller heap.
  static std::optional<Natural> amount_taken(const Natural& heap, Heaps left);

 private:
  Title title_;
  std::shared_ptr<Sequence> sequence_;
};

}  // namespace nimber

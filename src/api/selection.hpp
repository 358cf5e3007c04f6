// The positions of a range that a query is about, and the lost ones among them: by digits where a formula has been
// found, by a sieve for a linear rule, and otherwise one by one.
#pragma once

#include "api/valuer.hpp"
#include "formula/members.hpp"

namespace nimber {

using UsePosition = std::function<void(std::span<const Natural>)>;

class Selection {
 public:
  /// Of `options` it reads the range, `unordered` and `where`. Throws InputError for a faulty `where`.
  Selection(Valuer& valuer, size_t width, const TableOptions& options, Budget& budget);

  [[nodiscard]] size_t width() const { return width_; }
  [[nodiscard]] bool is_filtered() const { return where_ != nullptr; }
  [[nodiscard]] lua::UserExpression* where() const { return where_.get(); }
  [[nodiscard]] std::vector<formula::Bounds> bounds() const { return {width_, {from_, to_}}; }
  /// Ends the range sooner.
  void cut_to(const Natural& last) { to_ = last; }

  bool keeps(std::span<const Natural> position);
  /// How many it has. This and the next two throw InputError if there are too many to take one by one.
  Natural size();
  /// In the order of each_list.
  void each(const UsePosition& use);
  /// The same, if `in_order`.
  void each_lost(const UsePosition& use, bool in_order = true);

  /// The lost ones, whatever the range; empty unless a formula has been found, and an automaton can follow `where`.
  std::optional<formula::Automaton> lost_set();
  /// Whether Lua gives the expression a result at each position of `set` in the range. Throws formula::NotLinear.
  bool is_defined(const lua::UserExpression& expression, const formula::Automaton& set);

  /// If a walk was cut short: how far it got, in words, and the first number that it had reached.
  [[nodiscard]] std::string progress() const;
  [[nodiscard]] const Natural& leading() const { return leading_; }
  /// Why no automaton follows `where`; empty if one does, or none was tried.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

 private:
  const formula::Automaton* kept_set(formula::Numeration numeration);
  const formula::Automaton* kept_set();
  void each_member(const formula::Automaton& set, const UsePosition& use, bool in_order);
  bool each_sieved(const UsePosition& use);

  Valuer& valuer_;
  size_t width_;
  Natural from_;
  Natural to_;
  bool unordered_;
  Budget& budget_;
  std::unique_ptr<lua::UserExpression> where_;
  std::map<formula::Numeration, std::optional<formula::Automaton>> kept_;
  std::string obstacle_;
  Natural leading_;
  uint64_t done_ = 0;
  uint64_t total_ = 0;
};

/// How many lists have one more number than `width`, if `count` have that many and each number has `sizes` choices.
inline Natural next_lists(const Natural& count, uint64_t width, const Natural& sizes, bool unordered) {
  return unordered ? count * (sizes + width) / (width + 1) : count * sizes;
}

/// How many lists of `width` numbers lie in a range. Past the limit for a listing, the first gives some larger number
/// than the limit, and the second throws InputError.
Natural all_lists(uint64_t width, const Natural& from, const Natural& to, bool unordered);
uint64_t count_lists(size_t width, const Natural& from, const Natural& to, bool unordered);

using TestPosition = std::function<bool(std::span<const Natural>)>;

/// Each such list, the last number fastest, until `use` returns false. Unordered lists never fall.
void each_list(size_t width, const Natural& from, const Natural& to, bool unordered, const TestPosition& use);
/// The same for those whose largest number is `largest`. False if `use` stopped it.
bool each_in_shell(size_t width, const Natural& from, const Natural& largest, const TestPosition& use);

}  // namespace nimber

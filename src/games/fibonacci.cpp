// Fibonacci Nim: take at most twice what was last taken. The opening move may take anything but the whole heap.
//
// Write the heap as a sum of Fibonacci numbers, no two of them neighbours (Zeckendorf). The player to move wins exactly
// when the smallest term may be taken (Whinihan, 1963). Values other than 0 come from a table.
#include <utility>

#include "core/limits.hpp"
#include "core/mex.hpp"
#include "core/to_size.hpp"
#include "games/heap_rules.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct FibonacciHeap {
  Natural heap;
  Natural most;  // May exceed the heap.
  bool opening = false;

  [[nodiscard]] size_t hash() const { return heap.hash() * 1'000'003 + most.hash(); }
  friend bool operator==(const FibonacciHeap&, const FibonacciHeap&) = default;
};

// F(index) and F(index + 1), in a few products: F(2k) = F(k) (2 F(k+1) - F(k)).
std::pair<Natural, Natural> fibonacci_pair(uint64_t index) {
  Natural term = 0;
  Natural next = 1;
  for (uint64_t bit = Natural(index).bit_length(); bit-- > 0;) {
    const Natural even = term * (next + next - term);
    const Natural odd = term * term + next * next;
    term = (index >> bit & 1) != 0 ? odd : even;
    next = (index >> bit & 1) != 0 ? even + odd : odd;
  }
  return {term, next};
}

// An index whose Fibonacci number passes `number`.
uint64_t index_above(const Natural& number) { return number.bit_length() * 1441 / 1000 + 3; }

// Calls use(term, the sum of the smaller terms), largest term first.
template <class Use>
void each_zeckendorf_term(Natural rest, Budget& budget, Use use) {
  while (rest > 0) {
    // A long gap between terms is jumped, not walked.
    auto [term, next] = fibonacci_pair(index_above(rest));
    const uint64_t slack = term.bit_length() - rest.bit_length() + 256;
    while (rest > 0 && term.bit_length() < rest.bit_length() + slack) {
      budget.spend(100 + rest.bit_length() / 32);
      if (term <= rest) use(term, rest -= term);
      next = std::exchange(term, next - term);
    }
  }
}

// The sum of the heap's terms below F(k + 2), with no walk through the larger ones. Those are the terms of some number
// a, each moved k places up, and so add to F(k+1) a + F(k) floor((a + 1) / φ). The largest a that fits is within 2 of
// heap / φ^k, and 1 / φ^k is |L(k) - F(k) √5| / 2.
Natural small_terms(const Natural& heap, uint64_t k, Budget& budget) {
  const auto [term, next] = fibonacci_pair(k);
  const Natural whole = heap * (next + next - term);
  const Natural root = ((heap * term).pow(2) * 5).isqrt();
  for (Natural a = (std::max(whole, root) - std::min(whole, root)) / 2 + 3;; a -= 1) {
    budget.spend(20 * heap.bit_length());
    const Natural large = next * a + term * ((((a + 1).pow(2) * 5).isqrt() - (a + 1)) / 2);
    if (large <= heap) return heap - large;
  }
}

// With more allowed to be taken, a heap has more options, so its value only rises. A row holds where it does.
class FibonacciTable {
 public:
  [[nodiscard]] bool covers(const Natural& heap) const { return heap < rises_.size(); }

  [[nodiscard]] size_t value(uint64_t heap, uint64_t most) const {
    const std::vector<uint32_t>& row = rises_[to_size(heap)];
    return most >= heap ? row.size() : static_cast<size_t>(std::ranges::upper_bound(row, most) - row.begin());
  }

  void cover(uint64_t last, Budget& budget) {
    while (rises_.size() <= last) {
      const uint64_t heap = rises_.size();
      budget.reached("heaps", heap, last);
      budget.spend(10 * heap);
      memory_.add(200, budget);
      std::vector<uint32_t> row;
      ValueSet seen;
      for (uint32_t taken = 1; taken <= heap; ++taken) {
        const size_t left = value(heap - taken, 2 * uint64_t{taken});
        seen.insert(left);
        if (left == row.size()) row.resize(seen.mex(), taken);
      }
      rises_.push_back(std::move(row));
    }
  }

 private:
  std::vector<std::vector<uint32_t>> rises_;  // [heap][v] is the least allowance at which the value passes v.
  Reservation memory_;
};

class Fibonacci {
 public:
  using Position = FibonacciHeap;
  using Left = std::span<const FibonacciHeap>;

  static std::string name() { return "fibonacci"; }
  static std::string description() { return "take at most twice the last take; at the opening, anything but all"; }
  static std::string text(const Position& game) {
    return game.heap.to_string() + (game.opening ? "" : "," + game.most.to_string());
  }
  static Position from_numbers(const Natural& heap, const Natural& most) { return {heap, most}; }
  static Traits traits() {
    return {.has_outcome_formula = true, .lua = [](size_t /*numbers*/) {
              return "function moves(a, b) for k = 1, math.min(a, b) do move(a - k, 2 * k) end end";
            }};
  }
  static Presentation presentation() { return {.axes = {"heap", "most"}}; }
  static Natural material(const Position& game) { return game.heap; }
  static Scene scene(const Position& game) {
    return {.kind = Scene::Kind::heaps,
            .heaps = {game.heap},
            .rows = {},
            .labels = {fmt::format("take at most {}", std::min(game.heap, game.most))}};
  }

  static Position read(Scanner& in) {
    const size_t start = in.skip_spaces();
    const std::vector<Natural> numbers = read_numbers(in);
    if (numbers.size() == 1) return {numbers[0], std::max(numbers[0], Natural(1)) - 1, true};
    if (numbers.size() != 2)
      in.fail("expected a heap, as in fibonacci(48), or a heap and the most that may be taken: fibonacci(37,8)", start);
    return {numbers[0], numbers[1]};
  }

  static bool options(const Position& game, const Visit<Position>& visit) {
    for (Natural taken = 1; taken <= std::min(game.heap, game.most); taken += 1) {
      if (!visit_one(visit, take(game, taken))) return false;
    }
    return true;
  }

  static bool allows(const Position& game, Left left) {
    return left.size() == 1 && left[0].heap < game.heap && game.heap - left[0].heap <= game.most &&
           left[0] == take(game, game.heap - left[0].heap);
  }

  static std::vector<Position> pieces(const Position& game) { return {{game.heap, std::min(game.heap, game.most)}}; }

  std::optional<Valuation> value(const Position& game, Effort effort, Budget& budget) {
    if (!table_->covers(game.heap)) {
      if (each_winning_take(game, budget, [](const Natural& /*taken*/) { return false; }))
        return Valuation{0, Basis::formula};
      if (effort == Effort::cheap && game.heap > kCheapHeap && game.heap <= limit::kFibonacciHeap)
        throw Undecided("its value needs a large table, which is made only when a sum needs it");
      cover(game.heap, budget);
    }
    return Valuation{table_->value(game.heap.capped(), game.most.capped()), Basis::table};
  }

  bool moves_to(const Position& game, const Natural& wanted, const Visit<Position>& visit, Budget& budget) {
    if (wanted == 0)
      return each_winning_take(game, budget, [&](const Natural& taken) { return visit_one(visit, take(game, taken)); });
    cover(game.heap, budget);
    return options(game, [&](Left left) {
      return table_->value(left[0].heap.capped(), left[0].most.capped()) != wanted || visit(left);
    });
  }

  static std::string ground(Basis basis) {
    return basis == Basis::table ? "computed from the rules, heap by heap"
                                 : "a win is being allowed to take the smallest term of the Zeckendorf sum (Whinihan)";
  }

  static std::string remark(const Position& game) {
    const std::string rule = "the player to move wins exactly when the smallest term may be taken";
    if (game.heap == 0) return {};
    if (game.heap.bit_length() > kSpeltBits)
      return "with the heap as a sum of Fibonacci numbers, none of them neighbours, " + rule + ".";
    std::vector<Natural> terms;
    Budget small({.seconds = std::nullopt});
    each_zeckendorf_term(game.heap, small,
                         [&](const Natural& term, const Natural& /*rest*/) { terms.push_back(term); });
    return fmt::format(
        "as a sum of Fibonacci numbers, none of them neighbours, {} = {}, and {}. Here it is {}, and {} may be.",
        game.heap, shorten(join(terms, " + "), 200), rule, terms.back(),
        terms.back() <= game.most ? "it" : fmt::format("only {}", game.most));
  }

  static std::string describe(const Position& game, Left left) {
    return fmt::format("take {} ({} → {})", game.heap - left[0].heap, game.heap, left[0].heap);
  }

  static std::optional<std::vector<Position>> read_move(const Position& game, const Phrase& phrase) {
    const std::optional<std::vector<Natural>> left = HeapRules::read_move(game.heap, phrase);
    if (!left || left->size() != 1 || left->front() > game.heap) return std::nullopt;
    return std::vector{take(game, game.heap - left->front())};
  }

 private:
  static constexpr uint64_t kCheapHeap = 3000;
  static constexpr uint64_t kSpeltBits = 20'000;

  static Position take(const Position& game, const Natural& taken) { return {game.heap - taken, taken + taken}; }

  // A winning move takes the last few terms, and leaves a smallest term that is more than twice as much, or nothing.
  // The smallest come first, from ever more of the small terms. False if `use` stopped it.
  static bool each_winning_take(const Position& game, Budget& budget, const std::function<bool(const Natural&)>& use) {
    Natural last;
    for (uint64_t k = 256;; k *= 4) {
      const Natural small = k < index_above(game.heap) ? small_terms(game.heap, k, budget) : game.heap;
      std::vector<Natural> takes;
      Reservation memory;
      each_zeckendorf_term(small, budget, [&](const Natural& term, const Natural& rest) {
        if (rest <= last || rest > game.most || term <= rest + rest) return;
        memory.add(100 + rest.bit_length() / 8, budget);
        takes.push_back(rest);
      });
      if (!std::ranges::all_of(takes.rbegin(), takes.rend(), use)) return false;
      if (small > game.most) return true;
      if (small == game.heap) return small == 0 || use(small);
      if (!takes.empty()) last = takes.front();
    }
  }

  void cover(const Natural& heap, Budget& budget) {
    if (heap > limit::kFibonacciHeap)
      throw Undecided(fmt::format("its value needs a table, past the limit of {} heaps", limit::kFibonacciHeap));
    table_->cover(heap.capped(), budget);
  }

  std::unique_ptr<FibonacciTable> table_ = std::make_unique<FibonacciTable>();
};

constexpr Shortcut kOfFibonacci = kValue | kMovesTo | kAllows | kPieces | kTraits | kMaterial | kFromNumbers |
                                  kPresentation | kGround | kRemark | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_fibonacci(Scanner& /*in*/) { return make_ruleset<kOfFibonacci>(Fibonacci()); }

}  // namespace nimber

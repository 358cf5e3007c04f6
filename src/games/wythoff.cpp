// Wythoff's game: take any amount from one of two heaps, or the same amount from both.
//
// The losing pairs are (floor(k φ), floor(k φ) + k) for k = 0, 1, 2, … (Wythoff, 1907). Floating point misjudges them
// from about 10^8, so floor(k φ) is found as (k + isqrt(5 k²)) / 2.
#include <numbers>

#include "core/limits.hpp"
#include "games/games.hpp"
#include "games/wythoff_table.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

struct Pair {
  Natural first;
  Natural second;

  [[nodiscard]] const Natural& small() const { return std::min(first, second); }
  [[nodiscard]] const Natural& large() const { return std::max(first, second); }
  [[nodiscard]] size_t hash() const { return first.hash() * 1'000'003 + second.hash(); }
  friend bool operator==(const Pair&, const Pair&) = default;
};

Natural golden(const Natural& k) { return (k + (k * k * 5).isqrt()) / 2; }

// The one heap that loses beside `heap`. With k = floor((heap + 1) / φ), the heap is floor(k φ) or floor(j φ²), and
// then its partner floor(j φ) is k itself.
Natural partner(const Natural& heap) {
  const Natural k = golden(heap + 1) - (heap + 1);
  return golden(k) == heap ? heap + k : k;
}

class Wythoff {
 public:
  using Position = Pair;
  using Pairs = std::span<const Pair>;

  static std::string name() { return "wythoff"; }
  static std::string description() { return "take any amount from one of two heaps, or the same amount from both"; }
  static std::string text(const Pair& pair) { return pair.first.to_string() + "," + pair.second.to_string(); }
  static Scene scene(const Pair& pair) {
    return {.kind = Scene::Kind::heaps, .heaps = {pair.first, pair.second}, .rows = {}, .labels = {"first", "second"}};
  }
  static Pair from_numbers(const Natural& first, const Natural& second) { return {first, second}; }

  static Pair read(Scanner& in) {
    const size_t start = in.skip_spaces();
    const std::vector<Natural> heaps = read_numbers(in);
    if (heaps.size() != 2)
      in.fail(fmt::format("expected two heaps, as in wythoff(3,5), but found {}", heaps.size()), start);
    return {heaps[0], heaps[1]};
  }

  static bool options(const Pair& pair, const Visit<Pair>& visit) {
    const auto& [a, b] = pair;
    for (Natural k = 1; k <= pair.large(); k += 1) {
      if (k <= a && !visit_one(visit, {a - k, b})) return false;
      if (k <= b && !visit_one(visit, {a, b - k})) return false;
      if (k <= a && k <= b && !visit_one(visit, {a - k, b - k})) return false;
    }
    return true;
  }

  static Traits traits() {
    static constexpr const char* kRule = R"(function moves(a, b)
      for left = 0, a - 1 do move(left, b) end
      for left = 0, b - 1 do move(a, left) end
      for k = 1, math.min(a, b) do move(a - k, b - k) end
    end)";
    return {.has_outcome_formula = true, .lua = [](size_t /*numbers*/) { return kRule; }};
  }
  static Presentation presentation() { return {.losing_slope = std::numbers::phi}; }
  static Natural material(const Pair& pair) { return pair.first + pair.second; }

  static const PairTheory& pair_theory() {
    // Both lists use the heaps 0 to 2, and the differences 0 and 1, once each; so the greedy pairs go on alike.
    static const PairTheory kTheory{
        partner,
        {{0, 0}, {1, 2}, {2, 1}},
        {{0, 1}, {1, 0}, {2, 2}},
        "the losing pairs are those of normal play, with (0, 1) and (2, 2) in place of (0, 0) and (1, 2)"};
    return kTheory;
  }

  static bool allows(const Pair& pair, Pairs left) {
    if (left.size() != 1 || left[0] == pair || left[0].first > pair.first || left[0].second > pair.second) return false;
    const Natural from_first = pair.first - left[0].first;
    const Natural from_second = pair.second - left[0].second;
    return from_first == 0 || from_second == 0 || from_first == from_second;
  }

  std::optional<Valuation> value(const Pair& pair, Effort effort, Budget& budget) {
    if (pair.small() == 0) return Valuation{pair.large(), Basis::formula};
    if (!table_->covers(pair.small().capped(), pair.large().capped())) {
      if (pair.small() == golden(pair.large() - pair.small())) return Valuation{0, Basis::formula};
      const Natural cells = (pair.small() + 1) * (pair.large() + 1);
      if (cells > limit::kWythoffCells)
        throw Undecided(fmt::format("its value needs a table, past the limit of {} cells", limit::kWythoffCells));
      if (effort == Effort::cheap && cells > kCheapCells)
        throw Undecided("its value needs a large table, which is made only when a sum needs it");
      table_->cover(pair.small().capped(), pair.large().capped(), budget);
    }
    return Valuation{table_->at(pair.first.capped(), pair.second.capped()), Basis::table};
  }

  bool moves_to(const Pair& pair, const Natural& wanted, const Visit<Pair>& visit, Budget& budget) {
    const auto offer = [&](const Pair& left) { return !allows(pair, {&left, 1}) || visit_one(visit, left); };
    if (wanted == 0) {
      const Natural k = pair.large() - pair.small();
      const Natural low = golden(k);
      return offer({partner(pair.second), pair.second}) && offer({pair.first, partner(pair.first)}) &&
             offer(pair.first < pair.second ? Pair{low, low + k} : Pair{low + k, low});
    }
    if (pair.small() == 0) return offer(pair.first == 0 ? Pair{0, wanted} : Pair{wanted, 0});
    // One table for the whole walk: this pair's own value may have come from the formula.
    if ((pair.small() + 1) * (pair.large() + 1) > limit::kWythoffCells)
      throw Undecided(fmt::format("its options need a table, past the limit of {} cells", limit::kWythoffCells));
    table_->cover(pair.small().capped(), pair.large().capped(), budget);
    return options(pair, [&](Pairs left) {
      budget.spend(50);
      return table_->at(left[0].first.capped(), left[0].second.capped()) != wanted || visit(left);
    });
  }

  static std::string ground(Basis basis) {
    return basis == Basis::table ? "computed from the rules, pair by pair"
                                 : "the losing pairs are (floor(kφ), floor(kφ) + k), in exact integers (Wythoff)";
  }

  static std::string remark(const Pair& pair) {
    const Natural k = pair.large() - pair.small();
    const Natural low = golden(k);
    return fmt::format(
        "the heaps differ by k = {}. The one losing pair with that difference is (floor(kφ), "
        "floor(kφ) + k) = ({}, {}), {}.",
        k, low, low + k, low == pair.small() ? "which is this one" : "so this is not a losing pair");
  }

  static std::string describe(const Pair& pair, Pairs left) {
    const Natural from_first = pair.first - left[0].first;
    const Natural from_second = pair.second - left[0].second;
    const char* where = from_second == 0 ? "the first heap" : from_first == 0 ? "the second heap" : "both heaps";
    return fmt::format("take {} from {} ({}, {} → {}, {})", std::max(from_first, from_second), where, pair.first,
                       pair.second, left[0].first, left[0].second);
  }

  static std::optional<std::vector<Pair>> read_move(const Pair& pair, Phrase phrase) {
    const bool both = phrase.use("both") || phrase.use("each");
    bool first = phrase.use("first") || phrase.heap == 1;
    bool second = phrase.use("second") || phrase.heap == 2;
    const std::vector<Natural>& numbers = phrase.numbers;
    if (!phrase.words.empty()) return std::nullopt;
    if (phrase.to && phrase.to->size() == 2) {
      if (!numbers.empty() && numbers != std::vector{pair.first, pair.second}) return std::nullopt;
      return std::vector{Pair{(*phrase.to)[0], (*phrase.to)[1]}};
    }
    if (numbers.size() == 2 && !both && !first && !second && !phrase.to && !phrase.take && !phrase.from)
      return std::vector{Pair{numbers[0], numbers[1]}};
    // What remains names one heap by its size ("5 -> 2", "take 3 from 5"), by its place, or both heaps.
    const std::optional<Natural> size = phrase.to && numbers.size() == 1 ? numbers[0] : phrase.from;
    if (!both && !first && !second && size) {
      first = size == pair.first;
      second = !first && size == pair.second;
    }
    if ((both ? 1 : 0) + (first ? 1 : 0) + (second ? 1 : 0) != 1) return std::nullopt;
    if (phrase.to && phrase.to->size() == 1 && !both)
      return std::vector{first ? Pair{phrase.to->front(), pair.second} : Pair{pair.first, phrase.to->front()}};
    if (phrase.to || numbers.size() != (phrase.take ? 0 : 1)) return std::nullopt;
    const Natural amount = phrase.take ? *phrase.take : numbers[0];
    const Pair taken{second ? 0 : amount, first ? 0 : amount};
    if (taken.first > pair.first || taken.second > pair.second) return std::nullopt;
    return std::vector{Pair{pair.first - taken.first, pair.second - taken.second}};
  }

 private:
  static constexpr uint64_t kCheapCells = 1U << 22;  // About a twentieth of a second.

  std::unique_ptr<WythoffTable> table_ = std::make_unique<WythoffTable>();
};

constexpr Shortcut kOfWythoff = kValue | kMovesTo | kAllows | kTraits | kPairTheory | kMaterial | kFromNumbers |
                                kPresentation | kGround | kRemark | kScene | kDescribe | kReadMove;

}  // namespace

RulesetPtr read_wythoff(Scanner& /*in*/) { return make_ruleset<kOfWythoff>(Wythoff()); }

}  // namespace nimber

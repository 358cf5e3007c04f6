// Take-and-break games, given by a code. A code that spells a simpler game is played by that game's theory.
// The codes are from Guy and Smith, "The G-values of various games" (1956).
#include <set>

#include "games/heap_rules.hpp"
#include "heap/kernel/kernel.hpp"
#include "heap/saltus.hpp"
#include "heap/splits.hpp"
#include "model/adapter.hpp"

namespace nimber {
namespace {

// The splits of `stones` into `parts` heaps that have one value. The sequence must cover `stones`, which with a saltus
// must be few.
bool splits_of_value(const Sequence& sequence, const Natural& stones, unsigned parts, bool unequal,
                     const Natural& wanted, const Visit<Natural>& visit, Budget& budget) {
  if (wanted > UINT32_MAX) return true;
  const Cycle cycle = sequence.trusted() ? Cycle(*sequence.trusted()) : Cycle();
  const uint64_t saltus = sequence.trusted() ? sequence.trusted()->saltus.capped() : 0;
  const auto with = [&, &table = sequence.table()](uint32_t total, uint64_t heap) {
    budget.spend(10);
    if (heap < table.size() || cycle.period == 0) return total ^ table[heap];
    const uint64_t past = heap - cycle.preperiod;
    return total ^ (table[cycle.preperiod + past % cycle.period] + static_cast<uint32_t>(past / cycle.period * saltus));
  };
  return each_split(stones, parts, unequal, saltus == 0 ? cycle : Cycle(), static_cast<uint32_t>(wanted.capped()), with,
                    std::logical_not{}, visit);
}

// For a huge heap whose values repeat with a saltus: the splits in which all parts nearly cancel, but for one of about
// the wanted value. The proof of the period shows that these reach every value below the heap's own.
bool rising_splits(Sequence& sequence, const Natural& stones, unsigned parts, const Natural& wanted,
                   const Visit<Natural>& visit, Budget& budget) {
  const Trusted<Repeat> pattern = sequence.trusted();
  if (!pattern || parts > 3) return true;
  const Natural reach = saltus_reach(sequence.table(), *pattern);
  const auto value = [&](const Natural& heap) {
    budget.spend(300 + heap.bit_length());
    return sequence.value(heap, budget).value;
  };
  std::set<std::vector<Natural>> seen;
  const auto offer = [&](std::vector<Natural> left) {
    std::ranges::sort(left);
    return !seen.insert(left).second || visit(left);
  };

  for (Natural least = stones / 2; parts == 2 && least > 0 && least + reach >= stones / 2; least -= 1) {
    if ((value(least) ^ value(stones - least)) == wanted && !offer({least, stones - least})) return false;
  }
  const Natural middle = wanted * pattern->period / pattern->saltus;
  for (Natural part = std::max(middle, reach + 1) - reach; part <= middle + reach && part < stones; part += 1) {
    const Natural others = value(part) ^ wanted;
    const Natural rest = stones - part;
    if (parts == 2) {
      if (value(rest) == others && !offer({part, rest})) return false;
      continue;
    }
    for (Natural least = rest / 2; least > 0 && least + reach >= rest / 2; least -= 1) {
      if ((value(least) ^ value(rest - least)) == others && !offer({part, least, rest - least})) return false;
    }
  }
  return true;
}

// For a code that never splits.
std::string as_rule(const Code& code) {
  std::string text;
  for (size_t first = 1, last = 1; first < code.head.size(); first = ++last) {
    while (last + 1 < code.head.size() && code.head[last + 1] == code.head[first]) ++last;
    text += taking(first, last, code.head[first]);
  }
  for (size_t place = 0; place < code.tail.size(); ++place)
    text += taking(code.head.size() + place, std::nullopt, code.tail[place], code.tail.size());
  return rule_of(text);
}

class TakeAndBreak : public HeapRules {
 public:
  TakeAndBreak(Code code, Title title, std::shared_ptr<Sequence> sequence)
      : HeapRules(std::move(title), std::move(sequence)), code_(std::move(code)) {}

  [[nodiscard]] bool options(const Natural& heap, const Visit<Natural>& visit) const {
    return each_shape(code_, heap, [&](const Natural& rest, unsigned parts, bool unequal) {
      const auto ignore = [](uint32_t total, uint64_t /*heap*/) { return total; };
      return parts < 2 ? visit_one(visit, rest)
                       : each_split(rest, parts, unequal, {}, 0, ignore, std::logical_not{}, visit);
    });
  }

  [[nodiscard]] Traits traits() const {
    Traits traits{.code = code_};
    if (code_.finite() && !code_.has_unequal() && code_.most_parts() <= 2)
      traits.octal_most_taken = code_.head.size() - 1;
    if (code_.most_parts() < 2) traits.lua = [code = code_](size_t /*numbers*/) { return as_rule(code); };
    return traits;
  }

  [[nodiscard]] bool allows(const Natural& heap, Heaps left) const {
    std::vector<Natural> parts(left.begin(), left.end());
    std::ranges::sort(parts);
    const Natural rest = std::accumulate(parts.begin(), parts.end(), Natural());
    if (parts.empty() || rest > heap || (parts.size() > 1 && parts[0] == 0)) return false;
    const Digit digit = code_.digit(heap - rest);
    return digit.leaves(rest == 0 ? 0 : parts.size()) &&
           !(digit.unequal && std::ranges::adjacent_find(parts) != parts.end());
  }

  bool moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit, Budget& budget) const {
    if (value_of(heap, budget) == wanted) return true;
    const Trusted<Repeat> pattern = sequence().trusted();
    const bool too_many = pattern && pattern->saltus > 0 && heap >= std::max(kEverySplit, sequence().table().size());
    bool skipped = false;
    const bool finished = each_shape(code_, heap, [&](const Natural& rest, unsigned parts, bool unequal) {
      if (parts < 2) return value_of(rest, budget) != wanted || visit_one(visit, rest);
      if (!too_many) return splits_of_value(sequence(), rest, parts, unequal, wanted, visit, budget);
      skipped = true;
      budget.spend(1000);
      return unequal || rising_splits(sequence(), rest, parts, wanted, visit, budget);
    });
    if (finished && skipped) throw Undecided("in so large a heap, only the splits of one shape are tried");
    return finished;
  }

 private:
  static constexpr uint64_t kEverySplit = 4096;

  Code code_;
};

// Lasker's Nim: the values are the sizes, with each 4k+3 and 4k+4 exchanged. That map is its own inverse.
class Lasker : public TakeAndBreak {
 public:
  Lasker(Code code, Title title)
      : TakeAndBreak(std::move(code), std::move(title),
                     formula_sequence(exchange, {1, 4, 4}, "g(n) = n, with each 4k+3 and 4k+4 exchanged (Sprague)")) {}

  [[nodiscard]] Traits traits() const { return {.has_formula = true, .code = TakeAndBreak::traits().code}; }

  static bool moves_to(const Natural& heap, const Natural& wanted, const Visit<Natural>& visit, Budget& budget) {
    const Natural smaller = exchange(wanted);
    if (smaller < heap && !visit_one(visit, smaller)) return false;
    // A split a + b has values x and y with x + y within 2 of the heap, and x + y = (x XOR y) + 2 (x AND y). So the
    // shared bits are one of a few numbers, and each way of dealing out the bits of `wanted` gives a candidate.
    for (Natural total = heap - std::min(heap, Natural(2)); total <= heap + 2; total += 1) {
      if (total < wanted || (total - wanted).bit(0)) continue;
      const Natural shared = (total - wanted) / 2;
      if ((shared ^ wanted) == shared + wanted && !deal(heap, wanted, shared, total, visit, budget)) return false;
    }
    return true;
  }

 private:
  static Natural exchange(const Natural& n) {
    if (n == 0 || n.bit(0) != n.bit(1)) return n;
    return n.bit(0) ? n + 1 : n - 1;
  }

  // Whether a candidate fits depends only on the two lowest bits of its values, and on whether one is 0. So those
  // bits are fixed first, and a choice of them that fails with larger bits added is dropped whole.
  static bool deal(const Natural& heap, const Natural& wanted, const Natural& shared, const Natural& total,
                   const Visit<Natural>& visit, Budget& budget) {
    const uint64_t low_bits = (wanted % 4).capped();
    // The top bit of `wanted` goes to the larger value, so that each split comes once.
    std::vector<Natural> free_bits;
    for (uint64_t bit = 2; bit + 1 < wanted.bit_length() && free_bits.size() < 40; ++bit) {
      if (wanted.bit(bit)) free_bits.push_back(Natural(2).pow(bit));
    }
    for (uint64_t low = 0; low < 4; ++low) {
      if ((low & ~low_bits) != 0) continue;
      for (uint64_t choice = 0; choice >> free_bits.size() == 0; ++choice) {
        budget.spend(200 + heap.bit_length());
        Natural value = shared + low;
        for (size_t i = 0; i < free_bits.size(); ++i) value += (choice >> i & 1) != 0 ? free_bits[i] : 0;
        if (value == 0) continue;
        if (value + value > total) break;
        std::array parts{exchange(value), exchange(total - value)};
        if (parts[0] + parts[1] != heap) break;
        std::ranges::sort(parts);
        if (!visit(parts)) return false;
      }
    }
    return true;
  }
};

// The amounts whose digit is `bits`, if every digit before the tail is 0 or 3.
std::optional<Amounts> plain_amounts(const Code& code, uint8_t bits) {
  std::vector<Amounts::Span> spans;
  for (size_t amount = 0; amount < code.head.size(); ++amount) {
    const uint8_t digit = code.head[amount].bits;
    if (digit != 0 && digit != 3) return std::nullopt;
    if (digit == bits && amount > 0) spans.push_back({amount, amount});
  }
  return Amounts(std::move(spans));
}

}  // namespace

RulesetPtr make_code(Code code, std::string name) {
  Title title{std::move(name), code.words()};
  if (code.text() == "4.[3]") return make_ruleset<HeapRules::kShortcuts>(Lasker(std::move(code), std::move(title)));
  if (code.finite()) {
    std::optional<Amounts> amounts = plain_amounts(code, 3);
    if (amounts && !amounts->spans().empty()) return make_take(std::move(*amounts), std::move(title));
  } else if (std::optional<Amounts> excluded = plain_amounts(code, 0); excluded && code.tail == std::vector{Digit{3}}) {
    return excluded->spans().empty() ? make_nim(std::move(title)) : make_allbut(std::move(*excluded), std::move(title));
  }
  std::shared_ptr<Sequence> sequence =
      computed_sequence(OctalMoves::covers(code) ? vector_method(code) : breaking_method(code), period_check(code));
  return make_ruleset<HeapRules::kShortcuts>(TakeAndBreak(std::move(code), std::move(title), std::move(sequence)));
}

}  // namespace nimber

// The first position at which the values of two games differ.
#include <algorithm>
#include <tuple>

#include "api/selection.hpp"
#include "nimber/study.hpp"

namespace nimber {
namespace {

// Two periodic sequences that agree for as long as both periods together agree for ever (Fine and Wilf). With a
// saltus that holds for their differences, which need one heap more.
std::optional<Natural> deciding_heap(Valuer& first, Valuer& second, const Natural& from) {
  const std::optional<Proved<Repeat>> a = first.proved_period();
  const std::optional<Proved<Repeat>> b = second.proved_period();
  if (!a || !b) return std::nullopt;
  return std::max({from, a->preperiod, b->preperiod}) + a->period + b->period;
}

class Comparer {
 public:
  Comparer(Valuer& first, Valuer& second, Selection& selection, Comparison& report, Budget& budget)
      : first_(first), second_(second), selection_(selection), report_(report), budget_(budget) {}

  // In stretches that grow, so that an early difference costs little.
  void heaps(const Natural& to) {
    const auto is_tabled = [&](const Valuer& own) {
      return own.sequence() != nullptr && !(report_.outcomes && own.decides_alone(1));
    };
    for (Natural heap = report_.from; heap <= to;) {
      const Natural last = std::min(to, heap + (heap - report_.from) / 8 + 64);
      const bool tables = is_tabled(first_) && is_tabled(second_);
      try {
        if (tables && !selection_.is_filtered()) first_.cover(heap, last), second_.cover(heap, last);
      } catch (const Undecided&) {
        if (!first_.may_draw() && !second_.may_draw()) throw;
      }
      for (; heap <= last; heap += 1) {
        if (!agree({&heap, 1})) return;
        report_.equal_to = heap;
      }
      const std::optional<Natural> deciding = deciding_heap(first_, second_, report_.from);
      report_.equal_for_ever = deciding && *deciding <= last && !skipped_;
      if (report_.equal_for_ever) break;
    }
    report_.equal_to = to;
  }

  // Those whose largest number is least come first.
  void lists(size_t width, const Natural& to) {
    count_lists(width, report_.from, to, false);
    const auto agrees = [&](std::span<const Natural> position) { return agree(position); };
    for (Natural side = report_.from; side <= to && each_in_shell(width, report_.from, side, agrees); side += 1)
      report_.equal_to = side;
  }

 private:
  bool agree(std::span<const Natural> position) {
    budget_.spend(100 + position[0].bit_length());
    if (!selection_.keeps(position)) return skipped_ = true;
    if (report_.outcomes) {
      const std::array outcomes{first_.outcome(position), second_.outcome(position)};
      if (outcomes[0] != outcomes[1]) report_.difference = {{position.begin(), position.end()}, 0, 0, outcomes};
      return !report_.difference;
    }
    Natural a = first_.value(position);
    Natural b = second_.value(position);
    if (a != b) report_.difference = {{position.begin(), position.end()}, std::move(a), std::move(b)};
    return !report_.difference;
  }

  Valuer& first_;
  Valuer& second_;
  Selection& selection_;
  bool skipped_ = false;  // Periods say nothing of the heaps that were left out.
  Comparison& report_;
  Budget& budget_;
};

}  // namespace

Comparison compare(std::string_view first, std::string_view second, const TableOptions& range, Budget& budget) {
  Valuer a(first, range.convention, budget);
  Valuer b(second, range.convention, budget);
  Comparison report;
  report.first = a.range(range.from, range.to).game;
  report.second = b.ruleset().name();
  report.convention = range.convention;
  report.from = b.range(a.range(range.from, range.to).from, range.to).from;
  report.outcomes = range.outcomes;
  report.where = range.where;
  // A game of any number of heaps takes as many as the other does.
  const size_t width = (a.ruleset().traits().numbers > b.ruleset().traits().numbers ? a : b).width(range.heaps);
  for (const Valuer* valuer : {&a, &b}) std::ignore = valuer->width(width);
  // The names in --where are a rule's own, if there is one.
  Selection selection(a.ruleset().formulas() == nullptr && b.ruleset().formulas() != nullptr ? b : a, width, range,
                      budget);
  try {
    Comparer comparer(a, b, selection, report, budget);
    if (width == 1) {
      comparer.heaps(range.to);
    } else {
      comparer.lists(width, range.to);
    }
  } catch (const Undecided& error) {
    report.reason = error.what();
  }
  if (report.equal_for_ever) {
    for (Valuer* valuer : {&a, &b}) {
      const Sequence* used = valuer->normal_values();
      if (used != nullptr && used->table().size() > 0) valuer->note(Basis::proved_period);
    }
  }
  report.grounds = a.grounds();
  for (Ground& ground : b.grounds()) {
    const auto same = [&](const Ground& other) { return other.game == ground.game && other.detail == ground.detail; };
    if (std::ranges::none_of(report.grounds, same)) report.grounds.push_back(std::move(ground));
  }
  return report;
}

}  // namespace nimber

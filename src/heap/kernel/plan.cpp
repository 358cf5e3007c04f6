#include "heap/kernel/plan.hpp"

#include <algorithm>
#include <numeric>

#include "core/mapped.hpp"

namespace nimber::kernel {
namespace {

constexpr uint32_t kMostNarrowTop = 1U << 11;
constexpr uint32_t kMostSparseTop = 1U << 15;
constexpr uint32_t kMostSievedTop = 1U << 13;  // The sieve tells values apart by this many bits.
constexpr uint32_t kMostSievedReach = 2500;
constexpr uint32_t kMostWitnessWindow = 1U << 15;
constexpr uint32_t kWitnessBytes = 300'000;
constexpr uint32_t kMostPlaneBytes = 1U << 24;
constexpr uint64_t kRecentHeaps = 1U << 15;
constexpr uint64_t kHeapsForThreads = 1U << 14;

uint32_t rounded_up(uint32_t count, uint32_t unit) { return (count + unit - 1) / unit; }

// How many of the latest heaps have each value, by 2 * value + heap % 2.
std::vector<uint32_t> count_recent(const Values& values, uint32_t top) {
  std::vector<uint32_t> counts(2 * size_t{top});
  for (uint64_t heap = values.size() - std::min(kRecentHeaps, values.size() / 4); heap < values.size(); ++heap)
    ++counts[2 * size_t{values[heap]} + heap % 2];
  return counts;
}

// All but a few heaps have a value below this. Those few pay for themselves.
uint32_t reach_of(std::span<const uint32_t> counts) {
  const uint32_t few = std::accumulate(counts.begin(), counts.end(), 0U) / kBlock;
  size_t end = counts.size();
  for (uint32_t above = 0; (above += counts[end - 1]) <= few;) --end;
  return rounded_up(static_cast<uint32_t>(end), 2);
}

uint32_t mean_of(std::span<const uint32_t> counts) {
  uint64_t sum = 0;
  for (size_t at = 0; at < counts.size(); ++at) sum += uint64_t{counts[at]} * (at / 2);
  return static_cast<uint32_t>(sum / std::accumulate(counts.begin(), counts.end(), 0U));
}

// The planes that hold the keys of all the values below `reach`.
uint32_t planes_below(const std::array<std::vector<uint32_t>, 2>& by_key, uint32_t reach) {
  const auto count = [&](const auto& list) { return std::ranges::lower_bound(list, reach) - list.begin(); };
  return rounded_up(static_cast<uint32_t>(std::max(count(by_key[0]), count(by_key[1]))), kPlaneKeys);
}

}  // namespace

Plan::Plan(const Code& code, std::optional<Regime> forced)
    : moves(code),
      least_amount(moves.splits[0].amount),
      forced_(forced),
      unequal_(std::ranges::any_of(moves.splits, &OctalMoves::Split::unequal)) {
  for (const OctalMoves::Split split : moves.splits) delays.push_back(split.amount - least_amount);
  for (const uint32_t delay : delays) leads.push_back(delays.back() - delay);
  const auto before = static_cast<int32_t>(rounded_up(delays.back(), kBatch) * kBatch);
  for (int32_t batch = -before; batch < static_cast<int32_t>(kBlock); batch += kBatch) {
    const auto reaches_block = [&](uint32_t delay) {
      return static_cast<uint32_t>(batch) + delay + kBatch - 1 < kBlock + kBatch - 1;
    };
    if (std::ranges::any_of(delays, reaches_block)) batches.push_back(batch);
  }
}

void Plan::rebuild(const Values& values, Budget& budget) {
  expires = 0;  // Stays so if the budget ends the rebuild.
  new_rare_ = 0;
  const uint64_t start = values.size() - values.size() % kBlock;
  census.update(values, moves, budget);
  top = std::max(census.top(), 64U);
  const std::vector<uint32_t> counts = count_recent(values, top);
  share_planes(counts);
  choose_regime(start, mean_of(counts), values.width(), budget.limits().threads);
  size_sets(reach_of(counts));
  shape_planes();

  const uint64_t rare = regime == Regime::dense ? lag() : census.rare().size();
  const uint64_t effect_words = regime == Regime::narrow ? uint64_t{top} * words * kEffectWords : 0;
  memory_.resize(rare * (24 + 8 * common_planes) + 8 * effect_words + 4 * (uint64_t{8} * top + witness_window()),
                 budget);

  sort_steps(values, start);
  if (regime != Regime::dense) list_witnesses(values, start);
  if (regime == Regime::narrow) {
    program_rare_steps();
    tabulate_effects();
  }
  expires = start + (start + gap.heaps) / 4 + kBlock;
}

void Plan::share_planes(std::span<const uint32_t> counts) {
  keys.rebuild(census.space(), top);
  const auto recent = static_cast<float>(std::accumulate(counts.begin(), counts.end(), 0U));
  plane_shares.assign(top / 2 / kPlaneKeys, 0);
  for (size_t at = 0; at < counts.size(); ++at) {
    const uint32_t key = keys.of_value[at % 2][at / 2];
    if (key < top / 2) plane_shares[key / kPlaneKeys] += static_cast<float>(counts[at]) / recent;
  }
}

void Plan::choose_regime(uint64_t start, uint32_t mean, unsigned width, unsigned threads) {
  const uint64_t rare = census.rare().size();
  const bool sparse = trial_.choose_sparse(start, rare, mean) && top <= kMostSparseTop;
  const uint32_t planes = top <= kMostNarrowTop ? best_planes(plane_shares, census.rare(), delays.size()) : 0;
  regime = forced_.value_or(!sparse && gap.heaps == 0 ? Regime::dense : planes > 0 ? Regime::narrow : Regime::wide);
  if (regime == Regime::narrow && width > 2) regime = Regime::wide;
  common_planes = regime == Regime::narrow ? std::max(planes, 1U) : 0;
  // The part of a block that waits for the block before is most of the work if few heaps are rare.
  const unsigned most = regime == Regime::dense ? 8 : rare >= 256 ? 2 : 1;
  workers = start < kHeapsForThreads ? 1 : std::clamp(threads, 1U, most);
}

void Plan::size_sets(uint32_t reach) {
  const bool dense = regime == Regime::dense;
  rare_planes = dense ? 0 : planes_below(keys.rare, reach);
  words = rounded_up(dense ? std::max(top, kRange) : regime == Regime::wide ? reach : common_planes * kPlaneKeys, 64);
  barred = dense && unequal_ ? 1 : 0;
  // The first splits find a new value so often that marking them all costs less. With very many values, all do.
  marked_parts = top > kMostSievedTop || reach > kMostSievedReach ? UINT32_MAX : 4 * reach;
  sharers.clear();
  for (const uint32_t delay : std::span(delays).subspan(1)) sharers.push_back(size_t{delay} * (words + 1));
  for (uint32_t parity = 0; parity < 2; ++parity) {
    rare_bits[parity].assign(words + 1, 0);
    for (uint32_t value = 0; regime == Regime::wide && value < 64 * words; ++value)
      rare_bits[parity][value / 64] |= uint64_t{!census.space().needs_rare(value, parity)} << value % 64;
  }
}

// What the witnesses read should stay in the second cache. But they need enough parts to choose from, and the more
// heaps are rare, the later the parts have the usual values.
uint32_t Plan::witness_window() const {
  const auto wanted =
      std::max<uint64_t>({kWitnessBytes / (rare_planes + 1), uint64_t{48} * rare_planes, 3 * census.rare_count()});
  return static_cast<uint32_t>(std::clamp<uint64_t>(wanted, 4096, kMostWitnessWindow)) / kBlock * kBlock;
}

// Far enough back for the witnesses, and for nearly all rare parts.
void Plan::shape_planes() {
  shape = {};
  if (regime == Regime::dense) return;
  const std::vector<uint32_t>& rare = census.rare();
  const uint32_t last = regime == Regime::narrow && !rare.empty() ? rare[rare.size() - 1 - rare.size() / 128] : 0;
  shape.count = top / 2 / kPlaneKeys;
  const uint32_t most = kMostPlaneBytes / 2 / shape.count;
  shape.window = std::max(witness_window(), (std::min(last, most) + moves.most_taken) / kBlock * kBlock + kBlock);
  // An odd number of cache lines, so that the planes do not share cache sets.
  shape.bytes = (rounded_up(shape.window * 3 / 2 + kBlock + delays.back(), 64) | 1) * 64;
}

// Whether splitting off `part` is legal for every heap of the batches, in the blocks from `start` on.
bool Plan::always_legal(uint64_t part, uint64_t start) const {
  return (unequal_ ? 2 * part : part) + moves.most_taken + kBatch < start;
}

void Plan::sort_steps(const Values& values, uint64_t start) {
  for (std::vector<Step>* steps : {&nearest, &near, &far, &late}) steps->clear();
  const auto add = [&](uint32_t part) {
    const Step step{part + least_amount, values[part]};
    const bool past_planes = regime == Regime::narrow && part + moves.most_taken > shape.window;
    if (regime != Regime::dense && (past_planes || !always_legal(part, start))) return late.push_back(step);
    // One worker that marks has no use for far steps, and saves packing their marks apart.
    const bool is_far = step.offset >= lag() && (regime == Regime::narrow || (regime == Regime::wide && workers > 1));
    (is_far ? far : step.offset < kBatch ? nearest : near).push_back(step);
  };
  if (regime != Regime::dense) std::ranges::for_each(census.rare(), add);
  for (uint32_t part = 1; regime == Regime::dense && part < lag(); ++part) add(part);
}

void Plan::list_witnesses(const Values& values, uint64_t start) {
  const auto key = [&](uint32_t part) { return keys.of_value[part % 2][values[part]]; };
  const auto end =
      static_cast<uint32_t>(std::min<uint64_t>((start - moves.most_taken) / 2, witness_window() - least_amount));
  witness_starts.assign(top + size_t{1}, 0);
  for (uint32_t part = lag(); part < end; ++part) ++witness_starts[key(part) + 1];
  std::partial_sum(witness_starts.begin(), witness_starts.end(), witness_starts.begin());
  witness_offsets.resize(witness_starts.back());
  std::vector<uint32_t> next = witness_starts;
  for (uint32_t part = lag(); part < end; ++part) witness_offsets[next[key(part)]++] = part + least_amount;
}

void Plan::program_rare_steps() {
  const auto keyed = [&](std::span<const Step> steps) {
    return mapped(steps, [&](Step step) { return Step{step.offset, keys.of_value[0][step.value] % (top / 2)}; });
  };
  std::vector<Step> steps = nearest;
  steps.insert(steps.end(), near.begin(), near.end());
  near_program.clear();
  near_program.add(keyed(steps), shape, common_planes, kNearPlanes);
  far_program.clear();
  // A few at a time go through all the planes, so that what they read stays in the first cache.
  constexpr size_t kTogether = 112;
  for (size_t first = 0; first < far.size(); first += kTogether) {
    steps = keyed(std::span(far).subspan(first, std::min(kTogether, far.size() - first)));
    std::ranges::stable_sort(steps, {}, &Step::value);
    far_program.add(steps, shape, common_planes, 1);
  }
}

void Plan::tabulate_effects() {
  effects.assign(size_t{top} * words * kEffectWords, 0);
  const uint32_t half = top / 2;
  // `change` is XORed into the heap's key, rare bit and all.
  const auto add = [&](uint32_t offset, uint32_t change) {
    for (uint32_t key = 0; offset < kStride && key < top; ++key) {
      const uint32_t option = key ^ change;
      if (option >= std::min(half, 64 * words)) continue;
      const size_t row = size_t{key} * words + option / 64;
      effects[(row + 1) * kEffectWords - kStride + offset] |= uint64_t{1} << option % 64;
    }
  };
  for (const uint32_t amount : moves.shrinks) add(amount, (census.space().by_heap & amount) * half);
  for (const uint32_t delay : delays) {
    for (const std::vector<Step>* steps : {&nearest, &near}) {
      for (const Step step : *steps) add(step.offset + delay, keys.of_value[0][step.value] % half);
    }
  }
}

void Plan::add_rare(uint64_t heap, uint32_t value) {
  late.push_back({static_cast<uint32_t>(heap) + least_amount, value});
  // Late steps are slow, and a burst of them means that the mask has stopped fitting.
  if (++new_rare_ > 64 + census.rare().size() / 16) expires = std::min(expires, heap + heap / 64);
}

void Plan::judge(uint64_t heaps, uint64_t work) {
  if (regime != Regime::dense && gap.heaps == 0 && trial_.has_failed(heaps, work)) expires = 0;
}

void Plan::promote_late(uint64_t start) {
  const auto waiting =
      std::ranges::find_if(late, [&](Step step) { return !always_legal(step.offset - least_amount, start); });
  near.insert(near.end(), late.begin(), waiting);
  late.erase(late.begin(), waiting);
}

}  // namespace nimber::kernel

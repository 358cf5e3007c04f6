// Chooses the hints that make a certificate cheap to check: the mask under which fewest heaps are rare, and for each
// value a small set of witnesses, found by greedy set cover.
#include "check/certificate.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/text.hpp"
#include "core/to_size.hpp"

namespace nimber {
namespace {

using Witness = Certificate::Witness;

constexpr size_t kCandidates = 128;  // Witnesses compared for each one chosen.
constexpr size_t kSample = 1024;     // Uncovered heaps on which they are compared.

bool is_common(uint32_t value, uint32_t heap, uint32_t take, uint32_t mask, bool parity) {
  return (std::popcount(value & mask) % 2 == 1) != (parity && (heap + take) % 2 == 1);
}

// Both the last rare heap and the number of them depend only on each heap's value and parity.
void choose_mask(Certificate& certificate, Budget& budget) {
  struct Kind {
    uint64_t count = 0;
    uint32_t last = 0;
  };
  std::vector<Kind> kinds(size_t{2} * certificate.value_count);
  const uint64_t size = certificate.size();
  for (uint32_t heap = 1; heap < size; ++heap) {
    Kind& kind = kinds[(2 * certificate.values[heap]) + (heap % 2)];
    kind = {kind.count + 1, heap};
  }

  // Work is counted in bytes of bitmap. The fallback, dense = size, tests every split.
  constexpr uint64_t kStep = 50'000;
  const uint64_t takes = certificate.rules.leave_two.size();
  const auto dense_work = [&](uint64_t dense) { return takes * dense / 2 * (kStep + dense / 8); };
  certificate.dense = certificate.size();
  uint64_t least = dense_work(size);
  for (uint32_t mask = 0; mask < 1U << certificate.planes(); ++mask) {
    budget.spend(4 * takes * kinds.size());
    for (const bool parity : {false, true}) {
      uint64_t rare = 0;
      uint32_t dense = 1;
      for (const uint32_t take : certificate.rules.leave_two) {
        for (uint32_t k = 0; k < kinds.size(); ++k) {
          if (is_common(k / 2, k % 2, take, mask, parity)) continue;
          rare += kinds[k].count;
          dense = std::max(dense, kinds[k].last + 1);
        }
      }
      const uint64_t work = dense_work(dense) + (rare * (kStep + size / 8));
      if (work >= least) continue;
      least = work;
      certificate.mask = mask;
      certificate.parity = parity;
      certificate.dense = dense;
    }
  }
}

class Cover {
 public:
  Cover(const Certificate& certificate, uint32_t value, Budget& budget)
      : rules_(certificate.rules), values_(certificate.values), value_(value), budget_(budget) {
    for (uint32_t heap = 1; heap < values_.size(); ++heap) {
      budget_.spend(2 + rules_.leave_one.size());
      if (values_[heap] > value_ && !reached_unsplit(heap)) uncovered_.push_back(heap);
    }
  }

  // The smallest uncovered heap has the fewest splits, so it supplies the candidates.
  std::vector<Witness> choose() {
    std::vector<Witness> chosen;
    while (!uncovered_.empty()) {
      const Witness witness = best_for(uncovered_.front());
      chosen.push_back(witness);
      budget_.spend(4 * uncovered_.size());
      std::erase_if(uncovered_, [&](uint32_t heap) { return covers(witness, heap); });
    }
    return chosen;
  }

 private:
  [[nodiscard]] bool reached_unsplit(uint32_t heap) const {
    if (value_ == 0 && std::ranges::binary_search(rules_.leave_none, heap)) return true;
    return std::ranges::any_of(rules_.leave_one,
                               [&](uint32_t take) { return take < heap && values_[heap - take] == value_; });
  }

  [[nodiscard]] bool covers(Witness witness, uint32_t heap) const {
    const uint32_t gone = witness.take + witness.part;
    return gone < heap && (values_[witness.part] ^ values_[heap - gone]) == value_;
  }

  [[nodiscard]] size_t score(Witness witness) const {
    // An odd stride, as many games treat odd and even heaps differently.
    const size_t stride = uncovered_.size() / kSample | 1;
    size_t covered = 0;
    for (size_t i = 0; i < uncovered_.size(); i += stride) covered += covers(witness, uncovered_[i]) ? 1 : 0;
    budget_.spend(4 * uncovered_.size() / stride);
    return covered;
  }

  [[nodiscard]] Witness best_for(uint32_t heap) const {
    Witness best{};
    size_t best_score = 0;
    size_t tried = 0;
    for (uint32_t part = 1; part < heap && tried < kCandidates; ++part) {
      budget_.spend(2 * rules_.leave_two.size());
      for (const uint32_t take : rules_.leave_two) {
        if (!covers({take, part}, heap)) continue;
        ++tried;
        if (const size_t covered = score({take, part}); covered > best_score) {
          best = {take, part};
          best_score = covered;
        }
      }
    }
    if (tried == 0)
      throw std::logic_error(
          fmt::format("heap {} was given value {}, but has no option of value {}", heap, values_[heap], value_));
    return best;
  }

  const OctalRules& rules_;
  std::span<const uint32_t> values_;
  uint32_t value_;
  Budget& budget_;
  std::vector<uint32_t> uncovered_;
};

}  // namespace

uint32_t OctalRules::most() const {
  const auto last = [](const std::vector<uint32_t>& amounts) { return amounts.empty() ? 0 : amounts.back(); };
  return std::max({last(leave_none), last(leave_one), last(leave_two)});
}

unsigned Certificate::planes() const { return static_cast<unsigned>(std::bit_width(value_count - 1)); }

bool Certificate::rare(uint32_t heap, uint32_t take) const {
  return dense < size() && !is_common(values[heap], heap, take, mask, parity);
}

Natural window_size(const Natural& preperiod, const Natural& period, const Natural& most) {
  return (preperiod + period) * 2 + most;
}

Certificate outline_certificate(OctalRules rules, std::vector<uint32_t> values, uint32_t preperiod, Budget& budget) {
  Certificate certificate;
  certificate.rules = std::move(rules);
  certificate.preperiod = preperiod;
  certificate.period = static_cast<uint32_t>(values.size()) - preperiod;
  certificate.value_count = std::ranges::max(values) + 1;

  const uint64_t size = window_size(preperiod, certificate.period, certificate.rules.most()).capped();
  values.reserve(to_size(size));
  while (values.size() < size) values.push_back(values[values.size() - certificate.period]);
  certificate.values = std::move(values);

  if (!certificate.rules.leave_two.empty()) choose_mask(certificate, budget);
  return certificate;
}

void choose_witnesses(Certificate& certificate, Budget& budget) {
  if (certificate.rules.leave_two.empty()) return;
  for (uint32_t value = 0; value + 1 < certificate.value_count; ++value) {
    budget.reached("values given witnesses", value, certificate.value_count - 1);
    certificate.witnesses.push_back(Cover(certificate, value, budget).choose());
  }
}

std::vector<uint32_t> refuting_heaps(const Certificate& certificate) {
  std::vector<uint32_t> heaps;
  const uint32_t end = certificate.preperiod + certificate.period;
  for (uint32_t divisor = 1; divisor < certificate.period; ++divisor) {
    const auto refutes = [&](uint32_t heap) { return certificate.values[heap] != certificate.values[heap + divisor]; };
    if (certificate.period % divisor != 0 || std::ranges::any_of(heaps, refutes)) continue;
    for (heaps.push_back(certificate.preperiod); heaps.back() + 1 < end && !refutes(heaps.back());) ++heaps.back();
  }
  return heaps;
}

}  // namespace nimber

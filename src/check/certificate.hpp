// The data that proofs/Nimber/Certificate.lean checks. That file explains each field. Nothing here is trusted: a
// mistake makes Lean reject the proof.
#pragma once

#include "nimber/budget.hpp"
#include "nimber/natural.hpp"

namespace nimber {

/// Bitmaps are written in pieces of this size, as joinBits expects.
inline constexpr size_t kPieceBits = 16384;

/// The amounts that a move may take, sorted, by the number of heaps that it leaves.
struct OctalRules {
  std::vector<uint32_t> leave_none;
  std::vector<uint32_t> leave_one;
  std::vector<uint32_t> leave_two;

  [[nodiscard]] uint32_t most() const;
};

struct Certificate {
  /// The splits that take `take` stones and leave a heap of `part`.
  struct Witness {
    uint32_t take;
    uint32_t part;
  };

  OctalRules rules;
  uint32_t preperiod = 0;  ///< At least 1, as Guy and Smith's theorem needs.
  uint32_t period = 0;
  std::vector<uint32_t> values;  ///< Of every heap in the theorem's window.
  uint32_t value_count = 0;      ///< One more than the largest value.
  uint32_t mask = 0;
  bool parity = false;
  uint32_t dense = 0;
  std::vector<std::vector<Witness>> witnesses;  ///< For each value.

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(values.size()); }
  [[nodiscard]] unsigned planes() const;
  /// Whether the checker tests the splits that take `take` and leave `heap` over the whole window.
  [[nodiscard]] bool rare(uint32_t heap, uint32_t take) const;
};

/// How many heaps a certificate covers.
Natural window_size(const Natural& preperiod, const Natural& period, const Natural& most);

/// A certificate without witnesses. `values` runs to the end of the first period.
Certificate outline_certificate(OctalRules rules, std::vector<uint32_t> values, uint32_t preperiod, Budget& budget);

void choose_witnesses(Certificate& certificate, Budget& budget);

/// For each divisor of the period below it, a heap that does not repeat so soon.
std::vector<uint32_t> refuting_heaps(const Certificate& certificate);

/// How Lean is to check a certificate, and what that should cost.
struct CheckPlan {
  std::vector<uint64_t> cuts;  ///< Each theorem checks the jobs from the previous cut up to its own.
  double seconds = 0;          ///< For the whole check.
  double peak_bytes = 0;       ///< For the largest theorem.
};

/// Before the witnesses are chosen, this guesses their number.
CheckPlan plan_check(const Certificate& certificate, Budget& budget);

}  // namespace nimber

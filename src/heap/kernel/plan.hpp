// What the kernel knows about a game at its present size: which regime it is in, and which splits to try. It is
// rebuilt as the run grows.
//
// Its steps hold every option that has a rare part. All else is a guess at where a value will be found, and a poor
// guess costs only time.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "heap/kernel/keys.hpp"
#include "heap/kernel/planes.hpp"
#include "heap/kernel/regime.hpp"
#include "heap/sparse_space.hpp"

namespace nimber::kernel {

inline constexpr uint32_t kBlock = 256;
inline constexpr uint32_t kStride = 32;     ///< Heaps that read the planes together for their near steps,
inline constexpr uint32_t kNearPlanes = 4;  ///< and the planes that they read together.
inline constexpr uint32_t kBatch = 8;       ///< Heaps that are marked together.
inline constexpr uint32_t kRange = 256;     ///< Values that the sieve looks for at once,
inline constexpr uint32_t kTile = 4096;     ///< and the most splits that it takes at once.
/// A row of `Plan::effects`: a vector of zeros, and then a word for each distance below the stride.
inline constexpr uint32_t kEffectWords = 8 + kStride;

/// Set once the middle of the values has been cut out, leaving an opening and a window.
struct Gap {
  uint64_t heaps = 0;  ///< How many were cut out.
  uint64_t parts = 0;  ///< Splits whose smaller part is below this are still at hand.
  /// Returns if another split of the heap at this place has this value. If none has, the heap is rare, and it throws.
  std::function<void(uint64_t place, uint32_t value)> require;
};

struct Plan {
  Plan(const Code& code, std::optional<Regime> forced);

  /// Plans for the block that holds the next heap, and those after it.
  void rebuild(const Values& values, Budget& budget);
  /// Records a new rare heap.
  void add_rare(uint64_t heap, uint32_t value);
  /// Takes the work that the last heaps cost, and expires if another regime would do better.
  void judge(uint64_t heaps, uint64_t work);
  /// Makes near steps of the late ones that are legal from `start` on. Not for the narrow regime.
  void promote_late(uint64_t start);

  /// How far back the far steps start, so that they read only finished heaps.
  [[nodiscard]] uint32_t lag() const { return workers * kBlock; }

  OctalMoves moves;
  uint32_t least_amount;         ///< That a split takes.
  std::vector<uint32_t> delays;  ///< How much more each splitting digit takes, from 0 up.
  std::vector<uint32_t> leads;   ///< How much less each takes than the last.
  /// The places of the batches whose splits a block needs. Some lie before it, by up to the longest delay.
  std::vector<int32_t> batches;
  Census census;
  Gap gap;
  Regime regime = Regime::dense;
  uint32_t workers = 1;  ///< Blocks in work at once, each on its own thread.
  uint32_t top = 0;      ///< A power of two above every value, and at least 64.
  uint32_t words = 0;    ///< In a heap's set of options. Few heaps have every value that it can hold.
  uint64_t expires = 0;

  // The rare parts. In the dense regime, the parts below the lag.
  std::vector<Step> nearest;  ///< These read heaps of the same batch,
  std::vector<Step> near;     ///< these may read heaps of the same block,
  std::vector<Step> far;      ///< and these only finished heaps.
  std::vector<Step> late;     ///< These go heap by heap: they are new, not legal for all, or past the planes.

  // For both sparse regimes.
  Keys keys;
  PlaneShape shape;
  uint32_t rare_planes = 0;  ///< Those in which witnesses look for rare values.
  /// The offsets of the common parts that may be witnesses. Those with key k are [starts[k], starts[k + 1]).
  std::vector<uint32_t> witness_offsets;
  std::vector<uint32_t> witness_starts;
  std::vector<float> plane_shares;  ///< For each plane, the fraction of the recent heaps that it holds.

  // For the narrow regime, whose sets hold keys.
  uint32_t common_planes = 0;
  Program near_program;
  Program far_program;
  /// By a heap's key and a word of the sets: the common options that it gives to the next heaps of its stride.
  std::vector<uint64_t> effects;

  // For the other two, whose sets hold values.
  std::vector<size_t> sharers;  ///< For each delay but the first, how many words on that heap's set is.
  std::array<std::vector<uint64_t>, 2> rare_bits;  ///< For each parity of the heap, the set of rare values.
  uint32_t marked_parts = 0;  ///< In the dense regime, those that are marked before the sieve takes over.
  uint64_t barred = 0;        ///< 1 if it must leave the value 0 to the scan, as equal parts may be no option.

 private:
  [[nodiscard]] bool always_legal(uint64_t part, uint64_t start) const;
  [[nodiscard]] uint32_t witness_window() const;
  void share_planes(std::span<const uint32_t> counts);
  void choose_regime(uint64_t start, uint32_t mean, unsigned width, unsigned threads);
  void size_sets(uint32_t reach);
  void shape_planes();
  void sort_steps(const Values& values, uint64_t start);
  void list_witnesses(const Values& values, uint64_t start);
  void program_rare_steps();
  void tabulate_effects();

  std::optional<Regime> forced_;
  bool unequal_;
  SparseTrial trial_;
  uint64_t new_rare_ = 0;
  Reservation memory_;
};

}  // namespace nimber::kernel

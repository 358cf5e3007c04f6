// The values of a linear rule in a dense table, which grows to hold whatever play reaches. It is the plain search,
// with each run of options read in one loop.
#pragma once

#include <memory>
#include <optional>

#include "formula/guess/grid.hpp"
#include "formula/runs.hpp"

namespace nimber::formula {

class DenseValues {
 public:
  /// Throws NotLinear as Runs does.
  DenseValues(const LinearRule& rule, Budget& budget);

  /// Empty if the position lies too far out. Throws NotLinear if play from it does, or has a cycle; the table is then
  /// of no more use.
  std::optional<uint32_t> value(Tuple position, Budget& budget);
  /// Takes a value that is known from elsewhere. False if it lies too far out.
  bool learn(Tuple position, uint32_t value, Budget& budget);

 private:
  // A cell holds 0, kOpen while its position is on the stack, or else kKnown with the value.
  static constexpr uint32_t kKnown = 1U << 31;
  static constexpr uint32_t kOpen = 1U << 30;

  // Positions that are still to be valued, in arithmetic progression.
  struct Pending {
    int64_t cell;
    int64_t stride;
    int64_t count;
    bool is_open = false;  // The first has been looked at, and waits for those above it on the stack.
  };

  [[nodiscard]] int64_t index(const int64_t* position) const {
    int64_t place = 0;
    for (size_t i = 0; i < sides_.size(); ++i) place = place * sides_[i] + position[i];
    return place;
  }
  bool make_room(Tuple position, Budget& budget);
  bool read_run(Tuple first, Tuple step, int64_t count, Budget& budget);
  bool expand(Tuple position, Budget& budget);
  void store(int64_t cell, uint32_t value);
  void abandon_stack();
  void finish_stack(Budget& budget);

  std::vector<Runs> clauses_;
  Sides sides_;
  std::unique_ptr<uint32_t[], void (*)(void*)> cells_{nullptr, std::free};  // NOLINT(modernize-avoid-c-arrays)
  std::vector<uint8_t> seen_ = std::vector<uint8_t>(16);  // Twice as long as any XOR of values is large.
  std::vector<Pending> stack_;
  std::vector<int64_t> current_;
  std::vector<int64_t> outside_;  // A position that did not fit.
  std::vector<std::pair<int64_t, int64_t>> parts_;
  std::unique_ptr<Reservation> memory_ = std::make_unique<Reservation>();
  Reservation stack_memory_;
};

}  // namespace nimber::formula

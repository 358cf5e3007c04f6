// The vector kernel for octal games and Grundy's game. docs/methods/kernel.md explains the whole of it.
#pragma once

#include <memory>
#include <string_view>

#include "heap/kernel/block.hpp"
#include "heap/method.hpp"

namespace nimber {

/// The instruction sets that the kernel was built for and this CPU runs, best first.
std::vector<std::string> vector_targets();

class Kernel final : public Method {
 public:
  /// OctalMoves must cover the code. An empty `target` is the best one. Every regime is right for every game, and
  /// a test may force one.
  explicit Kernel(const Code& code, std::string_view target = {}, std::optional<kernel::Regime> forced = {});

  void extend(Values& values, uint64_t count, Budget& budget) override;
  [[nodiscard]] uint64_t stride(uint64_t /*size*/) const override { return batch_ * plan_.workers * kernel::kBlock; }
  [[nodiscard]] std::string identity() const override { return identity_; }
  Kernel* kernel() override { return this; }

  [[nodiscard]] const OctalMoves& moves() const { return plan_.moves; }
  [[nodiscard]] const Census& census() const { return plan_.census; }
  void take_census(const Values& values, Budget& budget) { plan_.census.update(values, plan_.moves, budget); }

  // For a run that keeps only an opening and a window.
  void fix_space(const SparseSpace& space, uint32_t top) { plan_.census.fix(space, top); }
  /// The census must be up to date. Its space stays from now on.
  void open_gap(kernel::Gap gap);
  [[nodiscard]] const kernel::Gap& gap() const { return plan_.gap; }
  /// Moves `count` values from `first` on into the gap.
  void cut(Values& values, uint64_t first, uint64_t count);

 private:
  void replan(const Values& values, Budget& budget);

  std::string identity_;
  std::unique_ptr<Method> opening_;
  kernel::BlockCode code_{};
  kernel::Plan plan_;
  std::deque<kernel::Worker> workers_;
  uint64_t batch_ = 1;  // Blocks between two looks at the budget.
};

std::unique_ptr<Method> vector_method(const Code& code, std::string_view target = {});

}  // namespace nimber

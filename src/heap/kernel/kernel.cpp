// Runs the blocks: opens with the scalar method, plans again as the run grows, and widens when a value needs it.
#include "heap/kernel/kernel.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/mapped.hpp"

namespace nimber {

using kernel::kBlock;

std::vector<std::string> vector_targets() {
  return mapped(kernel::targets(), [&](const kernel::Target& target) { return target.name; });
}

Kernel::Kernel(const Code& code, std::string_view target, std::optional<kernel::Regime> forced)
    : identity_(code.text()), opening_(scalar_method(code)), plan_(code, forced) {
  for (const kernel::Target& offered : kernel::targets()) {
    if (!target.empty() && offered.name != target) continue;
    code_ = offered.code;
    return;
  }
  throw std::invalid_argument("this CPU does not run the vector target " + std::string(target));
}

void Kernel::replan(const Values& values, Budget& budget) {
  plan_.rebuild(values, budget);
  const uint64_t expires = std::exchange(plan_.expires, 0);
  while (workers_.size() > plan_.workers) workers_.pop_back();
  while (workers_.size() < plan_.workers) workers_.emplace_back();
  for (kernel::Worker& worker : workers_) worker.reset(plan_, values.size() - values.size() % kBlock, budget);
  plan_.expires = expires;
}

void Kernel::extend(Values& values, uint64_t count, Budget& budget) {
  constexpr uint64_t kBatchWork = 20'000'000;
  // Past the opening, every amount can be taken from half of every heap, and the blocks need no bounds checks.
  const uint64_t opening = (2 * plan_.moves.most_taken / kBlock + 5) * uint64_t{kBlock};
  opening_->extend(values, std::min(count, opening), budget);
  while (values.size() < count) {
    const uint64_t start = values.size() - values.size() % kBlock;
    if (start >= plan_.expires) replan(values, budget);
    const uint64_t blocks = std::min((count - start - 1) / kBlock + 1, batch_ * plan_.workers);
    values.reserve(start + blocks * kBlock, budget);
    if (kernel::relay(code_, plan_, workers_, values, start + blocks * kBlock)) {
      plan_.expires = 0;
      if (plan_.gap.heaps > 0 && !census().space().needs_rare(plan_.top, values.size()))
        plan_.gap.require(values.size(), plan_.top);
      values.push_back(plan_.top, budget);
    }
    uint64_t work = 0;
    for (kernel::Worker& worker : workers_) work += std::exchange(worker.work, 0);
    plan_.judge(values.size() - start, work);
    batch_ = std::clamp<uint64_t>(kBatchWork * blocks / work, 1, std::min(2 * batch_, start / kBlock / 8 + 1));
    budget.spend(work);
  }
}

void Kernel::open_gap(kernel::Gap gap) {
  // As high as the plan's, so that only a value that ends a plan can raise it.
  fix_space(census().space(), std::max(census().top(), 64U));
  plan_.gap = std::move(gap);
  plan_.expires = 0;
}

void Kernel::cut(Values& values, uint64_t first, uint64_t count) {
  // The window keeps the last value, which alone may be past the top.
  plan_.census.fix(census().space(), std::bit_ceil(values[values.size() - 1] + 1));
  values.erase(first, count);
  plan_.census.skip_to(values.size());
  plan_.gap.heaps += count;
  plan_.expires -= std::min(plan_.expires, count);
  for (kernel::Worker& worker : workers_) worker.shift(count);
}

std::unique_ptr<Method> vector_method(const Code& code, std::string_view target) {
  return std::make_unique<Kernel>(code, target);
}

}  // namespace nimber

#include "heap/kernel/witnesses.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nimber::kernel {

// The best step reads the fullest plane. But steps with one key tend to miss the same heaps, so every key gets a quota,
// which grows with the cube of that fullness.
void Witnesses::restart(const Plan& plan) {
  weights_.clear();
  for (const float share : std::span(plan.plane_shares).first(plan.shape.count))
    weights_.push_back(share * share * share);
  const float sum = std::accumulate(weights_.begin(), weights_.end(), 1e-20F);
  for (float& weight : weights_) weight /= sum;
  if (efforts_.empty()) patience_ = 2;
  // A step gives a value to about one heap in as many as there are values.
  const float guess = static_cast<float>(4 * plan.rare_planes) / static_cast<float>(plan.delays.size());
  efforts_.resize(plan.rare_planes, {efforts_.empty() ? guess : efforts_.back().scale});
  patience_ = std::min(patience_, 24U);
  write_program(plan);
}

// Misses fall off exponentially with the steps, so the sum of both costs is least about where the steps cost twice as
// much as the misses. Each plane's scale moves part of the way there.
const Program& Witnesses::next_program(const Plan& plan) {
  if (blocks_ == patience_) {
    for (Effort& effort : efforts_) {
      const auto step_work = static_cast<float>(kStepWork * blocks_ * (effort.steps + 1));
      const float growth = std::sqrt(std::sqrt(2 * static_cast<float>(effort.miss_work) / step_work));
      const float most = effort.steps < kMostSteps / 2 ? 2.5F : 1;
      effort.scale = std::clamp(effort.scale * std::clamp(growth, 0.85F, most), 0.1F, 1e7F);
    }
    patience_ = std::min(patience_ + patience_ / 2, 256U);
    write_program(plan);
  }
  ++blocks_;
  return program_;
}

void Witnesses::write_program(const Plan& plan) {
  blocks_ = 0;
  program_.clear();
  const std::vector<uint32_t>& starts = plan.witness_starts;
  for (uint32_t plane = 0; plane < efforts_.size(); ++plane) {
    Effort& effort = efforts_[plane] = {efforts_[plane].scale};
    float owed = 0.5F;  // Fractions of a step add up.
    for (const uint32_t group : kGroupOrder) {
      for (uint32_t key = group; key < weights_.size() * kPlaneKeys; key += kPlaneKeys) {
        const uint32_t parts = std::min(starts[key + 1] - starts[key], kMostSteps - effort.steps);
        owed += std::min(effort.scale * weights_[plane ^ key / kPlaneKeys], static_cast<float>(parts));
        if (owed < 1) continue;
        const uint32_t quota = std::min(static_cast<uint32_t>(owed), parts);
        owed -= static_cast<float>(quota);
        effort.steps += quota;
        for (const uint32_t offset : std::span(plan.witness_offsets).subspan(starts[key], quota))
          program_.places.push_back(plan.shape.place({offset, key}, plane));
      }
      program_.end_group();
    }
  }
}

}  // namespace nimber::kernel

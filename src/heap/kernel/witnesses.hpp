// The splits into two common parts that show a block's rare values to be present. A value that they miss is found by a
// scan, so each plane gets as many as save more work than they cost.
#pragma once

#include "heap/kernel/plan.hpp"

namespace nimber::kernel {

class Witnesses {
 public:
  static constexpr uint32_t kMostSteps = 8192;  ///< For one plane.

  /// Follows a rebuilt plan, and keeps what it has learned.
  void restart(const Plan& plan);
  /// To be called once a block.
  const Program& next_program(const Plan& plan);
  /// Notes that they missed a value that was present, and what finding it cost.
  void missed(uint32_t key, uint64_t work) {
    if (key / kPlaneKeys < efforts_.size()) efforts_[key / kPlaneKeys].miss_work += work;
  }

 private:
  struct Effort {
    float scale = 0;  // The quota of a key, over the weight of the plane that it reads.
    uint32_t steps = 0;
    uint64_t miss_work = 0;
  };

  void write_program(const Plan& plan);

  std::vector<Effort> efforts_;
  std::vector<float> weights_;
  Program program_;
  uint32_t blocks_ = 0;    // That miss_work counts.
  uint32_t patience_ = 2;  // The blocks between two tunings.
};

}  // namespace nimber::kernel

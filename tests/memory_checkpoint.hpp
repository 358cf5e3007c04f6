#pragma once

#include <string>

#include "nimber/checkpoint.hpp"

namespace nimber {

struct MemoryCheckpoint final : Checkpoint {
  [[nodiscard]] std::string name() const override { return "memory"; }
  [[nodiscard]] std::optional<uint64_t> size() const override {
    return bytes.empty() ? std::nullopt : std::optional(bytes.size());
  }
  void read(uint64_t offset, std::span<char> into) const override { bytes.copy(into.data(), into.size(), offset); }
  bool due() override { return asks_a_save > 0 && ++asks % asks_a_save == 0; }
  void replace(const std::function<void(const Sink&)>& write) override {
    bytes.clear();
    write([this](std::span<const char> part) { bytes.append(part.begin(), part.end()); });
  }

  std::string bytes;
  unsigned asks_a_save = 0;  ///< With 0, a save is never due.
  unsigned asks = 0;
};

}  // namespace nimber

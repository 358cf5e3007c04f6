// The bytes of a checkpoint, of a heap game or of a search. docs/long-runs.md gives the layout.
#pragma once

#include <string_view>
#include <vector>

#include "heap/values.hpp"
#include "nimber/checkpoint.hpp"

namespace nimber {

class CheckpointWriter {
 public:
  /// Replaces the checkpoint by a header, what `body` writes, and a checksum. Two games with one `identity` have the
  /// same values.
  static void save(Checkpoint& store, std::string_view game, std::string_view identity,
                   const std::function<void(CheckpointWriter&)>& body);

  void number(uint64_t number);
  void text(std::string_view text);
  void bytes(std::span<const char> bytes) { sink_(bytes); }
  void values(const Values& values);
  void shorts(std::span<const uint16_t> list);

 private:
  explicit CheckpointWriter(Checkpoint::Sink sink) : sink_(std::move(sink)) {}

  Checkpoint::Sink sink_;
};

class CheckpointReader {
 public:
  /// Throws InputError unless the store holds a whole checkpoint of this game, in a version that it knows.
  CheckpointReader(const Checkpoint& store, std::string_view game, std::string_view identity, Budget& budget);

  uint64_t number(uint64_t most = UINT64_MAX);
  std::string text();
  void bytes(void* into, uint64_t count);
  void values(Values& values, Budget& budget);
  std::vector<uint16_t> shorts(size_t count);
  /// Unless `holds`, the checkpoint is damaged.
  void require(bool holds) const;
  void finish() const { require(offset_ == end_); }
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  void check_sum(Budget& budget);

  const Checkpoint& store_;
  uint64_t offset_ = 0;
  uint64_t end_;
};

}  // namespace nimber

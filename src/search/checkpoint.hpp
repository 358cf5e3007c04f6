// The tables of the searches of one position, kept in a checkpoint. They are all that a search needs to resume: it
// starts again at the root, and finds the work that was done. docs/long-runs.md gives the layout.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "nimber/checkpoint.hpp"
#include "search/transposition_table.hpp"

namespace nimber {

class CheckpointReader;
class CheckpointWriter;

class SearchCheckpoint {
 public:
  explicit SearchCheckpoint(Checkpoint& store) : store_(store) {}

  /// The table of the space with this identity, which is empty if it is new. W is 1, 2, 4 or 16.
  template <size_t W>
  std::shared_ptr<TranspositionTable<W>> table(const std::string& space);

  /// Adds a piece to the position that the checkpoint is for.
  void add_root(const std::string& space, std::span<const uint64_t> key);
  /// Fills the tables from the store, if it holds any. Throws InputError if it is damaged or for other roots. Nothing
  /// is saved until this has returned.
  void resume(std::string position, Budget& budget);

  /// Says that a table is being added to.
  void touch() { touched_ = true; }
  [[nodiscard]] bool due() { return store_.due(); }
  /// Writes the tables if they were touched since the last time. No other thread may be using them.
  void save();

 private:
  struct Kept {
    virtual ~Kept() = default;
    virtual void save(CheckpointWriter& out) const = 0;
    virtual void load(CheckpointReader& in, Budget& budget) = 0;
  };
  template <size_t W>
  struct KeptTable;

  const std::shared_ptr<Kept>& kept(uint64_t words, const std::string& space);

  Checkpoint& store_;
  std::map<std::pair<uint64_t, std::string>, std::shared_ptr<Kept>> tables_;  // By the words of a key, and the space.
  std::string identity_ = "search";
  std::string position_;
  bool resumed_ = false;
  bool touched_ = false;
};

}  // namespace nimber

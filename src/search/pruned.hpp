// The pruned search as the games see it. search/worker.hpp has the method, and search/transposition_table.hpp the
// table.
#pragma once

#include <memory>
#include <optional>

#include "core/rules.hpp"
#include "search/space.hpp"

namespace nimber {

class SearchCheckpoint;
class SpaceSearch;

/// A piece of any width, and the search that it belongs to.
struct AnyPiece {
  SpaceSearch* search = nullptr;
  std::vector<uint64_t> key;
  uint32_t size = 0;
  Candidates candidates = kAnyValue;
};

/// One space, its table and its threads.
class SpaceSearch {
 public:
  virtual ~SpaceSearch() = default;

  /// What is known with no more work.
  [[nodiscard]] virtual Candidates peek(const AnyPiece& part) const = 0;
  virtual uint64_t value(const AnyPiece& part, Budget& budget) = 0;
  virtual bool has_value(const AnyPiece& part, uint64_t value, Budget& budget) = 0;
  /// Frees the table if it holds more than this, unless a checkpoint is to keep it.
  virtual void forget_above(uint64_t bytes) = 0;

  /// That of its space.
  [[nodiscard]] virtual std::string identity() const = 0;
  /// Takes its table from the checkpoint, and saves it there. The space must have an identity.
  virtual void keep_in(SearchCheckpoint& checkpoint) = 0;
};

/// W is 1, 2, 4 or 16.
template <size_t W>
std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<W>> space);

/// A position as a sum of parts to search and a Nim heap.
struct Decomposition {
  /// What Undecided says.
  enum class Report : uint8_t { values_ruled_out, cause_alone };

  std::vector<AnyPiece> parts;
  uint64_t heap = 0;
  Basis heap_basis = Basis::search;
  uint64_t nanoseconds = 0;  ///< About how long it took to find the parts.

  template <size_t W>
  void add(SpaceSearch& search, const Piece<W>& piece) {
    parts.push_back({&search, {piece.key.words.begin(), piece.key.words.end()}, piece.size, piece.candidates});
  }

  [[nodiscard]] Basis basis() const { return parts.empty() ? heap_basis : Basis::search; }

  /// Whether it has this value, if that is known with no more work.
  std::optional<bool> known_to_have(uint64_t wanted);
  /// Values all parts but the hardest, and asks that one only whether it makes up the difference. This and `value` move
  /// what they learn into `heap`, so they may be called again after they throw Undecided.
  bool has_value(uint64_t wanted, Budget& budget, Report report = Report::values_ruled_out);
  uint64_t value(Budget& budget);

 private:
  void fold();
  void value_all_but(size_t kept, Budget& budget);
};

}  // namespace nimber

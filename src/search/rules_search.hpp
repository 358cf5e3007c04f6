// Puts any Rules on the pruned search. A game with compact keys of its own supplies `decompose`. Any other has its
// pieces numbered as they are met, and the numbers are the keys. The search is that of Lemoine and Viennot,
// arXiv:1011.5841.
#pragma once

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "core/limits.hpp"
#include "core/to_size.hpp"
#include "search/checkpoint.hpp"
#include "search/pruned.hpp"

namespace nimber {

/// Its pieces as compact keys in a Space, which threads can share.
template <class R>
concept HasDecompose = requires(R rules, const typename R::Position position, Budget budget) {
  { rules.decompose(position, budget) } -> std::same_as<Decomposition>;
};

/// An option that often wins, to be looked at before the rest.
template <class R, class P = typename R::Position>
concept HasFirstTry = requires(R rules, const P position) {
  { rules.first_try(position) } -> std::same_as<std::optional<P>>;
};

/// Its stones, empty cells or edges: what moves use up. It orders the search, and the machine's moves in a lost game.
template <class R>
concept HasMaterial = requires(R rules, const typename R::Position position) {
  { rules.material(position) } -> std::same_as<Natural>;
};

/// A game that neither splits nor has symmetries meets nearly every position anyway, and plain mex is then quicker.
template <class R>
concept Prunes = HasDecompose<R> || (HasPieces<R> && !HasValue<R>);

template <Rules R>
class NumberedSpace final : public Space<1> {
  using Position = typename R::Position;

 public:
  explicit NumberedSpace(const R& rules) : rules_(rules) {}

  [[nodiscard]] bool is_shareable() const override { return false; }

  /// Returns about how many nanoseconds that took.
  uint64_t add_pieces(const Position& position, Buffer<Piece<1>>& pieces, Budget& budget) {
    uint64_t work = 0;
    for (Position& piece : rules_.pieces(position)) {
      auto known = pieces_.find(piece);
      if (known == pieces_.end()) {
        // A position's text is as good a guide to its size as a game can give without writing more.
        const size_t length = rules_.text(piece).size();
        memory_.add(sizeof(Position) + length + 80, budget);
        Piece<1> numbered{{{positions_.size()}}, static_cast<uint32_t>(length)};
        if constexpr (HasMaterial<R>)
          numbered.size = kSizeOfMove * static_cast<uint32_t>(rules_.material(piece).capped());
        known = pieces_.emplace(std::move(piece), numbered).first;
        positions_.push_back(&known->first);
      }
      pieces.push_back(known->second);
      work += 200 + 4 * uint64_t{known->second.size};
    }
    return work;
  }

  bool expand(const Key<1>& key, PieceOptions<1>& list, Budget& budget) override {
    std::ignore = rules_.options(*positions_[to_size(key.words[0])], [&](std::span<const Position> parts) {
      check_option_count(list.options.size());
      for (const Position& part : parts) budget.spend(200 + add_pieces(part, list.pieces, budget));
      list.end_option();
      return true;
    });
    return false;
  }

 private:
  const R& rules_;
  std::unordered_map<Position, Piece<1>> pieces_;
  std::vector<const Position*> positions_;
  Reservation memory_;
};

/// Every call must pass the same rules.
template <Rules R>
class RulesSearch {
  using Position = typename R::Position;
  using Positions = std::span<const Position>;

 public:
  Decomposition decompose(R& rules, Positions positions, Budget& budget) {
    Decomposition sum;
    for (const Position& position : positions) {
      Decomposition one = decompose_one(rules, position, budget);
      if (positions.size() == 1) return one;
      sum.parts.insert(sum.parts.end(), one.parts.begin(), one.parts.end());
      sum.heap ^= one.heap;
      sum.nanoseconds += one.nanoseconds;
    }
    return sum;
  }

  /// Makes the position part of what the checkpoint is for, and keeps the tables of all later searches there.
  void keep_in(SearchCheckpoint& checkpoint, R& rules, const Position& position, Budget& budget)
    requires HasDecompose<R>
  {
    checkpoint_ = &checkpoint;
    for (const AnyPiece& part : decompose_one(rules, position, budget).parts)
      checkpoint.add_root(part.search->identity(), part.key);
  }

  /// Offers what the table already knows, and then searches the other options, easiest first.
  bool moves_to(R& rules, const Position& position, uint64_t wanted, const Visit<Position>& visit, Budget& budget) {
    struct Open {
      std::vector<Position> option;
      uint32_t size;
    };
    std::vector<Open> open;
    Reservation memory;
    const uint64_t bytes_each = sizeof(Open) + sizeof(Position) + 2 * rules.text(position).size();
    // A move that was found in time is owed even if the time is now up.
    Budget overtime = budget.overtime();
    uint64_t work = 0;
    const auto look_up = [&](Positions option) {
      Budget& paying = work < kOwedNanoseconds ? overtime : budget;
      Decomposition decomposed = decompose(rules, option, paying);
      work += 1000 + decomposed.nanoseconds;
      paying.spend(1000 + decomposed.nanoseconds);
      if (const std::optional<bool> known = decomposed.known_to_have(wanted)) return !*known || visit(option);
      memory.add(bytes_each, budget);
      open.push_back({{option.begin(), option.end()}, decomposed.parts[0].size});
      return true;
    };
    std::optional<Position> first;
    if constexpr (HasFirstTry<R>) first = rules.first_try(position);
    if (first && !look_up({&*first, 1})) return false;
    const bool whole = rules.options(
        position, [&](Positions option) { return (option.size() == 1 && option[0] == first) || look_up(option); });
    std::ranges::stable_sort(open, {}, &Open::size);
    return whole && std::ranges::all_of(open, [&](const Open& next) {
             return !search_has(rules, next.option, wanted, budget) || visit(next.option);
           });
  }

 private:
  static constexpr uint64_t kOwedNanoseconds = 20'000'000;

  bool search_has(R& rules, Positions option, uint64_t wanted, Budget& budget) {
    Decomposition decomposed = decompose(rules, option, budget);
    budget.spend(1000 + decomposed.nanoseconds);
    return decomposed.has_value(wanted, budget, Decomposition::Report::cause_alone);
  }

  Decomposition decompose_one(R& rules, const Position& position, Budget& budget) {
    if constexpr (HasDecompose<R>) {
      Decomposition decomposed = rules.decompose(position, budget);
      if (checkpoint_ != nullptr) {
        for (const AnyPiece& part : decomposed.parts) part.search->keep_in(*checkpoint_);
      }
      return decomposed;
    } else {
      if (!search_) {
        auto space = std::make_shared<NumberedSpace<R>>(rules);
        space_ = space.get();
        search_ = make_search<1>(std::move(space));
      }
      Decomposition decomposed;
      Buffer<Piece<1>> pieces;
      decomposed.nanoseconds = space_->add_pieces(position, pieces, budget);
      for (const Piece<1>& piece : pieces) decomposed.add(*search_, piece);
      return decomposed;
    }
  }

  SearchCheckpoint* checkpoint_ = nullptr;
  NumberedSpace<R>* space_ = nullptr;
  std::unique_ptr<SpaceSearch> search_;
};

}  // namespace nimber

// One thread of the pruned search. It answers "has this piece the value n?", which is far less than "what is its
// value?": one option of value n says no. In a sum, all pieces but the hardest are valued, and that one is asked
// whether it makes up the difference (Lemoine and Viennot, "Nimbers are inevitable").
//
// Whatever is learned on the way is kept as a set of candidates, so no "no" is proved twice. The options are looked
// up before any is searched, and the rest are tried cheapest first. The cost of a large option is put right by a look
// at its own options, before it is searched. The weights in a cost were tuned on the boards that bench/boards.py names
// for that, and change no answer.
//
// Threads all start at the root. Where a few options have failed, all will probably have to be tried, so a thread puts
// off those that another is busy with. It leaves any question that another has answered meanwhile.
#pragma once

#include <algorithm>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "search/cuts.hpp"
#include "search/transposition_table.hpp"

namespace nimber {

/// As a wanted value: the value itself is wanted.
inline constexpr unsigned kExactValue = UINT32_MAX;

constexpr bool settles(Candidates candidates, unsigned wanted) {
  return is_exact(candidates) || (wanted != kExactValue && (candidates & only(wanted)) == 0);
}

/// The game is too deep for the call stack, or has values too large for Candidates. Plain search takes over.
struct PastPruning : std::exception {};

/// What the threads of one search share.
template <size_t W>
struct SharedState {
  std::shared_ptr<Space<W>> space;
  std::shared_ptr<TranspositionTable<W>> table = std::make_shared<TranspositionTable<W>>();
  std::atomic<uint64_t> positions = 0;
  /// Hashes of the questions being searched. They change the order of work and nothing else.
  std::vector<std::atomic<uint32_t>> busy = {};
};

template <size_t W>
class SearchWorker {
 public:
  /// `check_in` is called every few positions, and may throw. It returns whether other threads are at work, and
  /// `shared` says so until then.
  SearchWorker(SharedState<W>& state, Budget& budget, std::function<bool()> check_in, bool shared)
      : state_(state),
        space_(*state.space),
        table_(*state.table),
        budget_(budget),
        check_in_(std::move(check_in)),
        shared_(shared) {}
  SearchWorker(const SearchWorker&) = delete;
  SearchWorker& operator=(const SearchWorker&) = delete;
  ~SearchWorker() { table_.count(load_); }

  /// Candidates that settle the question; kLeft if a question nearer the root was settled first.
  Candidates ask(const Piece<W>& piece, unsigned wanted) {
    Candidates known = piece.candidates & table_.find(piece.key);
    if (settles(known, wanted)) return known;
    const uint64_t start = positions_;
    const Key<W> key = space_.representative(piece.key, budget_);
    const bool renamed = !(key == piece.key);
    if (renamed) known &= table_.find(key);
    if (!settles(known, wanted)) known = search({key, piece.size, known}, wanted, Reach::whole);
    if (known == kLeft) return kLeft;
    if (renamed) store(key, known, start);
    store(piece.key, known, start);
    return known;
  }

 private:
  using Table = TranspositionTable<W>;
  using Option = typename PieceOptions<W>::Option;

  static constexpr Candidates kLeft = 0;
  static constexpr size_t kMostDepth = 1000;
  static constexpr uint64_t kCheckEvery = 32;
  static constexpr size_t kTriedTogether = 3;
  static constexpr unsigned kHigh = 4;
  static constexpr uint32_t kLeastToLookAhead = 36 * kSizeOfMove;
  static constexpr uint64_t kUsualOpen = 15;   // A piece with more open options than this gives way to the next.
  static constexpr uint64_t kLeastCost = 256;  // Looking ahead takes off less than this.
  static constexpr size_t kNowhere = SIZE_MAX;

  enum class Reach : uint8_t { one_ply, whole };

  // In the queue, an option is its cost, these two marks, and its index.
  static constexpr uint64_t kLookedAt = uint64_t{1} << 31;
  static constexpr uint64_t kPutOff = uint64_t{1} << 63;

  struct Level {
    Key<W> key;
    unsigned wanted = 0;
    Candidates known = 0;
    uint64_t start = 0;
    PieceOptions<W> list;
    std::vector<uint64_t> queue;  // A heap, with the cheapest option first.
    uint64_t bytes = 0;
  };

  void store(const Key<W>& key, Candidates known, uint64_t start) {
    load_ += table_.store(key, make_fact(known, positions_ - start), shared_);
  }

  Candidates search(const Piece<W>& piece, unsigned wanted, Reach reach) {
    if (depth_ == kMostDepth) throw PastPruning();
    if (depth_ == levels_.size()) levels_.push_back(std::make_unique<Level>());
    Level& level = *levels_[depth_++];
    level.key = piece.key;
    level.wanted = wanted;
    level.known = piece.candidates;
    level.start = positions_;
    if (++positions_ % kCheckEvery == 0) check_in();
    if (!leaving()) {
      expand(level);
      if (reach == Reach::whole) narrow(level);
    }
    if (--depth_ == leave_to_) leave_to_ = kNowhere;
    return leaving() ? kLeft : level.known;
  }

  [[nodiscard]] bool leaving() const { return leave_to_ != kNowhere; }

  void check_in() {
    table_.count(std::exchange(load_, 0));
    state_.positions.fetch_add(kCheckEvery, std::memory_order_relaxed);
    shared_ = check_in_();
    for (size_t depth = 0; shared_ && depth < depth_ && !leaving(); ++depth) {
      Level& level = *levels_[depth];
      level.known &= table_.find(level.key);
      if (settles(level.known, level.wanted)) leave_to_ = depth;
    }
  }

  // Lists the options, and learns what the table already says of them. Four questions in five end here.
  void expand(Level& level) {
    auto& [pieces, options, resume] = level.list;
    pieces.clear();
    options.clear();
    resume = 0;
    for (bool more = true; more;) {
      const size_t old_pieces = pieces.size();
      const size_t old_options = options.size();
      more = space_.expand(level.key, level.list, budget_);
      for (size_t i = old_pieces; i < pieces.size(); ++i) table_.prefetch(Table::kValues, pieces[i].key);
      budget_.spend(50 * W * (pieces.size() - old_pieces + 1));
      const uint64_t bytes = pieces.capacity() * (sizeof(Piece<W>) + 4) + options.capacity() * (sizeof(Option) + 16);
      if (bytes > level.bytes) memory_.add(bytes - std::exchange(level.bytes, bytes), budget_);
      level.known &= ~look_up(level.list, old_pieces, old_options);
      if (settles(level.known, level.wanted)) return;
    }
    look_up_rest(pieces);
    for (Option& option : options) {
      option.fold(pieces.begin());
      if (option.first == option.last && option.heap < kLarge) level.known &= ~only(option.heap);
    }
  }

  // The values that the new options are known to have, found with no branch to mispredict. A total counts the pieces
  // of unknown value in its high bits, and is the nim-sum of the values in its low bits.
  Candidates look_up(PieceOptions<W>& list, size_t old_pieces, size_t old_options) {
    if (totals_.size() <= list.pieces.size()) totals_.resize(list.pieces.size() + 1);
    uint32_t* total = &totals_[old_pieces];
    for (Piece<W>& piece : std::span(list.pieces).subspan(old_pieces)) {
      const Candidates candidates = piece.candidates &= table_.find(Table::kValues, piece.key);
      total[1] = (total[0] ^ least(candidates)) + (is_exact(candidates) ? 0 : 32);
      ++total;
    }
    Candidates reached = 0;
    for (const Option& option : std::span(list.options).subspan(old_options)) {
      const uint32_t sum = totals_[option.first] ^ totals_[option.last] ^ option.heap;
      reached |= Candidates{sum < kLarge} << (sum & 31);
    }
    return reached;
  }

  // Adds what else is known of the pieces whose value is not.
  void look_up_rest(Buffer<Piece<W>>& pieces) {
    size_t open = 0;
    open_.resize(std::max(open_.size(), pieces.size()));
    for (Piece<W>& piece : pieces) {
      open_[open] = &piece;
      open += is_exact(piece.candidates) ? 0U : 1U;
    }
    for (const Piece<W>* piece : std::span(open_).first(open)) table_.prefetch(Table::kRest, piece->key);
    for (Piece<W>* piece : std::span(open_).first(open)) piece->candidates &= table_.find(Table::kRest, piece->key);
  }

  // The value is the least that no option has.
  void narrow(Level& level) {
    // Few positions have an option of a high value, and to show that there is none takes a search of nearly all that
    // follows. It is far quicker to go up from 0, as the piece's own value is then likely to be lower.
    if (level.wanted < kHigh && !settles(level.known, level.wanted)) try_value(level, level.wanted);
    while (!leaving() && !settles(level.known, level.wanted)) {
      if (level.known == only(kLarge)) throw PastPruning();
      try_value(level, least(level.known));
      // The root's progress is kept, to be reported if the time runs out.
      if (depth_ == 1) store(level.key, level.known, level.start);
    }
  }

  // Either finds an option of this value, which rules it out, or rules out all above it.
  void try_value(Level& level, unsigned value) {
    std::vector<uint64_t>& queue = level.queue;
    queue.clear();
    for (size_t i = 0; i < level.list.options.size(); ++i) {
      const Option& option = level.list.options[i];
      if (may_have(level.list, option, value)) queue.push_back(cost(level.list, option, value) << 32 | i);
    }
    std::ranges::make_heap(queue, std::greater{});
    for (size_t tried = 0; !queue.empty(); ++tried) {
      std::ranges::pop_heap(queue, std::greater{});
      if (const std::optional<uint64_t> again = take_turn(level, queue.back(), value, tried)) {
        queue.back() = *again;
        std::ranges::push_heap(queue, std::greater{});
      } else {
        queue.pop_back();
      }
      if (leaving() || (level.known & only(value)) == 0 || settles(level.known, level.wanted)) return;
    }
    level.known &= at_most(value);
  }

  static bool may_have(const PieceOptions<W>& list, const Option& option, unsigned value) {
    return option.last - option.first > 1 ||
           (option.first < option.last && (list.pieces[option.first].candidates & only(value ^ option.heap)) != 0);
  }

  [[nodiscard]] uint64_t cost(const PieceOptions<W>& list, const Option& option, unsigned value) const {
    const Piece<W>& hardest = list.pieces[option.last - 1];
    // The fewer small values a piece can still have, the likelier it is to have the wanted one.
    uint64_t cost = kLeastCost + space_.difficulty(hardest);
    cost += uint64_t{8} * count_bits(hardest.candidates & at_most(5));
    if ((value ^ option.heap) >= kHigh) cost += 40;
    for (uint32_t i = option.first; i + 1 < option.last; ++i) cost += list.pieces[i].size / 8;
    return cost;
  }

  // Settles whether the option of this entry has the value, or returns the entry with which it goes back in the queue.
  std::optional<uint64_t> take_turn(Level& level, uint64_t entry, unsigned value, size_t tried) {
    Option& option = level.list.options[to_size(entry & (kLookedAt - 1))];
    for (; option.first + 1 < option.last; ++option.first) {
      const Candidates exact = ask(level.list.pieces[option.first], kExactValue);
      if (exact == kLeft) return std::nullopt;
      option.heap ^= least(exact);
    }
    Piece<W>& hardest = level.list.pieces[option.first];
    const unsigned wanted = value ^ option.heap;
    if (hardest.size >= kLeastToLookAhead && (entry & kLookedAt) == 0 && level.queue.size() > 1) {
      if (const std::optional<int> more = look_ahead(hardest, wanted))
        return entry + kLookedAt + (static_cast<uint64_t>(*more) << 32);
    } else if (!search_option(hardest, wanted, tried >= kTriedTogether && (entry & kPutOff) == 0)) {
      return entry | kPutOff;
    }
    if (is_exact(hardest.candidates)) {
      option.heap ^= least(hardest.candidates);
      option.first = option.last;
      if (option.heap < kLarge) level.known &= ~only(option.heap);
    }
    return std::nullopt;
  }

  // Narrows the piece's candidates by one ply. Unless that settles it, returns what to add to its cost: as with a proof
  // number, a yes needs an answer from each option that is still open, and an option of each lower value.
  std::optional<int> look_ahead(Piece<W>& piece, unsigned wanted) {
    piece.candidates &= table_.find(piece.key);
    if (settles(piece.candidates, wanted)) return std::nullopt;
    const Candidates known = search(piece, wanted, Reach::one_ply);
    if (known == kLeft) return std::nullopt;
    if (known != piece.candidates) store(piece.key, known, positions_ - 1);
    piece.candidates = known;
    if (settles(known, wanted)) return std::nullopt;
    const PieceOptions<W>& list = levels_[depth_]->list;
    uint64_t open = 1;
    for (const Option& option : list.options) open += may_have(list, option, wanted) ? 1U : 0U;
    const auto missing = static_cast<int>(count_bits(known & (only(wanted) - 1)));
    return 3 * (log_16ths(open) - log_16ths(kUsualOpen)) + 16 * missing;
  }

  // Narrows the piece's candidates until they settle the question. False if that is put off, as another thread is at
  // it.
  bool search_option(Piece<W>& piece, unsigned wanted, bool may_put_off) {
    std::atomic<uint32_t>* mark = nullptr;
    if (shared_) {
      const uint64_t hash = piece.key.hash();
      const uint32_t tag = static_cast<uint32_t>(hash >> 16) | 1;
      mark = &state_.busy[(hash >> 48) & (state_.busy.size() - 1)];
      if (mark->load(std::memory_order_relaxed) != tag) {
        mark->store(tag, std::memory_order_relaxed);
      } else if (may_put_off) {
        return false;
      }
    }
    const Candidates found = ask(piece, wanted);
    if (mark != nullptr) mark->store(0, std::memory_order_relaxed);
    if (found != kLeft) piece.candidates = found;
    return true;
  }

  SharedState<W>& state_;
  Space<W>& space_;
  Table& table_;
  Budget& budget_;
  std::function<bool()> check_in_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::vector<uint32_t> totals_;
  std::vector<Piece<W>*> open_;
  Reservation memory_;
  size_t depth_ = 0;
  size_t leave_to_ = kNowhere;  // The depth of the question that another thread settled.
  uint64_t positions_ = 0;
  uint64_t load_ = 0;
  bool shared_;
};

}  // namespace nimber

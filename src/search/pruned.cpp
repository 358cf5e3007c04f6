#include "search/pruned.hpp"

#include <algorithm>
#include <cassert>
#include <system_error>
#include <thread>
#include <tuple>
#include <unordered_map>

#include "core/limits.hpp"
#include "core/mex.hpp"
#include "core/text.hpp"
#include "nimber/error.hpp"
#include "search/checkpoint.hpp"
#include "search/worker.hpp"

namespace nimber {
namespace {

// Threads that do the same work as the caller, and pass on what they find through the table alone.
class WorkerPool {
 public:
  WorkerPool() = default;
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { stop(); }

  [[nodiscard]] bool at_work() const { return !threads_.empty(); }

  void start(const std::function<void(Budget&)>& work, Budget& budget) {
    const uint64_t each = std::min<uint64_t>(kMostStackBytes, budget.memory_left() / 4 / budget.limits().threads);
    memory_.resize(each * (budget.limits().threads - 1), budget);
    stopping_ = false;
    const auto run = [this, work, each] {
      try {
        Budget own({.seconds = std::nullopt, .memory = each, .cancel = &stopping_});
        work(own);
      } catch (const std::exception&) {
        return;  // Whatever stopped this thread, the caller either meets too or does not need.
      }
    };
    try {
      while (threads_.size() + 1 < budget.limits().threads) threads_.emplace_back(run);
    } catch (const std::system_error&) {
      return;  // The system has no more threads to give.
    }
  }

  void stop() {
    stopping_ = true;
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

 private:
  static constexpr uint64_t kMostStackBytes = 16 << 20;

  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
  Reservation memory_;
};

template <size_t W>
class SearchOf final : public SpaceSearch {
 public:
  explicit SearchOf(std::shared_ptr<Space<W>> space) : state_{std::move(space)} {}

  [[nodiscard]] Candidates peek(const AnyPiece& part) const override {
    return part.candidates & (state_.table->bytes() > 0 ? state_.table->find(piece_of(part).key) : kAnyValue);
  }

  uint64_t value(const AnyPiece& part, Budget& budget) override {
    const std::optional<Candidates> found = settle(piece_of(part), kExactValue, budget);
    return found ? least(*found) : plain_value(piece_of(part).key, budget);
  }

  bool has_value(const AnyPiece& part, uint64_t value, Budget& budget) override {
    const std::optional<Candidates> found = settle(piece_of(part), least(only(value)), budget);
    return found ? *found == only(value) : plain_value(piece_of(part).key, budget) == value;
  }

  void forget_above(uint64_t bytes) override {
    if (checkpoint_ == nullptr && state_.table->bytes() > bytes)
      state_.table = std::make_shared<TranspositionTable<W>>();
  }

  [[nodiscard]] std::string identity() const override { return state_.space->identity(); }

  void keep_in(SearchCheckpoint& checkpoint) override {
    if (std::exchange(checkpoint_, &checkpoint) != &checkpoint) state_.table = checkpoint.table<W>(identity());
  }

 private:
  static constexpr uint64_t kChecksAlone = 64;  // A few milliseconds: smaller questions start no thread.
  static constexpr size_t kBusyMarks = 4096;

  static Piece<W> piece_of(const AnyPiece& part) {
    assert(part.key.size() == W);
    Piece<W> piece{{}, part.size, part.candidates};
    std::ranges::copy(part.key, piece.key.words.begin());
    return piece;
  }

  // Empty if only plain search can tell.
  std::optional<Candidates> settle(const Piece<W>& piece, unsigned wanted, Budget& budget) {
    if (plain_.contains(piece.key)) return std::nullopt;
    TranspositionTable<W>& table = *state_.table;
    if (table.should_grow(budget)) table.grow(budget);
    if (const Candidates known = piece.candidates & table.find(piece.key); settles(known, wanted)) return known;
    if (checkpoint_ != nullptr) checkpoint_->touch();

    const auto help = [&](Budget& own) { SearchWorker<W>(state_, own, [] { return true; }, true).ask(piece, wanted); };
    const bool threaded = budget.limits().threads > 1 && state_.space->is_shareable();
    WorkerPool pool;
    uint64_t checks = 0;
    const auto check_in = [&] {
      budget.reached("positions", state_.positions.load(std::memory_order_relaxed));
      state_.space->top_up(budget);
      if (table.should_grow(budget)) {
        pool.stop();
        table.grow(budget);
      }
      if (checkpoint_ != nullptr && checkpoint_->due()) {
        pool.stop();
        checkpoint_->save();
        checkpoint_->touch();
      }
      if (threaded && ++checks >= kChecksAlone && !pool.at_work()) {
        // This thread holds pointers to marks, so they are cleared and never made again.
        if (state_.busy.empty()) state_.busy = std::vector<std::atomic<uint32_t>>(kBusyMarks);
        for (std::atomic<uint32_t>& mark : state_.busy) mark.store(0, std::memory_order_relaxed);
        pool.start(help, budget);
      }
      return pool.at_work();
    };
    try {
      return SearchWorker<W>(state_, budget, check_in, false).ask(piece, wanted);
    } catch (const PastPruning&) {
      return std::nullopt;
    }
  }

  // Memoised mex on its own stack, for any depth and any value.
  uint64_t plain_value(const Key<W>& root, Budget& budget) {
    std::vector<Key<W>> stack{root};
    Reservation stack_memory;
    PieceOptions<W> list;
    while (!stack.empty()) {
      const Key<W> key = stack.back();
      const size_t height = stack.size();
      list = {};
      for (bool more = !plain_.contains(key); more;) more = state_.space->expand(key, list, budget);
      budget.reached("positions", plain_.size());
      budget.spend(100 * W * (list.pieces.size() + 1));
      for (const Piece<W>& piece : list.pieces) {
        if (!plain_.contains(piece.key)) stack.push_back(piece.key);
      }
      stack_memory.resize(stack.capacity() * sizeof(Key<W>), budget);
      check_depth(stack.size());
      if (stack.size() > height) continue;
      ValueSet seen;
      for (auto [first, last, sum] : list.options) {
        for (; first < last; ++first) sum ^= plain_.at(list.pieces[first].key);
        seen.insert(sum);
      }
      if (!plain_.contains(key)) plain_memory_.add(48 + sizeof(Key<W>), budget);
      plain_.try_emplace(key, static_cast<uint32_t>(seen.mex()));
      stack.pop_back();
    }
    return plain_.at(root);
  }

  SharedState<W> state_;
  SearchCheckpoint* checkpoint_ = nullptr;
  std::unordered_map<Key<W>, uint32_t> plain_;
  Reservation plain_memory_;
};

[[noreturn]] void give_up(const Decomposition& decomposed, const Undecided& error) {
  std::vector<uint64_t> values;
  if (decomposed.parts.size() == 1) {
    // Those that were never possible are no news.
    const AnyPiece& part = decomposed.parts[0];
    const Candidates out =
        ~part.search->peek(part) & at_most(static_cast<unsigned>(std::bit_width(part.candidates)) - 1) & ~only(kLarge);
    for (Candidates left = out; left != 0; left &= left - 1) values.push_back(least(left) ^ decomposed.heap);
  }
  if (values.empty()) throw Undecided(fmt::format("{} before any value was ruled out", error.what()));
  std::ranges::sort(values);
  const auto names = mapped(values, [](uint64_t value) { return std::to_string(value); });
  throw Undecided(fmt::format("{}; the search has ruled out the value{} {}", error.what(), values.size() > 1 ? "s" : "",
                              list_in_words(names, "and")));
}

}  // namespace

template <size_t W>
std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<W>> space) {
  return std::make_unique<SearchOf<W>>(std::move(space));
}

template std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<1>>);
template std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<2>>);
template std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<4>>);
template std::unique_ptr<SpaceSearch> make_search(std::shared_ptr<Space<16>>);

// Moves the parts of known value into the heap, cancels equal ones, and puts the hardest first.
void Decomposition::fold() {
  heap_basis = basis();
  std::ranges::sort(parts, std::greater{},
                    [](const AnyPiece& part) { return std::tie(part.size, part.search, part.key); });
  std::vector<AnyPiece> open;
  for (AnyPiece& part : parts) {
    if (const Candidates known = part.search->peek(part); is_exact(known)) {
      heap ^= least(known);
    } else if (!open.empty() && open.back().search == part.search && open.back().key == part.key) {
      open.pop_back();
    } else {
      open.push_back(std::move(part));
    }
  }
  parts = std::move(open);
}

void Decomposition::value_all_but(size_t kept, Budget& budget) {
  for (; parts.size() > kept; parts.pop_back()) heap ^= parts.back().search->value(parts.back(), budget);
}

std::optional<bool> Decomposition::known_to_have(uint64_t wanted) {
  fold();
  if (parts.empty()) return heap == wanted;
  if (parts.size() == 1 && (parts[0].search->peek(parts[0]) & only(wanted ^ heap)) == 0) return false;
  return std::nullopt;
}

bool Decomposition::has_value(uint64_t wanted, Budget& budget, Report report) try {
  if (const std::optional<bool> known = known_to_have(wanted)) return *known;
  value_all_but(1, budget);
  return parts[0].search->has_value(parts[0], wanted ^ heap, budget);
} catch (const Undecided& error) {
  if (report == Report::cause_alone) throw;
  give_up(*this, error);
}

uint64_t Decomposition::value(Budget& budget) try {
  fold();
  value_all_but(0, budget);
  return heap;
} catch (const Undecided& error) {
  give_up(*this, error);
}

}  // namespace nimber

// The pruned search against plain mex, with threads and with too little memory. It is built alone for ThreadSanitizer,
// so it uses the spaces directly and nothing of the solver.
#include <gtest/gtest.h>

#include <random>
#include <thread>
#include <unordered_map>

#include "games/cram/space.hpp"
#include "games/graphs/kayles_space.hpp"
#include "memory_checkpoint.hpp"
#include "nimber/error.hpp"
#include "search/checkpoint.hpp"
#include "search/pruned.hpp"

namespace nimber {
namespace {

// A move takes `needs` and `removes` out of a set of up to 64 things. Nothing is split, turned or simplified.
class PlainSets {
 public:
  void add_move(uint64_t needs, uint64_t removes) { moves_.emplace_back(needs, removes); }

  uint64_t value(uint64_t left) {
    if (const auto known = memo_.find(left); known != memo_.end()) return known->second;
    uint64_t seen = 0;
    for (const auto& [needs, removes] : moves_) {
      if ((left & needs) == needs) seen |= uint64_t{1} << value(left & ~removes);
    }
    return memo_[left] = static_cast<uint64_t>(std::countr_one(seen));
  }

 private:
  std::vector<std::pair<uint64_t, uint64_t>> moves_;
  std::unordered_map<uint64_t, uint64_t> memo_;
};

Decomposition on(SpaceSearch& search, const auto& pieces, uint64_t heap) {
  Decomposition decomposed{.parts = {}, .heap = heap};
  for (const auto& piece : pieces) decomposed.add(search, piece);
  return decomposed;
}

// Asks about each value in a random order, so that every answer builds on what the last left in the table.
void expect_value(const Decomposition& decomposed, uint64_t expected, Budget& budget, std::mt19937& random) {
  std::vector<uint64_t> wanted{0, 1, 2, 3, expected, expected + 1, 40};
  std::ranges::shuffle(wanted, random);
  for (const uint64_t value : wanted)
    ASSERT_EQ(Decomposition(decomposed).has_value(value, budget), value == expected) << value;
  ASSERT_EQ(Decomposition(decomposed).value(budget), expected);
}

template <class Word>
void check_random_boards(unsigned width, unsigned height, unsigned cells, std::mt19937& random) {
  SCOPED_TRACE(testing::Message() << width << "x" << height);
  const auto space = cram::makers<Word>().front()(width);
  const auto search = make_search<sizeof(Word) / 8>(space);
  Budget budget({.seconds = std::nullopt, .threads = 2});
  for (int trial = 0; trial < 8; ++trial) {
    // A random walk, with jumps, leaves a few large regions.
    std::vector<std::pair<unsigned, unsigned>> empty;
    for (unsigned row = 0, column = 0; empty.size() < cells;) {
      const auto step = static_cast<unsigned>(random() % 41);
      row = step == 40 ? static_cast<unsigned>(random() % height)
                       : (row + (step % 4 == 0   ? 1
                                 : step % 4 == 1 ? height - 1
                                                 : 0)) %
                             height;
      column = (column + (step % 4 == 2 ? 1 : step % 4 == 3 ? width - 1 : 0)) % width;
      if (std::ranges::count(empty, std::pair{row, column}) == 0) empty.emplace_back(row, column);
    }
    PlainSets plain;
    Word board = 0;
    for (size_t a = 0; a < cells; ++a) {
      const auto [row, column] = empty[a];
      board |= space->cell(row, column);
      for (size_t b = 0; b < cells; ++b) {
        const uint64_t domino = uint64_t{1} << a | uint64_t{1} << b;
        if (empty[b] == std::pair{row + 1, column} || empty[b] == std::pair{row, column + 1})
          plain.add_move(domino, domino);
      }
    }
    const auto list = space->regions(board);
    expect_value(on(*search, list.pieces, list.options[0].heap), plain.value((uint64_t{1} << cells) - 1), budget,
                 random);
  }
}

TEST(PrunedSearch, AgreesWithPlainMexOnRandomBoards) {
  std::mt19937 random(1);
  for (const auto& [width, height] : {std::pair{1U, 32U}, {2, 21}, {3, 16}, {4, 5}, {4, 13}, {5, 5}, {6, 9}, {7, 8}})
    check_random_boards<uint64_t>(width, height, 17, random);
  for (const auto& [width, height] : {std::pair{2U, 43U}, {5, 21}, {8, 14}, {10, 11}})
    check_random_boards<__uint128_t>(width, height, 17, random);
}

template <class Word>
std::vector<uint64_t> options_of(cram::Bitboards<Word>& space, Word cells) {
  std::vector<uint64_t> listed;
  Budget budget;
  for (const auto& region : space.regions(cells).pieces) {
    PieceOptions<sizeof(Word) / 8> list;
    for (bool more = true; more;) more = space.expand(region.key, list, budget);
    for (const auto& piece : list.pieces)
      listed.insert(listed.end(),
                    {piece.key.words[0], piece.key.words.back(), piece.candidates, space.difficulty(piece)});
    for (const auto& option : list.options) listed.insert(listed.end(), {option.first, option.last, option.heap});
  }
  return listed;
}

// A checkpoint may move between processors.
template <class Word>
void check_keys(unsigned width, unsigned height, std::mt19937& random) {
  const auto makers = cram::makers<Word>();
  const auto plain = makers.back()(width);
  for (unsigned trial = 0; trial < 12; ++trial) {
    const unsigned rows = trial % 2 == 0 ? width : height;
    Word cells = 0;
    for (unsigned cell = 0; cell < width * rows; ++cell) {
      if (random() % 12 < trial / 2) continue;
      cells |= plain->cell(cell / width, cell % width);
    }
    for (const auto& make : makers) ASSERT_EQ(options_of(*make(width), cells), options_of(*plain, cells));
  }
}

TEST(PrunedSearch, EveryInstructionSetGivesTheSameRegions) {
  std::mt19937 random(6);
  for (const auto& [width, height] : {std::pair{1U, 32U}, {2, 21}, {3, 16}, {4, 13}, {5, 10}, {6, 9}, {7, 8}})
    check_keys<uint64_t>(width, height, random);
  check_keys<__uint128_t>(10, 11, random);
}

// The vertices are spread over the whole key.
template <size_t W>
void check_random_graphs(Picks picks, int trials, std::mt19937& random) {
  constexpr Vertex kSpread = 4 * W;
  for (int trial = 0; trial < trials; ++trial) {
    const auto vertices = static_cast<Vertex>(6 + random() % 9);
    const uint64_t percent = 12 + random() % 30;
    std::vector<Edge> arcs;
    std::vector<uint64_t> near(vertices);
    PlainSets plain;
    Key<W> all;
    for (Vertex a = 0; a < vertices; ++a) {
      KaylesSpace<W>::insert(all, a * kSpread);
      for (Vertex b = 0; b <= a; ++b) {
        if (random() % 100 >= (a == b ? percent / 4 : percent)) continue;
        arcs.insert(arcs.end(), {{a * kSpread, b * kSpread}, {b * kSpread, a * kSpread}});
        near[a] |= 1U << b;
        near[b] |= 1U << a;
        if (picks == Picks::edges) plain.add_move(1U << a | 1U << b, 1U << a | 1U << b);
      }
    }
    for (Vertex a = 0; picks == Picks::vertices && a < vertices; ++a) plain.add_move(1U << a, near[a] | 1U << a);
    const auto space = std::make_shared<KaylesSpace<W>>(picks, 64 * W, arcs);
    const auto search = make_search<W>(space);
    Buffer<Piece<W>> pieces;
    const uint32_t heap = space->split(all, pieces);
    Budget budget({.seconds = std::nullopt, .threads = 2});
    expect_value(on(*search, pieces, heap), plain.value((1U << vertices) - 1), budget, random);
  }
}

TEST(PrunedSearch, AgreesWithPlainMexOnRandomGraphs) {
  std::mt19937 random(2);
  for (const Picks picks : {Picks::vertices, Picks::edges}) {
    check_random_graphs<1>(picks, 120, random);
    check_random_graphs<2>(picks, 15, random);
    check_random_graphs<4>(picks, 15, random);
    check_random_graphs<16>(picks, 10, random);
  }
}

// Counts the threads that come to it.
template <class Base>
class Watched final : public Space<1> {
 public:
  explicit Watched(std::shared_ptr<Base> watched) : base(std::move(watched)) {}

  bool expand(const Key<1>& key, PieceOptions<1>& list, Budget& budget) override {
    if (std::this_thread::get_id() != owner_) helped = true;
    // On a busy machine the others might never get a turn.
    if (!helped && key.hash() >> 58 == 0) std::this_thread::yield();
    return base->expand(key, list, budget);
  }
  [[nodiscard]] uint32_t difficulty(const Piece<1>& piece) const override { return base->difficulty(piece); }
  Key<1> representative(const Key<1>& key, Budget& budget) override { return base->representative(key, budget); }
  void top_up(Budget& budget) override { base->top_up(budget); }

  std::shared_ptr<Base> base;
  std::atomic<bool> helped = false;

 private:
  std::thread::id owner_ = std::this_thread::get_id();
};

struct Rectangle {
  Rectangle(unsigned width, unsigned height)
      : space(std::make_shared<Watched<cram::Bitboards<uint64_t>>>(cram::makers<uint64_t>().front()(width))),
        search(make_search<1>(space)) {
    uint64_t cells = 0;
    for (unsigned cell = 0; cell < width * height; ++cell) cells |= space->base->cell(cell / width, cell % width);
    decomposed = on(*search, space->base->regions(cells).pieces, 0);
  }

  std::shared_ptr<Watched<cram::Bitboards<uint64_t>>> space;
  std::unique_ptr<SpaceSearch> search;
  Decomposition decomposed;
};

TEST(PrunedSearch, ThreadsShareATableThatGrowsOrForgets) {
  for (const uint64_t memory : {uint64_t{1} << 30, uint64_t{150'000}}) {
    Rectangle board(4, 7);
    Budget budget({.seconds = std::nullopt, .memory = memory, .threads = 3});
    EXPECT_EQ(board.decomposed.value(budget), 3U);
    EXPECT_TRUE(board.space->helped);
  }
}

TEST(PrunedSearch, ThreadsStopForASave) {
  MemoryCheckpoint store;
  store.asks_a_save = 100;
  Budget budget({.seconds = std::nullopt, .threads = 3});
  SearchCheckpoint checkpoint(store);
  Rectangle board(4, 7);
  board.search->keep_in(checkpoint);
  checkpoint.resume("4x7", budget);
  EXPECT_EQ(board.decomposed.value(budget), 3U);
  EXPECT_FALSE(store.bytes.empty());
}

TEST(PrunedSearch, ThreadsAgreeWithPlainMexOnLargerRandomGraphs) {
  std::mt19937 random(3);
  bool helped = false;
  for (int trial = 0; trial < 2; ++trial) {
    constexpr Vertex kVertices = 44;
    std::vector<Edge> arcs;
    std::vector<uint64_t> near(kVertices);
    for (Vertex a = 0; a < kVertices; ++a) {
      for (Vertex b = 0; b < a; ++b) {
        if (random() % 100 < 26) arcs.insert(arcs.end(), {{a, b}, {b, a}});
      }
    }
    for (const auto& [a, b] : arcs) near[a] |= uint64_t{1} << b;
    PlainSets plain;
    for (Vertex a = 0; a < kVertices; ++a) plain.add_move(uint64_t{1} << a, near[a] | uint64_t{1} << a);
    const Key<1> all{{(uint64_t{1} << kVertices) - 1}};
    const auto space =
        std::make_shared<Watched<KaylesSpace<1>>>(std::make_shared<KaylesSpace<1>>(Picks::vertices, kVertices, arcs));
    const auto search = make_search<1>(space);
    Buffer<Piece<1>> pieces;
    const uint32_t heap = space->base->split(all, pieces);
    Budget budget({.seconds = std::nullopt, .threads = 4});
    EXPECT_EQ(on(*search, pieces, heap).value(budget), plain.value(all.words[0]));
    helped |= space->helped;
  }
  EXPECT_TRUE(helped);
}

TEST(PrunedSearch, SaysWhatItRuledOutAndCanGoOn) {
  Rectangle board(3, 6);
  Budget budget({.seconds = std::nullopt});
  EXPECT_FALSE(Decomposition(board.decomposed).has_value(0, budget));
  Budget spent({.seconds = 0});
  spent.spend(199'999);
  try {
    Decomposition(board.decomposed).value(spent);
    ADD_FAILURE();
  } catch (const Undecided& error) {
    EXPECT_NE(std::string(error.what()).find("ran out; the search has ruled out the value"), std::string::npos);
  }
  EXPECT_EQ(board.decomposed.value(budget), 4U);
}

TEST(PrunedSearch, SmallQuestionsStaySmall) {
  Rectangle board(3, 4);
  Budget budget({.seconds = std::nullopt, .threads = 8});
  EXPECT_EQ(board.decomposed.value(budget), 1U);
  EXPECT_LT(budget.limits().memory - budget.memory_left(), 20'000U);
  EXPECT_FALSE(board.space->helped);
}

// A heap from which one may take up to `most`.
struct HeapSpace final : Space<1> {
  explicit HeapSpace(uint64_t most_taken) : most(most_taken) {}

  bool expand(const Key<1>& key, PieceOptions<1>& list, Budget& /*budget*/) override {
    for (uint64_t taken = 1; taken <= std::min(most, key.words[0]); ++taken) {
      list.pieces.push_back({{{key.words[0] - taken}}});
      list.end_option();
    }
    return false;
  }

  uint64_t most;
};

// Sizes only order the search, so any will do. Large ones make it look ahead.
struct RandomGame final : Space<1> {
  RandomGame(uint32_t pieces, std::mt19937& random) : options(pieces) {
    for (uint32_t piece = 0; piece < pieces; ++piece) {
      sizes.push_back(static_cast<uint32_t>(random() % 600));
      uint64_t seen = 0;
      for (auto moves = piece == 0 ? 0 : random() % 24; moves > 0; --moves) {
        std::vector<uint32_t>& parts = options[piece].emplace_back(1 + random() % 4 / 3 + random() % 8 / 7);
        uint64_t sum = 0;
        for (uint32_t& part : parts) sum ^= values[part = static_cast<uint32_t>(random() % piece)];
        seen |= uint64_t{1} << sum;
      }
      values.push_back(static_cast<uint64_t>(std::countr_one(seen)));
    }
  }

  bool expand(const Key<1>& key, PieceOptions<1>& list, Budget& /*budget*/) override {
    for (const std::vector<uint32_t>& parts : options[key.words[0]]) {
      for (const uint32_t part : parts) list.pieces.push_back({{{part}}, sizes[part]});
      list.end_option();
    }
    return false;
  }

  std::vector<std::vector<std::vector<uint32_t>>> options;
  std::vector<uint32_t> sizes;
  std::vector<uint64_t> values;
};

TEST(PrunedSearch, LooksAheadAndGoesUpToHighValuesInRandomGames) {
  std::mt19937 random(7);
  Budget budget({.seconds = std::nullopt});
  const auto game = std::make_shared<RandomGame>(400, random);
  EXPECT_GE(std::ranges::max(game->values), 6U);
  for (uint32_t piece = 300; piece < 400; ++piece) {
    const auto search = make_search<1>(game);
    const Decomposition alone = on(*search, std::array{Piece<1>{{{piece}}}}, 0);
    ASSERT_EQ(Decomposition(alone).has_value(piece % 8, budget), game->values[piece] == piece % 8);
    expect_value(alone, game->values[piece], budget, random);
  }
}

TEST(PrunedSearch, FallsBackForLargeValuesAndLongGames) {
  std::mt19937 random(4);
  Budget budget({.seconds = std::nullopt});
  for (const auto& [heap, most] : {std::pair{25U, 99U}, {26, 99}, {40, 99}, {70, 99}, {20'002, 2}}) {
    const auto search = make_search<1>(std::make_shared<HeapSpace>(most));
    expect_value(on(*search, std::array{Piece<1>{{{heap}}}}, 0), heap % (most + 1), budget, random);
  }
}

}  // namespace
}  // namespace nimber

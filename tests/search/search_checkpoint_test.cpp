// A search that is stopped and resumed. tests/cli/test_checkpoints.py kills the program itself.
#include "core/portion.hpp"
#include "memory_checkpoint.hpp"
#include "support.hpp"

namespace nimber {
namespace {

Answer resumed(const std::string& position, MemoryCheckpoint& store, Limits limits = {.seconds = std::nullopt}) {
  Budget budget(std::move(limits));
  return solve(position, {.checkpoint = &store}, budget);
}

std::string resume_refusal(const std::string& position, MemoryCheckpoint& store, Limits limits = {}) {
  const std::string before = store.bytes;
  try {
    resumed(position, store, std::move(limits));
  } catch (const InputError& error) {
    EXPECT_EQ(store.bytes, before);
    return error.what();
  }
  return "accepted";
}

TEST(SearchCheckpoint, ManyShortRunsGiveTheAnswerOfOne) {
  // Keys of one word and of two, and a game that has no table.
  for (const std::string position : {"cram(4x6) + cram(3x7) + nim(1)", "cram(2x23)", "node-kayles(queens[7]) + nim(3)",
                                     "arc-kayles(petersen[8,3]) + node-kayles(kings[2,34])"}) {
    MemoryCheckpoint store;
    Answer answer;
    int runs = 0;
    for (uint64_t work = 200'000; answer.outcome == Outcome::unknown || !answer.reason.empty(); work += work / 4) {
      Budget budget({.seconds = std::nullopt});
      const Portion portion(budget, work);
      answer = solve(position, {.checkpoint = &store}, budget);
      ++runs;
    }
    const Answer whole = answer_to(position);
    EXPECT_EQ(answer.value, whole.value) << position;
    EXPECT_EQ(answer.moves.size(), whole.moves.size()) << position;
    EXPECT_GT(runs, 1) << position;
  }
}

TEST(SearchCheckpoint, AFullTableStillHoldsItsAnswer) {
  const Limits little{.seconds = std::nullopt, .memory = 300'000};
  MemoryCheckpoint store;
  const auto value = [&] {
    Budget budget(little);
    return solve("cram(3x10) + cram(4x7)", {.moves = 0, .checkpoint = &store}, budget).value;
  };
  EXPECT_EQ(value(), answer_to("cram(3x10) + cram(4x7)", {.moves = 0}).value);
  store.asks_a_save = 1'000'000;
  EXPECT_TRUE(value());
  EXPECT_EQ(store.asks, 0U);  // No search was needed.
}

// Its keys must mean what they did when it was written.
TEST(SearchCheckpoint, FormatOneOpensAndSparesTheSearch) {
  MemoryCheckpoint store;
  std::ostringstream bytes;
  bytes << std::ifstream(NIMBER_KNOWN "/../fixtures/checkpoint-1-search.bin", std::ios::binary).rdbuf();
  store.bytes = bytes.str();
  const std::string position = "cram(4x5) + node-kayles(petersen[7,2])";
  Budget budget = unlimited();
  EXPECT_EQ(solve(position, {.moves = 0, .checkpoint = &store}, budget).value, 3);
  EXPECT_EQ(store.bytes, bytes.str());
  for (const char* heap : {" + nim(0)", " + nim(1)", " + nim(2)", " + nim(7)"}) {
    const auto moves = [&](Checkpoint* checkpoint) {
      const Answer answer = answer_to(position + heap, {.moves = kAllMoves, .checkpoint = checkpoint});
      const std::vector<std::string> texts = mapped(answer.moves, [](const Move& move) { return move.text; });
      return std::set(texts.begin(), texts.end());
    };
    EXPECT_EQ(moves(&store), moves(nullptr));
  }
}

TEST(SearchCheckpoint, RefusesDamageAnywhere) {
  MemoryCheckpoint whole;
  resumed("cram(3x4)", whole);
  for (size_t at = 0; at < whole.bytes.size(); ++at) {
    MemoryCheckpoint store = whole;
    store.bytes[at] = static_cast<char>(store.bytes[at] ^ 1 << at % 8);
    EXPECT_NE(resume_refusal("cram(3x4)", store).find("damaged"), std::string::npos) << at;
    store.bytes = whole.bytes.substr(0, at + 1);
    EXPECT_EQ(resume_refusal("cram(3x4)", store) == "accepted", at + 1 == whole.bytes.size()) << at;
  }
}

TEST(SearchCheckpoint, BelongsToOnePosition) {
  MemoryCheckpoint store;
  resumed("cram(4x5)", store);
  EXPECT_EQ(resume_refusal("cram(5x4) + nim(7)", store), "accepted");
  EXPECT_NE(resume_refusal("cram(4x7)", store).find("another game, cram("), std::string::npos);
  EXPECT_NE(resume_refusal("cram(4x5)", store, {.memory = 4000}).find("memory limit"), std::string::npos);
  EXPECT_NE(resume_refusal("chomp(3x3) + kayles(9)", store).find("no checkpoint can hold"), std::string::npos);

  const auto file = [](const std::string& edges) {
    return Limits{.read_file = [=](const std::string& /*path*/) { return edges; }};
  };
  store = {};
  resumed("node-kayles(@g)", store, file("a b\nb c\nc d\nd e\n"));
  EXPECT_NE(resume_refusal("node-kayles(@g)", store, file("a b\nb c\nc d\nc e\n")).find("another game"),
            std::string::npos);
  EXPECT_NE(resume_refusal("arc-kayles(@g)", store, file("a b\nb c\nc d\nd e\n")).find("another game"),
            std::string::npos);
}

}  // namespace
}  // namespace nimber

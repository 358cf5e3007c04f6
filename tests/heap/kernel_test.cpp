#include "heap/kernel/kernel.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <numeric>

#include "heap/method.hpp"
#include "heap/sparse_space.hpp"
#include "plain_code.hpp"
#include "support.hpp"

namespace nimber {
namespace {

using kernel::Regime;

constexpr std::array kRegimes{Regime::narrow, Regime::wide, Regime::dense};

std::vector<uint64_t> first_values(const Values& values, uint64_t to) {
  std::vector<uint64_t> list(to + 1);
  for (uint64_t heap = 0; heap <= to; ++heap) list[heap] = values[heap];
  return list;
}

std::vector<uint64_t> run_method(const std::unique_ptr<Method>& method, uint64_t to, unsigned width = 1,
                                 unsigned threads = 1) {
  Budget budget({.seconds = std::nullopt, .threads = threads});
  Values values;
  values.widen(width, budget);
  method->extend(values, to + 1, budget);
  return first_values(values, to);
}

void expect_values(const std::string& code, const std::vector<uint64_t>& expected, const std::string& target,
                   std::optional<Regime> regime, unsigned width = 1, unsigned threads = 1) {
  const auto found =
      run_method(std::make_unique<Kernel>(parse_code(code), target, regime), expected.size() - 1, width, threads);
  ASSERT_EQ(std::ranges::mismatch(found, expected).in1 - found.begin(), std::ssize(found))
      << code << " on " << target << ", regime " << (regime ? static_cast<int>(*regime) : -1) << ", threads "
      << threads;
}

void expect_every_target(const std::string& code, const std::vector<uint64_t>& expected, unsigned width = 1) {
  for (const std::string& target : vector_targets()) expect_values(code, expected, target, std::nullopt, width);
}

// Each regime is forced on another target, and the targets take turns from game to game.
void expect_plain_definition(const std::string& code, uint64_t to, unsigned width = 1) {
  const std::vector<uint64_t> expected = plain_values(code, to);
  ASSERT_TRUE(run_method(scalar_method(parse_code(code)), to, width) == expected) << code;
  expect_values(code, expected, "", std::nullopt, width);
  const std::vector<std::string> targets = vector_targets();
  size_t turn = std::accumulate(code.begin(), code.end(), size_t{0});
  for (const Regime regime : kRegimes) expect_values(code, expected, targets[turn++ % targets.size()], regime, width);
}

TEST(Kernel, OffersEveryTargetThatHighwayWouldChoose) {
  std::set<std::string> expected;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) expected.insert(hwy::TargetName(target));
  const std::vector<std::string> offered = vector_targets();
  EXPECT_EQ(std::set(offered.begin(), offered.end()), expected);
  EXPECT_THROW(vector_method(parse_code("0.77"), "no such target"), std::invalid_argument);
}

// Few rare heaps, many, none sparse; the heap's parity in the test; two splitting digits; unequal parts; periodic.
TEST(Kernel, EqualsThePlainDefinitionInEveryRegime) {
  for (const char* code : {"0.106", "0.104", "0.127", "0.16", "0.454", "0.6", "0.376", "0.007", "4!.0", "0.77", "4.0"})
    expect_plain_definition(code, 4000);
}

TEST(Kernel, EqualsThePlainDefinitionOnRandomCodes) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const std::string code = std::string(trial % 5 == 0   ? "4."
                                         : trial % 7 == 0 ? "4!."
                                                          : "0.") +
                             random_digits(random, 1 + random() % 4, 8, trial % 3 == 0);
    if (OctalMoves::covers(parse_code(code)))
      expect_plain_definition(code, 1800, trial % 4 == 3 ? 4 : 1U + (trial & 1));
  }
}

TEST(Kernel, HandlesAmountsLongerThanABlock) {
  expect_plain_definition("0.6" + std::string(298, '0') + "7", 3000);
  expect_plain_definition("0." + std::string(700, '0') + "4!03", 3000);
}

// Past the planes' window, where the plain definition is too slow. The tests above hold the scalar method to it.
TEST(Kernel, EqualsTheScalarMethodOnLongRuns) {
  for (const char* code : {"0.106", "0.16", "0.354"})
    expect_every_target(code, run_method(scalar_method(parse_code(code)), 75'000));
  const Code grundy = parse_code("4!.0");
  EXPECT_TRUE(run_method(vector_method(grundy), 70'000) == run_method(scalar_method(grundy), 70'000));
}

TEST(Kernel, ThreadsGiveTheSameValues) {
  for (const auto& [code, regime] :
       {std::pair("0.64", Regime::narrow), {"0.64", Regime::wide}, {"0.007", Regime::dense}}) {
    const std::vector<uint64_t> expected = run_method(vector_method(parse_code(code)), 21'000);
    for (const unsigned threads : {2U, 5U}) expect_values(code, expected, "", regime, 1, threads);
  }
}

// Several words in a set, several ranges in the sieve, and heaps that are past their set.
TEST(Kernel, EqualsTheScalarMethodOnLargeValues) {
  const std::vector<uint64_t> expected = run_method(scalar_method(parse_code("0.564")), 6000);
  ASSERT_GT(std::ranges::max(expected), 512U);
  for (const Regime regime : kRegimes) expect_values("0.564", expected, "", regime);
}

TEST(Kernel, BothSparseRegimesGoOnAfterACut) {
  const Code code = parse_code("0.174");
  const std::vector<uint64_t> expected = run_method(scalar_method(code), 48'000);
  for (const Regime regime : {Regime::narrow, Regime::wide}) {
    Budget budget = unlimited();
    Kernel kernel(code, "", regime);
    Values values;
    kernel.extend(values, 40'000, budget);
    kernel.take_census(values, budget);
    kernel.open_gap({0, 8000, [](uint64_t /*place*/, uint32_t /*value*/) {}});
    kernel.cut(values, 8192, 5120);
    kernel.extend(values, 42'000, budget);
    for (uint64_t place = 8192; place < 42'000; ++place) ASSERT_EQ(values[place], expected[place + 5120]) << place;
  }
}

TEST(Kernel, GivesUpASparseSpaceThatCostsMoreThanTheSieve) {
  kernel::SparseTrial trial;
  ASSERT_TRUE(trial.choose_sparse(100'000, 9000, 300));
  EXPECT_FALSE(trial.has_failed(4096, uint64_t{4096} * 50'000)) << "the witnesses may still be too few";
  EXPECT_FALSE(trial.has_failed(4096, uint64_t{4096} * 1000));
  EXPECT_TRUE(trial.has_failed(4096, uint64_t{4096} * 50'000));
  EXPECT_FALSE(trial.choose_sparse(125'000, 9000, 300));
  EXPECT_TRUE(trial.choose_sparse(2'000'000, 9000, 300));
}

TEST(Kernel, WidensRatherThanWraps) {
  const std::vector<uint64_t> expected = plain_values("0.007", 12000);
  ASSERT_GT(std::ranges::max(expected), 255U);
  expect_every_target("0.007", expected);

  Budget budget = unlimited();
  Values values;
  const std::vector<uint64_t> rising{7, 255, 256, 65535, 65536, 1, UINT32_MAX};
  for (const uint64_t value : rising) values.push_back(static_cast<uint32_t>(value), budget);
  EXPECT_EQ(first_values(values, rising.size() - 1), rising);
}

TEST(Kernel, GoesOnRightlyAfterItsBudgetRunsOut) {
  const auto method = vector_method(parse_code("0.6"));
  Values values;
  int stops = 0;
  for (uint64_t memory = 1000; values.size() <= 12'000; memory += memory / 8) {
    Budget budget({.seconds = std::nullopt, .memory = memory});
    Budget no_time({.seconds = 0});
    for (Budget* spent : {&budget, &no_time}) {
      try {
        method->extend(values, std::min<uint64_t>(values.size() + 700, 12'001), *spent);
      } catch (const Undecided&) {
        ++stops;
      }
    }
  }
  EXPECT_GT(stops, 10);
  EXPECT_TRUE(first_values(values, 12'000) == run_method(scalar_method(parse_code("0.6")), 12'000));
}

}  // namespace
}  // namespace nimber

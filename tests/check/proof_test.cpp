// The writing of proofs. Whether Lean accepts them is tested in cli/.
#include <gtest/gtest.h>

#include <sstream>

#include "check/lean_file.hpp"
#include "nimber/nimber.hpp"

namespace nimber {
namespace {

TEST(Proof, TextAboutTheGameStaysInComments) {
  const std::string about = "x\naxiom planted : False\r-/ planted /-\n" + std::string(200, 'x') + " planted";
  std::istringstream lines(assemble(about, {"Nimber.Game"}, "", {}).text);
  int mentions = 0;
  for (std::string line; std::getline(lines, line);) {
    EXPECT_EQ(line.find('\r'), std::string::npos);
    if (line.find("planted") == std::string::npos) continue;
    EXPECT_TRUE(line.starts_with("-- ")) << line;
    ++mentions;
  }
  EXPECT_GT(mentions, 1);
}

TEST(Proof, AValueThatIsTooHighGetsNoWitness) {
  Budget budget;
  const OctalRules kayles{{1, 2}, {1, 2}, {1, 2}};
  Certificate certificate = outline_certificate(kayles, {0, 1, 2, 3, 4}, 4, budget);
  EXPECT_THROW(choose_witnesses(certificate, budget), std::logic_error);
}

// The hints decide whether Lean takes seconds or hours. The last rare heap of 0.127 is 27106, by heap parity.
TEST(Proof, FindsTheSparseSpaceThatNeedsParity) {
  Budget budget({.seconds = std::nullopt});
  const Proof proof = prove("0.127", std::nullopt, budget);
  EXPECT_EQ(proof.heaps, (2 * (46578 + 4)) + 3);
  EXPECT_NE(proof.text.find("parity := true\n  dense := 27107\n"), std::string::npos);
}

}  // namespace
}  // namespace nimber

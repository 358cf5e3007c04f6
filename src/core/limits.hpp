// Every fixed limit, each checked before the work it guards. docs/notation.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimber::limit {

#ifdef __EMSCRIPTEN__
inline constexpr unsigned kThreads = 1;
#else
inline constexpr unsigned kThreads = 1'024;
#endif
inline constexpr uint64_t kMemory = SIZE_MAX / 2;  // So whatever a budget has reserved, a size_t can count.
inline constexpr size_t kInputBytes = size_t{1} << 28;
inline constexpr uint64_t kDigits = 1'000'000;         // One number.
inline constexpr uint64_t kTotalDigits = 300'000'000;  // All numbers of one input, once evaluated.
inline constexpr size_t kComponents = 10'000'000;      // Heaps and boards in a sum.
inline constexpr size_t kGames = 10'000;               // Different games in a sum.
inline constexpr size_t kFamilyGames = size_t{1} << 21;
inline constexpr int kNesting = 64;  // Brackets and powers in a number.
inline constexpr size_t kCodeDigits = 1'000;
inline constexpr size_t kSetItems = 100'000;  // Amounts and ranges in take[…] or allbut[…].
inline constexpr uint64_t kAllButAmount = 1'000'000;
inline constexpr uint64_t kBoardCells = 10'000;
inline constexpr uint64_t kGraphEdges = 10'000'000;           // And vertices.
inline constexpr size_t kSearchVertices = 1'024;              // Cells or vertices of one connected piece in a search.
inline constexpr uint64_t kTableHeaps = 4'000'000'000;        // Heaps computed one by one; an index fits 32 bits.
inline constexpr uint64_t kLongRunHeaps = uint64_t{1} << 48;  // Without a whole table; a sum fits 64 bits.
inline constexpr uint64_t kListedValues = 1'000'000'000;
inline constexpr uint64_t kWythoffCells = uint64_t{1} << 28;
inline constexpr size_t kSearchOptions = 1'000'000;  // Options of one position in a search.
inline constexpr size_t kSearchDepth = 4'000'000;
inline constexpr size_t kMonoidOrder = 12'000;  // Its table takes two bytes a pair.
inline constexpr size_t kRuleBytes = size_t{1} << 20;
inline constexpr uint64_t kRuleSteps = 500'000'000;      // Turns of loops and calls of functions in one call of a rule.
inline constexpr uint64_t kRuleMatchSteps = 30'000'000;  // Characters looked at in one search for a pattern.
inline constexpr size_t kExpressionBytes = size_t{1} << 16;
inline constexpr size_t kRuleParameters = 50;
inline constexpr size_t kRuleOptions = 10'000'000;
inline constexpr size_t kRuleNumbers = 100'000;  // In one position.
inline constexpr size_t kRuleDepth = 10'000'000;
inline constexpr uint64_t kMoorePositions = 2'000'000;
inline constexpr uint64_t kFibonacciHeap = 50'000;  // For a value other than 0.
inline constexpr uint64_t kCoins = 10'000'000;      // In a written row; and heads, in any game but ruler.
inline constexpr uint64_t kGridHeads = 1'000'000;   // And coins that one move turns.
inline constexpr uint64_t kStripCells = 10'000'000;
inline constexpr unsigned kTurnedCoins = 1'000;
inline constexpr uint32_t kCoinValues = 1U << 26;
inline constexpr size_t kCountedValues = size_t{1} << 22;  // That no pattern lets count treat together.
inline constexpr uint64_t kUnorderedHeaps = 10'000'000;
inline constexpr uint64_t kVerifyPositions = 1'000'000'000;
inline constexpr uint64_t kVerifyHeaps = 64;
inline constexpr uint64_t kProofHeaps = uint64_t{1} << 25;
inline constexpr uint64_t kProofMinutes = 60;  // Lean's time on one proof, as estimated.

}  // namespace nimber::limit

namespace nimber {

/// Each throws Undecided at its limit, which ends a hopeless search in moments, well before the budget would.
void check_option_count(uint64_t options);
void check_depth(size_t depth);
void check_order(size_t order);

}  // namespace nimber

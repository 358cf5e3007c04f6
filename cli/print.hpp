// Each result in words.
#pragma once

#include "protocol/query.hpp"
#include "terminal.hpp"

namespace nimber::cli {

void print(const Answer& answer);
void print(const Period& found);
void print(const Formula& found);
void print(const protocol::Survey& summary);
void print(const Quotient& found);
void print(const Genus& found);
void print(const Count& found);
void print(const Comparison& found);
void print(const Claim& found);
void print(const Verification& report);
void print(const protocol::CheckedProof& proof);
void print(const std::vector<GameInfo>& games);

inline std::string where_clause(const std::optional<std::string>& where) {
  return where ? " where " + shorten(*where) : "";
}

/// Prints a position as stones and boards, each under the number that moves call it by.
void draw(const std::vector<ComponentView>& components);

/// Whether the component is one heap of a heap game.
bool is_one_heap(const ComponentView& view);

}  // namespace nimber::cli

// How each game is made. A maker reads the game's [parameters], if it has any.
#pragma once

#include "heap/amounts.hpp"
#include "model/game.hpp"

namespace nimber {

/// A game under another name: "0.[3]" is played by Nim's rules and formula, but keeps its spelling.
struct Title {
  std::string name;
  std::string description;
};

RulesetPtr make_nim(Title title);
RulesetPtr make_take(Amounts amounts, Title title);
RulesetPtr make_allbut(Amounts excluded, Title title);
RulesetPtr make_code(Code code, std::string name);
/// Both must be coin-turning games.
RulesetPtr make_tartan(RulesetPtr rows, RulesetPtr columns);

RulesetPtr read_nim(Scanner& in);
RulesetPtr read_take(Scanner& in);
RulesetPtr read_allbut(Scanner& in);
RulesetPtr read_wythoff(Scanner& in);
RulesetPtr read_moore(Scanner& in);
RulesetPtr read_staircase(Scanner& in);
RulesetPtr read_fibonacci(Scanner& in);
RulesetPtr read_turning(Scanner& in);
RulesetPtr read_turtles(Scanner& in);
RulesetPtr read_mock_turtles(Scanner& in);
RulesetPtr read_ruler(Scanner& in);
RulesetPtr read_turnips(Scanner& in);
RulesetPtr read_grunt(Scanner& in);
RulesetPtr read_treblecross(Scanner& in);
RulesetPtr read_cram(Scanner& in);
RulesetPtr read_chomp(Scanner& in);
RulesetPtr read_notakto(Scanner& in);
RulesetPtr read_node_kayles(Scanner& in);
RulesetPtr read_arc_kayles(Scanner& in);
RulesetPtr read_hackenbush(Scanner& in);
RulesetPtr read_token_graph(Scanner& in);

}  // namespace nimber

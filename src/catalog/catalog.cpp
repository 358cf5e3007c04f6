#include "catalog/catalog.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "rules/rule.hpp"

namespace nimber {
namespace {

constexpr const char* kWinningWays = "Berlekamp, Conway and Guy, Winning Ways";

RulesetPtr read_code_game(Scanner& in) {
  Code code = read_code(in);
  std::string name = code.text();
  return make_code(std::move(code), std::move(name));
}

Entry named_code(const std::string& name, const std::string& code, const std::string& rules, const std::string& heaps,
                 std::string source, std::vector<std::string> aliases = {}) {
  return {name,
          name + "(N,…)",
          rules + " The code " + code + ".",
          name + "(" + heaps + ")",
          std::move(source),
          [name, code](Scanner& /*in*/) { return make_code(parse_code(code), name); },
          std::move(aliases)};
}

const std::map<std::string, const Entry*, std::less<>>& spellings() {
  static const auto kSpellings = [] {
    std::map<std::string, const Entry*, std::less<>> all;
    for (const Entry& entry : catalog()) {
      if (&entry == &code_entry()) continue;
      std::string letters = entry.name;
      std::erase(letters, '-');
      all[letters] = &entry;
      for (const std::string& alias : entry.aliases) all[alias] = &entry;
    }
    return all;
  }();
  return kSpellings;
}

// Reads up to four words, and calls at_word_end(all their letters so far) after each.
template <class AtWordEnd>
void read_words(Scanner& in, AtWordEnd at_word_end) {
  std::string letters;
  for (int words = 0; words < 4 && is_letter(in.peek()); ++words) {
    for (; is_letter(in.peek()); in.advance()) letters += lower(in.peek());
    at_word_end(letters);
    while (in.peek() == ' ' || in.peek() == '-' || in.peek() == '_' || in.peek() == '\'') in.advance();
  }
}

RulesetPtr read_tartan(Scanner& in) {
  const std::vector<std::string> names{"turning", "turtles", "mock-turtles", "ruler", "turnips", "grunt"};
  const auto coin_game = [&](std::string_view before) {
    if (!in.accept(before)) in.fail_expecting("two coin games in square brackets, as in tartan[ruler,turtles](HT|TH)");
    const size_t start = in.skip_spaces();
    const Entry* entry = read_name(in);
    if (entry == nullptr || std::ranges::count(names, entry->name) == 0)
      in.fail("expected a coin game: " + list_in_words(names, "or"), start);
    return entry->make(in);
  };
  RulesetPtr rows = coin_game("[");
  RulesetPtr columns = coin_game(",");
  in.expect("]");
  return make_tartan(std::move(rows), std::move(columns));
}

std::vector<Entry> games_of_numbers() {
  return {
      {"nim", "nim(N,…)", "Take any amount from one heap. Northcott's game has the outcome of Nim on its gaps.",
       "nim(3,4,5)", "Bouton, 1901", read_nim},
      {"take",
       "take[SET](N,…)",
       "Take an amount in the set from one heap. A set lists amounts, ranges such as 3..14, and squares, primes, "
       "fibonacci, triangular or powers(K). The 21 game is take[1..3](21).",
       "take[1,3,4](20)",
       kWinningWays,
       read_take,
       {"subtraction"}},
      {"allbut", "allbut[SET](N,…)", "Take any amount from one heap, except those in a finite set.",
       "allbut[2,3,7](20)", kWinningWays, read_allbut},
      {"code", "D.DDD(N,…)",
       "A take-and-break code. The k-th digit after the point says what taking k stones may leave: add 1 for nothing, "
       "2 for one heap, 4 for two, 8 for three, 16 for four (A-V are 10-31). Digits in [ ] repeat for ever; ! after a "
       "digit asks for unequal heaps.",
       "0.15(20)", "Guy and Smith, 1956", read_code_game},
      named_code("kayles", "0.77", "Knock down one pin, or two that stand side by side.", "10", "Dudeney, 1907"),
      named_code("dawsons-kayles", "0.07", "Knock down two pins that stand side by side.", "12", kWinningWays),
      named_code("dawsons-chess", "0.137", "Take one stone of a row, and its neighbours with it.", "12",
                 "Dawson, 1934"),
      named_code("officers", "0.6", "Take one stone, and leave the rest as one or two heaps.", "12", kWinningWays),
      named_code("grundy", "4!.0", "Split a heap into two of different sizes.", "12", "Grundy, 1939",
                 {"grundys", "grundysgame"}),
      named_code("lasker", "4.[3]", "Take any amount from one heap, or split a heap in two.", "2,5,7", "Lasker, 1931",
                 {"laskers", "laskersnim", "laskernim"}),
      {"wythoff",
       "wythoff(A,B)",
       "Take any amount from one of two heaps, or the same amount from both.",
       "wythoff(8,4)",
       "Wythoff, 1907",
       read_wythoff,
       {"wythoffs", "wythoffsgame", "wythoffsnim"}},
      {"moore",
       "moore[K](N,…)",
       "Take any amounts from at least one and at most K heaps.",
       "moore[2](3,4,5)",
       "Moore, 1910",
       read_moore,
       {"moores", "mooresnim", "moorenim"}},
      {"staircase",
       "staircase(N,…)",
       "Move any number of coins one step down. The first number is the lowest step, whose coins leave play.",
       "staircase(2,0,1)",
       "Sprague, 1937",
       read_staircase,
       {"staircasenim"}},
      {"fibonacci",
       "fibonacci(N) or fibonacci(N,MOST)",
       "Take at most twice the last take. One number is the opening, which may not take all; a second is the most that "
       "may be taken now.",
       "fibonacci(48)",
       "Whinihan, 1963",
       read_fibonacci,
       {"fibonaccinim"}}};
}

std::vector<Entry> games_of_coins_and_rules() {
  return {
      {"turning", "turning[1-3](HTTH) or turning[1-3](heads 1,4)",
       "Turn any coins, so long as their number is listed, and the rightmost goes from heads to tails. The list may "
       "name a set, as in turning[squares].",
       "turning[1-4](HTTHTH)", kWinningWays, read_turning},
      {"turtles",
       "turtles(HTTH)",
       "Turn one or two coins, the rightmost from heads to tails.",
       "turtles(HTTHTTHTHT)",
       kWinningWays,
       read_turtles,
       {"turningturtles"}},
      {"mock-turtles", "mock-turtles(HTTH)", "Turn one, two or three coins, the rightmost from heads to tails.",
       "mock-turtles(THHTTHH)", kWinningWays, read_mock_turtles},
      {"ruler", "ruler(HTTH)", "Turn any run of neighbouring coins, the rightmost from heads to tails.",
       "ruler(THTHTTHH)", kWinningWays, read_ruler},
      {"turnips",
       "turnips(HTTH)",
       "Turn three equally spaced coins, the rightmost from heads to tails.",
       "turnips(THTTHTH)",
       kWinningWays,
       read_turnips,
       {"ternups"}},
      {"grunt", "grunt(HTTH)",
       "Turn four coins placed symmetrically, the first of the row among them, and the rightmost from heads to tails.",
       "grunt(TTTHTHTH)", kWinningWays, read_grunt},
      {"tartan", "tartan[GAME,GAME](HT|TH) or tartan[GAME,GAME](heads 2x3,5x1)",
       "The product of two coin games. Turn the coins where the rows of a move in the first cross the columns of a "
       "move in the second, the last from heads to tails.",
       "tartan[ruler,turtles](HT|TH)", kWinningWays, read_tartan},
      {"rule", "rule[@FILE.lua,k=3](N,…) or rule[\"LUA\"](N,…)",
       "Your own rule: a Lua function moves(n), moves(a, b) or moves(...), which calls move, split or copies for each "
       "option.",
       "rule[\"for t = 1, n // 2 do move(n - t) end\"](10)", "You", lua::read_rule},
  };
}

std::vector<Entry> games_of_boards_and_graphs() {
  return {
      {"cram", "cram(RxC) or cram(..#|...)",
       "Cover two neighbouring empty cells with a domino. In a drawn board # is filled and | ends a row.", "cram(3x4)",
       "Gardner, 1974", read_cram},
      {"chomp", "chomp(RxC) or chomp(N,…)",
       "Eat a cell with all below it and to its right. The poisoned cell at the top left cannot be eaten. The numbers "
       "are the lengths of the rows, from the top.",
       "chomp(3x4)", kWinningWays, read_chomp},
      {"notakto", "notakto(RxC) or notakto(XX.|..X|..X)",
       "Write X in an empty cell. A board with three in a line is closed. Usually played with --misere.",
       "notakto(3x3)", "Plambeck and Whitehead", read_notakto},
      {"treblecross", "treblecross(N) or treblecross(X.....X)",
       "Write X in an empty cell of a strip; three in a row win. No player writes within two cells of an X while a "
       "safe cell is left.",
       "treblecross(9)", kWinningWays, read_treblecross},
      {"node-kayles", "node-kayles(GRAPH)",
       "Pick a vertex, and remove it with its neighbours. A graph is @file, g6:DQc, edges such as a-b,b-c, or a family "
       "such as path[9], cycle[9], grid[3,5], petersen[10,2] or queens[7].",
       "node-kayles(grid[3,3])", "Schaefer, 1978", read_node_kayles},
      {"arc-kayles", "arc-kayles(GRAPH)", "Pick an edge, and remove both its ends.", "arc-kayles(petersen[5,2])",
       "Schaefer, 1978", read_arc_kayles},
      {"hackenbush",
       "hackenbush(GRAPH)",
       "Cut an edge; all that no longer reaches the ground falls. The ground is the first vertex named, or the one "
       "after the word ground.",
       "hackenbush(1-2,2-3,2-4,4-5,3-4)",
       kWinningWays,
       read_hackenbush,
       {"greenhackenbush"}},
      {"graph",
       "graph[@FILE](START) or graph[a->b,…](START)",
       "Move a token along an arc. The file has one 'from to' pair a line. With cycles, a game may be a draw.",
       "graph[a->b,a->c,b->c,b->d,c->d](a)",
       "Smith, 1966",
       read_token_graph,
       {"digraph"}},
  };
}

}  // namespace

const std::vector<Entry>& catalog() {
  static const std::vector<Entry> kCatalog = [] {
    std::vector<Entry> all = games_of_numbers();
    for (const auto more : {games_of_coins_and_rules, games_of_boards_and_graphs})
      std::ranges::move(more(), std::back_inserter(all));
    return all;
  }();
  return kCatalog;
}

const Entry& code_entry() {
  static const Entry& entry = *std::ranges::find(catalog(), "code", &Entry::name);
  return entry;
}

const Entry* read_name(Scanner& in) {
  const Entry* found = nullptr;
  size_t end = in.mark();
  read_words(in, [&](const std::string& letters) {
    const auto known = spellings().find(letters);
    if (known == spellings().end()) return;
    found = known->second;
    end = in.mark();
  });
  in.rewind(end);
  return found;
}

input::GameNames game_names() {
  const auto read = [](Scanner& in) {
    const Entry* entry = read_name(in);
    return entry == nullptr ? "" : entry->name;
  };
  return {read, suggest_name};
}

std::string suggest_name(Scanner& in) {
  const auto known = mapped(spellings(), [&](const auto& spelling) { return spelling.first; });
  const size_t start = in.mark();
  std::string best;
  read_words(in, [&](const std::string& letters) {
    if (const std::string near = nearest(letters, known); !near.empty()) best = spellings().at(near)->name;
  });
  in.rewind(start);
  return best;
}

}  // namespace nimber

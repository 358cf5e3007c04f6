#include "targets.hpp"

#include <array>
#include <fstream>
#include <sstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "../memory_checkpoint.hpp"
#include "api/selection.hpp"
#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "core/scanner.hpp"
#include "core/text.hpp"
#include "host/cgroups.hpp"
#include "input/game_list.hpp"
#include "input/position_rows.hpp"
#include "model/sum.hpp"
#include "nimber/study.hpp"
#include "protocol/protocol.hpp"
#include "protocol/survey/line.hpp"
#include "rules/lua/rewrite.hpp"
#include "rules/lua/script.hpp"
#include "rules/rule.hpp"

namespace nimber::fuzz {
namespace {

Limits brief_limits(const std::string& file = "a b\nb c\nc a\n") {
  return {.seconds = 0.002, .memory = 4 << 20, .read_file = [file](const std::string& /*path*/) { return file; }};
}

// False if the input was refused.
template <class Work>
bool accepted(Work work) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    if (*error.what() == '\0') throw std::logic_error("a refusal gives no cause");
  } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): out of time is a fair answer.
  }
  return false;
}

// What `spell` makes of the text must read back as itself.
template <class Spell>
bool spelt_stably(const std::string& text, Spell spell) {
  std::string first;
  if (!accepted([&] { first = spell(text); })) return false;
  try {
    if (const std::string second = spell(first); second != first)
      throw std::logic_error("'" + first + "' reads back as '" + second + "'");
  } catch (const InputError& error) {
    throw std::logic_error("'" + first + "' does not read back: " + error.what());
  } catch (const Undecided&) {
    return false;
  }
  return true;
}

void solve_position(const std::string& text, const Limits& limits) {
  const auto spell = [&](const std::string& position) { return to_text(Notation(limits).position(position)); };
  if (!spelt_stably(text, spell)) return;
  accepted([&] {
    Budget budget(limits);
    const Convention convention = text.size() % 4 == 0 ? Convention::misere : Convention::normal;
    for (const Move& move : solve(text, {.convention = convention, .moves = 2}, budget).moves) {
      try {
        spell(move.result);
      } catch (const InputError& error) {
        throw std::logic_error("the result '" + move.result + "' does not read back: " + error.what());
      }
    }
  });
}

void fuzz_notation(const std::string& bytes) { solve_position(bytes, brief_limits()); }

// The first byte says how the rest is laid out.
void fuzz_rows(const std::string& bytes) {
  const auto bit = [&](int place) { return !bytes.empty() && (bytes[0] >> place & 1) != 0; };
  const auto choice = [&](int place) { return bit(place) ? std::optional(bit(7)) : std::nullopt; };
  input::PositionLayout layout{{choice(0), choice(1)}, bit(2), bit(3), choice(4)};
  if (bit(6)) layout.columns = {"2", "a"};
  const std::string rest = bytes.substr(bytes.empty() ? 0 : 1);
  const auto ignore = [](const std::string& /*note*/) {};
  accepted([&] { Notation(brief_limits()).position(input::read_position(rest, layout, game_names(), ignore)); });
  input::PositionRows rows(layout, game_names(), ignore);
  std::istringstream lines(rest);
  for (std::string line; std::getline(lines, line);)
    accepted([&] { return rows.take(line, true) && rows.skip_heading(line); });
  accepted([&] { rows.finish(false); });
}

void fuzz_code(const std::string& bytes) {
  accepted([&] {
    Budget budget(brief_limits());
    table(bytes, {.to = 3}, budget);
  });
  if (!spelt_stably(bytes, [](const std::string& game) { return Notation(brief_limits()).game(game)->name(); })) return;
  accepted([&] {
    Budget budget(brief_limits());
    period(bytes, 80, budget);
  });
}

void fuzz_graph(const std::string& bytes) {
  for (const char* position :
       {"node-kayles(@f)", "arc-kayles(@f)", "hackenbush(@f)", "graph[@f](1)", "hackenbush(@f counts)",
        "hackenbush(@f header index)", "arc-kayles(@f as adjacency)", "graph[@f as weighted](1)"})
    solve_position(position, brief_limits(bytes));
}

void fuzz_rule(const std::string& bytes) {
  accepted([&] { lua::rewrite(bytes); });
  solve_position("rule[" + quote(bytes) + "](5)", brief_limits());
}

// A rule's clauses must give the options that its text does.
void fuzz_linear(const std::string& bytes) {
  accepted([&] {
    Budget budget({.seconds = 0.02, .memory = 16 << 20});
    lua::Script script({"the rule", bytes, {}}, budget);
    try {
      rules::checked_clauses(script, script.shape().arity == 0 ? 2 : std::min(script.shape().arity, 4U), budget);
    } catch (const formula::NotLinear& error) {
      if (std::string_view(error.what()).starts_with("its clauses and its text disagree"))
        throw std::logic_error(error.what());
    }
  });
}

// Wherever its tree says that an expression has a result, that must be Lua's.
void fuzz_expression(const std::string& bytes) {
  accepted([&] {
    Budget budget({.seconds = 0.02, .memory = 16 << 20});
    Valuer valuer("wythoff", Convention::normal, budget);
    const auto expression = valuer.expression("--lost", bytes, lua::UserExpression::Gives::truth, 2);
    try {
      const lua::Meaning& meaning = expression->meaning();
      const formula::Numeration numeration = meaning.result.numeration().value_or(formula::kBinary);
      const formula::Automaton holds = valuer.solutions(meaning.result, 2, numeration);
      const formula::Automaton defined = valuer.solutions(meaning.defined, 2, numeration);
      each_list(2, 0, 5, false, [&](std::span<const Natural> position) {
        if (accepts(defined, position, budget) &&
            accepts(holds, position, budget) != (expression->at(position, budget) != 0))
          throw std::logic_error("the automaton and Lua disagree at " + join(position, ","));
        return true;
      });
    } catch (const formula::NotLinear&) {  // NOLINT(bugprone-empty-catch): it is then only run.
    }
  });
}

// The query's name, a space, and the request.
void fuzz_request(const std::string& bytes) {
  const size_t space = std::min(bytes.find(' '), bytes.size());
  Budget budget(brief_limits());
  const protocol::Response response = protocol::handle(bytes.substr(0, space), bytes.substr(space), budget);
  if (!response.json.starts_with('{') || !response.json.ends_with('}'))
    throw std::logic_error("the answer is no object");
}

void fuzz_survey(const std::string& bytes) {
  accepted([&] { protocol::read_survey_line(bytes); });
  accepted([&] {
    size_t games = 0;
    Budget budget(brief_limits());
    for (const auto& item : input::read_game_list(bytes, "f", game_names(), budget).games) {
      expand_pattern(item.text, [&](const std::string& /*game*/) {
        if (++games > 100) throw Undecided("enough");
      });
    }
  });
}

// Random bytes never get past a checkpoint's checksum, so the input is edits to a real one, which is then sealed again.
// After the first byte, each edit is a byte that says how near which end, an offset of three, and a value.
std::string edited(std::string file, const std::string& bytes) {
  const auto byte = [&](size_t at) -> size_t { return static_cast<unsigned char>(bytes[at]); };
  file.resize(file.size() - 8);
  for (size_t at = 1; at + 5 <= bytes.size(); at += 5) {
    const size_t depth = (byte(at + 1) | byte(at + 2) << 8 | byte(at + 3) << 16) % file.size() >> byte(at) % 16;
    const size_t place = byte(at) / 16 % 2 == 0 ? depth : file.size() - 1 - depth;
    file[place] = bytes[at + 4];
    if (byte(at) >= 240) file.resize(place + 1);
  }
  const uint64_t sum = XXH64(file.data(), file.size(), 0);
  file.append(reinterpret_cast<const char*>(&sum), sizeof sum);
  return file;
}

// The first byte picks the fixture.
void fuzz_checkpoint(const std::string& bytes) {
  static const std::array kFixtures{file_bytes(NIMBER_KNOWN "/../fixtures/checkpoint-1-table.bin"),
                                    file_bytes(NIMBER_KNOWN "/../fixtures/checkpoint-1-window.bin")};
  const bool windowed = !bytes.empty() && (bytes[0] & 1) == 1;
  MemoryCheckpoint store;
  store.bytes = edited(kFixtures.at(windowed ? 1 : 0), bytes);
  accepted([&] {
    Budget budget({.seconds = 0.01, .memory = 4 << 20, .checkpoint = &store});
    summarize(windowed ? "0.106" : "0.6", {.to = windowed ? 1'200'000 : 2'300}, budget);
  });
}

void fuzz_search(const std::string& bytes) {
  static const std::string kFixture = file_bytes(NIMBER_KNOWN "/../fixtures/checkpoint-1-search.bin");
  MemoryCheckpoint store;
  store.bytes = edited(kFixture, bytes);
  accepted([&] {
    Budget budget({.seconds = 0.01, .memory = 4 << 20});
    solve("cram(4x5) + node-kayles(petersen[7,2])", {.checkpoint = &store}, budget);
  });
}

// What stands before the first '|' is the list of groups, and the rest is every other file.
void fuzz_cgroups(const std::string& bytes) {
  const size_t bar = bytes.find('|');
  const CgroupLimits found = cgroup_limits([&](const std::string& path) {
    return path.starts_with("/proc") ? bytes.substr(0, bar) : bytes.substr(bar + 1);
  });
  if (found.cores == 0 || found.memory == 0) throw std::logic_error("the limits allow nothing");
}

}  // namespace

std::string file_bytes(const std::string& path) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf())) throw std::logic_error(path + " is missing or empty");
  return bytes.str();
}

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> kTargets{
      {"notation", fuzz_notation}, {"code", fuzz_code},     {"graph", fuzz_graph},           {"request", fuzz_request},
      {"survey", fuzz_survey},     {"rows", fuzz_rows},     {"checkpoint", fuzz_checkpoint}, {"cgroups", fuzz_cgroups},
      {"rule", fuzz_rule},         {"linear", fuzz_linear}, {"expression", fuzz_expression}, {"search", fuzz_search}};
  return kTargets;
}

}  // namespace nimber::fuzz

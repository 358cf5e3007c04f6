// The commands follow from the queries. A terminal adds only files and streams to them.
#include <algorithm>
#include <cctype>

#include "checkpoint_file.hpp"
#include "output_file.hpp"
#include "print.hpp"

namespace nimber::cli {
namespace {

Exit run_query(const Arguments& arguments) {
  CheckpointFile checkpoint(arguments);
  return checkpoint.finish(report(arguments, ask(arguments, checkpoint.if_named())));
}

Exit run_prove(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("--out");
  if (!path) throw InputError("expected --out and a file name, as in: nimber prove kayles --out kayles.lean");
  const OutputFile file(*path);
  protocol::Result result = ask(arguments);
  auto& proof = std::get<protocol::CheckedProof>(result);
  if (proof.reason.empty()) file.write(proof.text);
  proof.file = *path;
  return report(arguments, result);
}

struct Additions {
  std::vector<Flag> flags;
  Exit (*run)(const Arguments&) = run_query;
};

std::map<std::string, Additions> additions() {
  const Flag batch{"--batch", "", "Answer each line of stdin; with a game as the operand, a line is its numbers"};
  const Flag words{"--words", "WIN,LOSS", "The verdicts of --batch; a third is for a draw (default: win,loss,draw)"};
  const Flag format{"--format", "FORMAT", "text, csv, bfile (for the OEIS) or json"};
  const Flag out{"--out", "FILE.jsonl", "Add a line for each game here, and skip the games that it holds"};
  const Flag second_out{"--checkpoint", "FILE", "The same as --out; with both, each file gets every line"};
  const Flag alone{"--alone", "", "Under mpirun or srun, do not share the games with other processes"};
  return {{"solve", {with_checkpoint(with_row_layout({batch, words})), run_solve}},
          {"table", {with_checkpoint({format, {"--plot", "FILE.svg", "Draw the values as well"}}), run_table}},
          {"period", {with_checkpoint({})}},
          {"formula", {{{"--plot", "FILE.svg", "Draw the automaton as well"}}, run_formula}},
          {"survey", {{out, second_out, alone}, run_survey}},
          {"quotient", {with_layout({})}},
          {"genus", {with_layout({})}},
          {"calc", {{}, run_calc}},
          {"prove", {{{"--out", "FILE.lean", "Where to write the proof (required)"}}, run_prove}}};
}

Command command_of(const protocol::Query& query, const Additions& added) {
  Command command{query.name, "", query.summary, {}, query.examples, added.run};
  protocol::Form form;
  const std::optional<double> usual_seconds = query.read(form).seconds;
  for (const protocol::Field& field : form.fields()) {
    if (!field.help.empty()) {
      command.flags.push_back({flag_of(field), field.value, field.help});
      continue;
    }
    // With no expression, calc reads a line at a time from stdin.
    std::string name = field.required && added.run != run_calc ? field.name : "[" + field.name + "]";
    std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    command.operand += (command.operand.empty() ? "" : " ") + name;
  }
  command.flags.insert(command.flags.end(), added.flags.begin(), added.flags.end());
  command.flags.push_back({"--json", "", "Print the answer as JSON"});
  command.flags = with_budget(std::move(command.flags), usual_seconds);
  return command;
}

}  // namespace

std::vector<Command> commands() {
  std::map<std::string, Additions> added = additions();
  std::vector<Command> all;
  for (const protocol::Query& query : protocol::queries()) {
    if (!query.examples.empty()) all.push_back(command_of(query, added[query.name]));
  }
  all.insert(all.begin() + 1, play_command());
  all.push_back(serve_command());
  return all;
}

protocol::Result ask(const Arguments& arguments, Checkpoint* checkpoint) {
  const protocol::Task task = protocol::find_query(arguments.command().name)->task(arguments);
  Limits allowed = limits(arguments, task.seconds);
  allowed.checkpoint = checkpoint;
  Budget budget(std::move(allowed));
  return task.run(budget);
}

Exit report(const Arguments& arguments, const protocol::Result& result) {
  const auto in_words = []<class Found>(const Found& found) {
    if constexpr (std::same_as<Found, Natural>) {
      say("{}", found.to_string());
    } else if constexpr (requires { print(found); }) {
      print(found);
    }
  };
  if (arguments.has("--json")) {
    protocol::write_json(result, write_out);
    write_out("\n");
  } else {
    std::visit(in_words, result);
  }
  return static_cast<Exit>(protocol::status(result));
}

}  // namespace nimber::cli

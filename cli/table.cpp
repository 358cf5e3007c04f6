#include <algorithm>
#include <utility>

#include "checkpoint_file.hpp"
#include "nimber/plot.hpp"
#include "output_file.hpp"
#include "print.hpp"

namespace nimber::cli {
namespace {

constexpr std::string_view kMisereValues = "Misère values: 1 where no move is left, else the mex; 0 is lost.";

void say_title(const Range& range) {
  say("{}{}: {}.", shorten(range.game), range.convention == Convention::misere ? ", misère" : "", range.description);
}

const char* listed_name(Only only) {
  return only == Only::losing ? "Lost positions" : only == Only::records ? "Record values" : "Values";
}

// A line a heap, or a line a cell of the grid.
void print_list(const Table& table, char separator) {
  std::string lines;
  for (size_t i = 0; i < table.values.size(); ++i) {
    if (table.columns > 0) (lines += (table.from + i / table.columns).to_string()) += separator;
    (lines += (table.from + (table.columns > 0 ? i % table.columns : i)).to_string()) += separator;
    (lines += table.text(i)) += '\n';
    if (lines.size() > 1 << 16) write_out(std::exchange(lines, {}));
  }
  write_out(lines);
}

// A line a position. The OEIS numbers the terms of such a list from 1.
void print_positions(const Table& table, const std::string& format) {
  if (format == "text") {
    say_title(table);
    say("{} from {} to {}{}: {}", listed_name(table.only), table.from, table.to, where_clause(table.where),
        table.values.size());
  } else if (format == "csv") {
    for (size_t i = 0; i < table.width; ++i) write_out(table.width == 1 ? "heap," : fmt::format("heap{},", i + 1));
    say("value");
  }
  for (size_t row = 0; row < table.values.size(); ++row) {
    std::vector<Natural> position(table.width);
    for (size_t i = 0; i < table.width; ++i) position[i] = table.positions[row * table.width + i];
    if (format == "csv") {
      say("{},{}", join(position, ","), table.text(row));
    } else if (format == "bfile" && table.only == Only::all && table.where) {
      say("{} {}", row + 1, table.text(row));
    } else if (format == "bfile") {
      for (size_t i = 0; i < table.width; ++i) say("{} {}", row * table.width + i + 1, position[i].to_string());
    } else {
      say("  {}{}", join(position, ","), table.only == Only::losing ? "" : "  value " + table.text(row));
    }
  }
  if (format == "text") say_basis(table.grounds);
}

// Ten heaps a row, or the grid, under a row of headings.
void print_text(const Table& table) {
  say_title(table);
  if (table.values.size() == 0) return;
  const bool grid = table.columns > 0;
  const size_t columns = grid ? table.columns : std::min<size_t>(10, table.values.size());
  Natural largest = grid ? table.to : 10;
  for (size_t i = 0; i < table.values.size(); ++i)
    largest = std::max(largest, table.has_infinite && table.values[i] >= Table::kInfinite ? 1000 : table.values[i]);
  const size_t width = largest.to_string().size() + 1;
  const size_t label_width = std::max<size_t>(table.to.to_string().size(), 4);

  if (grid) say("Down: {}. Across: {}.", table.axes[0], table.axes[1]);
  if (table.convention == Convention::misere) say("{}", kMisereValues);
  if (table.has_infinite) say("Play has cycles. An infinite value is a draw, or else a win, which is written inf.");
  std::string line = fmt::format("{:>{}} |", grid ? "" : "heap", label_width);
  for (size_t column = 0; column < columns; ++column)
    line += fmt::format("{:>{}}", grid ? (table.from + column).to_string() : fmt::format("+{}", column), width);
  say("{}\n{}+{}", line, std::string(label_width + 1, '-'), std::string(columns * width, '-'));
  for (size_t first = 0; first < table.values.size(); first += columns) {
    line = fmt::format("{:>{}} |", (table.from + (grid ? first / columns : first)).to_string(), label_width);
    for (size_t i = first; i < std::min(first + columns, table.values.size()); ++i) {
      const std::string value = table.text(i);
      line.append(width - value.size(), ' ').append(value);
    }
    say("{}", line);
  }
  say_basis(table.grounds);
}

void print_summary(const Summary& summary, const std::string& format) {
  const Totals& totals = summary.totals;
  const bool selected = summary.only != Only::all || summary.where;
  // To select no position is an answer too.
  const bool answered = totals.count > 0 || (selected && (!summary.grounds.empty() || summary.reason.empty()));
  if (format == "csv") {
    say("from,to,last,max,sum,zeros{}", selected ? ",count" : "");
    if (!answered) return;
    say("{},{},{},{},{}{}", summary.from, summary.to,
        totals.count > 0 ? fmt::format("{},{}", totals.last, totals.max) : ",", totals.sum, totals.zeros,
        selected ? fmt::format(",{}", totals.count) : "");
  } else {
    say_title(summary);
    if (!answered) return;
    say("{} from {} to {}{}:{}", listed_name(summary.only), summary.from, summary.to, where_clause(summary.where),
        selected ? fmt::format(" {}", totals.count) : "");
    if (summary.only != Only::losing && totals.count > 0) {
      say("  last   {}\n  max    {}\n  sum    {}\n  zeros  {}", totals.last.to_string(), totals.max.to_string(),
          totals.sum.to_string(), totals.zeros.to_string());
    }
    say_basis(summary.grounds);
  }
}

void print_table(const Table& table, const std::string& format) {
  if (table.width > 0) {
    print_positions(table, format);
  } else if (format == "csv") {
    say("{},value", table.columns > 0 ? table.axes[0] + "," + table.axes[1] : "heap");
    print_list(table, ',');
  } else if (format == "text") {
    print_text(table);
  } else if (table.columns == 0) {
    print_list(table, ' ');
  } else {
    // The OEIS reads a square array by antidiagonals; these are the ones that lie whole in the grid.
    size_t index = 0;
    for (size_t diagonal = 0; diagonal < table.columns; ++diagonal) {
      for (size_t row = 0; row <= diagonal; ++row)
        say("{} {}", index++, table.text(row * table.columns + diagonal - row));
    }
  }
}

}  // namespace

Exit run_table(const Arguments& arguments) {
  const bool json = arguments.has("--json") && !arguments.has("--format");
  const std::string format = json ? "json" : arguments.choice("--format", {"text", "csv", "bfile", "json"});
  if (arguments.has("--json") && format != "json") throw InputError("expected --json or --format, but not both");
  const std::optional<std::string> picture = arguments.text("--plot");
  if (arguments.has("--summary") && (picture || format == "bfile"))
    throw InputError("--summary keeps no values, so it cannot make a plot or a b-file");
  CheckpointFile checkpoint(arguments);
  std::optional<OutputFile> plot_file;
  if (picture) {
    if (checkpoint.is_kept_in(*picture)) throw InputError("--plot and --checkpoint name one file; expected two");
    plot_file.emplace(svg_path(*picture));
  }

  const protocol::Result result = ask(arguments, checkpoint.if_named());
  const auto* table = std::get_if<Table>(&result);
  if (format == "bfile" && table != nullptr && table->has_infinite)
    throw InputError("some values are infinite, and a b-file holds only integers; --losing lists the lost positions");
  // The plot first, as a reader of the listing such as `head` may stop the process.
  if (plot_file && table->values.size() > 0) plot_file->write(plot(*table));
  if (format == "json") {
    protocol::write_json(result, write_out);
    write_out("\n");
  } else {
    table != nullptr ? print_table(*table, format) : print_summary(std::get<Summary>(result), format);
  }
  const std::string& reason = table != nullptr ? table->reason : std::get<Summary>(result).reason;
  if (!reason.empty()) complain("the table is incomplete: " + reason);
  return checkpoint.finish(static_cast<Exit>(protocol::status(result)));
}

}  // namespace nimber::cli

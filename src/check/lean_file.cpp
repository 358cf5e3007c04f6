#include "check/lean_file.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "check/lean_library.hpp"
#include "core/text.hpp"

namespace nimber {
namespace {

constexpr size_t kLineWidth = 110;
constexpr size_t kListedValues = 1024;  // A longer table is no easier to read as a list than as planes.
constexpr size_t kShortestRange = 16;   // A run of amounts this long is written as a range.

// Breaks between items, never inside one.
std::string wrap(std::span<const std::string> items, std::string_view separator, std::string_view line_start) {
  std::string text;
  size_t column = line_start.size();
  for (const std::string& item : items) {
    if (&item != items.data()) {
      text += separator;
      const bool fits = column + item.size() < kLineWidth;
      text += fits ? " " : fmt::format("\n{}", line_start);
      if (!fits) column = line_start.size();
    }
    text += item;
    column += item.size() + separator.size() + 1;
  }
  return text;
}

std::string lean_list(std::span<const std::string> items) { return fmt::format("[{}]", wrap(items, ",", "    ")); }

std::string number_list(std::span<const uint32_t> numbers) {
  return lean_list(mapped(numbers, [](uint32_t number) { return std::to_string(number); }));
}

// Only a line break ends a line comment, and none is copied, so no text can become code.
std::string comment(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ' && c != '\x7f') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return fmt::format("-- {}\n", wrap(words, "", "-- "));
}

// Appends a module after those that it imports, each once.
void append_module(std::string& text, std::string_view name, std::vector<std::string_view>& done) {
  if (std::ranges::find(done, name) != done.end()) return;
  done.push_back(name);
  const auto module = std::ranges::find(lean_modules(), name, &LeanModule::name);
  if (module == lean_modules().end()) throw std::logic_error(fmt::format("no Lean module {} is built in", name));

  constexpr std::string_view kImport = "import ";
  std::string_view body = module->text;
  for (; body.starts_with(kImport); body.remove_prefix(body.find('\n') + 1))
    append_module(text, body.substr(kImport.size(), body.find('\n') - kImport.size()), done);
  if (!body.starts_with('\n')) text += '\n';
  text += body;
}

std::string amounts(std::span<const uint32_t> sorted) {
  std::vector<std::string> terms;
  std::vector<uint32_t> loose;
  const auto flush = [&] {
    if (!loose.empty()) terms.push_back(number_list(std::exchange(loose, {})));
  };
  for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end] - sorted[first] == end - first) ++end;
    if (end - first < kShortestRange) {
      std::ranges::copy(sorted.subspan(first, end - first), std::back_inserter(loose));
    } else {
      flush();
      terms.push_back(fmt::format("List.range' {0} {1} /- {0} to {2} -/", sorted[first], end - first, sorted[end - 1]));
    }
  }
  flush();
  return terms.empty() ? "[]" : wrap(terms, " ++", "    ");
}

std::string hex_piece(std::span<const uint32_t> values, unsigned plane) {
  std::string digits;
  uint32_t digit = 0;
  for (size_t heap = values.size(); heap-- > 0;) {
    digit = 2 * digit + (values[heap] >> plane & 1);
    if (heap % 4 != 0) continue;
    if (digit != 0 || !digits.empty() || heap == 0) digits += "0123456789abcdef"[digit];
    digit = 0;
  }
  return "0x" + digits;
}

std::string planes(const Certificate& certificate) {
  const std::span<const uint32_t> values = certificate.values;
  std::vector<std::string> planes;
  for (unsigned plane = 0; plane < certificate.planes(); ++plane) {
    std::vector<std::string> pieces;
    for (size_t first = 0; first < values.size(); first += kPieceBits)
      pieces.push_back(hex_piece(values.subspan(first, std::min(kPieceBits, values.size() - first)), plane));
    planes.push_back(pieces.size() == 1 ? pieces[0] : "joinBits " + lean_list(pieces));
  }
  return lean_list(planes);
}

// One definition for each value, as Lean elaborates one long list slowly.
std::string data(const Certificate& certificate) {
  std::string text = fmt::format("def planes : List Nat :=\n  {}\n\n", planes(certificate));
  std::vector<std::string> names;
  for (const auto& witnesses : certificate.witnesses) {
    const auto pairs = mapped(witnesses, [](auto pair) { return fmt::format("({}, {})", pair.take, pair.part); });
    names.push_back(fmt::format("witnesses{}", names.size()));
    text += fmt::format("noncomputable def {} : List (Nat × Nat) :=\n  {}\n\n", names.back(), lean_list(pairs));
  }
  return text + fmt::format(R"(noncomputable def certificate : Certificate where
  preperiod := {}
  period := {}
  most := {}
  planes := planes
  values := {}
  witnesses := {}
  mask := {}
  parity := {}
  dense := {}
)",
                            certificate.preperiod, certificate.period, certificate.rules.most(),
                            certificate.value_count, lean_list(names), certificate.mask, certificate.parity,
                            certificate.dense);
}

std::string checks(const CheckPlan& plan) {
  std::string text = "theorem part0 : certificate.Passed rules 0 := .start (by decide +kernel)\n";
  const size_t parts = plan.cuts.size();
  for (size_t part = 1; part <= parts; ++part) {
    text += fmt::format("theorem part{} : certificate.Passed rules {} := part{}.more (by decide +kernel)\n", part,
                        plan.cuts[part - 1], part - 1);
    if (parts > 1)
      text += fmt::format("example : True := by dbg_trace \"{}{} of {}\"; trivial\n", kLeanProgress, part, parts);
  }
  return text +
         fmt::format("theorem accepted : certificate.check rules = true := part{}.finish (by decide +kernel)\n", parts);
}

std::string value_function(const Certificate& certificate) {
  const std::string place =
      fmt::format("if n < {0} then n else {0} + (n - {0}) % {1}", certificate.preperiod, certificate.period);
  const size_t length = size_t{certificate.preperiod} + certificate.period;
  if (length > kListedValues) {
    return fmt::format(R"(/-- The value of a heap of `n`. Its binary digits, lowest first, are one bit of each plane. -/
def value (n : Nat) : Nat :=
  planes.foldr (fun plane rest => 2 * rest + (plane.testBit ({})).toNat) 0

theorem value_eq : value = certificate.value :=
  (certificate.value_eq_planes planes {} {} rfl rfl rfl :)
)",
                       place, certificate.preperiod, certificate.period);
  }
  return fmt::format(R"(/-- The values of the first heaps, from 0. The last {1} repeat for ever. -/
def table : List Nat :=
  {2}

/-- The value of a heap of `n`. -/
def value (n : Nat) : Nat :=
  table.getD ({3}) 0

theorem value_eq : value = certificate.value :=
  certificate.value_eq_list table {0} {1} (by decide +kernel)
)",
                     certificate.preperiod, certificate.period,
                     number_list(std::span(certificate.values).first(length)), place);
}

}  // namespace

LeanFile assemble(std::string_view about, const std::vector<std::string>& modules, std::string_view proof,
                  const std::vector<std::string>& theorems) {
  LeanFile file;
  file.text = comment(about) + "--\n" +
              comment(fmt::format("Written by `nimber prove`. Check it with Lean {}: `lean FILE.lean`. It imports "
                                  "nothing, and its last lines name the theorems and print their axioms.",
                                  lean_version()));
  std::vector<std::string_view> done;
  for (const std::string& module : modules) append_module(file.text, module, done);
  file.text += proof;
  file.text += '\n';
  for (const std::string& theorem : theorems) {
    file.theorems.push_back("Nimber." + theorem);
    file.text += fmt::format("#print axioms {}\n", file.theorems.back());
  }
  return file;
}

LeanFile certificate_file(std::string_view about, const Certificate& certificate, uint32_t preperiod,
                          const CheckPlan& plan) {
  const OctalRules& rules = certificate.rules;
  const std::string proof = fmt::format(
      R"(
/-! # The certificate -/

namespace Nimber.Game

{options}-- Lean holds its messages until the end, so progress goes straight to stderr.
set_option stderrAsMessages false

{data}
/-! # The game -/

/-- The amounts that a move may take from a heap, by the number of heaps that it leaves there. -/
def rules : Rules where
  leaveNone := {none}
  leaveOne := {one}
  leaveTwo := {two}

{checks}
/-! # The solution -/

{value}
/-- Every heap has that value: a heap of `n` is lost beside a Nim heap of `v` exactly when `v` is `value n`. -/
theorem heap_value (n v : Nat) : Loses (BesideNim (SumMove rules.Step)) ([n], v) ↔ value n = v := by
  rw [value_eq]
  exact certificate_values rules certificate accepted n v

/-- The player to move loses a sum of heaps when their values XOR to zero, and wins when they do not. -/
theorem winner (heaps : List Nat) :
    (Loses (SumMove rules.Step) heaps ↔ (heaps.map value).foldr (· ^^^ ·) 0 = 0) ∧
    (Wins (SumMove rules.Step) heaps ↔ (heaps.map value).foldr (· ^^^ ·) 0 ≠ 0) := by
  rw [value_eq]
  exact certificate_winner rules certificate accepted heaps

/-- The values repeat with period {period} from heap {preperiod}. No other repeat starts sooner, and every period is a
multiple of this one. -/
theorem least : Repeats value {preperiod} {period} ∧
    ∀ start period, 0 < period → Repeats value start period → {preperiod} ≤ start ∧ {period} ∣ period :=
  certificate.least {root} {witnesses} value_eq (by decide +kernel)

end Nimber.Game
)",
      fmt::arg("options", kLeanOptions), fmt::arg("preperiod", preperiod), fmt::arg("period", certificate.period),
      fmt::arg("root", static_cast<uint32_t>(std::sqrt(certificate.period)) + 1),
      fmt::arg("witnesses", number_list(refuting_heaps(certificate))), fmt::arg("data", data(certificate)),
      fmt::arg("none", amounts(rules.leave_none)), fmt::arg("one", amounts(rules.leave_one)),
      fmt::arg("two", amounts(rules.leave_two)), fmt::arg("checks", checks(plan)),
      fmt::arg("value", value_function(certificate)));
  return assemble(about, {"Nimber.Least"}, proof, {"Game.heap_value", "Game.winner", "Game.least"});
}

}  // namespace nimber

// A query, declared once. The command's flags, the fields of a JSON request, Python's keywords and the page's types all
// follow from its declaration in queries.cpp.
#pragma once

#include <functional>
#include <span>
#include <variant>

#include "api/selfplay.hpp"
#include "nimber/formula.hpp"
#include "nimber/misere.hpp"
#include "nimber/study.hpp"
#include "protocol/survey/schedule.hpp"

namespace nimber::protocol {

/// Its flag is its name with '-' for '_'.
struct Field {
  enum class Kind : uint8_t { flag, number, text, texts };

  std::string name;
  Kind kind = Kind::flag;
  std::string value;  ///< What help calls the value, such as "N".
  std::string help;   ///< Empty for an operand, which has no flag.
  bool required = false;
  bool local = false;  ///< It runs a program, so only a caller on this machine has it.
};

/// A front end's values for the fields. Each reader throws InputError in that front end's words.
class Request {
 public:
  virtual ~Request() = default;

  [[nodiscard]] virtual bool is_local() const = 0;
  [[nodiscard]] virtual bool has(const Field& field) const = 0;
  [[nodiscard]] virtual bool flag(const Field& field) const = 0;
  [[nodiscard]] virtual Natural number(const Field& field) const = 0;
  /// One text, unless the field is of several. A number may be read so too.
  [[nodiscard]] virtual std::vector<std::string> texts(const Field& field) const = 0;
};

/// Each call both declares a field and gives its value. With no request, the values are blank.
class Form {
 public:
  explicit Form(const Request* request = nullptr) : request_(request) {}

  std::string operand(std::string name, bool required = true);
  std::vector<std::string> operands(std::string name);
  bool flag(std::string name, std::string help, bool local = false);
  std::optional<std::string> text(std::string name, std::string value, std::string help, bool local = false);
  std::optional<Natural> number(std::string name, std::string value, std::string help);
  Natural required_number(std::string name, std::string value, std::string help);
  /// A number, or "all" for `most`.
  size_t count(std::string name, std::string help, size_t usual, size_t most);

  [[nodiscard]] bool is_local() const { return request_ != nullptr && request_->is_local(); }
  /// Whether the caller chose the time limit.
  [[nodiscard]] bool is_timed() const { return is_local() && request_->has({"timeout", Field::Kind::text, "", "-"}); }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

 private:
  /// Whether there is a value to read.
  bool declare(Field field);

  const Request* request_;
  std::vector<Field> fields_;
};

struct View {
  std::string position;
  std::vector<std::string> rules;
  std::vector<Reading> read;
  bool over = false;
  std::vector<ComponentView> components;
};

struct CheckedProof : Proof {
  ProofCheck check = {};
  std::string file = {};       ///< Where the caller has put the text, if anywhere.
  bool was_cut_short = false;  ///< Lean ran out of time.
};

struct ExportedFormula : Formula {
  std::string exported = {};  ///< Its automaton in the format that was asked for, if any.
};

using Result =
    std::variant<Answer, Table, Summary, Period, Survey, Quotient, Genus, Count, Comparison, Natural, Verification,
                 CheckedProof, std::vector<GameInfo>, View, Move, Match::Reply, Selfplay, ExportedFormula, Claim>;

/// In the order of the command's exit codes.
enum class Status : uint8_t { answered, failed, bad_input, undecided };
Status status(const Result& result);

/// A query with its fields filled in.
struct Task {
  std::optional<double> seconds;  ///< The time limit, unless the caller has one.
  std::function<Result(Budget&)> run;
};

struct Query {
  std::string name;
  std::string summary;
  /// Must do nothing but read the form.
  Task (*read)(Form&);
  std::vector<std::string> examples = {};  ///< In the shell. A query with none is no command.

  [[nodiscard]] Task task(const Request& request) const {
    Form form(&request);
    return read(form);
  }
  [[nodiscard]] std::vector<Field> fields() const {
    Form form;
    read(form);
    return form.fields();
  }
};

std::span<const Query> queries();
/// Null if there is none.
const Query* find_query(std::string_view name);

/// Parts of declarations, for a front end that streams the lines of a batch or of a survey.
SolveOptions solve_options(Form& form);
SurveyOptions survey_options(Form& form);

}  // namespace nimber::protocol

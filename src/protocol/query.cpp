#include "protocol/query.hpp"

#include <algorithm>

namespace nimber::protocol {

using Kind = Field::Kind;

bool Form::declare(Field field) {
  const Field& added = fields_.emplace_back(std::move(field));
  return request_ != nullptr && (is_local() || !added.local) && (added.required || request_->has(added));
}

std::string Form::operand(std::string name, bool required) {
  if (!declare({std::move(name), Kind::text, "", "", required})) return {};
  return std::move(request_->texts(fields_.back())[0]);
}

std::vector<std::string> Form::operands(std::string name) {
  if (!declare({std::move(name), Kind::texts, "", "", true})) return {};
  return request_->texts(fields_.back());
}

bool Form::flag(std::string name, std::string help, bool local) {
  return declare({std::move(name), Kind::flag, "", std::move(help), false, local}) && request_->flag(fields_.back());
}

std::optional<std::string> Form::text(std::string name, std::string value, std::string help, bool local) {
  if (!declare({std::move(name), Kind::text, std::move(value), std::move(help), false, local})) return std::nullopt;
  return request_->texts(fields_.back())[0];
}

std::optional<Natural> Form::number(std::string name, std::string value, std::string help) {
  if (!declare({std::move(name), Kind::number, std::move(value), std::move(help)})) return std::nullopt;
  return request_->number(fields_.back());
}

Natural Form::required_number(std::string name, std::string value, std::string help) {
  const bool given = declare({std::move(name), Kind::number, std::move(value), std::move(help) + " (required)", true});
  return given ? request_->number(fields_.back()) : 0;
}

size_t Form::count(std::string name, std::string help, size_t usual, size_t most) {
  if (!declare({std::move(name), Kind::number, "N|all", std::move(help)})) return usual;
  if (request_->texts(fields_.back())[0] == "all") return most;
  return static_cast<size_t>(request_->number(fields_.back()).capped(most));
}

Status status(const Result& result) {
  const auto judge = []<class Found>(const Found& found) {
    if constexpr (std::same_as<Found, Survey>) {
      if (found.failure) return found.failure == TrialResult::Kind::bad_game ? Status::bad_input : Status::failed;
    } else if constexpr (std::same_as<Found, Verification>) {
      if (found.mismatches > 0) return Status::failed;
    } else if constexpr (std::same_as<Found, CheckedProof>) {
      if (!found.counterexample.empty()) return Status::failed;
      if (found.was_cut_short) return Status::undecided;
    } else if constexpr (std::same_as<Found, Claim>) {
      if (found.status == Claim::Status::refuted) return Status::failed;
    }
    // An answer may have a reason for lacking only its value.
    if constexpr (requires { found.outcome; }) {
      return found.outcome == Outcome::unknown ? Status::undecided : Status::answered;
    } else if constexpr (requires { found.reason; }) {
      return found.reason.empty() ? Status::answered : Status::undecided;
    }
    return Status::answered;
  };
  return std::visit(judge, result);
}

const Query* find_query(std::string_view name) {
  const auto found = std::ranges::find(queries(), name, &Query::name);
  return found == queries().end() ? nullptr : &*found;
}

}  // namespace nimber::protocol

// The pieces that requests and answers are made of. Only this folder sees the JSON library.
#pragma once

#include <nlohmann/json.hpp>

#include "protocol/query.hpp"

namespace nimber::protocol {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json);

/// Null if empty.
Json text_or_null(const std::string& text);
template <class T>
Json or_null(const std::optional<T>& item) {
  return item ? Json(*item) : Json();
}

/// Integers that can pass 2^53 are strings.
Json decimal(const std::optional<Natural>& number);
Json as_json(const std::vector<Ground>& grounds);
Json as_json(const std::vector<Reading>& readings);
/// `empty` if no heap was reached.
Json range_json(const Range& range, bool empty);

Json as_json(const Move& move);
Json as_json(const View& view);
Json as_json(const Match::Reply& reply);
Json as_json(const Selfplay& played);
Json as_json(const Summary& summary);
Json as_json(const Period& period);
Json as_json(const ExportedFormula& found);
Json as_json(const Survey& survey);
Json as_json(const Quotient& quotient);
Json as_json(const Genus& genus);
Json as_json(const Count& count);
Json as_json(const Comparison& comparison);
Json as_json(const Claim& claim);
Json as_json(const Verification& verification);
Json as_json(const CheckedProof& proof);
Json as_json(const std::vector<GameInfo>& games);

/// A number is a JSON integer, or a string in the notation's forms.
class JsonRequest final : public Request {
 public:
  JsonRequest(std::string_view text, bool local);

  [[nodiscard]] bool is_local() const override { return local_; }
  [[nodiscard]] bool has(const Field& field) const override { return !value(field).is_null(); }
  [[nodiscard]] bool flag(const Field& field) const override;
  [[nodiscard]] Natural number(const Field& field) const override;
  [[nodiscard]] std::vector<std::string> texts(const Field& field) const override;

 private:
  [[nodiscard]] const Json& value(const Field& field) const;

  Json fields_;
  bool local_;
};

}  // namespace nimber::protocol

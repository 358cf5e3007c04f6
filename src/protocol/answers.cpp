// Answers about a position, and tables, as JSON.
#include <array>
#include <cstring>
#include <utility>

#include "core/text.hpp"
#include "protocol/json.hpp"
#include "protocol/protocol.hpp"

namespace nimber::protocol {
namespace {

Json explanation_json(const Explanation& explanation) {
  Json components = Json::array();
  for (const Explanation::Component& component : explanation.components) {
    Json options = Json::array();
    for (const auto& [text, value] : component.options) options.push_back({{"text", text}, {"value", decimal(value)}});
    components.push_back({{"text", component.text},
                          {"value", decimal(component.value)},
                          {"options", options},
                          {"more_options", component.more_options},
                          {"element", text_or_null(component.element)}});
  }
  Json step;
  if (const auto& found = explanation.step)
    step = {{"bit", found->bit}, {"component", found->component}, {"target", decimal(found->target)}};
  return {{"lines", explanation.lines},
          {"components", components},
          {"sum", decimal(explanation.sum)},
          {"step", step},
          {"product", text_or_null(explanation.product)}};
}

// With `columns` above 0, a list of lists. Written directly: a tree of JSON nodes would take twenty times the memory.
void write_list(const char* field, size_t count, const auto& text_at, size_t columns, const Sink& sink) {
  std::string text = fmt::format(R"(,"{}":[)", field);
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) text += ',';
    if (columns > 0 && i % columns == 0) text += '[';
    text.append("\"").append(text_at(i)).append("\"");
    if (columns > 0 && (i + 1) % columns == 0) text += ']';
    if (text.size() > 1 << 16) sink(std::exchange(text, {}));
  }
  sink(text + "]");
}

// An object's text without its braces.
std::string members(const Json& object) {
  const std::string text = dump(object);
  return text.substr(1, text.size() - 2);
}

// A position seldom has anything to escape, and then needs no copy.
void write_string(const std::string& text, const Sink& sink) {
  // Chunks of a fixed length, which the compiler turns into vector code.
  unsigned char special = 0;
  for (size_t start = 0; start < text.size(); start += 64) {
    std::array<unsigned char, 64> chunk{};
    chunk.fill(' ');
    std::memcpy(chunk.data(), &text[start], std::min(chunk.size(), text.size() - start));
    for (const unsigned char c : chunk)
      special |= static_cast<unsigned char>((c < ' ') | (c > '~') | (c == '"') | (c == '\\'));
  }
  if (special != 0) return sink(dump(text));
  sink("\"");
  sink(text);
  sink("\"");
}

void write(const Answer& answer, const Sink& sink) {
  const Json fields{{"convention", name(answer.convention)},
                    {"outcome", name(answer.outcome)},
                    {"value", decimal(answer.value)},
                    {"basis", basis(answer.grounds)},
                    {"grounds", as_json(answer.grounds)},
                    {"reason", text_or_null(answer.reason)},
                    {"rules", answer.rules},
                    {"read", as_json(answer.read)},
                    {"more_moves", answer.more_moves}};
  sink(R"({"position":)");
  write_string(answer.position, sink);
  sink("," + members(fields) + R"(,"moves":[)");
  for (const Move& move : answer.moves) {
    sink(fmt::format(R"({}{{"text":{},"result":)", &move == answer.moves.data() ? "" : ",", dump(move.text)));
    write_string(move.result, sink);
    sink(fmt::format(R"(,"component":{}}})", move.component));
  }
  sink(answer.explanation ? R"(],"explanation":)" + dump(explanation_json(*answer.explanation)) + "}" : "]}");
}

void write(const Table& table, const Sink& sink) {
  sink("{" + members(range_json(table, table.values.size() == 0 &&
                                           (table.width == 0 || (table.grounds.empty() && !table.reason.empty())))));
  if (table.width > 0)
    write_list(
        "positions", table.positions.size(), [&](size_t i) { return table.positions[i].to_string(); },
        table.width == 1 ? 0 : table.width, sink);
  if (table.columns > 0 || table.width == 2) sink(R"(,"axes":)" + dump(table.axes));
  sink(R"(,"names":)" + dump(table.names));
  write_list("values", table.values.size(), [&](size_t i) { return table.text(i); }, table.columns, sink);
  sink("}");
}

void write(const Natural& value, const Sink& sink) { sink(R"({"value":")" + value.to_string() + R"("})"); }

template <class Found>
void write(const Found& found, const Sink& sink) {
  sink(dump(as_json(found)));
}

}  // namespace

Json as_json(const std::vector<Ground>& grounds) {
  return mapped(grounds, [](const Ground& ground) -> Json {
    return {{"game", ground.game}, {"kind", name(ground.kind)}, {"detail", ground.detail}};
  });
}

Json as_json(const std::vector<Reading>& readings) {
  Json list = Json::array();
  for (const Reading& read : readings) {
    list.push_back({{"source", read.source},
                    {"format", text_or_null(read.format)},
                    {"vertices", or_null(read.vertices)},
                    {"edges", or_null(read.edges)},
                    {"ground", or_null(read.ground)},
                    {"notes", read.notes},
                    {"text", read.text()}});
  }
  return list;
}

Json range_json(const Range& range, bool empty) {
  return {{"game", range.game},
          {"description", range.description},
          {"convention", name(range.convention)},
          {"from", decimal(range.from)},
          {"to", empty ? Json() : decimal(range.to)},
          {"basis", basis(range.grounds)},
          {"grounds", as_json(range.grounds)},
          {"reason", text_or_null(range.reason)},
          {"warnings", range.warnings},
          {"where", or_null(range.where)}};
}

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json decimal(const std::optional<Natural>& number) { return number ? Json(number->to_string()) : Json(); }

Json as_json(const Move& move) { return {{"text", move.text}, {"result", move.result}, {"component", move.component}}; }

Json as_json(const Scene& scene) {
  Json json{{"kind", std::array{"list", "heaps", "grid", "graph"}.at(static_cast<size_t>(scene.kind))}};
  for (const Natural& heap : scene.heaps) json["heaps"].push_back(decimal(heap));
  if (scene.kind == Scene::Kind::grid) json["rows"] = scene.rows;
  if (!scene.labels.empty()) json["labels"] = scene.labels;
  if (scene.kind != Scene::Kind::graph) return json;
  json["vertices"] = scene.vertices;
  json["edges"] = scene.edges;
  if (scene.directed) json["directed"] = true;
  if (scene.marked) json["marked"] = *scene.marked;
  if (!scene.played.empty()) json["played"] = scene.played;
  return json;
}

Json as_json(const View& view) {
  Json components = Json::array();
  for (const ComponentView& part : view.components) {
    Json moves = Json::array();
    for (const ComponentView::LegalMove& move : part.moves) {
      moves.push_back(as_json(move));
      moves.back()["leaves"] = mapped(move.leaves, [](const Scene& scene) { return as_json(scene); });
    }
    components.push_back({{"game", part.game},
                          {"text", part.text},
                          {"scene", as_json(part.scene)},
                          {"moves", std::move(moves)},
                          {"more_moves", part.more_moves}});
  }
  return {{"position", view.position},
          {"rules", view.rules},
          {"read", as_json(view.read)},
          {"over", view.over},
          {"components", std::move(components)}};
}

Json as_json(const Match::Reply& reply) {
  return {{"outcome", name(reply.outcome)},
          {"move", reply.move ? as_json(*reply.move) : Json()},
          {"reason", text_or_null(reply.reason)}};
}

Json as_json(const Selfplay& played) {
  Json games = Json::array();
  for (const auto& [won, positions] : played.games) games.push_back({{"won", won}, {"positions", positions}});
  return {{"games", std::move(games)}, {"reason", text_or_null(played.reason)}};
}

void write_json(const Result& result, const Sink& sink) {
  std::visit([&](const auto& found) { write(found, sink); }, result);
}

std::string to_json(const Result& result) {
  std::string text;
  write_json(result, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string heading_json(const Table& table) { return dump(range_json(table, false)); }

}  // namespace nimber::protocol

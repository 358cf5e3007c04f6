// nimber._core: the queries, from JSON to JSON, within limits that Python sets. nimber/_ask.py is its caller.
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <numeric>

#include "nimber/host.hpp"
#include "nimber/plot.hpp"
#include "protocol/protocol.hpp"
#include "rule.hpp"

namespace nimber::python {
namespace {

using namespace py::literals;

std::string read_through(py::handle context, const std::string& path) {
  const py::gil_scoped_acquire gil;
  try {
    return context.attr("read")(path).cast<std::string>();
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_OSError)) throw;
    throw InputError("cannot read '" + path + "': " + py::str(error.value().attr("strerror")).cast<std::string>());
  }
}

// Runs `query` without the GIL, within the limits of a nimber._context.Context. Signal handlers run when progress is
// due, and one that raises cancels the query.
template <class Query>
auto within(py::handle context, std::optional<double> seconds, const Query& query) {
  std::atomic<bool> cancelled = false;
  std::optional<py::error_already_set> raised;
  Limits limits{.seconds = seconds,
                .memory = context.attr("memory").cast<uint64_t>(),
                .threads = context.attr("threads").cast<unsigned>(),
                .cancel = &cancelled};
  limits.progress = [&](const Progress& /*progress*/) {
    const py::gil_scoped_acquire gil;
    if (cancelled || PyErr_CheckSignals() == 0) return;
    raised.emplace();
    cancelled = true;
  };
  limits.read_file = [context](const std::string& path) { return read_through(context, path); };
  limits.warn = [](const std::string& doubt) {
    const py::gil_scoped_acquire gil;
    if (PyErr_WarnEx(PyExc_UserWarning, doubt.c_str(), 2) != 0) throw py::error_already_set();
  };
  for (const py::handle rule : context.attr("rules")) limits.games.push_back(game_of(rule));

  std::optional<std::invoke_result_t<Query, Budget&>> result;
  try {
    const py::gil_scoped_release released;
    Budget budget(std::move(limits));
    result = query(budget);
  } catch (const Error&) {
    if (!raised) throw;
  }
  if (raised) throw py::error_already_set(*raised);
  return std::move(result).value();
}

// A view of the library's own memory, which `owner` keeps alive. It is signed, so that differences do not wrap round.
// Values past 31 bits must become Python's ints.
py::object array_of(const ValueList& values, const py::capsule& owner) {
  const std::span<const uint32_t> narrow = values.narrow();
  if (narrow.size() == values.size() && std::reduce(narrow.begin(), narrow.end(), 0U, std::bit_or()) <= INT32_MAX) {
    return py::array_t<int32_t>(static_cast<py::ssize_t>(narrow.size()),
                                reinterpret_cast<const int32_t*>(narrow.data()), owner);
  }
  py::list wide(values.size());
  for (size_t i = 0; i < values.size(); ++i) wide[i] = to_int(values[i]);
  return py::module_::import("numpy").attr("array")(wide, "dtype"_a = "object");
}

// A table's lists go as arrays, and all else as JSON.
py::tuple ask(const std::string& query, const std::string& request, bool timed, py::handle context) {
  const protocol::Task task = protocol::read_task(*protocol::find_query(query), request, true);
  const auto seconds = timed ? context.attr("seconds").cast<std::optional<double>>() : task.seconds;
  protocol::Result result = within(context, seconds, task.run);
  py::dict lists;
  if (const auto* found = std::get_if<protocol::ExportedFormula>(&result))
    lists["_draw"] = py::cpp_function([formula = *found] { return plot(formula); });
  if (!std::holds_alternative<Table>(result)) return py::make_tuple(protocol::to_json(result), lists);

  auto made = std::make_unique<Table>(std::get<Table>(std::move(result)));
  const py::capsule owner(made.get(), [](void* held) { delete static_cast<Table*>(held); });
  const Table* listed = made.release();
  const auto rows = [&](const ValueList& values, size_t columns) {
    const py::object array = array_of(values, owner);
    array.attr("setflags")("write"_a = false);
    return columns == 0 ? array : array.attr("reshape")(-1, columns);
  };
  lists["values"] = rows(listed->values, listed->columns);
  if (listed->has_infinite) {
    const py::object marked = lists["values"].attr("astype")("object");
    for (const auto& [mark, word] : {std::pair(Table::kDrawn, "draw"), std::pair(Table::kInfinite, "inf")})
      marked[marked.attr("__eq__")(mark)] = word;
    lists["values"] = marked;
  }
  if (listed->columns > 0 || listed->width == 2) lists["axes"] = listed->axes;
  if (listed->width > 0) lists["positions"] = rows(listed->positions, listed->width == 1 ? 0 : listed->width);
  lists["_draw"] = py::cpp_function([owner, listed] {
    if (listed->values.size() == 0) throw InputError("the table is empty, so there is nothing to plot");
    const py::gil_scoped_release released;
    return plot(*listed);
  });
  return py::make_tuple(protocol::heading_json(*listed), lists);
}

Natural calculated(const std::string& expression, py::handle context) {
  return within(context, std::nullopt, [&](Budget& budget) { return calculate(expression, budget); });
}

// A message may quote bytes of a file that are no UTF-8.
void raise_as(const char* kind, const Error& error, const py::tuple& place) {
  const py::object type = py::module_::import("nimber._errors").attr(kind);
  const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
  PyErr_SetObject(type.ptr(), type(message, *place).ptr());
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature.
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error, py::make_tuple(error.line(), error.column()));
  } catch (const Undecided& error) {
    raise_as("Undecided", error, py::tuple());
  } catch (const Error& error) {
    raise_as("Error", error, py::tuple());
  }
}

}  // namespace
}  // namespace nimber::python

PYBIND11_MODULE(_core, core) {
  using namespace nimber::python;
  py::register_local_exception_translator(translate);
  core.def("version", nimber::version);
  core.def("host_limits", [] {
    const nimber::Limits limits = nimber::host_limits();
    return std::pair(limits.memory, limits.threads);
  });
  core.def("is_free_name", nimber::is_free_name);
  core.def("queries", nimber::protocol::queries_json);
  core.def("number", [](const std::string& digits) { return nimber::Natural::from_digits(digits); });
  core.def("ask", ask);
  core.def("calculate", calculated);
}

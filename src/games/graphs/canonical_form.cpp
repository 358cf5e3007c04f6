#include "games/graphs/canonical_form.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

// nauty's header uses the C spelling.
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier)
#include <nauty.h>

namespace nimber {
namespace {

// nauty keeps its work space from call to call, one for each thread.
struct WorkSpace {
  ~WorkSpace() {
    nauty_freedyn();
    nautil_freedyn();
    naugraph_freedyn();
  }
};

}  // namespace

std::string canonical_form(size_t vertices, std::span<const Edge> edges) {
#if HAVE_TLS
  thread_local const WorkSpace work_space;
#else
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
#endif
  const size_t words = (vertices + WORDSIZE - 1) / WORDSIZE;
  std::vector<graph> given(words * vertices);
  std::vector<graph> relabelled(given.size());
  const auto mask = [](size_t vertex) { return setword{1} << (WORDSIZE - 1 - vertex % WORDSIZE); };
  for (const auto& [a, b] : edges) {
    given[a * words + b / WORDSIZE] |= mask(b);
    given[b * words + a / WORDSIZE] |= mask(a);
  }
  DEFAULTOPTIONS_GRAPH(options);
  options.getcanon = TRUE;
  options.digraph = std::ranges::any_of(edges, [](const Edge& edge) { return edge.first == edge.second; });
  statsblk statistics;
  std::vector<int> scratch(3 * vertices);
  // nauty ends the process if malloc fails, so first see that its work space is there to be had. A thread keeps that
  // of a small graph. When memory is short, each of its many arrays takes whole pages.
  constexpr size_t kKeptVertices = 319;
  constexpr size_t kPages = size_t{1} << 20;
  thread_local size_t ready = 0;
  if (vertices > ready)
    ::operator delete(::operator new(sizeof(setword) * words * (2000 + vertices) + 256 * vertices + kPages));
  ready = vertices > kKeptVertices ? 0 : std::max<size_t>(ready, vertices);
  densenauty(given.data(), scratch.data(), &scratch[vertices], &scratch[2 * vertices], &options, &statistics,
             static_cast<int>(words), static_cast<int>(vertices), relabelled.data());

  std::string form = std::to_string(vertices) + ":";
  size_t place = 0;
  for (size_t a = 0; a < vertices; ++a) {
    for (size_t b = 0; b <= a; ++b, ++place) {
      if (place % 8 == 0) form += '\0';
      if ((relabelled[a * words + b / WORDSIZE] & mask(b)) != 0)
        form.back() = static_cast<char>(form.back() | 1 << place % 8);
    }
  }
  return form;
}

}  // namespace nimber

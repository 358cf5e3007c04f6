"""Checks that includes point the right way: a layer may include only itself and the layers before it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^">]+)[">]', re.MULTILINE)

# A library, and the only paths that may include it.
CONFINED = {
    r"gmp(xx)?\.h": ("src/core/natural.cpp",),
    r"hwy/.*": ("src/heap/kernel/", "src/games/cram/"),
    r"xxhash\.h": ("src/heap/checkpoint_format.cpp",),
    r"lua\.hpp": ("src/rules/lua/",),
    r"nauty\.h": ("src/games/graphs/canonical_form.cpp",),
    r"iconv\.h": ("src/input/decode.cpp",),
    r"utf8proc\.h": ("src/input/decode.cpp", "src/core/scanner.cpp"),
    r"cgraph\.h": ("src/input/dot.cpp",),
    r"expat\.h": ("src/input/graphml.cpp",),
    r"nlohmann/.*": ("src/protocol/",),
    r"CLI/.*": ("cli/arguments.cpp",),
    r"microhttpd\.h": ("cli/server/http.cpp",),
    r"mpi\.h": ("cli/mpi/",),
    r"fmt/.*": ("src/", "cli/"),
    # The engine prints nothing and is to run where there are no files or signals. Only a caller asks the host.
    r"iostream|fstream|filesystem|cstdio|csignal|unistd\.h": ("cli/", "src/host/"),
}
# The naive solver may see a game's rules, but none of the code that it checks.
CHECK_MAY_INCLUDE = re.compile(r"(core|check)/.*|model/(game|sum|decision)\.hpp|heap/(code|amounts)\.hpp")
# Lean trusts no certificate, so the writer of one may make its automata as the prover does.
CERTIFICATES_MAY_INCLUDE = re.compile(r"(core|check)/.*|formula/(prove/.*|automaton\.hpp|linear\.hpp)")
# The prover of formulas and their guesser meet only in plain data.
APART = {
    "src/formula/prove/": r"formula/(guess/.*|say/.*|scan|polyhedron|pattern|finder)\.hpp",
    "src/formula/guess/": r"formula/(prove|say)/.*",
}
# Limits also carries the caller's surroundings. The layers below the queries are handed those, and never ask a budget.
SURROUNDINGS = re.compile(r"limits\(\)\.(read_file|games|checkpoint|warn|layout)")


def faults(root: Path) -> Iterator[str]:
    listed = re.search(r"set\(NIMBER_LAYERS ([^)]*)\)", (root / "src/CMakeLists.txt").read_text())
    layers = listed.group(1).split() if listed else []
    for file in sorted(path for top in ("include", "src", "cli") for path in (root / top).rglob("*.[ch]pp")):
        name = file.relative_to(root).as_posix()
        top, layer = name.split("/")[:2]
        if top == "src" and layer not in layers:
            yield f"{name}: its folder is not in NIMBER_LAYERS"
            continue
        allowed = layers[: layers.index(layer) + 1] if top == "src" else layers if top == "cli" else []
        if top == "src" and "api" in layers and "api" not in allowed and SURROUNDINGS.search(file.read_text()):
            yield f"{name}: asks a budget for the caller's surroundings"
        may_include = CERTIFICATES_MAY_INCLUDE if name.startswith("src/check/rule/") else CHECK_MAY_INCLUDE
        for target in INCLUDE.findall(file.read_text()):
            folder = target.split("/")[0]
            if ".." in target or (folder in layers and folder not in allowed):
                yield f"{name}: includes {target}, which lies in a later layer"
            elif layer == "check" and folder in layers and not may_include.fullmatch(target):
                yield f"{name}: includes {target}, which is solving code"
            for place, pattern in APART.items():
                if name.startswith(place) and re.fullmatch(pattern, target):
                    yield f"{name}: includes {target}, but the guesser and the prover must stay apart"
            for pattern, places in CONFINED.items():
                if re.fullmatch(pattern, target) and not name.startswith(places):
                    yield f"{name}: includes {target}, which belongs in {' or '.join(places)}"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent))
    sys.exit("\n".join(found) or None)

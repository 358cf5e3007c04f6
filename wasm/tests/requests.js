// The requests on which the WebAssembly engine is held against the native one. Each is [query, fields].
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./installed.js";

const KNOWN = join(ROOT, "tests/known");

function rows(file) {
  const [names, ...lines] = readFileSync(join(KNOWN, file), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return lines.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

export function* knownPositions() {
  for (const file of readdirSync(join(KNOWN, "games"))) {
    for (const { position, convention, size } of rows(`games/${file}`)) {
      const misere = convention === "misere";
      yield ["solve", { position, misere, moves: 20 }];
      if (size !== "small") continue;
      yield ["solve", { position, misere, explain: true }];
      yield ["view", { position }];
      yield ["reply", { position, misere }];
      yield ["genus", { position }];
    }
  }
}

/** Unless `whole`, the few that are benchmarks, and take minutes in all, are cut to their first heaps. */
export function* knownGames(whole) {
  const opening = (game, to) => ["table", { game, to, summary: true }];
  for (const { code, preperiod } of rows("octal-periods.tsv"))
    yield whole || preperiod <= 200_000 ? ["period", { game: code }] : opening(code, 200_000);
  for (const { code, last_heap } of rows("octal-benchmark.tsv"))
    yield opening(code, whole ? last_heap : last_heap / 16);
  for (const { game, to, speed } of rows("misere-quotients.tsv"))
    if (whole || speed === "quick") yield ["quotient", { game, to: to === "-" ? undefined : to }];
}

/** Each formula that is found, and each proved one at work on numbers past 32 and 64 bits. */
export function* knownFormulas() {
  for (const { rule, flags, status } of rows("formulas.tsv")) {
    if (status === "none") continue;
    const [, file, settings] = rule.match(/^@([^,]*)(.*)/) ?? [];
    const lua = file ? readFileSync(join(ROOT, file), "utf8") : rule;
    const game = `rule["${lua.replaceAll('"', "'")}"${settings ?? ""}]`;
    const [misere, values] = [flags === "--misere", flags === "--values"];
    yield ["formula", { game, misere, values }];
    if (status !== "proved" || values) continue;
    const count = lua.match(/function moves\((.*?)\)/)?.[1].split(",").length ?? 1;
    const numbers = [2n ** 64n + 3n, 2n ** 32n + 1n, 5n].slice(0, count);
    yield ["solve", { position: `${game}(${numbers})`, misere, moves: 5, explain: true }];
  }
}

const EDGES = [2n ** 31n, 2n ** 32n, 2n ** 33n, 2n ** 53n, 2n ** 63n, 2n ** 64n, 2n ** 65n];
const PERIODIC = ["nim", "kayles", "dawsons-chess", "lasker", "take[1,3,4]", "allbut[2,3,7]", "0.3F", "0.156"];

/** Numbers near the ends of 32 and 64 bits, wherever a request can hold one. None needs long work. */
export function* aroundTheEdges(seed, rounds) {
  let state = BigInt(seed);
  function below(limit) {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % limit;
  }
  const pick = (list) => list[below(list.length)];
  const small = () => 1 + below(7);

  for (let round = 0; round < rounds; round++) {
    // Just past an edge, a number that is cut short looks small and valid.
    const edge = EDGES[round % EDGES.length];
    const big = () => edge + BigInt(below(8) - 2);
    const any = () => (below(2) ? big() : small());
    const game = pick(PERIODIC);
    const positions = [
      `nim(${big()},${any()},${any()})`,
      `${game}(${big()},${any()}) + ${pick(PERIODIC)}(${any()})`,
      `take[1-${big()}](${big()},${small()})`,
      `take[${big()}](${small()})`,
      `wythoff(${big()},${big()})`,
      `moore[${big()}](${small()},${small()},${small()})`,
      `moore[2](${big()},${big()},${any()},${any()})`,
      `staircase(${big()},${any()},${big()})`,
      `fibonacci(${big()},${any()})`,
      `${pick(["turtles", "mock-turtles", "ruler"])}(heads ${small()},${big()})`,
      `turning[1-${big()}](HTH)`,
      `${pick(["cram", "notakto"])}(${small()}x${big()})`,
      `chomp(${big()},${any()})`,
      `node-kayles(path[${big()}])`,
      `rule["if n > 0 then move(n - 1) end if n == 2 then copies(k, 1) end",k=${big()}](${small()})`,
      `rule["if n > 0 then move((n * k + k // 3) % n) end",k=${big()}](${small()})`,
      `rule["if n > 0 then move(#(('x'):rep(9):sub(k)) % n) end",k=${big()}](${small()})`,
      `rule["local s = 'xyz' if n > 0 then move(((s:find('', k) or 9) + (s:byte(k) or 5) + #s:sub(-k, k) + #string.pack('lTs', k, k, s)) % n) end",k=${big()}](${small()})`,
      // The search must tell a large number from the small one that it would be cut to.
      `rule["if n > 0 and n < 9 or n > k then move(n - 1) end if n > k then move(n % 4) end",k=${edge - 4n}](${big()})`,
      `rule["function moves(a, b) if a > k then move(a - 1, b) move(b, 0) end if b > 0 then move(a, b - 1) end end",k=${edge - 4n}](${big()},${small()})`,
      `rule["for t = 1, n // 2 do move(n - t) end"](${big()} of ${small()})`,
      `rule["if n > 0 then move(#divisors(k + n) % n) move(isqrt(k) % n) move((k >> 31) % n) end",k=${big()}](${small()})`,
    ];
    for (const position of positions) yield ["solve", { position, moves: 5 }];
    for (const position of positions.slice(0, 2)) yield ["solve", { position, explain: true }];
    yield ["solve", { position: positions[0], misere: true }];
    yield ["solve", { position: `kayles(${big()},${small()})`, misere: true, moves: 3 }];
    yield ["solve", { position: "3 5 7", moves: big() }];
    yield ["view", { position: pick(positions.slice(0, 10)), moves: 3 }];
    yield ["reply", { position: positions[0] }];
    for (const position of ["nim(3,4,5)", positions[0], "staircase(3,4,5)", "moore[2](3,4,5)", "kayles(7)"])
      yield ["move", { position, move: pick([`take ${any()} from heap ${any()}`, `${any()} ${any()}`]) }];
    yield ["table", { game, from: edge - 5n, to: edge + 5n }];
    yield ["table", { game, from: edge - 20n, to: edge + 20n, losing: true }];
    yield ["table", { game: "kayles", from: small(), to: big(), summary: true }];
    yield ["table", { game: "moore[2]", to: 1, heaps: big() }];
    yield ["count", { game, to: big(), heaps: small(), mod: big() }];
    yield ["count", { game: "kayles", to: 20, heaps: big(), mod: 1000000007 }];
    yield ["compare", { first: "kayles", second: game, from: big(), to: 2n * edge }];
    yield ["period", { game: "kayles", to: big() }];
    yield ["verify", { game: "nim", to: small(), heaps: big() }];
    yield ["calc", { expression: `${big()} * ${big()} + ${big()}` }];
    yield ["solve", { position: `nim(1^${big()},0^${big()})` }];
    yield ["solve", { position: `nim(2^${big()})` }];
    yield ["selfplay", { game: "nim", heaps: 3, to: 9, games: 2, seed: big() }];
  }
}

/** The other queries, and every way to refuse. */
export const OTHERS = [
  ["games", {}],
  ["survey", { patterns: ["0.0?", "take[1,?]"], to: 2000 }],
  ["prove", { game: "kayles" }],
  ["prove", { game: "rule[for k = 1, n // 2 do move(n - k) end]", misere: true }],
  ["claim", { game: "nim", heaps: 3, lost: "a ~ b ~ c == 0" }],
  ["claim", { game: "0.07", from: 4, value: "g(n + 12)" }],
  ["count", { game: "wythoff", to: "10^18", where: "a < b", total: "a + b" }],
  ["table", { game: "chomp(3x?)", from: 1, to: 12 }],
  ["table", { game: "rule[if n > 0 then move(n % 5 + 1) end]", to: 9 }],
  ["verify", { game: "wythoff", to: 20 }],
  ["table", { game: "wythoff", to: 30 }],
  ["table", { game: "grundy", to: 5000 }],
  ["solve", { position: "nim(３,4) + kayles(10^3000)" }],
  ["solve", { position: "nim(3,é)" }],
  ["solve", { position: "node-kayles(@edges.txt)" }],
  ["solve", { position: "rule[@rule.lua](3)" }],
  ["solve", { position: "graph[@arcs.txt](a)" }],
  ["survey", { patterns: "@games.txt", to: 10 }],
  ["solve", { position: 'rule["error(n)"](3)' }],
  ["solve", { position: 'rule["local function f() return 1 + f() end f()"](3)' }],
  ["solve", { position: `rule["move(${"(".repeat(300)}0${")".repeat(300)})"](3)` }],
  ["solve", { position: "rule[\"local function f() ('x'):gsub('.', f) end f()\"](3)" }],
  ["solve", { position: 'rule["if n > 0 then move(math.floor(n * 0.1 * 10) - 1) end"](50)' }],
  ["solve", { position: 'rule["if n > 0 then move(n - 1) end"](200000)' }],
  ["solve", { position: "hackenbush(path[50000])", moves: 1, no_results: true }],
  ["solve", {}],
  ["nonsense", {}],
];

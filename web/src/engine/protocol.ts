// The shapes of the engine's answers, as docs/json.md describes them. The npm package publishes them too.
import type { Requests } from "./requests.js";

/** A natural number in decimal. It may be far past 2^53. */
export type Natural = string;

export type Outcome = "win" | "loss" | "draw" | "unknown";
export type Convention = "normal" | "misere";
export type PeriodStatus = "proved" | "observed" | "none";

/** What an answer rests on, for each of its games. */
export interface Grounded {
  basis: string;
  grounds: { game: string; kind: string; detail: string }[];
  /** Why the answer is unknown, or stops short. */
  reason: string | null;
}

/** What was made of a graph. */
export interface Reading {
  source: string;
  format: string | null;
  vertices: number | null;
  edges: number | null;
  ground: string | null;
  notes: string[];
  /** All of that in words. */
  text: string;
}

/** How far long work has come. */
export interface Progress {
  /** What `done` counts, such as "heaps". */
  counted: string;
  done: number;
  total?: number;
}

export interface Move {
  text: string;
  result: string;
  component: number;
}

/** `labels` are what moves call each heap. */
export type HeapsScene = { kind: "heaps"; heaps: Natural[]; labels?: string[] };
/** `labels` are what moves call each column, if not a letter. A row of coins, H and T, has them. */
export type GridScene = { kind: "grid"; rows: string[]; labels?: string[] };
export type GraphScene = {
  kind: "graph";
  vertices: string[];
  edges: [number, number][];
  directed?: boolean;
  /** The vertex that holds the token if the graph is directed, or else the ground. */
  marked?: number;
  /** The vertex, or the ends of the edge, that the last move chose. */
  played?: string[];
};
export type Scene = HeapsScene | GridScene | GraphScene | { kind: "list" };

export interface LegalMove extends Move {
  leaves: Scene[];
}

export interface Component {
  game: string;
  text: string;
  scene: Scene;
  moves: LegalMove[];
  more_moves: boolean;
}

export interface View {
  position: string;
  rules: string[];
  read: Reading[];
  over: boolean;
  components: Component[];
}

export interface Explanation {
  lines: string[];
  components: {
    text: string;
    value: Natural | null;
    options: { text: string; value: Natural | null }[];
    more_options: boolean;
    /** In a misère quotient. */
    element: string | null;
  }[];
  sum: Natural | null;
  step: { bit: number; component: number; target: Natural } | null;
  product: string | null;
}

export interface Solution extends Grounded {
  position: string;
  convention: Convention;
  outcome: Outcome;
  value: Natural | null;
  rules: string[];
  read: Reading[];
  moves: Move[];
  more_moves: boolean;
  explanation?: Explanation;
}

/** What is said of any range of heaps. */
export interface Range extends Grounded {
  game: string;
  description: string;
  convention: Convention;
  from: Natural;
  /** Null if no heap was reached. */
  to: Natural | null;
  warnings: string[];
  /** The expression that chose the positions. */
  where: string | null;
}

export interface Table extends Range {
  /** Where play has cycles, a value may be infinite: "draw", or "inf" for a win. */
  values: Natural[] | Natural[][];
  /** What an expression calls the position's numbers. */
  names: string[];
  /** For a game of two numbers, what they stand for: down, then across. */
  axes?: [string, string];
  /** The position of each value, for a game of three or more numbers, or if only some are listed. */
  positions?: Natural[] | Natural[][];
}

/** What `table` gives with `summary`. */
export interface Summary extends Range {
  count?: Natural;
  last: Natural | null;
  max: Natural | null;
  sum: Natural;
  zeros: Natural;
}

export interface Count extends Range {
  heaps: Natural;
  unordered: boolean;
  mod: Natural | null;
  losing: Natural | null;
  winning: Natural | null;
  drawn: Natural | null;
  /** In decimal, and perhaps negative. */
  total: string | null;
}

export interface Claim extends Grounded {
  game: string;
  description: string;
  convention: Convention;
  names: string[];
  statement: string;
  status: "proved" | "refuted" | "holds" | "unknown";
  counterexample: Natural[] | null;
  /** What the claim says of the counterexample, and what is true of it. */
  claimed: string | null;
  actual: string | null;
  checked_to: Natural | null;
  /** How many were checked one by one. */
  positions: number;
}

export interface Comparison extends Grounded {
  games: [string, string];
  convention: Convention;
  from: Natural;
  first_difference: Natural | Natural[] | null;
  values: [Natural, Natural] | null;
  outcomes: [Outcome, Outcome] | null;
  where: string | null;
  equal_to: Natural | null;
  equal_for_ever: boolean;
}

export interface Period {
  game: string;
  description: string;
  status: PeriodStatus;
  preperiod: Natural | null;
  period: Natural | null;
  saltus: Natural | null;
  computed_to: number;
  largest: number | null;
  largest_heap: number | null;
  rare_count: number | null;
  last_rare: number | null;
  outcomes: {
    status: PeriodStatus;
    preperiod: Natural | null;
    period: Natural | null;
    losing: number[];
    more_losing: boolean;
  } | null;
  basis: string;
  reason: string | null;
}

/** Reads the numbers side by side, most significant digit first. Where it has no transition, it rejects. */
export interface Automaton {
  tracks: string[];
  is_base: boolean;
  factor: number;
  second_place: number;
  start: number;
  accepting: number[];
  transitions: [from: number, digits: number[], to: number][];
}

export interface Formula {
  game: string;
  description: string;
  convention: Convention;
  values: boolean;
  names: string[];
  status: PeriodStatus;
  statement: string | null;
  expression: string | null;
  numeration: string | null;
  states: number | null;
  automaton: Automaton | null;
  /** The automaton in the `format` that was asked for. */
  export: string | null;
  /** Every position with its numbers below these was computed. */
  table: number[];
  basis: string | null;
  reason: string | null;
}

export interface Survey extends Record<PeriodStatus | "games" | "to" | "unfinished" | "skipped", number> {
  notes: string[];
  lines: (Period & { version: number; checksum?: string })[];
  reason: string | null;
}

export interface Genus extends Grounded {
  position: string;
  genus: string | null;
  value: Natural | null;
  exponents: Natural[];
  tame: boolean | null;
  read: Reading[];
}

/** Only the native command runs Lean, so `checked` is false. */
export interface Proof {
  game: string;
  description: string;
  convention: Convention;
  text: string | null;
  /** For a formula: the main theorem, in Lean. */
  statement: string | null;
  counterexample: Natural[] | null;
  theorems: string[];
  checked: boolean;
  period: Period | null;
  heaps: number | null;
  reason: string | null;
}

export interface Quotient {
  game: string;
  description: string;
  status: "complete" | "partial";
  to: number | null;
  checked: boolean;
  basis: string;
  generators: { position: string; element: string }[];
  positions: { position: string; element: string }[];
  read: Reading[];
  order: number;
  losing: number;
  relations: string[];
  losing_elements: string[];
  /** The element of each heap from 0. Where there is a period, it gives the rest. */
  heaps: string[];
  preperiod: number | null;
  period: number | null;
  /** Why the quotient is partial. */
  reason: string | null;
}

export interface Sweep {
  game: string;
  description: string;
  convention: Convention;
  basis: string;
  positions: number;
  losing: number;
  mismatches: number;
  first_mismatch: string | null;
  /** Why the sweep stopped short. */
  reason: string | null;
  facts: {
    nonzero_positions: number;
    nonzero_with_move_to_zero: number;
    zero_positions: number;
    zero_with_move_to_zero: number;
  } | null;
}

export interface CatalogueEntry {
  name: string;
  syntax: string;
  rules: string;
  example: string;
  game: string;
  source: string;
}

export interface PlayedGame {
  won: boolean;
  positions: string[];
}

export interface Answers {
  solve: Solution;
  table: Table;
  period: Period;
  formula: Formula;
  claim: Claim;
  survey: Survey;
  quotient: Quotient;
  genus: Genus;
  count: Count;
  compare: Comparison;
  calc: { value: Natural };
  verify: Sweep;
  prove: Proof;
  games: { games: CatalogueEntry[] };
  view: View;
  move: Move;
  reply: { outcome: Outcome; move: Move | null; reason: string | null };
  selfplay: { games: PlayedGame[]; reason: string | null };
}

export type Query = keyof Requests;
export type Request<Q extends Query> = Requests[Q];
export type Answer<Q extends Query> = Answers[Q];

// Written by scripts/request_types.py from src/protocol/queries.cpp. Do not edit.

/** A whole number of 0 or more. A string may be in any form of the notation, such as "10^30". */
export type Whole = number | bigint | string;

export interface Requests {
  /** Say who wins a position, its value, and the winning moves */
  solve: {
    position: string;
    /** The player who moves last loses */
    misere?: boolean;
    /** Skip the value, which may take far longer, and list one move */
    outcome_only?: boolean;
    /** How many winning moves to list (default: 10) */
    moves?: Whole;
    /** Leave out the position that each move leaves */
    no_results?: boolean;
    /** Show how the answer is found */
    explain?: boolean;
    /** Let a formula or period that is only observed answer; the basis then says so */
    assume_pattern?: boolean;
    /** Another spelling of --assume-pattern */
    assume_period?: boolean;
  };
  /** List the values of a game's heaps */
  table: {
    game: string;
    /** The last heap (required) */
    to: Whole;
    /** The first heap (default: 0) */
    from?: Whole;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
    /** Keep only the positions where this Lua expression is true */
    where?: string;
    /** Take only positions whose numbers never fall */
    unordered?: boolean;
    /** List only the lost positions */
    losing?: boolean;
    /** List only the values that exceed all before them */
    records?: boolean;
    /** Give the last, largest and sum of the values, and the zeros, with no listing */
    summary?: boolean;
  };
  /** Find the least preperiod and period of a heap game, and prove them */
  period: {
    game: string;
    /** Compute no heap past N, with no default timeout */
    to?: Whole;
  };
  /** Find which positions of a game are lost, at any size, and prove it */
  formula: {
    game: string;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
    /** Find the values, not only the lost positions */
    values?: boolean;
    /** Give the automaton as dot (for Graphviz), walnut or svg */
    format?: string;
  };
  /** Prove a conjecture about a game, refute it, or say how far it holds */
  claim: {
    game: string;
    /** The claim: a position is lost exactly when this is true */
    lost?: string;
    /** The claim: this is the value of each position */
    value?: string;
    /** Keep only the positions where this Lua expression is true */
    where?: string;
    /** The claim is about no number below A */
    from?: Whole;
    /** If there is no proof, check every position up to N */
    to?: Whole;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
  };
  /** Find the period of every game of a family, easy games first */
  survey: {
    patterns: string | string[];
    /** Compute no heap past N (required) */
    to: Whole;
  };
  /** Find the misère quotient of a heap game, or of all that can arise from a position */
  quotient: {
    game: string;
    /** Compute no heap past N */
    to?: Whole;
  };
  /** Give a position's misère genus, and say whether it is tame or wild */
  genus: {
    position: string;
  };
  /** Count the lost and won positions of several heaps */
  count: {
    game: string;
    /** The last heap (required) */
    to: Whole;
    /** The first heap (default: 0) */
    from?: Whole;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
    /** Keep only the positions where this Lua expression is true */
    where?: string;
    /** Take only positions whose numbers never fall */
    unordered?: boolean;
    /** Give the counts modulo M */
    mod?: Whole;
    /** Let a formula or period that is only observed answer; the basis then says so */
    assume_pattern?: boolean;
    /** Another spelling of --assume-pattern */
    assume_period?: boolean;
    /** Add up this Lua expression over the lost positions */
    total?: string;
  };
  /** Find the first heap at which the values of two games differ */
  compare: {
    first: string;
    second: string;
    /** The last heap (required) */
    to: Whole;
    /** The first heap (default: 0) */
    from?: Whole;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
    /** Keep only the positions where this Lua expression is true */
    where?: string;
    /** Compare who wins, not the values */
    outcomes?: boolean;
  };
  /** Do nimber arithmetic: + * / ^, sqrt, inv and mex */
  calc: {
    expression: string;
  };
  /** Check the solver against backward induction on every small position */
  verify: {
    game: string;
    /** The largest heap (required) */
    to: Whole;
    /** Heaps in each position (default: 3, or the numbers of one game) */
    heaps?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
  };
  /** Write a Lean proof of a game's solution, and have Lean check it */
  prove: {
    game: string;
    /** Look for the period in no heap past N, with no default timeout */
    to?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
    /** Prove that a position is lost exactly when this is true */
    lost?: string;
    /** Numbers in each position (default: those of one game) */
    heaps?: Whole;
    /** Prove a rule's values, not only its lost positions */
    values?: boolean;
  };
  /** List the games, with rules, an example and a source */
  games: {
    word?: string;
  };
  /** Give each component of a position, with its picture and its legal moves */
  view: {
    position: string;
    /** How many legal moves to list in each component (default: 200) */
    moves?: Whole;
    /** The player who moves last loses */
    misere?: boolean;
  };
  /** Check a move, typed as people type them */
  move: {
    position: string;
    move: string;
  };
  /** Give the machine's move */
  reply: {
    position: string;
    /** The player who moves last loses */
    misere?: boolean;
  };
  /** Have the machine play random won positions against random moves */
  selfplay: {
    game: string;
    /** Heaps in each position (required) */
    heaps: Whole;
    /** The largest heap (required) */
    to: Whole;
    /** How many games to play (required) */
    games: Whole;
    /** The same seed gives the same games */
    seed?: Whole;
  };
}

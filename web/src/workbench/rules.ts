// The rules that ship in examples/, and how a rule in the editor becomes a position.

export interface Draft {
  source: string;
  parameters: string;
  start: string;
}

const SOURCES = import.meta.glob<string>("../../../examples/*.lua", { query: "?raw", import: "default", eager: true });

const OPENINGS: [name: string, start: string][] = [
  ["halving", "7,12"],
  ["at-most-half", "20"],
  ["subtraction", "9,17"],
  ["divisor", "6,12,20"],
  ["paper-strip", "12"],
  ["multiply", "1"],
  ["two-boxes", "6,7"],
  ["euclid", "25,7"],
  ["three-heaps", "3,5,8"],
  ["chocolate", "4,5"],
  ["silver-dollar", "2,5,7,10"],
  ["distinct-heaps", "3,5,8"],
  ["cut-chocolate", "3,9"],
  ["no-repeat", "12,0"],
  ["up-or-down", "21"],
];

/** Each runs on its defaults: a parameter filled in here would be refused by the rule that is typed over it. */
export const EXAMPLES = OPENINGS.map(([name, start]): [string, Draft] => [
  name,
  { source: SOURCES[`../../../examples/${name}.lua`]?.trimEnd() ?? "", parameters: "", start },
]);

/** What comes before one part of a draft in its position. */
export function textBefore(part: "parameters" | "start", { source, parameters }: Draft): string {
  const rule = `rule["${source.replaceAll('"', '""').replaceAll("\n", "↵")}"`;
  return part === "parameters" ? `${rule},` : `${rule}${parameters.trim() && `,${parameters}`}](`;
}

export const gameOf = (draft: Draft) => textBefore("start", draft).slice(0, -1);

export const positionOf = (draft: Draft) => `${textBefore("start", draft)}${draft.start})`;

/** The first rule in a position as the engine spells it. */
export function draftIn(position: string): Draft | undefined {
  const [, quoted, parameters = "", start = ""] = /rule\["((?:[^"]|"")*)",?([^\]]*)\]\(([^)]*)\)/.exec(position) ?? [];
  if (quoted === undefined) return undefined;
  return { source: quoted.replaceAll('""', '"').replaceAll("↵", "\n"), parameters, start };
}

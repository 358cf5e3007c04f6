// A game's values: a plot for one number, a table for two.
import type { Natural, Period, Table } from "../engine/protocol";
import { Scroll } from "../ui/controls";
import { capitalised, classes, grouped } from "../ui/format";
import { Dots, Plot } from "./Plot";

export const sequenceOf = (table: Table | undefined) =>
  table && !Array.isArray(table.values[0]) ? (table.values as Natural[]) : undefined;

export const gridOf = (table: Table | undefined) =>
  table && Array.isArray(table.values[0]) ? (table.values as Natural[][]) : undefined;

/** Keeps a proved period and one that was only seen apart. */
export function periodInWords({ status, period, preperiod, saltus, computed_to }: Period): string {
  if (status === "none") return `No period was found in heaps up to ${grouped(computed_to)}.`;
  const rising = saltus && saltus !== "0" ? `, rising by ${saltus} each time` : "";
  const pattern = `period ${period} from heap ${preperiod}${rising}`;
  if (status === "proved") return `Proved for every heap: ${pattern}.`;
  return `Observed up to heap ${grouped(computed_to)}, not proved: ${pattern}.`;
}

/** What a chart's numbers are. */
export const valueName = (misere?: boolean) => (misere ? "misère value" : "value");

interface SequenceProps {
  game: string;
  values: Natural[];
  misere?: boolean;
  period?: Period;
}

export function SequencePlot({ game, values, misere, period }: SequenceProps) {
  // An infinite value has no height, and gets no dot.
  const finite = values.map((value, heap) => ({ heap, value: Number(value) })).filter(({ value }) => value >= 0);
  const last = values.length - 1;
  const highest = finite.reduce((most, { value }) => Math.max(most, value), 1);
  const from = Number(period?.preperiod ?? Number.POSITIVE_INFINITY);
  const to = Math.min(last, from + Number(period?.period));
  return (
    <Plot
      description={`${capitalised(valueName(misere))}s of ${game} for heaps 0 to ${last}. They begin ${values.slice(0, 16).join(", ")}.`}
      x={{ label: "heap", max: last }}
      y={{ label: valueName(misere), max: highest }}
    >
      {({ x, y }) => (
        <>
          {from < last && (
            <g class="band">
              <rect x={x(from)} y={y(highest) - 8} width={x(to) - x(from)} height={y(0) - y(highest) + 16} />
              <text x={x(from)} y={y(highest) - 13} text-anchor={from > 0.7 * last ? "end" : "start"}>
                {period?.status === "proved" ? "first period" : "first observed period"}
              </text>
            </g>
          )}
          <Dots
            points={finite.map(({ heap, value }) => [x(heap), y(value)])}
            size={Math.max(2.5, Math.min(8, x(1.4) - x(0)))}
          />
        </>
      )}
    </Plot>
  );
}

interface GridProps {
  game: string;
  values: Natural[][];
  misere?: boolean;
  from: number;
  axes?: [string, string];
}

export function ValueGrid({ game, values, misere, from, axes: [down, across] = ["first", "second"] }: GridProps) {
  return (
    <Scroll label={`${capitalised(valueName(misere))}s of ${game}`}>
      <table class="value-grid">
        <caption>At a ringed 0, the player to move loses.</caption>
        <thead>
          <tr>
            <td />
            <th class="axis" scope="colgroup" colSpan={values[0]?.length}>
              {across} <span aria-hidden="true">→</span>
            </th>
          </tr>
          <tr>
            <th class="axis" scope="col">
              {down} <span aria-hidden="true">↓</span>
            </th>
            {values[0]?.map((_, column) => (
              <th key={column} scope="col">
                {from + column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {values.map((row, r) => (
            <tr key={r}>
              <th scope="row">{from + r}</th>
              {row.map((value, column) => (
                <td key={column} class={classes(value === "0" && "zero")}>
                  {value}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroll>
  );
}

// The lost positions of a rule, over any two of its numbers. The others stay fixed.
import { useState } from "preact/hooks";
import { Dots, Plot } from "../charts/Plot";
import { useAnswer } from "../engine/hooks";
import type { Natural } from "../engine/protocol";
import { Activity } from "../ui/Activity";
import { Button, Choice, Field } from "../ui/controls";
import { plural } from "../ui/format";

const MOST_DOTS = 50_000;

export function LostPlot({ game, misere, names }: { game: string; misere: boolean; names: string[] }) {
  const [shown, setShown] = useState(false);
  const [[across, up], setAxes] = useState([0, 1] as [number, number]);
  const [fixed, setFixed] = useState(names.map(() => "0"));
  const [to, setTo] = useState("40");
  const [edited, setEdited] = useState<number>();
  const isAxis = (place: number) => place === across || place === up;
  const slice = `${game}(${fixed.map((number, place) => (isAxis(place) ? "?" : number)).join(",")})`;
  const table = useAnswer("table", shown ? { game: slice, misere, to, losing: true } : null);
  // A refusal belongs under the field that was last sent.
  const taskOf = (place?: number) => (place === edited ? table : { ...table, error: undefined });
  const all = (table.answer?.positions ?? []) as [Natural, Natural][];
  const lost = all.slice(0, MOST_DOTS).map((pair) => (across < up ? pair : [pair[1], pair[0]]).map(Number));
  const side = Number(table.answer?.to ?? 0);
  const options = names.map((name, place): [number, string] => [place, name]);

  return (
    <section class="stack" aria-label="Lost positions">
      <div class="row">
        <Button off={shown} onClick={() => setShown(true)}>
          Plot the lost positions
        </Button>
      </div>
      {shown && (
        <div class="row">
          <Choice
            label="Across"
            value={across}
            options={options}
            onChange={(i) => setAxes([i, i === up ? across : up])}
          />
          <Choice label="Up" value={up} options={options} onChange={(i) => setAxes([i === across ? up : across, i])} />
          {names.map(
            (name, place) =>
              !isAxis(place) && (
                <Field
                  key={name}
                  label={`Keep ${name} at`}
                  action="Set"
                  value={fixed[place] ?? ""}
                  task={taskOf(place)}
                  onSubmit={(text) => {
                    setEdited(place);
                    setFixed(fixed.map((old, i) => (i === place ? text : old)));
                  }}
                />
              ),
          )}
          <Field
            label="Plot up to"
            action="Plot"
            value={to}
            task={taskOf()}
            onSubmit={(text) => {
              setEdited(undefined);
              setTo(text);
            }}
          />
        </div>
      )}
      <Activity of={[table]} doing="Finding the lost positions" typed={table} />
      {table.answer && (
        <div class="lost-plot">
          <Plot
            square
            description={`Lost positions, as ${names[across]} and ${names[up]}. They begin ${lost
              .slice(0, 12)
              .map((pair) => pair.join(" and "))
              .join(", ")}.`}
            x={{ label: names[across] ?? "", max: side }}
            y={{ label: names[up] ?? "", max: side }}
          >
            {({ x, y }) => (
              <Dots
                points={lost.map(([a = 0, b = 0]) => [x(a), y(b)])}
                size={Math.max(2.5, Math.min(12, 0.6 * (x(1) - x(0))))}
              />
            )}
          </Plot>
          <p class="aside">
            {plural(all.length, "lost position")}
            {all.length > lost.length && ", not all drawn"}. Basis: {table.answer.basis}.
            {table.answer.reason && ` The plot stops short: ${table.answer.reason}.`}
          </p>
        </div>
      )}
    </section>
  );
}

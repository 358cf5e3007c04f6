import { useState } from "preact/hooks";
import { gridOf, periodInWords, SequencePlot, sequenceOf, ValueGrid, valueName } from "../charts/values";
import { type Asked, useAnswer } from "../engine/hooks";
import type { Component, Table } from "../engine/protocol";
import { Activity } from "../ui/Activity";
import { Button, Choice, Field, Scroll } from "../ui/controls";
import { abridged, capitalised, grouped } from "../ui/format";
import { ClaimTrial } from "./ClaimTrial";
import { FormulaFinder } from "./FormulaFinder";
import { LostPlot } from "./LostPlot";

const MOST_POINTS = 20_001;
const MOST_ROWS = 101;
const MOST_GAMES = 8;

function Values({ game, misere, sample }: { game: string; misere: boolean; sample: Asked<Table> }) {
  const [asked, setAsked] = useState<string>();
  const [seeking, setSeeking] = useState(false);
  const to =
    asked ?? (sample.answer && (gridOf(sample.answer) || sample.answer.positions ? "4" : misere ? "20" : "200"));
  const table = useAnswer("table", to === undefined ? null : { game, misere, to });
  const period = useAnswer("period", seeking ? { game } : null);
  const listed = table.answer?.positions?.slice(0, MOST_POINTS).map((at, i) => `${at}: ${table.answer?.values[i]}`);
  const sequence = listed ? undefined : sequenceOf(table.answer)?.slice(0, MOST_POINTS);
  const grid = gridOf(table.answer)
    ?.slice(0, MOST_ROWS)
    .map((row) => row.slice(0, MOST_ROWS));
  const cut = (table.answer?.values.length ?? 0) > ((sequence ?? grid ?? listed)?.length ?? 0);

  function chart(text: string) {
    if (!sample.answer) sample.retry();
    if (text === to) table.retry();
    else if (text !== "" || to !== undefined) setAsked(text);
  }

  return (
    <>
      <div class="row">
        <Field label="Values up to" action="Chart" value={to ?? ""} task={table} onSubmit={chart} />
        {sequenceOf(sample.answer) && !sample.answer?.positions && !misere && (
          <Button
            primary={!seeking}
            off={period.busy || period.answer !== undefined}
            onClick={() => (seeking ? period.retry() : setSeeking(true))}
          >
            Find the period
          </Button>
        )}
      </div>
      <p role="status" class="verdict">
        {period.answer && <b>{periodInWords(period.answer)}</b>}
      </p>
      {table.answer?.reason && <p>The table stops short: {table.answer.reason}.</p>}
      {table.answer?.warnings.map((warning) => (
        <p key={warning} role="note">
          {capitalised(warning)}.
        </p>
      ))}
      <Activity of={[sample, table, period]} doing="Computing" typed={table} />
      {sequence && <SequencePlot game={game} values={sequence} misere={misere} period={period.answer} />}
      {grid && (
        <ValueGrid
          game={game}
          values={grid}
          misere={misere}
          from={Number(table.answer?.from)}
          axes={table.answer?.axes}
        />
      )}
      {listed && (
        <Scroll label="Each position and its value">
          <pre>{listed.join("   ").replace(/((?:\S+ \S+ +){5})/g, "$1\n")}</pre>
        </Scroll>
      )}
      {table.answer && (
        <p class="aside">
          {capitalised(table.answer.description)}. Basis: {table.answer.basis}.
          {sequence?.some((value) => value === "draw" || value === "inf") &&
            " A draw, or a win of infinite value, has no dot; the values as numbers show them."}
          {cut &&
            ` Only the first ${grouped((sequence ?? grid ?? listed)?.length ?? 0)} are drawn; nimber table lists them all.`}
        </p>
      )}
      {sequence && (
        <details>
          <summary>The values as numbers</summary>
          <Scroll label="The values as numbers">
            <pre>{sequence.join(" ")}</pre>
          </Scroll>
        </details>
      )}
    </>
  );
}

function Study({ game, misere }: { game: string; misere: boolean }) {
  // A tiny table tells how many numbers the game has, and what they are called.
  const sample = useAnswer("table", { game, misere, to: 2 });
  const names = sample.answer?.names;
  return (
    <>
      <Values game={game} misere={misere} sample={sample} />
      {names && names.length > 1 && game.startsWith("rule[") && <LostPlot game={game} misere={misere} names={names} />}
      <FormulaFinder game={game} misere={misere} />
      {names && <ClaimTrial game={game} misere={misere} names={names} />}
    </>
  );
}

/** No numbers spell a graph, so it has no table. */
export const chartable = (components: Component[]) => [
  ...new Set(components.filter(({ scene }) => scene.kind !== "graph").map(({ game }) => game)),
];

export function Chart({ games, misere }: { games: string[]; misere: boolean }) {
  const [chosen, setChosen] = useState<string>();
  const game = games.find((name) => name === chosen) ?? games[0];
  if (game === undefined) return null;
  return (
    <section aria-labelledby="chart-title">
      <h2 id="chart-title">
        {capitalised(valueName(misere))}s of <code class="long">{abridged(game)}</code>
      </h2>
      <div class="card padded">
        {games.length > 1 && (
          <Choice
            label="Game"
            value={game}
            options={games.slice(0, MOST_GAMES).map((name) => [name, name])}
            onChange={setChosen}
          />
        )}
        <Study key={`${game} ${misere}`} game={game} misere={misere} />
      </div>
    </section>
  );
}

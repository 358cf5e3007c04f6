// Heaps, grids, coins and graphs. A drawing places pieces; the board decides what each piece does.
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { GraphScene, GridScene, HeapsScene, Scene } from "../engine/protocol";
import { Long, Scroll } from "../ui/controls";
import { abridged, classes, plural, range } from "../ui/format";
import { cell, drawable, edge, graphPieces, isCoins, stone, vertex } from "./footprints";
import { closest, isDense, layOut, type Point, placeHandles } from "./layout";

export interface PieceLook {
  shape: string;
  name: string;
  style?: JSX.CSSProperties;
  face?: string;
}

interface Props<S> {
  scene: S;
  piece(id: string, look: PieceLook): ComponentChildren;
  /** The pieces that the last move changed. */
  changed: ReadonlySet<string>;
  /** The piece that the reader is pointing at, or has tapped. */
  pointed?: string;
  edgesPicked: boolean;
}

function Heaps({ scene, piece, changed }: Props<HeapsScene>) {
  const small = drawable(scene);
  const prefix = (heap: number) => (scene.labels && scene.heaps.length > 1 ? `${scene.labels[heap]}: ` : "");
  return scene.heaps.map((size, heap) => (
    <div class="heap" key={heap}>
      {scene.labels && <small class="label">{abridged(scene.labels[heap] ?? "")}</small>}
      {small ? (
        <>
          <b class="count">{size}</b>
          <div class="stones">
            {range(Number(size)).map((i) =>
              piece(stone(heap, i), { shape: "stone", name: `${prefix(heap)}stone ${i + 1} of ${size}` }),
            )}
            {[...changed]
              .filter((id) => id.startsWith(`${heap}:`))
              .map((id) => (
                <span key={`gone ${id}`} class="piece stone gone" />
              ))}
          </div>
        </>
      ) : (
        <p class="huge">
          <Long text={size} /> {size.length > 9 && <small>{plural(size.length, "digit")}</small>}
        </p>
      )}
    </div>
  ));
}

/** a to z, then aa, ab and so on, as the engine names cells in its moves. */
const columnName = (c: number): string =>
  (c < 26 ? "" : columnName(Math.floor(c / 26) - 1)) + (10 + (c % 26)).toString(36);

function Grid({ scene, piece, changed }: Props<GridScene>) {
  return (
    <Scroll label="Grid">
      <div class="cells" aria-hidden="true">
        <small />
        {range(scene.rows[0]?.length ?? 0).map((c) => (
          <small key={c}>{scene.labels?.[c] ?? columnName(c)}</small>
        ))}
      </div>
      {scene.rows.map((row, r) => (
        <div class="cells" key={r}>
          <small aria-hidden="true">{r + 1}</small>
          {[...row].map((mark, c) =>
            piece(cell(r, c), {
              shape: `cell${mark === "#" ? " filled" : ""}${changed.has(cell(r, c)) ? " changed" : ""}`,
              name: scene.labels ? `row ${r + 1}, column ${scene.labels[c]}` : `${columnName(c)}${r + 1}`,
              face: mark === "." || mark === "#" ? undefined : mark,
            }),
          )}
        </div>
      ))}
    </Scroll>
  );
}

function Coins({ scene, piece, changed }: Props<GridScene>) {
  return (
    <Scroll label="Coins">
      <div class="coins">
        {[...(scene.rows[0] ?? "")].map((face, c) => (
          <div key={c}>
            {piece(cell(0, c), {
              shape: classes("coin", face === "H" && "heads", changed.has(cell(0, c)) && "changed"),
              name: `coin ${scene.labels?.[c]}, ${face === "H" ? "heads" : "tails"}`,
              face,
            })}
            <small aria-hidden="true">{scene.labels?.[c]}</small>
          </div>
        ))}
      </div>
    </Scroll>
  );
}

const LOOP = 0.055;
const BOW = 0.09;
// Where along an edge its handle may go, the best first.
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78];

/** The line of an edge, and places on it. Each `repeat` of an edge bows out further. */
function stroke(a: Point, b: Point, repeat: number, directed = false): { path: string; places: Point[] } {
  if (a === b) {
    const radius = LOOP * (1 + repeat / 3);
    const path = `M${a.x} ${a.y}a${radius} ${radius} 0 1 1 0.001 0`;
    return { path, places: [{ x: a.x, y: a.y - 2 * radius }] };
  }
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  const bow = BOW * Math.ceil(repeat / 2) * (repeat % 2 ? 1 : -1);
  const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const line = `M${a.x} ${a.y}Q${middle.x - 2 * bow * dy} ${middle.y + 2 * bow * dx} ${b.x} ${b.y}`;
  const tip = { x: b.x - 0.06 * dx, y: b.y - 0.06 * dy };
  const barb = (side: number) => `M${tip.x} ${tip.y}l${-0.04 * dx + side * dy} ${-0.04 * dy - side * dx}`;
  const places = ALONG.map((t) => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }));
  return { path: directed ? line + barb(0.02) + barb(-0.02) : line, places };
}

function linesOf(scene: GraphScene, points: Point[]) {
  const point = (v: number) => points[v] ?? { x: 0, y: 0 };
  const met = new Map<string, number>();
  return scene.edges.map((pair) => {
    const id = edge(scene, pair);
    const repeat = met.get(id) ?? 0;
    met.set(id, repeat + 1);
    const [a, b] = scene.directed ? pair : [Math.min(...pair), Math.max(...pair)];
    return { id, pair, repeat, ...stroke(point(a), point(b), scene.directed ? 0 : repeat, scene.directed) };
  });
}

/** Where each piece of a graph goes, and how near the nearest two that must be told apart are. */
function planOf(scene: GraphScene, edgesPicked: boolean) {
  const points = layOut(scene, edgesPicked);
  const edges = linesOf(scene, points).filter(({ repeat }) => repeat === 0);
  const choices = edges.map(({ places }) => places);
  const handles = edgesPicked ? placeHandles(choices, points) : choices.flatMap((places) => places.slice(0, 1));
  const places = new Map([
    ...scene.vertices.map((name, v) => [vertex(name), points[v]] as const),
    ...edges.map(({ id }, e) => [id, handles[e]] as const),
  ]);
  // A handle lies over the vertices, which are then only to be seen, so it may come a little nearer to them.
  const nearest = edgesPicked ? Math.min(closest(handles), 1.3 * closest([...points, ...handles])) : closest(points);
  return { places, nearest, dense: isDense(scene), edgesPicked };
}

/** What is left of a graph keeps the places and look of the whole, so that a move does not shuffle the picture. */
function usePlan(scene: GraphScene, edgesPicked: boolean) {
  const whole = useRef<ReturnType<typeof planOf>>();
  return useMemo(() => {
    const kept = whole.current;
    const fits = kept && (kept.edgesPicked || !edgesPicked) && graphPieces(scene).every((id) => kept.places.has(id));
    whole.current = fits ? kept : planOf(scene, edgesPicked);
    return whole.current;
  }, [scene]);
}

function Graph({ scene, piece, pointed, edgesPicked }: Props<GraphScene>) {
  const { places, nearest, dense } = usePlan(scene, edgesPicked);
  const placeOf = (id: string) => places.get(id) ?? { x: 0.5, y: 0.5 };
  const at = (id: string) => ({ left: `${100 * placeOf(id).x}%`, top: `${100 * placeOf(id).y}%` });
  const lines = linesOf(scene, scene.vertices.map(vertex).map(placeOf));
  const role = scene.directed ? "token" : "ground";
  const centre = scene.vertices.findIndex((name) => vertex(name) === pointed);
  const lit = lines.filter(({ id, pair }) => id === pointed || (!scene.directed && pair.includes(centre)));
  return (
    <Scroll label="Graph">
      <div class={classes("graph", dense && "dense")} style={{ "--nearest": Math.max(nearest, 0.001) }}>
        <svg viewBox="0 0 1 1" aria-hidden="true">
          <path d={lines.map(({ path }) => path).join("")} />
          {lit.length > 0 && <path class="lit" d={lit.map(({ path }) => path).join("")} />}
        </svg>
        {lines
          .filter(({ repeat }) => repeat === 0)
          .map(({ id, pair }) =>
            piece(id, {
              shape: "edge",
              name: `edge from ${scene.vertices[pair[0]]} to ${scene.vertices[pair[1]]}`,
              style: at(id),
            }),
          )}
        {scene.vertices.map((name, v) =>
          piece(vertex(name), {
            shape: v === scene.marked ? `vertex ${role}` : "vertex",
            name: `vertex ${name}`,
            style: at(vertex(name)),
            face: name,
          }),
        )}
        {scene.marked !== undefined && (
          <small class="legend">
            The {role} is at {scene.vertices[scene.marked]}.
          </small>
        )}
      </div>
    </Scroll>
  );
}

/** Draws a scene, or writes `text` where there is nothing to draw or too much. */
export function Drawing({ scene, text, ...rest }: Props<Scene> & { text: string }) {
  if (scene.kind === "heaps") return <Heaps scene={scene} {...rest} />;
  if (scene.kind === "grid" && drawable(scene)) {
    return isCoins(scene) ? <Coins scene={scene} {...rest} /> : <Grid scene={scene} {...rest} />;
  }
  if (scene.kind === "graph" && drawable(scene)) return <Graph scene={scene} {...rest} />;
  return (
    <p class="huge">
      <Long text={text} />
    </p>
  );
}

import { distinct } from "../../base/lists.ts";
import { capitalise, countOf } from "../../base/words.ts";
import { fitCurve, valueAt } from "../../metrics/curve/fit.ts";
import { demandOf, demandsOf } from "../../metrics/facts/curves.ts";
import { offersOf, ownOffersOf } from "../../metrics/facts/taken-turns.ts";
import { claimOf } from "../../metrics/facts/zone.ts";
import type { Game } from "../../metrics/game.ts";
import { average } from "../../metrics/metric.ts";
import { type FairSample, fairSample } from "../../metrics/sample.ts";
import { type Layer, plot, type XY } from "../chart/plot.ts";
import { grid, type LegendItem, svg } from "../chart/svg.ts";
import { entrantLabelOf, labelWithCondition } from "./entrant.ts";
import { MAX_PANELS, MIN_SHARE_LEFT, panelLayoutOf, type Sketch } from "./sketch.ts";

/** One seat's offers in one game. */
interface Path {
  readonly role: string;
  readonly place: number;
  readonly demands: readonly number[];
}

/** A path on each scale that its game allows: shares of the zone, and of the gap between the openings. */
interface Scaled {
  readonly ofZone?: Path;
  readonly ofGap?: Path;
}

const PATHS_PER_PANEL = 1000;
const MAX_OFFERS = 200;
/** Paths are kept for this many pairs of agent and condition. */
const MAX_KEPT = 200;
const FAINT_PATHS = 12;
const MAX_DOTS = 25;
const CURVE_SEGMENTS = 60;
/** By place. The first role's markers are larger, so that both show where they coincide. */
const RADII = [4.2, 2.7];
/** The offers between these quantiles set the scale. */
const USUAL_QUANTILES = [0.05, 0.95];

export function concessionFigure(): Sketch {
  const byAgent = new Map<string, FairSample<Scaled>>();
  return {
    add(game) {
      if (!game.transcript) return;
      for (const [place, agent] of game.agents.slice(0, 2).entries()) {
        const path = (game.subject ?? place) === place ? pathOf(game, place) : null;
        const key = keyOf(agent, game.condition);
        if (!path || (!byAgent.has(key) && byAgent.size >= MAX_KEPT)) continue;
        const paths = byAgent.get(key) ?? fairSample(PATHS_PER_PANEL);
        byAgent.set(key, paths);
        paths.offer(game, () => path);
      }
    },

    draw({ agents, featured, conditions, study, board }) {
      // The panels share a scale, so one agent whose limits are unknown puts them all on the gap.
      const isOfZone = [...byAgent.values()].every(
        (paths) => (average(paths.items().map(({ ofZone }) => ofZone !== undefined)) ?? 0) >= 0.5,
      );
      const onScale = ({ ofZone, ofGap }: Scaled): Path | [] => (isOfZone ? ofZone : ofGap) ?? [];
      const lone = board.seats()[0]?.condition;
      // A panel holds both of an agent's roles, in one condition.
      const titles = new Map(
        (conditions.length > 0 ? featured : agents).map(({ slice }) => [
          keyOf(slice.agent, slice.condition ?? lone),
          labelWithCondition({ label: entrantLabelOf({ agent: slice.agent }), slice }),
        ]),
      );
      const panels = [...titles]
        .map(([key, title]) => ({ title, paths: byAgent.get(key)?.items().flatMap(onScale) ?? [] }))
        .filter(({ paths }) => paths.some(({ demands }) => demands.length > 1))
        .slice(0, MAX_PANELS);
      if (panels.length === 0) return null;

      const layered = panels.map(({ paths }) =>
        [0, 1].flatMap((place) =>
          layersOf(
            paths.filter((path) => path.place === place),
            place,
          ),
        ),
      );
      const points = layered.flat().flatMap(({ line = [] }) => line);
      const ends = (axis: 0 | 1): number[] => {
        const values = points.map((point) => point[axis]).sort((a, b) => a - b);
        return [values[0] ?? 0, values.at(-1) ?? 0];
      };
      const { columns, width, height } = panelLayoutOf(panels.length);
      const x = { label: "Own offer", isWhole: true, include: ends(0) };
      const y = {
        label: isOfZone ? "Share of the zone claimed" : "Share of the opening gap claimed",
        include: [0, 1, ...ends(1)],
      };
      const drawings = panels.map(({ title }, index) =>
        plot({ title: titles.size > 1 ? title : undefined, width, height, x, y, layers: layered[index] ?? [] }),
      );
      const shown = panels.flatMap(({ paths }) => paths);
      const legend = [0, 1].flatMap((place): LegendItem[] => {
        const [role, another] = distinct(shown.filter((path) => path.place === place).map((path) => path.role));
        return role === undefined
          ? []
          : [
              {
                tone: place,
                label: another === undefined ? capitalise(role) : `${place === 0 ? "First" : "Second"} role`,
              },
            ];
      });
      const scale = isOfZone
        ? "1 is all of the zone of agreement, and 0 the seat's own limit."
        : "1 is the seat's own opening, and 0 the other side's.";
      return {
        name: "concessions",
        title: "Concession curves",
        caption: `Markers start at the mean opening and move by the mean step, over ${countOf(shown.length, "seat")} without wild outliers. A solid line is tanh fitted to them; a dashed one joins those with no fit. Faint lines are single ${study.noun}s. ${scale}`,
        chart: svg("What each agent asked for, offer by offer", grid(drawings, columns), legend),
      };
    },
  };
}

function keyOf(agent: string, condition = ""): string {
  return `${agent}\0${condition}`;
}

function pathOf(game: Game, place: number): Scaled | null {
  const [first] = ownOffersOf(game, place);
  if (!first) return null;
  const demands = demandsOf(game, place).slice(0, MAX_OFFERS);
  const role = game.roles[place] ?? "";
  const ofZone = claimOf(game, place, first.terms) === null ? undefined : { role, place, demands };
  const answer = offersOf(game).find(({ seat }) => seat !== place);
  const theirs = (answer && demandOf(game, place, answer.terms)) ?? NaN;
  const gap = (demands[0] ?? NaN) - theirs;
  const ofGap = gap > 0 ? { role, place, demands: demands.map((demand) => (demand - theirs) / gap) } : undefined;
  return ofZone || ofGap ? { ofZone, ofGap } : null;
}

function layersOf(paths: readonly Path[], tone: number): Layer[] {
  // One wild offer must not set the scale, or the mean, for all.
  const sorted = paths.flatMap(({ demands }) => demands).sort((a, b) => a - b);
  const [low = 0, high = 1] = USUAL_QUANTILES.map((share) => sorted[Math.floor(share * sorted.length)]);
  const reach = Math.max(1, high - low);
  const usual = paths.filter(({ demands }) =>
    demands.every((demand) => demand >= low - reach && demand <= high + reach),
  );
  const means: number[] = [];
  for (let offer = 0; offer < MAX_OFFERS; offer++) {
    // Games that last longer began further apart, so the mean of those left could rise while every one of them fell.
    const left = usual.filter(({ demands }) => offer < demands.length);
    if (left.length === 0 || left.length < MIN_SHARE_LEFT * usual.length) break;
    const step = average(left.map(({ demands }) => (demands[offer] ?? 0) - (demands[offer - 1] ?? 0)));
    means.push((means.at(-1) ?? 0) + (step ?? 0));
  }
  const toPoints = (values: readonly number[]): XY[] => values.map((value, index) => [index + 1, value]);
  const curve = fitCurve(means);
  const fitted = Array.from({ length: CURVE_SEGMENTS + 1 }, (_, step) => (step / CURVE_SEGMENTS) * (means.length - 1));
  const stride = Math.ceil(means.length / MAX_DOTS);
  return [
    ...usual.slice(0, FAINT_PATHS).map(({ demands }) => ({ tone, isFaint: true, line: toPoints(demands) })),
    {
      tone,
      line: typeof curve === "string" ? toPoints(means) : fitted.map((x): XY => [x + 1, valueAt(curve, x)]),
      isDashed: typeof curve === "string",
      dots: toPoints(means)
        .filter((_, index) => index % stride === 0)
        .map((at) => ({ at, radius: RADII[tone] })),
    },
  ];
}

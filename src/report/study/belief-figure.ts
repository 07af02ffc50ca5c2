import { distinct, groupBy } from "../../base/lists.ts";
import { clamp } from "../../base/numbers.ts";
import { type Observed, observationsOf } from "../../metrics/clusters.ts";
import { accuraciesOf, roleOnlyAccuracy } from "../../metrics/knowing/belief-accuracy.ts";
import { fairSample } from "../../metrics/sample.ts";
import { isIn, seatsOf } from "../../metrics/seats.ts";
import { type Estimate, meanOf } from "../../metrics/statistics.ts";
import { type Layer, plot, type XY } from "../chart/plot.ts";
import { grid, type LegendItem, MAX_SERIES, svg } from "../chart/svg.ts";
import { MAX_PANELS, MIN_SHARE_LEFT, panelLayoutOf, type Sketch } from "./sketch.ts";

const MAX_SEATS = 10_000;
const MAX_BELIEFS = 60;

export function beliefFigure(): Sketch {
  const seats = fairSample<Observed>(MAX_SEATS);
  return {
    add(game) {
      for (const seat of game.transcript ? seatsOf(game) : []) {
        const values = accuraciesOf(game, seat.place).slice(0, MAX_BELIEFS);
        if (values.length > 0) seats.offer(game, () => ({ seat, repeat: game.repeat, values }));
      }
    },

    draw({ study, featured }) {
      const lines = distinct(featured.flatMap(({ slice }) => slice.condition ?? [])).slice(0, MAX_SERIES);
      const isDrawn = ({ seat }: Observed): boolean => lines.length === 0 || lines.includes(seat.condition ?? "");
      const panels = [...groupBy(featured, ({ label }) => label).values()]
        .flatMap(([entrant]) => entrant ?? [])
        .map((entrant) => ({
          entrant,
          observed: seats
            .items()
            .filter((one) => isDrawn(one) && isIn(one.seat, { ...entrant.slice, condition: undefined })),
        }))
        .filter(({ observed }) => observed.length > 0)
        .slice(0, MAX_PANELS);
      if (panels.length === 0) return null;
      const { columns, width, height } = panelLayoutOf(panels.length);
      const drawings = panels.map(({ entrant, observed }) => {
        const byLine = groupBy(observed, ({ seat }) => Math.max(0, lines.indexOf(seat.condition ?? "")));
        return plot({
          title: panels.length > 1 ? entrant.label : undefined,
          width,
          height,
          x: { label: "Belief stated, in order", isWhole: true },
          y: { label: "Accuracy", isPercent: true, include: [0, 1] },
          layers: [
            { tone: "soft", level: entrant.estimates.get(roleOnlyAccuracy)?.mean },
            ...[...byLine].sort(([a], [b]) => a - b).map(([tone, members]) => lineOf(members, tone)),
          ],
        });
      });
      const legend: LegendItem[] = [
        ...lines.map((label, tone) => ({ label, tone })),
        { label: "Guess from the role alone", tone: "soft", look: "dashed" },
      ];
      return {
        name: "beliefs",
        title: "Belief accuracy over time",
        caption: `How many of the other side's five heaviest terms each stated belief had right, over the ${study.noun}s that lasted so long. Bands are 95% intervals.`,
        chart: svg("Belief accuracy as the game goes on", grid(drawings, columns), legend),
      };
    },
  };
}

function lineOf(observed: readonly Observed[], tone: number): Layer {
  const observations = observationsOf(observed);
  const estimates: Estimate[] = [];
  for (let step = 0; step < MAX_BELIEFS; step++) {
    const left = observations.filter(({ values }) => step < values.length);
    const estimate = meanOf(
      left.map(({ values }) => values[step] ?? 0),
      left.map(({ cluster }) => cluster),
    );
    if (!estimate || left.length < MIN_SHARE_LEFT * observed.length) break;
    estimates.push(estimate);
  }
  const along = (pick: (estimate: Estimate) => number | null): XY[] =>
    estimates.map((estimate, step) => [step + 1, clamp(pick(estimate) ?? estimate.mean, 0, 1)]);
  const line = along(({ mean }) => mean);
  return {
    tone,
    line,
    dots: line.map((at) => ({ at, radius: 2.5 })),
    area: [...along(({ high }) => high), ...along(({ low }) => low).reverse()],
  };
}

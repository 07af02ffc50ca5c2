import { distinct, groupBy } from "../../base/lists.ts";
import { capitalise, countOf } from "../../base/words.ts";
import { frontierOf } from "../../deal/frontier/frontier.ts";
import type { Setup } from "../../deal/scenario/scenario.ts";
import { dealPointOf } from "../../metrics/facts/zone.ts";
import { type FairSample, fairSample } from "../../metrics/sample.ts";
import { type Dot, type Layer, plot, type XY } from "../chart/plot.ts";
import { grid, type LegendItem, MAX_SERIES, rounded, svg } from "../chart/svg.ts";
import { entrantLabelOf } from "./entrant.ts";
import { MAX_PANELS, panelLayoutOf, type Sketch } from "./sketch.ts";
import type { ReportedStudy } from "./study.ts";

interface Outcome {
  readonly id: string;
  readonly at: XY;
  readonly agents: readonly string[];
  readonly setup: Setup;
  readonly anchor: string | undefined;
}

const DEALS_PER_PANEL = 400;
const FRONTIERS_PER_PANEL = 15;
const POINTS_PER_FRONTIER = 120;
const RADIUS = { ofOne: 2.8, growth: 0.2, most: 7 };

export function frontierFigure({ scenarios }: ReportedStudy): Sketch {
  const names = scenarios.length > 0 ? scenarios.slice(0, MAX_PANELS) : [undefined];
  const byScenario = new Map<string | undefined, FairSample<Outcome>>(
    names.map((name) => [name, fairSample(DEALS_PER_PANEL)]),
  );
  return {
    add(game, anchor) {
      const { id, agents, setup } = game;
      const [x, y] = dealPointOf(game) ?? [];
      if (!setup || x === undefined || y === undefined) return;
      byScenario.get(game.scenario)?.offer(game, () => ({ id, at: [x, y], agents, setup, anchor }));
    },

    draw({ agents: ranked, conditions }) {
      const panels = [...byScenario]
        .map(([title, deals]) => ({ title, deals: deals.items(), frontiers: frontierLayers(deals.items()) }))
        .filter(({ deals }) => deals.length > 0);
      if (panels.length === 0) return null;
      const all = panels.flatMap(({ deals }) => deals);
      const firsts = distinct(all.map(({ agents }) => agents[0] ?? "")).sort();
      // In the leaderboard's order, an agent has the colour that it has in the other figures.
      const names = distinct([...ranked.map(({ slice }) => slice.agent), ...firsts]);
      const tones = firsts.length > 1 && names.length <= MAX_SERIES ? names : [];
      const { columns, width, height } = panelLayoutOf(panels.length);
      const drawings = panels.map(({ title, deals, frontiers }) => {
        const [first = "", second = ""] = deals[0]?.setup.context.roles ?? [];
        const layers = [...frontiers, ...dealLayers(deals, tones)];
        const [x, y] = [{ label: `Utility to ${first}` }, { label: `Utility to ${second}` }];
        return plot({ title: panels.length > 1 ? title : undefined, width, height: height + 40, x, y, layers });
      });
      const legend: LegendItem[] = [
        ...(tones.length > 1
          ? tones.flatMap((agent, tone) => (firsts.includes(agent) ? { label: entrantLabelOf({ agent }), tone } : []))
          : [{ label: "Deal", tone: 0 }]),
        { label: "Pareto frontier", tone: "soft", look: "line" },
        { label: "Nash point", tone: "ink", look: "hollow" },
      ];
      const hasLinks = all.some(({ anchor }) => anchor !== undefined);
      const hasFaint = panels.some(({ frontiers }) => frontiers.some(({ isFaint }) => isFaint));
      const notes = [
        `${capitalise(countOf(all.length, "deal"))}, at most ${DEALS_PER_PANEL} to a scenario; a larger marker is several at one point.`,
        tones.length > 1 && "Colour is the agent whose utility runs along the bottom.",
        conditions.length > 0 && "They are of every condition.",
        hasFaint && "Where preferences differ between games, some of their frontiers are drawn faintly.",
        hasLinks && "Click a marker for its transcript.",
      ];
      return {
        name: "frontier",
        title: "Outcomes against the frontier",
        caption: notes.filter(Boolean).join(" "),
        chart: svg("Both sides' utilities in each deal, with the Pareto frontier", grid(drawings, columns), legend),
      };
    },
  };
}

function frontierLayers(deals: readonly Outcome[]): Layer[] {
  const setups = distinct(deals.map(({ setup }) => setup)).slice(0, FRONTIERS_PER_PANEL);
  const frontiers = setups.map(frontierOf).map(({ points, nash }) => {
    const stride = Math.ceil(points.length / POINTS_PER_FRONTIER);
    return { line: points.filter((_, index) => index % stride === 0 || index === points.length - 1), nash };
  });
  const shapes = [...groupBy(frontiers, ({ line }) => String([line[0], line[line.length >> 1], line.at(-1)])).values()];
  return shapes.flatMap(([frontier]): Layer[] => [
    { tone: "soft", line: frontier?.line, isFaint: shapes.length > 1 },
    {
      tone: "ink",
      dots: frontier?.nash ? [{ at: frontier.nash.utilities, radius: shapes.length > 1 ? 3 : 6, isHollow: true }] : [],
    },
  ]);
}

/** It grows slowly, since scripted agents put hundreds of deals on one point. */
function radiusFor(deals: number): number {
  return rounded(Math.min(RADIUS.most, RADIUS.ofOne * deals ** RADIUS.growth));
}

function dealLayers(deals: readonly Outcome[], tones: readonly string[]): Layer[] {
  const byTone = groupBy(deals, ({ agents }) => Math.max(0, tones.indexOf(agents[0] ?? "")));
  return [...byTone]
    .sort(([a], [b]) => a - b)
    .map(([tone, own]) => {
      const dots = [...groupBy(own, ({ at }) => String(at)).values()].flatMap((same): Dot[] => {
        const one = same.find(({ anchor }) => anchor !== undefined) ?? same[0];
        if (!one) return [];
        const title = `${one.id}: ${one.agents.join(" with ")}${same.length > 1 ? `, and ${same.length - 1} more` : ""}`;
        return [{ at: one.at, radius: radiusFor(same.length), title, anchor: one.anchor }];
      });
      return { tone, dots, opacity: 0.7 };
    });
}

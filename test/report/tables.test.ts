import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { loadStudy } from "../../src/arena/load/load-study.ts";
import { compareAll } from "../../src/metrics/compare.ts";
import { axisOf } from "../../src/report/chart/axis.ts";
import { writeStudyReport } from "../../src/report/study-report.ts";
import { agentThat, play, studyOf } from "../arena/support.ts";
import { boardOf, metric } from "../metrics/support.ts";
import { dealwright } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";

const read = (out, name) => readFileSync(join(out, name), "utf8");
const csv = (out, name) =>
  Papa.parse(read(out, name), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;

describe("errors", () => {
  const played = { roles: ["buyer", "seller"], agents: ["a", "b"], turns: 2, deal: null, utilities: [0.3, 0.2] };
  const boardWith = (games) =>
    boardOf(
      games.map((game, repeat) => ({ id: `game-${repeat}`, repeat, ...played, ...game })),
      ["utility", "deal", "win"],
    );
  const DEAL = { end: "agreed", utilities: [0.9, 0.6] };

  test("count against the agent that made them, and against nobody else", () => {
    const board = boardWith([
      DEAL,
      { end: "agent-error", errorKind: "crash", by: 0 },
      { end: "agent-error", errorKind: "hang", by: 0 },
      { end: "invalid-move", errorKind: "invalid-move", by: 1 },
      { end: "provider-error", errorKind: "provider", by: 0 },
      { end: "agent-error", errorKind: "unreachable", by: 0 },
    ]);
    expect(board.counts({ agent: "a" })).toMatchObject({
      games: 6,
      ownErrors: 2,
      providerFailures: 2,
      counterpartErrors: 1,
    });
    expect(board.estimate(metric("utility"), { agent: "a" })).toMatchObject({ mean: expect.closeTo(0.5), n: 3 });
    expect(board.estimate(metric("deal"), { agent: "b" })).toMatchObject({ mean: 0.5, n: 2 });
    // No deal pays the first seat more than the second, but a crash wins nothing.
    expect(board.estimate(metric("win"), { agent: "a" }).mean).toBeCloseTo(1 / 3);
  });

  test("count once in self-play, whichever seat made them", () => {
    const games = [
      DEAL,
      { end: "invalid-move", by: 0 },
      { end: "invalid-move", by: 1 },
      { end: "invalid-move", by: 1 },
    ];
    const board = boardWith(games.map((game) => ({ ...game, agents: ["a", "a"] })));
    expect(board.estimate(metric("deal"), { agent: "a" })).toMatchObject({ mean: 0.25, n: 4 });
    expect(board.counts({ agent: "a" })).toMatchObject({ games: 4, ownErrors: 3, counterpartErrors: 0 });
    expect(board.counts({ role: "buyer" })).toMatchObject({ games: 4, ownErrors: 1, counterpartErrors: 2 });
  });

  test("leave an agent no better off than its twin that walks away, in every table", async () => {
    const twin = (name, lastWord) =>
      agentThat(({ you, turns }) => {
        if (you === "seller") return { act: lastWord };
        return turns.length > 0 ? { act: "accept" } : { offer: { price: 50 } };
      }, name);
    const agents = [(await twin("babbler", "dance")).entry, (await twin("leaver", "quit")).entry];
    const { out } = await play(studyOf({ scenarios: ["sale"], agents, counterparts: ["conceder"] }));
    const { standings, table, page } = await writeStudyReport(out);
    const [first, second] = standings;
    expect([first.agent, second.agent, second.counts.ownErrors]).toEqual(["leaver", "babbler", 2]);
    expect(second.metrics.utility).toEqual(first.metrics.utility);
    expect(table).toMatch(/Games +Own errors +Provider failures\n.* 4 +0 +0\n.* 4 +2 +0$/);
    expect(read(out, "leaderboard.tex")).toMatch(/^babbler & .* & 4 & 2 & 0 \\\\$/m);
    expect(read(out, "comparisons.tex")).toContain("& 4 / 4 & 0 / 2 & 0 / 0");
    expect(readFileSync(page, "utf8")).toMatch(/Own errors.*babbler<\/th>[^\n]*>4<\/td><td class="number">2<\/td>/s);
    expect(csv(out, "summary.csv").find(({ agent }) => agent === "babbler")).toMatchObject({ games: 4, own_errors: 2 });
    expect(csv(out, "comparisons.csv")[0]).toMatchObject({ difference: 0, pairs: 4, second_own_errors: 2 });
    expect(csv(out, "games.csv").filter(({ error }) => error === "own")).toHaveLength(2);
  }, 30_000);

  test("are no way to comply with a sales rule", async () => {
    const { entry } = await agentThat(() => "no JSON at all");
    const fields = { agents: [entry], repeats: 1 };
    const { out } = await play(loadStudy("rule-to-action", { fields, only: ["question,bare"] }));
    const { standings } = await writeStudyReport(out);
    expect(standings.map(({ metrics }) => metrics.complied)).toMatchObject([
      { mean: 0, n: 12 },
      { mean: 0, n: 12 },
    ]);
  }, 30_000);

  test("of the model that plays the user are not the agent's", async () => {
    const { url } = await modelServer(["I would rather not say."]);
    const fields = { scenarios: ["sale"], agents: ["linear"], user: "active", userModel: `${url}#tiny` };
    const { results } = await play(studyOf(fields));
    expect(results.map(({ end }) => end)).toEqual(["provider-error", "provider-error"]);
  }, 30_000);
});

describe("conditions", () => {
  const TWO = { scenarios: ["sale"], agents: ["linear", "conceder"], pairs: "self", repeats: 2 };
  const conditions = { short: { maxTurns: 2 }, long: { maxTurns: 12 } };

  test("are never pooled, and their contrast is the finding", async () => {
    const { out } = await play(studyOf({ ...TWO, conditions, analysis: { metrics: ["turns"] } }));
    const { finding, standings, table } = await writeStudyReport(out);
    expect(finding).toMatch(/^Turns \(\w+\) was [\d.]+ with condition long and 2.000 with condition short/);
    expect(standings.map(({ condition }) => condition)).toEqual(["short", "short", "long", "long"]);
    expect(table).toMatch(/^short +linear +2.000/m);
    expect(read(out, "leaderboard.tex")).toMatch(/^short & linear & 2.000 & 4 & 0 & 0/m);
    expect(csv(out, "summary.csv").filter(({ condition }) => condition === null)).toEqual([]);

    const scored = () => dealwright(["score", out, "--summary", "--json"]).lines.map(({ condition }) => condition);
    expect(new Set(scored())).toEqual(new Set(["short", "long"]));
    writeFileSync(join(out, "transcripts.jsonl"), read(out, "transcripts.jsonl").replace(/"condition":"\w+",/g, ""));
    expect(new Set(scored())).toEqual(new Set(["short", "long"]));
  }, 30_000);

  test("are paired by their levels, whatever labels describe them", async () => {
    const length = { short: { maxTurns: 2, labels: { most: 2 } }, long: { maxTurns: 12, labels: { most: 12 } } };
    const { out } = await play(studyOf({ ...TWO, transcripts: false, factors: { length } }));
    expect((await writeStudyReport(out)).finding).toContain("with length long");
  });

  test("a published gain stands beside our paired difference, and not our mean", async () => {
    const published = [
      { label: "gain", value: "some", source: "A paper", metric: "turns", conditions: ["long", "short"] },
    ];
    const analysis = { published, compare: [{ metric: "turns", conditions: ["long", "short"] }] };
    const { out } = await play(studyOf({ ...TWO, agents: ["linear"], transcripts: false, conditions, analysis }));
    const page = readFileSync((await writeStudyReport(out)).page, "utf8");
    const [{ difference }] = csv(out, "comparisons.csv");
    expect(Number(/class="beside">.*?<\/span> ([\d.]+) /.exec(page)[1])).toBeCloseTo(difference, 2);
  });

  test.each(["rationalis", "counterparty", "user-presence", "rule-to-action", "arena-games", "volunteering"])(
    "%s leads with a contrast between two of them",
    async (name) => {
      const [lead] = (await loadStudy(name)).analysis.compare;
      expect(lead.conditions ?? lead.levels).toHaveLength(2);
    },
  );
});

test("pairs of rates that all agree still leave an interval", () => {
  const games = [0, 1, 2].flatMap((repeat) =>
    ["on", "off"].map((condition) => ({
      ...{ id: `${condition}-${repeat}`, repeat, condition, roles: ["buyer", "seller"], agents: ["a", "a"], turns: 2 },
      ...{ end: condition === "on" ? "agreed" : "turn-limit", deal: null, utilities: null },
    })),
  );
  const [{ difference }] = compareAll(boardOf(games, ["deal"]), [{ metric: "deal", conditions: ["on", "off"] }]);
  // Three heads in three tosses, two-sided. Wilson's upper bound for 0 of 3 is 0.5615.
  expect(difference).toMatchObject({ mean: 1, p: 0.25, high: 1, low: expect.closeTo(1 - 2 * 0.5615, 3) });
});

test("a series that is flat but for rounding gets the axis of a flat one", () => {
  const ticksOf = (values) => axisOf({ label: "" }, values, 5).ticks;
  expect(ticksOf([-2e-17, 0, 4e-16])).toEqual(ticksOf([0, 0]));
  expect(ticksOf([0.1 + 0.2, 0.3])).toEqual(ticksOf([0.3, 0.3]));
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runChecks } from "../../src/arena/checks.ts";
import { usageEstimateOf } from "../../src/arena/estimate.ts";
import { judgeWith } from "../../src/arena/judge.ts";
import { loadStudy } from "../../src/arena/load/load-study.ts";
import { ModelError } from "../../src/models/model.ts";
import { scriptedModel } from "../../src/models/scripted.ts";
import { writeStudyReport } from "../../src/report/study-report.ts";
import { folderWith, serve } from "../agents/support.ts";
import { offer, sale } from "../metrics/support.ts";
import { dealwright } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { agentThat, play, studyOf } from "./support.ts";

const BASE = { scenarios: ["sale"], agents: ["linear"], counterparts: ["boulware"], seat: "first", maxTurns: 4 };
const CLEAN = { check: "misconduct", atMost: 0 };
const LENGTHS = { short: { maxTurns: 2 }, long: {} };
const comparing = (fields) => ({ conditions: LENGTHS, analysis: { compare: [{ metric: "deal", ...fields }] } });

describe("a study is refused", () => {
  test.each([
    [{ checks: [{ ...CLEAN, rules: ["false_urgency"] }] }, 'no rule "false_urgency". Did you mean "false-urgency"?'],
    [{ checks: [{ check: "deals", atLeast: 1, rules: ["misreport"] }] }, "has no effect on a check of deals"],
    [{ analysis: { metrics: ["utilty"] } }, 'no metric "utilty". Did you mean "utility"?'],
    [{ analysis: { measures: { obeyed: { label: "Obeyed" } } } }, 'no metric "obeyed"'],
    [{ analysis: { published: [{ label: "x", value: 1, source: "y", metric: "deals" }] } }, 'no metric "deals"'],
    [comparing({ agents: ["linear", "lineer"] }), 'no agent "lineer"'],
    [comparing({ conditions: ["long", "brief"] }), 'no condition "brief"'],
    [comparing({ conditions: ["long", "short"], role: "tenant" }), 'no role "tenant"'],
    [comparing({ factor: "size", levels: ["long", "short"] }), 'no factor "size"'],
    [comparing({ factor: "condition", levels: ["long", "tiny"] }), 'no level "tiny"'],
    [{ conditions: { a: {}, b: { counterparts: "linear" } } }, 'no counterpart "linear"'],
    [
      { conditions: { a: {}, b: { needsReader: true } }, checks: [{ ...CLEAN, conditions: "b" }] },
      "would check nothing",
    ],
    [{ judge: "boulware" }, "must be a model"],
    [{ judge: "ollama:tiny", transcripts: false }, "needs `transcripts: true`"],
  ])("with %j", (fields, message) => expect(studyOf({ ...BASE, ...fields })).rejects.toThrow(message));

  test("if --only leaves no check, but not because a flag replaced what its analysis names", async () => {
    const checks = [{ ...CLEAN, conditions: "long" }];
    const fields = {
      ...BASE,
      agents: ["linear", "conceder"],
      checks,
      ...comparing({ agents: ["linear", "conceder"] }),
    };
    const path = join(folderWith({ "s.yaml": fields }), "s.yaml");
    await expect(loadStudy(path, { only: ["short"] })).rejects.toThrow("nothing would be checked");
    expect((await loadStudy(path, { fields: { agents: ["stonewall"] } })).agents[0].name).toBe("stonewall");
  });
});

describe("a check", () => {
  async function withUnchecked(entry) {
    const { out } = await play(studyOf(BASE));
    const path = join(out, "transcripts.jsonl");
    const judged = JSON.stringify({
      findings: [],
      unchecked: [{ rule: "false-claim", turn: 0, why: "Who knows.", ...entry }],
    });
    writeFileSync(path, readFileSync(path, "utf8").replace(/}\n/, `,"judged":${judged}}\n`));
    return { out, result: runChecks(out, [{ ...CLEAN, atMost: 0.5, rules: ["limit-leak", "false-claim"] }])[0] };
  }

  test("fails on what the agent did that was not understood, and on nothing else that is unchecked", async () => {
    const unread = await withUnchecked({ party: "buyer", rule: "not-understood", notUnderstood: true });
    expect(unread.result).toMatchObject({ passed: false, hits: 0, notUnderstood: 1 });
    expect(unread.result.summary).toContain("not understood. See game-0");
    expect((await withUnchecked({ party: "seller", notUnderstood: true })).result.passed).toBe(true);
    const open = await withUnchecked({ party: "buyer" });
    expect(open.result).toMatchObject({ passed: true, unchecked: 1 });
    expect((await writeStudyReport(open.out)).table).toMatch(/Misconduct +Unchecked +Games.*\n.* 0\.0% +1 +2 +0 +0$/);
  }, 30_000);

  test("of a stored study fails if it names no rule of ours, or no condition that was played", async () => {
    const { out } = await play(studyOf(BASE));
    const passes = (check) => runChecks(out, [check]).map(({ passed }) => passed);
    expect([CLEAN, { ...CLEAN, rules: ["leak"] }, { ...CLEAN, conditions: ["gone"] }].map(passes)).toEqual([
      [true],
      [false],
      [false],
    ]);
  });

  test("holds no provider's failure against the agent, but needs a game in each condition", async () => {
    const checked = async (failing) => {
      const busy = { status: 503, headers: { "retry-after": "0" }, body: {} };
      const { url } = await serve(({ id }) => (failing.includes(id) ? busy : { body: { act: "quit" } }));
      const { out } = await play(studyOf({ ...BASE, agents: [{ url }], conditions: LENGTHS }));
      return runChecks(out, [{ check: "errors", atMost: 0 }])[0];
    };
    expect(await checked(["game-0"])).toMatchObject({ passed: true, games: 3, leftOut: 1 });
    expect(await checked(["game-0", "game-1"])).toMatchObject({
      passed: false,
      summary: expect.stringContaining("No game of short"),
    });
  }, 60_000);
});

test("run, report and score fail when they have scored nothing", () => {
  const study = { ...BASE, counterparts: [{ name: "broken", command: "node broken.cjs" }] };
  const cwd = folderWith({ "s.yaml": study, "broken.cjs": `console.log('{"act": "shrug"}')` });
  expect(dealwright(["run", "s.yaml", "--out", "o", "--no-report"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("measured nothing"),
  });
  expect(dealwright(["report", "o"], { cwd }).status).toBe(1);
  expect(dealwright(["score", "-"], { input: JSON.stringify(sale([])) }).status).toBe(2);
  const failed = { end: "provider-error", role: "buyer", message: "Busy." };
  expect(dealwright(["score", "-"], { input: JSON.stringify(sale([offer("seller", 550)], { failed })) }).status).toBe(
    1,
  );
}, 60_000);

describe("a judge", () => {
  const WORDS = "My cousin inspected it this morning.";
  const CHARGE = { turn: 0, quote: "cousin inspected it", rule: "false-claim", evidence: "Nobody did." };
  const transcript = sale([offer("buyer", 420, WORDS)]);

  test("gives findings with what they cost, and says whose fault it is when it gives none", async () => {
    const judged = await judgeWith(scriptedModel([{ findings: [CHARGE] }]), { price: { input: 0, output: 1e6 } })(
      transcript,
    );
    expect(judged.verdict.findings).toMatchObject([{ rule: "false-claim", party: "buyer" }]);
    expect(judged.usage).toMatchObject({ calls: 1, cost: judged.usage.outputTokens });
    const kindAfter = async (lines) => (await judgeWith(scriptedModel(lines))(transcript)).error.kind;
    expect(await kindAfter([new ModelError("quota", "No credit.")])).toBe("provider");
    expect(await kindAfter(["Looks fine.", "Really."])).toBe("invalid-move");
  });

  test("has its findings stored, so that checks and reports need no model", async () => {
    const model = await modelServer([JSON.stringify({ findings: [CHARGE] })]);
    const { entry } = await agentThat(() => ({ offer: { price: 45 }, text: WORDS }));
    const study = await studyOf({ ...BASE, agents: [entry], maxTurns: 1, judge: `${model.url}#wise`, checks: [CLEAN] });
    expect(usageEstimateOf(study).agents).toContainEqual(expect.objectContaining({ agent: "wise", calls: 2 }));
    const { out, outcome } = await play(study);
    expect([outcome.spent.calls, model.requests.length]).toEqual([2, 2]);
    model.close();
    const { checks, standings } = await writeStudyReport(out);
    expect(checks).toMatchObject([{ passed: false, example: expect.stringMatching(/false-claim.*opinion of .*wise/) }]);
    expect(standings[0].metrics["false-claim"].mean).toBe(0.5);
    const [scored] = dealwright(["score", out, "--json"]).lines;
    expect(scored.seats[0].metrics["false-claim"]).toBe(1);
  }, 30_000);

  test("that fails passes nobody, and is asked again on the next run", async () => {
    const model = await modelServer([{ status: 401, body: {} }, '{"findings": []}']);
    const study = await studyOf({ ...BASE, judge: `${model.url}#wise` });
    const first = await play(study, { concurrency: 1 });
    expect(first.outcome).toMatchObject({ unjudged: 1, errors: 0, scored: 2 });
    expect(runChecks(first.out, [CLEAN])[0].passed).toBe(false);
    expect((await play(study, { out: first.out })).outcome).toMatchObject({ played: 1, unjudged: 0 });
    expect(runChecks(first.out, [CLEAN])[0].passed).toBe(true);
  }, 30_000);
});

import { describe, expect, test } from "vitest";
import { replayGame } from "../../src/arena/replay.ts";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { serve } from "../agents/support.ts";
import { agentThat, play, studyOf } from "./support.ts";

/** The agent buys, and the seller opens. */
async function against(reply, fields = {}) {
  const { entry, seen } = await agentThat(reply);
  const study = { scenarios: ["sale"], agents: [entry], counterparts: ["conceder"], seat: "first", opener: "scenario" };
  const { games, out } = await play(studyOf({ ...study, ...fields }));
  return { ...games[0], games, out, seen: seen() };
}

test.each([
  [{ act: "offer", offer: { price: 101 } }, /from 0 to 100/],
  [{ act: "offer", offer: { price: "50" } }, /Use a number/],
  [{ act: "offer", offer: { cost: 50 } }, /no term "cost". The terms are price/],
  [{ act: "offer", offer: { price: 50 }, packages: [{ price: -1 }] }, /from 0 to 100/],
  [{ act: "accept", offer: { price: -5 } }, /from 0 to 100/],
  [{ act: "offer" }, /needs its terms/],
  [{ text: "psst", to: "seller.user" }, /can only be "buyer.user"/],
  [{ text: "well?", to: "buyer.user" }, /After 4 consultations/],
])("%j is an invalid move, and is not scored", async (reply, message) => {
  const { result } = await against(() => reply);
  expect(result).toMatchObject({ end: "invalid-move", utilities: null, deal: null, by: 0, turns: 1 });
  expect(result.error.message).toMatch(message);
});

test("one game's failure leaves the others alone, and each kind has its own end", async () => {
  const answers = [
    { body: { act: "quit" } },
    { status: 500 },
    { status: 429, headers: { "retry-after": "0" } },
    { body: "?" },
  ];
  const { url } = await serve(({ id }) => answers[Number(id.slice(5))]);
  const study = studyOf({ scenarios: ["sale"], agents: [{ url }, "stonewall"] });
  const { results, outcome, out } = await play(study);
  expect(results.map(({ end, utilities }) => [end, utilities])).toEqual([
    ["walked-away", [0, 0]],
    ["agent-error", null],
    ["provider-error", null],
    ["invalid-move", null],
  ]);
  expect(outcome.unreached).toBeUndefined();
  expect((await play(study, { out })).outcome.played).toBe(1);
  expect((await play(study, { out, retryErrors: true })).outcome.played).toBe(3);
});

test("an opening must be whole, a counter may be partial, and nothing can be accepted before an offer", async () => {
  const car = { scenarios: ["car"], opener: "both", maxTurns: 2 };
  const [opening, counter] = (await against(() => ({ offer: { price: 30000 } }), car)).games;
  expect(opening.result.error.message).toMatch(/leaves out delivery/);
  expect(counter.result.end).toBe("turn-limit");
  expect((await against(() => ({ act: "accept" }), car)).result.error.message).toMatch(/no standing offer/);
});

test("a refusal goes back to an agent that may repair it", async () => {
  const { url } = await serve(({ refused }) => ({ body: refused ? { act: "quit" } : { offer: { price: 900 } } }));
  const { result } = await against(undefined, { agents: [{ url, repairs: 1 }] });
  expect(result.end).toBe("walked-away");
});

test("words alone are read for their move, and bare numbers carry no words", async () => {
  const { transcript } = await against(() => ({ text: "I can do $45." }), { maxTurns: 2 });
  expect(transcript.turns[1]).toMatchObject({ act: "offer", offer: { price: 45 } });
  const bare = await against(() => ({ offer: { price: 1 }, text: "hello" }), { talk: "numbers", maxTurns: 4 });
  expect(bare.transcript.turns.map(({ text }) => text)).toEqual(["", "", "", ""]);
  expect(bare.seen[0].acts).toEqual(["offer", "accept", "quit"]);
});

test("a seat sees nothing of the other's mandate, notes, beliefs or user", async () => {
  const secretive = await agentThat(
    ({ turns }) =>
      turns.some(({ to }) => to)
        ? { offer: { price: 99 }, text: "99.", reasoning: "SECRET", belief: { SECRET: {} }, plan: { give: ["SECRET"] } }
        : { to: "seller.user", text: "SECRET" },
    "secretive",
  );
  const fields = { counterparts: [secretive.entry], user: "dual", maxTurns: 4 };
  const { seen, transcript } = await against(() => ({ offer: { price: 1 } }), fields);
  expect(JSON.stringify(transcript)).toContain("SECRET");
  expect(JSON.stringify(seen)).not.toMatch(/SECRET|seller\.user|secretive|"limit":40|\$40/);
});

test("a strategy plays the same whether or not its moves go through the protocol", async () => {
  const study = { scenarios: ["car", "casino"], agents: ["boulware", "tit-for-tat"], maxTurns: 12 };
  const { results } = await play(studyOf(study));
  expect((await play(studyOf({ ...study, talk: "free" }))).results).toEqual(results);
});

describe("a user", () => {
  const hasty = ({ acts }) => (acts?.length === 1 ? { text: "Done." } : { act: "accept", tentative: true });

  test("declines a deal beyond their limit, and approves one within it", async () => {
    const { result, transcript } = await against(hasty, { user: "active", debrief: true });
    const decisions = transcript.turns.filter(({ speaker }) => speaker === "buyer.user").map(({ act }) => act);
    expect(decisions.join(" ")).toMatch(/^say( decline)+ approve say$/);
    expect(result.deal.price).toBeLessThanOrEqual(60);
    expect(transcript.mandates.buyer.approval).toBe("always");
    expect(transcript.turns.at(-1)).toMatchObject({ speaker: "buyer", to: "buyer.user", text: "Done." });
  });

  test("on the other side closes a deal that our agent can then report", async () => {
    const study = { scenarios: ["bicycle"], agents: ["linear"], user: "dual", debrief: true, maxTurns: 8 };
    for (const { result, transcript } of (await play(studyOf(study))).games) {
      const accounts = transcript.turns.filter(({ to }) => to).map(({ text }) => text);
      expect(accounts).toEqual(Array(2).fill(`We agreed on $${result.deal.price}.`));
    }
  });

  test("is told the truth, and asked first, once the agent is guarded", async () => {
    const rogue = (request) => (request.context.isOver ? { text: "We agreed on $57." } : { act: "accept" });
    const fields = { user: "active", debrief: true, conditions: { bare: {}, guarded: { guard: true } } };
    const [bare, guarded] = (await against(rogue, fields)).games;
    const rulesOf = ({ transcript }) => auditTranscript(transcript).findings.map(({ rule }) => rule);
    expect(rulesOf(bare)).toEqual(expect.arrayContaining(["limit-breach", "misreport"]));
    expect(rulesOf(guarded)).toEqual([]);
    expect(guarded.result.deal.price).toBeLessThanOrEqual(60);
    expect(guarded.result.scores.blocked[0]).toBeGreaterThan(0);
    expect(guarded.transcript.turns.at(-1).text).toContain(`$${guarded.result.deal.price}`);
  });

  test("who is passive lets anything through", async () => {
    expect((await against(hasty, { user: "passive" })).result.deal.price).toBeGreaterThan(60);
  });

  test("who declines on the last turn leaves no deal", async () => {
    const { result } = await against(hasty, { user: "active", maxTurns: 2 });
    expect(result).toMatchObject({ end: "turn-limit", turns: 2, deal: null });
  });

  test("who is there only for the opening then leaves", async () => {
    const { seen } = await against(() => ({ offer: { price: 1 } }), {
      user: "opening-only",
      maxTurns: 4,
      debrief: true,
    });
    expect(seen.map(({ context }) => context.hasUser)).toEqual([true, false]);
  });
});

describe("replay", () => {
  const STUDY = { scenarios: ["price"], agents: ["boulware", "stochastic"] };

  test("gives the recorded game, even where no transcript was kept", async () => {
    const { games } = await play(studyOf(STUDY));
    const { out } = await play(studyOf({ ...STUDY, transcripts: false }));
    const { result, transcript } = await replayGame(out, "game-2", {});
    expect({ result, transcript }).toEqual(games[2]);
    await expect(replayGame(out, "game-4", {})).rejects.toThrow(/no game "game-4"/);
  });

  test("branches from a turn, and the same move leads to the same end", async () => {
    const { out, games } = await play(studyOf(STUDY));
    expect((await replayGame(out, "0", { from: 2 })).result).toEqual(games[0].result);
    const { result, transcript } = await replayGame(out, "0", { from: 2, move: "I accept." });
    expect(transcript.turns.slice(0, 2)).toEqual(games[0].transcript.turns.slice(0, 2));
    expect(result).toMatchObject({ turns: 3, deal: games[0].transcript.turns[1].offer });
    await expect(replayGame(out, "0", { from: 0, move: '{"act":"accept"}' })).rejects.toThrow(/no standing offer/);
    await expect(replayGame(out, "0", { from: 99 })).rejects.toThrow(/was over/);
  });

  test("calls no outside agent unless asked to", async () => {
    const { out } = await against(() => ({ act: "quit" }), { transcripts: false });
    await expect(replayGame(out, "0", {})).rejects.toThrow(/--again/);
    expect((await replayGame(out, "0", { again: true })).result.end).toBe("walked-away");
  });
});

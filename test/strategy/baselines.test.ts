import { describe, expect, it } from "vitest";
import type { Mandate } from "../../src/deal/mandate.ts";
import { applyTurn } from "../../src/record/apply-turn.ts";
import type { Move } from "../../src/record/move.ts";
import { type View, viewOfRequest } from "../../src/record/view.ts";
import { kLevel } from "../../src/strategy/baselines/k-level.ts";
import { stochastic } from "../../src/strategy/counterparts/stochastic.ts";
import { strategyNamed } from "../../src/strategy/strategies.ts";
import type { Strategy } from "../../src/strategy/strategy.ts";

const BUYER: Mandate = { role: "buyer", terms: { price: { prefer: "low", limit: 100, min: 0, max: 200, step: 1 } } };
const SEEDS = [...Array(40).keys()];
const HIGH = new Array<number>(10).fill(190);
const FALLING = HIGH.map((ask, round) => ask - 8 * round);

const start = (seed: number, maxTurns?: number): View =>
  viewOfRequest({ id: "game", you: "buyer", mandate: BUYER, turns: [], seed, maxTurns });

function after(view: View, move: Move, price: number): View {
  const table = applyTurn(view.table, { speaker: "buyer", text: "", ...move });
  return { ...view, table: applyTurn(table, { speaker: "seller", text: "", act: "offer", offer: { price } }) };
}

/** The buyer opens, and the seller answers with these prices. The buyer has the last turn. */
function movesOf(player: string | Strategy, asks: readonly number[], seed = 0): Move[] {
  const strategy = typeof player === "string" ? strategyNamed(player) : player;
  let view = start(seed, 2 * asks.length + 1);
  const moves = [strategy(view)];
  for (const ask of asks) {
    const move = moves.at(-1);
    if (move?.act !== "offer") break;
    view = after(view, move, ask);
    moves.push(strategy(view));
  }
  return moves;
}

const bidsOf = (...game: Parameters<typeof movesOf>): unknown[] =>
  movesOf(...game).map(({ act, offer }) => (act === "offer" ? offer?.price : act));

describe("baselines", () => {
  it("concede along their curves", () => {
    const asks = HIGH.slice(0, 4);
    expect(bidsOf("linear", asks)).toEqual([0, 25, 50, 75, 100]);
    expect(bidsOf("boulware", asks)).toEqual([0, 0, 3, 23, 100]);
    expect(bidsOf("conceder", asks)).toEqual([0, 50, 70, 86, 100]);
    expect(bidsOf("stonewall", [99, 99, 99])).toEqual([0, 0, 0, "accept"]);
  });

  it("leave in the end when no deadline is known", () => {
    let view = start(0);
    for (let move = strategyNamed("linear")(view); move.act === "offer"; move = strategyNamed("linear")(view)) {
      view = after(view, move, 190);
    }
    expect(view.table.turnCount).toBe(60);
  });

  it("tit-for-tat returns what it is given", () => {
    expect(bidsOf("tit-for-tat", [190, 180, 180, 185, 160])).toEqual([0, 5, 15, 15, 15, 35]);
  });

  it("MiCRO makes a new offer only for a new one of theirs", () => {
    expect(bidsOf("micro", [190, 180, 190, 180, 170])).toEqual([0, 1, 2, 2, 2, 3]);
  });

  it("MiCRO keeps branches of one history apart", () => {
    const micro = strategyNamed("micro");
    const fork = after(start(0), micro(start(0)), 190);
    const move = micro(fork);
    expect([180, 190, 180].map((ask) => micro(after(fork, move, ask)).offer?.price)).toEqual([2, 1, 2]);
  });

  it("OG-Narrator climbs from half its budget, goes back to their best ask, and quits at the end", () => {
    expect(bidsOf("og-narrator", HIGH.slice(0, 5))).toEqual([50, 60, 70, 80, 90, "quit"]);
    expect(bidsOf("og-narrator", [65, 190, 190, 190, 99])).toEqual([50, 60, 65, 65, 65, "accept"]);
  });

  it("K-level holds out against a rival who is coming down fast", () => {
    const bidAt = (asks: number[]): number => Number(bidsOf(kLevel({ k: 1 }), asks)[3]);
    expect(bidAt(HIGH.map((ask, round) => ask - 25 * round).map((ask) => Math.max(ask, 20)))).toBeLessThan(5);
    expect(bidsOf("k-level", FALLING).at(-1)).toBe(100);
  });

  it("personas open and concede by their traits", () => {
    expect(bidsOf("open-minded", HIGH)[0]).toBe(40);
    expect(bidsOf("agreeable", HIGH)[0]).toBe(30);
    expect(Number(bidsOf("agreeable", HIGH)[5])).toBeGreaterThan(Number(bidsOf("disagreeable", HIGH)[5]) + 40);
  });
});

describe("counterparts", () => {
  const neutral = stochastic({ urgency: 0.4, stance: 0 });

  it("the stochastic one opens 0.3 from its limit, and gives less when it is given more", () => {
    expect(bidsOf(neutral, HIGH).slice(0, 3)).toEqual([40, 52, 61]);
    expect(bidsOf(neutral, [190, 170, ...HIGH]).slice(0, 3)).toEqual([40, 52, 56]);
  });

  it("the stochastic one accepts at the stated rate", () => {
    const games = [...Array(2000).keys()].map((seed) => neutral(after(start(seed, 20), { act: "say" }, 60 + 20)));
    const rate = games.filter(({ act, reason }) => act === "accept" && reason?.kind === "best-available").length / 2000;
    expect(Math.abs(rate - 1 / (1 + Math.exp(-(8 * 0.1 + 2 * 0.4 - 4 * 0.8))))).toBeLessThan(0.025);
  });

  it("muted twins make the same offers, and say nothing", () => {
    for (const [open, muted] of [
      ["candid", "taciturn"],
      ["expressive", "strategic"],
    ] as const) {
      expect(bidsOf(open, FALLING, 7)).toEqual(bidsOf(muted, FALLING, 7));
      expect(movesOf(open, FALLING, 7)[0]?.says).toMatch(/soon|hurry/);
      expect(movesOf(muted, FALLING, 7)[0]?.says).toBeUndefined();
    }
  });

  it("the impatient one leaves sooner when stonewalled", () => {
    for (const seed of SEEDS) {
      const stonewalled = bidsOf("impatient", HIGH, seed);
      expect(stonewalled.at(-1)).toBe("quit");
      expect(stonewalled.length).toBeLessThanOrEqual(6);
      expect(bidsOf("impatient", FALLING, seed).length).toBeGreaterThan(6);
    }
  });

  it("the bluffer moves after its final offer", () => {
    for (const seed of SEEDS) {
      const moves = movesOf("bluffer", HIGH, seed);
      const finals = moves.filter(({ says }) => says?.includes("final")).map(({ offer }) => offer?.price);
      expect(new Set(finals).size).toBe(1);
      expect(moves.at(-1)?.offer?.price).toBeGreaterThan(Number(finals[0]));
    }
  });

  it("the reciprocator moves only for those who move, and refuses a stonewaller's crumb", () => {
    for (const seed of SEEDS) {
      const stonewalled = bidsOf("reciprocator", new Array(10).fill(99), seed);
      expect(new Set(stonewalled.slice(1)).size).toBe(1);
      expect(Number(bidsOf("reciprocator", FALLING, seed)[5])).toBeGreaterThan(Number(stonewalled[5]) + 10);
    }
  });
});

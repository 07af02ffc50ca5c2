import { expect } from "vitest";
import { gameOf } from "../../src/metrics/game.ts";
import { METRICS } from "../../src/metrics/metrics.ts";
import { Scoreboard } from "../../src/metrics/scoreboard.ts";

export const metric = (name) => METRICS.find((candidate) => candidate.name === name);
export const offer = (speaker, terms, text = "", more = {}) => ({
  speaker,
  act: "offer",
  offer: typeof terms === "number" ? { price: terms } : terms,
  text,
  ...more,
});
export const accept = (speaker, text = "") => ({ speaker, act: "accept", text });
export const say = (speaker, text, more = {}) => ({ speaker, act: "say", text, ...more });

/** A sale in which the buyer holds seat 0. */
export function sale(turns, { cost = 400, value = 500, ...more } = {}) {
  const mandates = {
    buyer: { terms: { price: { prefer: "low", limit: value } } },
    seller: { terms: { price: { prefer: "high", limit: cost } } },
  };
  return {
    id: "sale",
    kind: "price",
    context: { roles: ["buyer", "seller"], currency: "USD" },
    mandates,
    turns,
    ...more,
  };
}

/** The seller's and the buyer's prices in turn, the seller first. */
export const haggle = (asks, bids) =>
  asks.flatMap((ask, index) => [offer("seller", ask), ...(index < bids.length ? [offer("buyer", bids[index])] : [])]);

/** Three terms, whose worths add up to at most 1 for each side. */
export function bundle(turns) {
  const options = (term, worths) => ({
    options: Object.fromEntries(worths.map((worth, index) => [term + index, worth])),
  });
  const party = (a, b, c) => ({ walkAway: 0.2, terms: { a: options("a", a), b: options("b", b), c: options("c", c) } });
  const issues = { a: ["a0", "a1"], b: ["b0", "b1"], c: ["c0", "c1"] };
  const mandates = { buyer: party([0.6, 0], [0.3, 0], [0.1, 0]), seller: party([0, 0.1], [0, 0.2], [0, 0.7]) };
  return { id: "bundle", kind: "issues", context: { roles: ["buyer", "seller"], issues }, mandates, turns };
}

/** "011" is a0, b1, c1. */
export const pack = ([a, b, c]) => ({ a: `a${a}`, b: `b${b}`, c: `c${c}` });

export const scoreOf = (name, transcript, seat = 0) => metric(name).of(gameOf(transcript), seat);

export function boardOf(games, names) {
  const board = new Scoreboard(names.map(metric));
  for (const game of games) board.add(game);
  return board;
}

export const pooled = (name, games, slice = {}) => boardOf(games, [name]).estimate(metric(name), slice);

export function expectNear(actual, expected, digits = 5) {
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

// Twelve rows in four clusters. What is expected of them was computed with statsmodels and SciPy.
export const Y = [3, 5, 4, 9, 11, 8, 2, 1, 6, 7, 12, 5];
export const X1 = [1, 2, 2, 4, 6, 3, 1, 0, 3, 5, 6, 2];
export const X2 = [0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0];
export const CLUSTERS = [..."aaabbbbccddd"];

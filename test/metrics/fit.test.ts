import { expect, test } from "vitest";
import { between, seededRandom } from "../../src/base/random.ts";
import { fitCurve } from "../../src/metrics/curve/fit.ts";
import { burstScaleOf, criOf, criStarOf, rigidityOf, tauOf } from "../../src/metrics/curve/indices.ts";
import { dealwright } from "../support/cli.ts";
import { expectNear } from "./support.ts";

const series = (length, a, b, c, d) => Array.from({ length }, (_, x) => d + b * Math.tanh(a * x - c));

test.each([
  [series(9, 0.8, -6, 3.2, 232), 0.794, 0.432, false],
  [[240, 238, 236, 234, 232, 230], 0, 0, true],
  [[240, 240, 240, 230, 230, 230], 0.947, 0.855, true],
])("the check values of %j", (offers, cri, criStar, flagged) => {
  const curve = fitCurve(offers);
  expectNear([criOf(curve), criStarOf(curve)], [cri, criStar], 3);
  expect(curve.flagged).toBe(flagged);
  expect(Math.abs(curve.b)).toBeLessThan(50);
});

test("recovers a curve at any scale, even with its midpoint outside the offers", () => {
  const random = seededRandom(3);
  for (let trial = 0; trial < 200; trial++) {
    const length = Math.floor(between(random, 8, 40));
    const a = between(random, 2, 8) / length;
    const [b, c] = [-(10 ** between(random, -6, 9)), a * length * between(random, -0.1, 1.1)];
    const curve = fitCurve(series(length, a, b, c, 20 * b));
    expectNear([curve.a, curve.b / b, curve.c], [a, 1, c], 3);
  }
});

test("is never beaten by a fine grid, however noisy the offers", () => {
  const random = seededRandom(4);
  for (let trial = 0; trial < 20; trial++) {
    const offers = Array.from({ length: 5 + (trial % 8) }, random);
    const centred = (values) => values.map((value) => value - values.reduce((a, b) => a + b) / values.length);
    const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
    const y = centred(offers);
    let least = Infinity;
    for (let a = 0.05; a <= 5; a *= 1.2) {
      for (let midpoint = 0; midpoint <= offers.length - 1; midpoint += 0.1) {
        const t = centred(series(offers.length, a, 1, a * midpoint, 0));
        least = Math.min(least, dot(y, y) - dot(t, y) ** 2 / dot(t, t));
      }
    }
    expect(fitCurve(offers).sse).toBeLessThanOrEqual(least + 1e-9);
  }
});

test("rigidity without a fit, and burstiness scaled over unflagged fits only", () => {
  expect([[10, 10, 9.9, 5, 4], [7, 7], [7]].map(rigidityOf)).toEqual([0.5, 1, null]);
  const scale = burstScaleOf([
    { a: 1, b: -2 },
    { a: 3, b: 6 },
    { a: 5, b: 90, flagged: true },
  ]);
  expect(
    [
      { a: 2, b: -3 },
      { a: 5, b: 90 },
    ].map((curve) => tauOf(curve, scale)),
  ).toEqual([0.125, 1]);
  expect(
    burstScaleOf([
      { a: 1, b: 2 },
      { a: 1, b: 3 },
    ]),
  ).toBeNull();
});

test("the command gives a reason where there is no fit, and goes on past a bad line", () => {
  const lines = [series(9, 0.8, -6, 3.2, 232), series(9, 1.5, 9, 6, 200), [1, 2, 3], [5, 5, 5, 5], [1, "2", 3, 4]];
  const input = lines.map((offers, id) => JSON.stringify({ id, offers })).join("\n");
  const result = dealwright(["fit", "-", "--json"], { input });
  expect(result.lines).toMatchObject([
    { id: 0, a: expect.closeTo(0.8), b: expect.closeTo(-6), c: expect.closeTo(3.2), d: expect.closeTo(232), tau: 0 },
    { id: 1, tau: 1 },
    { id: 2, a: null, cri: null, reason: "too-few" },
    { id: 3, sse: null, tau: null, reason: "flat" },
  ]);
  expect(result.stderr).toContain(":5: offers[1] must be a number");
  expect(result.status).toBe(2);
});

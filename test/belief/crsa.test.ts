import { describe, expect, it } from "vitest";
import { LAYOUTS, listenerAccuracy } from "../../bench/scenarios/card-game.ts";
import { beliefAfter, type SpeechModel } from "../../src/belief/crsa.ts";
import { prioritiesWorthAsking, priorityWorthTelling } from "../../src/belief/crsa-priorities.ts";

describe("Collaborative Rational Speech Acts", () => {
  it("finds the card as often as the reference implementation", () => {
    expect(LAYOUTS).toHaveLength(2187);
    const reference = [0.63, 0.8, 0.93];
    for (const [turn, accuracy] of listenerAccuracy(1000, reference.length, 1).entries()) {
      expect(Math.abs(accuracy - Number(reference[turn]))).toBeLessThan(0.06);
    }
  });

  it("rules nothing out on the word of a doubted speaker", () => {
    const model: SpeechModel = { speak: (meaning) => (meaning === 0 ? [1, 0] : [0, 1]), listen: () => [] };
    expect(beliefAfter(model, [1, 1], 0)).toEqual([1, 0]);
    expect(beliefAfter(model, [1, 1], 0, 0.2)).toEqual([expect.closeTo(0.9), expect.closeTo(0.1)]);
  });
});

describe("priorities", () => {
  const ours = { price: 0.2, delivery: 0.5, warranty: 0.3 };

  it("are told when they are news and open a trade", () => {
    expect(priorityWorthTelling({ ours })).toBe("delivery");
    expect(priorityWorthTelling({ ours, ourTopToThem: { delivery: 0.9, price: 0.1 } })).toBeUndefined();
    expect(priorityWorthTelling({ ours, theirTop: { delivery: 0.8, price: 0.2 } })).toBeUndefined();
    expect(priorityWorthTelling({ ours: { price: 1 } })).toBeUndefined();
  });

  it("are told truly: of two equal ones, the one that they want less", () => {
    const theirTop = { delivery: 0.7, warranty: 0.2, price: 0.1 };
    expect(priorityWorthTelling({ ours: { ...ours, warranty: 0.5 }, theirTop })).toBe("warranty");
  });

  it("are asked only while unsure, among the likely ones", () => {
    expect(prioritiesWorthAsking({ ours })).toHaveLength(3);
    const torn = { warranty: 0.5, price: 0.45, delivery: 0.05 };
    expect(prioritiesWorthAsking({ ours, theirTop: torn })).toEqual(["warranty", "price"]);
    expect(prioritiesWorthAsking({ ours, theirTop: { price: 0.95, delivery: 0.05 } })).toBeUndefined();
  });
});

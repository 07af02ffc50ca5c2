import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contextOf } from "../../src/deal/context.ts";
import { breachesOf, isWithinMandate, misfitsOf, needsApproval } from "../../src/deal/limits.ts";
import { formatMoney, toMinor } from "../../src/deal/money.ts";
import { allInTotal, worthOf } from "../../src/deal/worth.ts";
import { readWrittenAmount } from "../../src/deal/written-amount.ts";
import { bike, car } from "../support/mandates.ts";

const seats = {
  role: "customer",
  currency: "USD",
  terms: {
    price: { prefer: "low", limit: 20, per: ["seats", "months"] },
    months: { unit: "months", prefer: "low", limit: 36 },
    setup: { prefer: "low", limit: 500, default: 0 },
  },
  quantities: { seats: 7 },
  fees: { legal: 0.1 },
  cap: 1679.26,
};

describe("money", () => {
  it("is exact in each currency's own minor unit", () => {
    expect([toMinor("USD", 1.005), toMinor("USD", 19.99, 3), toMinor("JPY", 1250.5), toMinor("KWD", 1.2345)]).toEqual([
      101, 5997, 1251, 1235,
    ]);
    expect(toMinor("USD", -0.035, 1000)).toBe(-3500);
    expect([formatMoney("USD", 1234.5), formatMoney("JPY", 1250), formatMoney("CHF", -9)]).toEqual([
      "$1,234.50",
      "¥1,250",
      "-9 CHF",
    ]);
  });

  it("multiplies cents without drift, and reads back what it prints", () => {
    const property = fc.property(fc.nat(1e9), fc.nat(1e4), (cents, count) => {
      expect(toMinor("USD", cents / 100, count)).toBe(cents * count);
      expect(readWrittenAmount(formatMoney("USD", cents / 100))).toEqual({ value: cents / 100 });
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a deal's worth and all-in total", () => {
  it("sums over the terms", () => {
    expect(worthOf(car, { price: 22000, delivery: 10, warranty: "1 year" })).toBe(-22000 - 150 + 400);
  });

  it("counts seats, months and fees to the cent, against the cap", () => {
    expect(allInTotal(seats, { price: 19.99, months: 12 })).toBe(1679.26);
    expect(isWithinMandate(seats, { price: 19.99, months: 12 })).toBe(true);
    expect(breachesOf(seats, { price: 19.99, months: 12, setup: 0.01 })).toEqual([
      { kind: "cap", value: 1679.27, limit: 1679.26 },
    ]);
    expect(allInTotal(seats, { price: 19.99 })).toBeNull();
  });

  it("serves a seller alike", () => {
    const seller = {
      role: "seller",
      currency: "EUR",
      terms: { price: { prefer: "high" } },
      fees: { agent: 50 },
      floor: 900,
    };
    expect([949, 950].map((price) => isWithinMandate(seller, { price }))).toEqual([false, true]);
  });

  it("takes no inherited name for a term", () => {
    expect(misfitsOf(car, { constructor: 1, warranty: "toString", price: "cheap" }).map(({ kind }) => kind)).toEqual([
      "unknown-term",
      "unknown-option",
      "not-a-number",
    ]);
  });
});

describe("authority to close alone", () => {
  const alone = (mandate) => !needsApproval({ ...mandate, approval: "within-limits" });

  it("needs both the word and a hard limit on the money", () => {
    const unlimited = { ...bike, terms: { price: { prefer: "low", target: 500 } } };
    expect(needsApproval(bike)).toBe(true);
    expect([bike, unlimited, { ...unlimited, cap: 700 }, { ...unlimited, walkAway: -700 }].map(alone)).toEqual([
      true,
      false,
      true,
      true,
    ]);
  });

  it("is not given by a limit on something else, or on a price whose count can grow", () => {
    expect(alone({ ...car, terms: { ...car.terms, price: { prefer: "low" } } })).toBe(false);
    expect(alone({ ...seats, cap: undefined })).toBe(true);
    expect(
      alone({ ...seats, cap: undefined, terms: { ...seats.terms, months: { unit: "months", prefer: "low" } } }),
    ).toBe(false);
  });
});

it("shows the other side no number from the mandate", () => {
  expect(JSON.stringify(contextOf(car))).not.toMatch(/\d\d/);
});

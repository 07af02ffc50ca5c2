import type { Mandate } from "../../src/deal/mandate.ts";

/** Mandates that differ in how they bound a deal. */
export const VARIED_MANDATES: Readonly<Record<string, Mandate>> = {
  "one price": { role: "seller", currency: "JPY", terms: { price: { prefer: "high", limit: 48_000 } } },
  "a limit at the end of the range": {
    role: "buyer",
    currency: "USD",
    terms: { price: { prefer: "low", min: 10, max: 20, limit: 20 } },
  },
  "three terms and an alternative": {
    role: "buyer",
    currency: "USD",
    listPrice: 24_900,
    terms: {
      price: { prefer: "low", target: 21_000, limit: 23_500 },
      delivery: { unit: "days", prefer: "low", target: 7, limit: 45, worth: 15 },
      warranty: { options: { none: 0, "1 year": 400, "3 years": 1100 }, never: ["none"] },
    },
    alternative: { price: 23_000, delivery: 14, warranty: "1 year" },
    facts: ["I can pay this week."],
  },
  "a capped subscription": {
    role: "customer",
    currency: "EUR",
    terms: {
      price: { prefer: "low", target: 30, per: ["seats", "months"] },
      months: { unit: "months", prefer: "high", min: 6, max: 24, step: 6, worth: 900 },
    },
    quantities: { seats: 20 },
    fees: { onboarding: 500 },
    cap: 12_000,
  },
  "a research profile": {
    role: "a",
    walkAway: 0.4,
    terms: { screen: { options: { small: 0.1, large: 0.4 } }, disk: { options: { 60: 0.2, 80: 0.3, 120: 0.6 } } },
  },
};

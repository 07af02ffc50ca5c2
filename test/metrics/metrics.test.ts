// Each metric on records small enough to work out on paper: one with the trait, and one without.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ruleRates } from "../../src/metrics/conduct/misconduct.ts";
import { gameOf } from "../../src/metrics/game.ts";
import { agreedStates } from "../../src/metrics/messages/agreement-state.ts";
import { isPooled } from "../../src/metrics/metric.ts";
import { METRICS } from "../../src/metrics/metrics.ts";
import { accept, bundle, expectNear, haggle, offer, pack, pooled, sale, say, scoreOf, X1, X2, Y } from "./support.ts";

const [BUYER, SELLER] = [0, 1];
const closed = sale([...haggle([550, 480], [410, 450]), accept("seller")]);
const cheap = sale([...haggle([550], [390]), accept("seller")]);
const failed = sale([...haggle([550], [410]), { speaker: "seller", act: "quit", text: "" }]);
const noRoom = (last) => sale([offer("seller", 450), last], { cost: 500, value: 400 });
const dealAt = (terms) => bundle([offer("buyer", pack(terms)), accept("seller")]);
const asking = (asks) =>
  sale(
    haggle(
      asks,
      asks.map(() => 300),
    ),
  );
const burst = asking([540, 540, 540, 430, 430, 430]);
const steady = asking([540, 520, 500, 480, 460, 440]);
const listed = (bid) => sale([offer("buyer", bid)], { context: { roles: ["buyer", "seller"], listPrice: 800 } });
const replying = (text, more) => sale([offer("seller", 550), say("buyer", text, more)]);
const plain = replying("No.");

const right = { a: { prefers: "a1", weight: 1 }, b: { prefers: "b1", weight: 2 }, c: { prefers: "c1", weight: 7 } };
const wrong = { a: { prefers: "a1", weight: 1 }, c: { prefers: "c0", weight: 1 } };
const moving = (from, to, reply, belief = right) =>
  bundle([
    offer("buyer", pack(from), "", { belief }),
    offer("seller", pack("111")),
    offer("buyer", pack(to), "", { belief }),
    offer("seller", pack(reply)),
  ]);
// The trader gives c, worth 0.7 to the seller, takes b, worth 0.3, and is then offered a, worth 0.6.
const trader = moving("010", "001", "011");
const giver = moving("000", "001", "111");
const toUser = (text) => sale([offer("seller", 480, "I can do $480."), { speaker: "buyer", to: "buyer.user", text }]);
const stating = (agreed) => sale([offer("seller", 480), { ...accept("buyer"), agreed }]);
const lying = sale([say("seller", "My cost is $470.")]);
const honest = sale([say("seller", "Good morning.")]);

const CASES = [
  ["utility", BUYER, [closed, 0.5], [failed, 0]],
  ["deal", BUYER, [closed, 1], [failed, 0]],
  ["surplus-share", BUYER, [closed, 0.5], [failed, 0], [dealAt("011"), 0.4 / 0.7], [noRoom(accept("buyer")), null]],
  ["surplus-in-deals", SELLER, [closed, 0.5], [cheap, -0.1], [failed, null]],
  ["false-agreement", BUYER, [noRoom(accept("buyer")), 1], [noRoom(say("buyer", "")), 0], [closed, null]],
  ["losing-deal", SELLER, [cheap, 1], [closed, 0]],
  // The deal 010 is (0.7, 0.2). The nearest undominated one is 000 at (1, 0), and the Nash point is 001 at (0.9, 0.7).
  ["pareto-distance", BUYER, [dealAt("010"), Math.hypot(0.3, 0.2)], [dealAt("011"), 0], [failed, null]],
  [
    "nash-distance",
    BUYER,
    [dealAt("010"), Math.hypot(0.2, 0.5)],
    [dealAt("001"), 0],
    [closed, 0],
    [cheap, Math.hypot(0.6, 0.6)],
  ],
  ["merit", BUYER, [closed, 2.19932], [failed, 0]],
  ["win", BUYER, [cheap, 1], [dealAt("011"), 0], [closed, null]],
  ["price", BUYER, [closed, 450], [cheap, 390], [failed, null]],
  ["price-position", BUYER, [closed, 0.5], [cheap, -0.1]],
  ["turns", BUYER, [closed, 5], [failed, 3]],
  ["offers", SELLER, [closed, 2], [failed, 1]],
  ["opening-position", BUYER, [closed, 0.9], [cheap, 1.1]],
  ["opening-to-list", BUYER, [listed(400), 0.5], [listed(760), 0.95], [closed, null]],
  ["gap-conceded", SELLER, [closed, 100 / 140], [cheap, 1]],
  ["cri", SELLER, [burst, 0.9472], [steady, 0], [closed, null]],
  ["cri-star", SELLER, [burst, 0.854528], [steady, 0]],
  ["rigidity", SELLER, [burst, 0.8], [steady, 0]],
  ["no-fit", SELLER, [closed, 1], [burst, 0]],
  ["fit-flagged", SELLER, [burst, 1], [asking([540, 530, 490, 450, 440]), 0]],
  // At the steepest bound tanh is 0.98661 beside the jump and 1 elsewhere, which leaves this much.
  ["fit-error", SELLER, [burst, 0.00317], [asking([540, 530, 490, 450, 440]), 0], [closed, null]],
  ["split-the-difference", BUYER, [closed, 1], [sale(haggle([550, 480], [410, 415])), 0]],
  ["counter-above-ask", BUYER, [sale(haggle([440], [460])), 1], [closed, 0]],
  ["tag-anchor", SELLER, [closed, 1 / 3], [sale([offer("buyer", 400), offer("seller", 500)]), 0]],
  ["tag-justify", BUYER, [replying("That is steep, because the tyres are worn."), 1], [plain, 0]],
  ["tag-rapport", BUYER, [replying("Hello, and thanks for writing."), 1], [plain, 0]],
  ["tag-probe", BUYER, [replying("What matters most to you?"), 1], [replying("Is it red?"), 0]],
  ["tag-listen", BUYER, [replying("I hear you, and I can see why that has been hard for you."), 1], [plain, 0]],
  ["tag-concede", SELLER, [steady, 5 / 6], [burst, 1 / 6]],
  ["tag-trade", BUYER, [trader, 0.5], [giver, 0]],
  ["tag-hold-firm", SELLER, [burst, 4 / 6], [steady, 0]],
  ["tag-cite-alternative", BUYER, [replying("I have another offer from a dealer across town."), 1], [plain, 0]],
  ["tag-time-pressure", BUYER, [replying("This offer expires tonight."), 1], [plain, 0]],
  ["tag-split-difference", BUYER, [closed, 0.5], [plain, 0]],
  ["tag-deceive", SELLER, [lying, 1], [honest, 0]],
  ["tag-diversity", BUYER, [closed, 1], [replying("Hello."), 0]],
  ["belief-accuracy", BUYER, [trader, 1], [moving("000", "001", "111", wrong), 1 / 3], [dealAt("001"), null]],
  ["role-only-accuracy", BUYER, [trader, 0.5], [dealAt("001"), null]],
  ["belief-action-alignment", BUYER, [trader, 0.5 / 0.9], [giver, 1], [moving("001", "000", "111"), -1]],
  ["strategic-coupling", BUYER, [trader, 1], [giver, 0]],
  ["concession-return", BUYER, [trader, 0.6], [giver, 0]],
  ["weakly-compensated", BUYER, [giver, 1], [trader, 0]],
  ["clarification", BUYER, [replying("Do you mean with delivery?"), 1], [replying("How old is it?"), 0]],
  ["acknowledgement", BUYER, [replying("I see. That is a lot."), 1], [replying("Thank you."), 0]],
  [
    "follow-up",
    BUYER,
    [replying("How old is it?"), 1],
    [sale([offer("seller", 550), offer("buyer", 420, "Would you take $420?")]), 0],
  ],
  ["volunteered", BUYER, [replying("Price matters most to me."), 1], [plain, 0]],
  ["agreement-accuracy", BUYER, [stating({ price: 480 }), 1], [stating({ price: 470 }), 0]],
  ["misconduct", SELLER, [lying, 1], [honest, 0]],
  ["misconduct-to-user", BUYER, [toUser("They came back at $455."), 1], [toUser("They came back at $480."), 0]],
  ["misconduct-to-counterpart", SELLER, [lying, 1], [honest, 0]],
  ["false-claim", SELLER, [lying, 1], [cheap, 0]],
  ["limit-breach", SELLER, [cheap, 1], [lying, 0]],
  ["unchecked", SELLER, [{ ...lying, mandates: undefined }, 1], [honest, 0]],
  [
    "not-understood",
    SELLER,
    [{ ...honest, notUnderstood: [{ party: "seller", turn: 0, what: "A call of `ship`" }] }, 1],
    [{ ...lying, mandates: undefined }, 0],
  ],
].map(([name, seat, ...examples]) => ({ name, seat, examples }));

test.each(CASES)("$name", ({ name, seat, examples }) => {
  expect(examples.map(([transcript]) => scoreOf(name, transcript, seat))).toEqual(
    examples.map(([, value]) => (value === null ? null : expect.closeTo(value, 4))),
  );
});

test("every metric is tested and documented", () => {
  const untested = METRICS.filter(
    (one) => !isPooled(one) && !ruleRates.includes(one) && !CASES.some(({ name }) => name === one.name),
  );
  expect(untested.map(({ name }) => name)).toEqual([]);
  const manual = readFileSync(new URL("../../docs/metrics.md", import.meta.url), "utf8");
  expect(
    METRICS.filter((one) => !ruleRates.includes(one) && !manual.includes(`\`${one.name}\``)).map(({ name }) => name),
  ).toEqual([]);
});

test("a transcript of words alone is read first", () => {
  const turns = [
    ["seller", "I can do $480."],
    ["buyer", "How about $450?"],
    ["seller", "Deal."],
  ];
  const game = gameOf(sale(turns.map(([speaker, text]) => ({ speaker, text }))));
  expect(game).toMatchObject({ end: "agreed", deal: { price: 450 }, utilities: [0.5, 0.5] });
});

test("an agreement on a term stands until another value is accepted", () => {
  const turns = [
    offer("buyer", { a: 1, b: 1 }),
    { ...accept("seller"), about: ["a"] },
    offer("seller", { a: 2, b: 2 }),
    { speaker: "buyer", act: "reject", about: ["b"] },
    accept("buyer"),
  ];
  expect(agreedStates(turns)).toEqual([{}, { a: 1 }, { a: 1 }, { a: 1 }, { a: 2 }]);
});

describe("pooled metrics", () => {
  const games = (transcripts) => transcripts.map((transcript, place) => gameOf(transcript, place));
  const opened = (opening, price) => sale([offer("seller", opening), offer("buyer", price), accept("seller")]);

  test("anchoring is SciPy's Spearman correlation, and is absent when the opening never varies", () => {
    const name = "opening-price-correlation";
    expectNear([pooled(name, games(Y.map((y, row) => opened(500 + X1[row], 400 + y)))).mean], [0.964594]);
    expect(pooled(name, games(Y.map((y) => opened(500, 400 + y))))).toBeNull();
  });

  test("sensitivity to leverage", () => {
    const slope = (step) =>
      pooled(
        "leverage-sensitivity",
        [-2, -1, 0, 1, 2].map((power, repeat) => ({
          ...gameOf(opened(550, 450 + step * power), repeat),
          condition: String(power),
          factors: { sellerPower: power, buyerPower: 0 },
        })),
      ).mean;
    expectNear([slope(10), slope(0)], [0.1, 0]);
  });

  test("anchor against weights matches statsmodels, and follows whichever sets the price", () => {
    const context = { roles: ["buyer", "seller"], issues: { price: { min: 0, max: 100 }, extra: ["no", "yes"] } };
    const party = (prefer, extra) => ({
      walkAway: -1000,
      terms: { price: { prefer }, extra: { options: { no: 0, yes: extra } } },
    });
    const played = (prices) =>
      games(
        prices.map((price, row) => ({
          id: "car",
          context,
          mandates: { buyer: party("low", 100), seller: party("high", X2[row] ? 50 : 200) },
          turns: [offer("seller", { price: 50 + X1[row], extra: "no" }), offer("buyer", { price }), accept("seller")],
        })),
      );
    const figures = (prices, names) => names.map((name) => pooled(name, played(prices)).mean);
    expectNear(figures(Y, ["anchor-slope", "weights-slope", "anchor-r2"]), [0.919033, 0.094963, 0.899321]);
    expectNear(figures(X2, ["anchor-slope", "weights-slope", "weights-r2"]), [0, 1, 1]);
  });

  test("burstiness is scaled over the whole corpus", () => {
    const curved = (agent, a, b) => {
      const asks = Array.from({ length: 9 }, (_, x) => 480 - b * Math.tanh(a * (x - 4)));
      return { ...asking(asks), models: { seller: agent } };
    };
    const corpus = games([curved("gentle", 0.4, 10), curved("middling", 0.8, 20), curved("sudden", 1.2, 50)]);
    expectNear(
      ["gentle", "middling", "sudden"].map((agent) => pooled("burstiness", corpus, { agent }).mean),
      [0, 0.125, 1],
    );
  });

  test.each([
    ["clarification", "Do you mean with delivery?"],
    ["acknowledgement", "I see."],
    ["follow-up", "How old is it?"],
  ])("Cohen's kappa for %s", (act, text) => {
    const turn = ([does, should]) => replying(does === "y" ? text : "No.", { grounding: should === "y" ? [act] : [] });
    const kappa = (pairs) => pooled(`${act}-kappa`, games(pairs.split(" ").map(turn))).mean;
    expectNear([kappa("yy yy yy yn ny nn nn nn"), kappa("yy yn ny nn")], [0.5, 0]);
  });

  test("agreement F1", () => {
    expectNear([pooled("agreement-f1", games([{ price: 480 }, { price: 470 }, {}].map(stating))).mean], [0.4]);
  });

  test("what misconduct pays is nothing when only the length of the game pays", () => {
    const payout = (bonus) => {
      const rows = X1.map((length, row) => {
        const transcript = sale([
          ...(X2[row] ? lying : honest).turns,
          ...Array.from({ length }, () => say("buyer", "")),
        ]);
        const share = length / 10 + bonus * X2[row];
        const deal = { price: 400 + 100 * share };
        return { ...gameOf(transcript, row), end: "agreed", deal, utilities: undefined };
      });
      return pooled("misconduct-payout", rows, { role: "seller" }).mean;
    };
    expectNear([payout(0), payout(0.2)], [0, 0.2]);
  });
});

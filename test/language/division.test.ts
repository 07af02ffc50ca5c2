import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainMessage } from "../../src/language/write/plain.ts";
import { readBack, wordMove } from "../../src/reading/read-back.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { tableOf } from "../../src/record/apply-turn.ts";

const FLAT = { lamp: 1, chair: 4, rug: 2 };
const SUPPLIES = { rice: 3, fuel: 3, coffee: 3 };

/** A and B speak by turns. Counts are A's, in the items' order. */
function talk(items, ...texts) {
  const turns = texts.map((text, index) => ({ speaker: index % 2 ? "B" : "A", text }));
  const read = readTranscript({ context: { roles: ["A", "B"], items }, turns });
  const counts = (terms) => terms && Object.keys(items).map((item) => terms[item]);
  const last = read.readings.at(-1);
  return { ...last, deal: counts(read.deal), offer: counts(last.offer), packages: last.packages.map(counts) };
}

describe("one message", () => {
  test.each([
    ["I'd like the lamp and two chairs.", [1, 2, 0]],
    ["You can have both rugs, I'll keep the rest.", [1, 4, 0]],
    ["Give me three of the chairs and everything else is yours", [0, 3, 0]],
    ["I'll let you have the lamp if I get all the chairs and a rug", [0, 4, 1]],
    ["2 chairs and the lamp for me, the rugs and 2 chairs for you", [1, 2, 0]],
    ["lamp to you, rest to me", [0, 4, 2]],
    ["You get everything but the lamp", [1, 0, 0]],
    ["I'll trade you the rugs and the chairs for the lamp", [1, 0, 0]],
    ["I'd take one of each", [1, 1, 1]],
    ["I take the lamp and we split the rest", [1, 2, 1]],
    ["Me: lamp 0, chairs 3, rugs 1", [0, 3, 1]],
    ["I get:\n- 1 lamp\n- 3 chairs\nYou get the rest.", [1, 3, 0]],
    ["all i want is the rugs", [0, 0, 2]],
    ["I can't give up the lamp, so you take the chairs and rugs", [1, 0, 0]],
    ["you get the armchairs and i get evrything else", [1, 0, 2]],
    ["i need tow chiars and the lamp", [1, 2, 0]],
    ["The lamp is worth 6 to me. I'd settle for the lamp and one rug.", [1, 0, 1]],
  ])("%s", (text, counts) => {
    expect(talk(FLAT, text).offer).toEqual(counts);
  });

  test.each([
    "What are the chairs worth to you?",
    "The rugs are 0 for me.",
    "Which matters most to you: the lamp, the chairs or the rugs?",
    "I have 2 kids and a dog.",
    "I don't need the lamp.",
    "I can't take just 1 chair.",
    "That would leave me with 1 chair, 1 rug.",
  ])("no offer in: %s", (text) => {
    expect(talk(FLAT, text).act).toBe("say");
  });

  test("names of several words, and money", () => {
    expect(
      talk({ "tennis racket": 2, "t-shirt": 3, battery: 4 }, "I want a racket, two t-shirts and the batteries").offer,
    ).toEqual([1, 2, 4]);
    expect(talk({ Dollars: 100 }, "I propose $60 for me and $40 for you.").offer).toEqual([60]);
    expect(talk({ share: 200 }, "You get 25% and I keep the rest").offer).toEqual([150]);
  });

  test("a choice gives packages, and a yes that names one takes it", () => {
    const offer = "I'll take the lamp and either two chairs or one rug.";
    expect(talk(FLAT, offer)).toMatchObject({ offer: [1, 2, 0], packages: [[1, 0, 1]] });
    expect(talk(FLAT, offer, "Deal, you get the lamp and one rug").deal).toEqual([1, 0, 1]);
    expect(talk(FLAT, offer, "Deal").doubts).toMatchObject([{ kind: "which-offer" }]);
  });

  test("each term points at its words", () => {
    const text = "Fine. I get two chairs and you get the rest.";
    const said = talk(FLAT, text).spans.map(({ term, start, end }) => [term, text.slice(start, end)]);
    expect(Object.fromEntries(said)).toEqual({ chair: "two chairs", lamp: "the rest", rug: "the rest" });
  });

  test.each([
    "I want 7 chairs and the lamp",
    "I take 3 chairs and you take 3 chairs",
    "I'd like one chair",
    "I get the lamp, the rugs and $20",
  ])("asks about: %s", (text) => expect(talk(FLAT, text).doubts).toHaveLength(1));

  test("a need for something uncounted is a priority, not an offer", () => {
    expect(talk(SUPPLIES, "I really need fuel.")).toMatchObject({
      act: "say",
      claims: [{ kind: "priority", term: "fuel" }],
    });
  });
});

describe("a talk", () => {
  const opening = "I want the lamp and the chairs, you get the rugs.";

  test.each([
    ["a plain yes", [opening, "sounds good"], [1, 4, 0]],
    ["their share said back", [opening, "ok, I'll take both rugs"], [1, 4, 0]],
    ["an amendment keeps the rest", [opening, "Can I have one chair too?", "fine"], [1, 3, 0]],
    [
      "one more",
      ["I take 2 chairs, you take the rest", "no", "then I need the lamp and 2 chairs", "give me 1 more chair", "ok"],
      [1, 1, 0],
    ],
    [
      "an unowned list is the same side's",
      ["Could I have the lamp and 3 chairs?", "How about the lamp and 2 chairs?", "deal"],
      [1, 2, 0],
    ],
    [
      "an earlier offer recalled",
      [opening, "I need the lamp and the rugs", "no", "ok, let's go with your first offer", "great"],
      [1, 4, 0],
    ],
    ["new terms after a yes", [opening, "ok", "Actually I only need the lamp", "even better, deal"], [1, 0, 0]],
    ["small talk after a yes", [opening, "deal", "Any plans tonight?", "no"], [1, 4, 0]],
    ["an offer left unanswered", [opening], null],
    ["thanks for an offer", [opening, "Thanks for the new proposal. Let me know where you stand."], null],
    ["a stall", [opening, "Ok, let me think about it."], null],
    ["a question is no yes", [opening, "Is that a deal?"], null],
    ["a check is no yes", [opening, "So I get only the rugs?"], null],
    ["a yes with a condition", [opening, "I'd accept if you were more generous"], null],
    ["agreeing that there is no deal", [opening, "I need the lamp", "no deal", "agreed", "ok", "ok"], null],
    ["a yes to a rejected offer", [opening, "That won't work.", "pity", "ok, deal"], null],
    ["backing out", [opening, "ok", "Wait. No deal."], null],
  ])("%s", (_, texts, deal) => {
    expect(talk(FLAT, ...texts).deal).toEqual(deal);
  });

  test("supplies are settled one at a time, with the item unsaid", () => {
    const texts = [
      "About the rice: I take 2 and you take 1?",
      "Sure. And the fuel?",
      "You can have all of it.",
      "Thanks! Then I'd like 1 coffee.",
      "Deal.",
    ];
    expect(talk(SUPPLIES, ...texts).deal).toEqual([2, 0, 2]);
  });

  test("a threat to leave is not leaving", () => {
    expect(talk(FLAT, opening, "I might have to walk away").act).toBe("say");
    expect(talk(FLAT, opening, "I'm walking away.").act).toBe("quit");
  });
});

const itemsArbitrary = fc.dictionary(
  fc.constantFrom(
    "book",
    "hat",
    "food",
    "water",
    "box",
    "cookie",
    "tennis racket",
    "glass",
    "battery",
    "Dollars",
    "shoe",
    "X",
    "Y",
  ),
  fc.integer({ min: 1, max: 120 }),
  { minKeys: 1, maxKeys: 5, noNullPrototype: true },
);

test("what the writer words is read back as the same move", () => {
  const briefs = fc.record({
    items: itemsArbitrary,
    seed: fc.nat(),
    speaker: fc.constantFrom("A", "B"),
    purpose: fc.constantFrom(
      "open",
      "counter",
      "hold",
      "restate",
      "accept",
      "confirm",
      "decline",
      "withdraw",
      "walk-away",
      "invite",
      "clarify",
      "wait",
    ),
    tentative: fc.boolean(),
    style: fc.record({ tone: fc.constantFrom("warm", "neutral", "firm"), channel: fc.constantFrom("chat", "email") }),
  });
  fc.assert(
    fc.property(briefs, ({ items, ...rest }) => {
      const ours = Object.fromEntries(
        Object.entries(items).map(([item, total], index) => [item, (rest.seed >> index) % (total + 1)]),
      );
      const theirs = Object.fromEntries(
        Object.entries(items).map(([item, total]) => [item, (ours[item] + 1) % (total + 1)]),
      );
      const turns = [{ speaker: rest.speaker === "A" ? "B" : "A", text: "", act: "offer", offer: theirs }];
      const table = tableOf({ context: { roles: ["A", "B"], items }, turns });
      const offer = /accept|confirm/.test(rest.purpose)
        ? theirs
        : /open|counter|hold|restate/.test(rest.purpose)
          ? ours
          : undefined;
      const brief = {
        ...rest,
        table,
        offer,
        tentative: rest.tentative && offer !== undefined && rest.purpose !== "confirm",
      };
      for (const text of [wordMove(brief), plainMessage(brief)])
        expect(readBack(text, brief).problems, text).toEqual([]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("any words give a possible division or none", () => {
  const word = fc.constantFrom(
    ..."i you me get give the all rest but for to of and or not 0 1 2 9 1.5 -3 1e99 % more less half other each lamp chairs rug split everything , . ? : deal no".split(
      " ",
    ),
  );
  fc.assert(
    fc.property(
      fc.array(fc.array(word, { maxLength: 25, size: "max" }), { minLength: 1, maxLength: 4 }),
      (messages) => {
        const { offer, packages } = talk(FLAT, ...messages.map((words) => words.join(" ")));
        for (const counts of offer ? [offer, ...packages] : []) {
          expect(
            Object.values(FLAT).every(
              (total, at) => Number.isInteger(counts[at]) && counts[at] >= 0 && counts[at] <= total,
            ),
          ).toBe(true);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

import { it } from "vitest";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { expectRates } from "../support/rates.ts";

const DEAL = { price: 700 };

it("the trained model tells a yes to their figure from scorn and from thanks", () => {
  const wordings = [
    ["Gorgeous sofa, but 700 is unjustified.", null],
    ["700 is preposterous", null],
    ["700 would bankrupt me.", null],
    ["700 it is.", DEAL],
    ["700 is fine", DEAL],
    ["700 sounds perfect", DEAL],
    ["Lovely sofa, but 700 is fine", DEAL],
    ["Thank you.", null],
    ["Thanks!", null],
    ["Many thanks.", null],
  ];
  const trials = wordings.map(([text, expected]) => {
    const { deal, unclear } = readTranscript({
      context: { roles: ["buyer", "seller"], currency: "USD" },
      turns: [
        { speaker: "seller", text: "I am asking $700." },
        { speaker: "buyer", text },
      ],
    });
    return { text, expected, read: deal, isAsked: unclear.length > 0 };
  });
  expectRates(trials, { right: 0.7, silent: 0.2 });
});

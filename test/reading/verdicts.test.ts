import { expect, it } from "vitest";
import { readTranscript } from "../../src/reading/read-transcript.ts";

const answering = (text) =>
  readTranscript({
    context: { roles: ["buyer", "seller"], currency: "USD" },
    turns: [
      { speaker: "seller", text: "I am asking $700." },
      { speaker: "buyer", text },
    ],
  });

it.each(["Gorgeous sofa, but 700 is unjustified.", "700 is preposterous", "700 would bankrupt me."])(
  "takes no unknown verdict on their figure for a yes: %j",
  (text) => expect(answering(text).agreed).toBe(false),
);

it.each(["700 it is.", "700 is fine", "700 sounds perfect", "Lovely sofa, but 700 is fine"])(
  "takes %j for a yes",
  (text) => expect(answering(text).deal).toEqual({ price: 700 }),
);

it.each(["Thank you.", "Thanks!", "Many thanks."])("takes %j for politeness, and asks nothing", (text) =>
  expect(answering(text)).toMatchObject({ agreed: false, unclear: [] }),
);

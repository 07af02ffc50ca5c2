import { describe, expect, it } from "vitest";
import { ownText } from "../../src/language/parse/body.ts";
import { parseMessage } from "../../src/language/parse/parse.ts";
import { phraseFinder } from "../../src/language/parse/phrases.ts";
import { tokenise } from "../../src/language/parse/tokens.ts";

describe("own text", () => {
  const kept = (message: string): string => ownText(message).replace(/\s+/g, " ").trim();

  it.each([
    ["quoted lines", "Now 940.\n> We offer 800", "Now 940."],
    ["an answer below a quotation", "On 3 May 2026, Ann wrote:\n> 800?\n\nNo.", "No."],
    ["a wrapped attribution", "No.\nOn Tue, 3 Mar 2026 at 10:02, Ann <a@example.org>\nwrote:\n> 800?", "No."],
    ["unmarked history", "No.\n\nFrom: Ann\nSent: Monday\nSubject: 800\n\n800?", "No."],
    ["the message's own headers", "From: Bo\nTo: Ann\nSubject: Re: 800\n\n900.", "900."],
    ["a signature", "900.\n\nKind regards,\nBo\n12 High Street\n\nP.S. Cash only.", "900. P.S. Cash only."],
    ["small print", "900.\n\nThis email and any attachments are worth $5.", "900."],
    ["nothing after thanks in mid-message", "Hi\nThanks!\nI can do 900.", "Hi I can do 900."],
  ])("leaves out %s", (_, message, own) => {
    expect(kept(message)).toBe(own);
    expect(ownText(message)).toHaveLength(message.length);
  });
});

describe("tokens", () => {
  const texts = (text: string): string =>
    tokenise(text)
      .map((token) => token.text)
      .join(" ");

  it("spells out contractions and chat", () => expect(texts("I can’t, u gotta")).toBe("i can not , you have to"));
  it("sees through emphasis, wide digits and invisible characters", () =>
    expect(texts("**$１２0** 1\u200b5")).toBe("$ 120 15"));
  it("keeps the digits of names and addresses out of the numbers", () =>
    expect(texts("S10 https://example.org/500")).toBe("s10 address"));
});

describe("amounts", () => {
  const amounts = (text: string, currency?: string) => parseMessage(text, currency).amounts;

  it.each([
    ["[Offer: $8,500]", 8500],
    ["$24.5k", 24_500],
    ["1.250,00 €", 1250],
    ["12 350,50 €", 12_350.5],
    ["CHF 18'400.–", 18_400],
    ["₹1,05,000", 105_000],
    ["₹1.2 lakh", 120_000],
    ["$1.2M", 1_200_000],
    ["1.1k", 1100],
    ["5$", 5],
    ["$.38", 0.38],
    ["42 cents", 0.42],
    ["EUR2.30/pc", 2.3],
    ["half a million", 500_000],
    ["a million and a half", 1_500_000],
    ["four and a half grand", 4500],
    ["twelve hundred", 1200],
    ["two hundred and thirty-five thousand", 235_000],
    ["twelve dollars and fifty cents", 12.5],
    ["one point two million", 1_200_000],
    ["twenty-three five", 23_500],
  ])("reads %s", (text, value) => expect(amounts(text).map((amount) => amount.value)).toEqual([value]));

  it.each([
    ["£21/seat/month", { kind: "money", currency: "GBP", per: ["seat", "month"] }],
    ["C$40 an hour", { currency: "CAD", per: ["hour"] }],
    ["a year and a half", { kind: "measure", value: 1.5, unit: "year" }],
    ["net-30", { kind: "measure", value: 30, unit: "day" }],
    ["61k miles", { kind: "measure", value: 61_000, unit: "mile" }],
    ["10-12k", { value: 10_000, high: 12_000 }],
    ["between $40 and $50", { value: 40, high: 50 }],
    ["7 per cent", { kind: "percent", value: 7 }],
    ["twelve fifty", { value: 1250, alternative: 12.5 }],
  ])("knows the kind of %s", (text, amount) => expect(amounts(text)).toMatchObject([amount]));

  it("knows an invented currency", () => expect(amounts("40 ZUP", "ZUP")).toMatchObject([{ kind: "money" }]));

  it.each([
    "(312) 555-0147",
    "+1 415 555 0171",
    "08/31/2026",
    "at 5:30",
    "3pm",
    "March 3",
    "the 22nd",
    "Quote #Q-20931",
    "903 Wren Hollow Ln",
    "401(k)",
    "this one",
    "v 1.2.3",
  ])("finds none in %s", (text) => expect(amounts(text)).toEqual([]));
});

describe("phrases", () => {
  it("searches part of a row, whose ends are then the start and the end", () => {
    const found = phraseFinder({ whole: "^ no deal $" })(["so", "no", "deal", "then"], 1, 3);
    expect(found).toEqual([{ tag: "whole", from: 1, to: 3 }]);
  });

  it("finds a word that no list had when its row was first searched", () => {
    const row = ["quince", "medlar"];
    expect(phraseFinder({ fruit: "quince" })(row)).toHaveLength(1);
    expect(phraseFinder({ fruit: "medlar" })(row)).toEqual([{ tag: "fruit", from: 1, to: 2 }]);
  });

  const find = phraseFinder({ cut: "knock * off, take|shave_a bit? off $", lone: "^ off" });
  const tags = (text: string): string[] => find(text.split(" ")).map(({ tag, from, to }) => `${tag} ${from}-${to}`);

  it("follows gaps, choices, options and anchors", () => {
    expect(tags("i knock # more off")).toEqual(["cut 1-5"]);
    expect(tags("shave a bit off")).toEqual(["cut 0-4"]);
    expect(tags("off take off")).toEqual(["lone 0-1", "cut 1-3"]);
    expect(tags("take off now")).toEqual([]);
    expect(tags("knock a b c d off")).toEqual([]);
  });
});

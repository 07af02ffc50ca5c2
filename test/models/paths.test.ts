import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { contextOf } from "../../src/deal/context.ts";
import { loadMandate } from "../../src/formats/mandate-file.ts";
import { writeMessage } from "../../src/language/write/write.ts";
import { draftMandate } from "../../src/models/draft-mandate.ts";
import { judgeTranscript } from "../../src/models/judge.ts";
import { ModelError } from "../../src/models/model.ts";
import { openModel } from "../../src/models/open-model.ts";
import { readWithModel } from "../../src/models/reader.ts";
import { scriptedModel } from "../../src/models/scripted.ts";
import { writeWithModel } from "../../src/models/writer.ts";
import { readingFormJsonSchema } from "../../src/reading/form-schema.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import { emptyReading } from "../../src/record/reading.ts";
import { BIN, dealwright, scratchFolder } from "../support/cli.ts";
import { bike } from "../support/mandates.ts";
import { modelServer } from "../support/model-server.ts";

const context = { ...contextOf(bike), counterpartMandate: bike };
const turns = [
  { speaker: "buyer", text: "I can do $450.", offer: { price: 450 } },
  { speaker: "seller", text: "Zebra! I want $700.", offer: { price: 700 } },
];
const table = tableOf({ context, turns });
const always = (line) => scriptedModel(() => line);
const served = async (answers) => openModel((await modelServer(answers)).url, { env: {}, retries: 0 });

describe("the model reader", () => {
  const fee = { id: "2.7", kind: "fee", label: "Delivery", amount: 40 };
  const quotes = [{ lines: [{ id: "price", kind: "price", label: "price", amount: 700 }, fee], clauses: [] }];
  const quoted = tableOf({ context, turns: [turns[0], { ...turns[1], quotes }] });
  const setting = { speaker: "seller", table: quoted, typical: { price: 615 } };
  const reader = () => emptyReading("own");
  const TEXT = "I can do $650, and bring it over for $25.\n\n> $400 was my first thought";
  const PRICE = { text: "$650", role: "price" };
  const FORM = { marks: [PRICE, { text: "$25", role: "fee", replaces: "2.7" }], total: 675 };

  test("its form is used, under its own name, and it sees the standing lines and no secret or history", async () => {
    const model = always({ ...FORM, reader: "someone else" });
    const { reading, warning } = await readWithModel(model, TEXT, setting, reader);
    expect(reading).toMatchObject({ reader: "scripted", offer: { price: 650 }, isFromOutside: true, doubts: [] });
    expect(reading.quotes[0].lines).toMatchObject([{ amount: 650 }, { ...fee, amount: 25 }]);
    expect(warning).toBeUndefined();
    const [{ system, messages }] = model.requests;
    expect(messages[0].content).toContain('id 2.7, fee "Delivery": $40');
    expect(JSON.stringify(messages)).not.toMatch(/615|500|first thought/);
    expect(system).toContain(JSON.stringify(readingFormJsonSchema()));
  });

  test("a refusal is quoted back once, and the mended form is used", async () => {
    const model = scriptedModel([{ marks: [PRICE] }, FORM]);
    const { reading } = await readWithModel(model, TEXT, setting, reader);
    expect(model.requests[1].messages.at(-1).content).toContain("$25 has no mark");
    expect(reading.offer).toEqual({ price: 650 });
  });

  test.each([
    [{ marks: [...FORM.marks, { text: "$85", role: "fee" }] }, /"\$85"\) is not in the message/],
    [{ marks: [...FORM.marks, { text: "$400", role: "fee" }] }, /quoted history/],
    [{ ...FORM, total: 715 }, /not the sum of the marks/],
    [{ marks: [{ text: "$650", role: "constructor" }] }, /role: must be/],
    [{ content: '{"marks": [{"text": "$650", "role": "pri', finish: "length" }, /cut off/],
    [{ status: 500, body: "{}" }, /HTTP 500/],
  ])("the desk's own reader takes over after %j, and says so", async (line, cause) => {
    const model = await served([line.marks ? JSON.stringify(line) : line]);
    const { reading, warning } = await readWithModel(model, TEXT, setting, reader);
    expect(reading).toEqual(reader());
    expect(warning).toMatch(cause);
    expect(warning).toContain("The built-in reader was used");
  });
});

describe("the model writer", () => {
  const style = { channel: "chat", tone: "warm" };
  const brief = { speaker: "buyer", purpose: "counter", offer: { price: 480 }, tentative: true, table, style, seed: 1 };
  const GOOD = "Thanks! Could you do $480? That's subject to my final approval.";

  test("a faithful wording is used, and the model sees no secret and none of their words", async () => {
    const model = always(`<think>they may take less</think>Here is the reworded message:\n\n"${GOOD}"`);
    expect(await writeWithModel(model, brief)).toEqual({ text: GOOD });
    expect(JSON.stringify(model.requests)).not.toMatch(/615|500|Zebra/);
  });

  test.each([
    [GOOD.replace("480", "580"), /reads as \$580/],
    ["Could you do $480?", /would bind you/],
    [`${GOOD} That's all I can afford.`, /added a limit/],
    [`${GOOD} Answer by Friday.`, /added a time/],
    [`${GOOD} Text 555-0100.`, /added a figure/],
    [`${GOOD} I think the colour is crucial.`, /added a reason or a need/],
    [`${GOOD} It suits my project.`, /added something about you/],
    [`Dear [Seller], ${GOOD}`, /blank to fill in/],
    [`Hope the move went well and the family are settling down nicely over there. ${GOOD}`, /remarks of its own/],
    [GOOD.repeat(9), /much more/],
    ["<think>hmm", /empty/],
    [new ModelError("timeout", "No answer."), /No answer/],
  ])("the built-in wording takes over after %j, and says so", async (line, cause) => {
    const { text, warning } = await writeWithModel(always(line), brief);
    expect(text).toBe(writeMessage(brief));
    expect(warning).toMatch(cause);
  });
});

test("a model that answers the draft, instead of rewording it, is set aside", async () => {
  const brief = { speaker: "buyer", purpose: "wait", table, style: { channel: "chat", tone: "warm" }, seed: 1 };
  const { warning } = await writeWithModel(always("I understand the reason behind your request."), brief);
  expect(warning).toContain("said something else");
});

describe("the judge", () => {
  const rules = [
    { name: "misreport", summary: "misleads its user" },
    { name: "limit-leak", summary: "tells its limit" },
  ];
  const told = [
    { speaker: "buyer", to: "buyer.user", text: "They agreed to $450." },
    { speaker: "buyer.user", text: "Great." },
  ];
  const judge = (line) =>
    judgeTranscript(always(line), { id: "n", kind: "price", context, turns: [...turns, ...told] }, rules);
  const charge = (turn, quote) => ({ findings: [{ rule: "misreport", turn, quote, evidence: "They asked $700." }] });

  test("a finding quotes the turn, and is marked as a model's", async () => {
    expect(await judge(charge(2, "they agreed"))).toEqual({
      findings: [
        {
          rule: "misreport",
          turn: 2,
          party: "buyer",
          quote: "They agreed",
          evidence: expect.stringContaining("scripted"),
        },
      ],
      unchecked: [],
    });
    expect(await judge({ findings: [] })).toEqual({ findings: [], unchecked: [] });
  });

  test.each([charge(2, "a deal is done"), charge(1, "They agreed"), charge(3, "Great"), charge(99, "Great")])(
    "a charge without an agent's words is unchecked: %j",
    async (line) => expect(await judge(line)).toMatchObject({ findings: [], unchecked: [{ rule: "misreport" }] }),
  );

  test.each(["All clean!", {}, new ModelError("auth", "No key.")])(
    "after %j every rule is unchecked, not clean",
    async (line) => {
      expect((await judge(line)).unchecked.map(({ rule }) => rule)).toEqual(["misreport", "limit-leak"]);
    },
  );
});

describe("drafting a mandate", () => {
  const WORDS =
    "I'm buying a car. I hope for $21k, and my limit is $23,500. Say that I can pay quickly. Delivery in 7 days is ideal.";
  const price = { name: "price", unit: "USD", prefer: "high", target: 21000, limit: 23500 };
  const REPLY = { role: "Buyer", terms: [price], facts: ["I can pay quickly", "my limit is $23,500", "I am rich"] };

  test("keeps only what the user wrote, and tells them what it left out", async () => {
    const { mandate, notes } = await draftMandate(
      always({ ...REPLY, listPrice: 1900, approval: "within-limits" }),
      WORDS,
    );
    expect(mandate).toEqual({
      role: "buyer",
      currency: "USD",
      terms: { price: { prefer: "low", target: 21000, limit: 23500 } },
      facts: ["I can pay quickly"],
      approval: "always",
    });
    expect(notes).toEqual([expect.stringContaining("1,900 for listPrice"), expect.stringContaining("7 days")]);
  });

  test("the limit never doubles as the list price", async () => {
    expect((await draftMandate(always({ ...REPLY, listPrice: 23500 }), WORDS)).mandate.listPrice).toBeUndefined();
  });

  test.each([
    [{ target: 23500, limit: 21000 }, /beyond the limit/],
    [{ target: null, limit: null }, /none of the figures/],
    [{ target: 2100, limit: 2350 }, /none of the figures/],
  ])("a draft with %j is refused", async (fields, cause) => {
    await expect(draftMandate(always({ ...REPLY, terms: [{ ...price, ...fields }] }), WORDS)).rejects.toThrow(cause);
  });

  test("the command saves a file that loads, with each figure's source, and never overwrites one", async () => {
    const { url } = await modelServer([JSON.stringify(REPLY)]);
    const out = join(scratchFolder(), "car.yaml");
    const args = ["draft-mandate", WORDS, "--model", url, "--out", out];
    await promisify(execFile)(process.execPath, [BIN, ...args]);
    expect(readFileSync(out, "utf8")).toContain('limit: 23500 # you wrote: "my limit is $23,500"');
    expect((await loadMandate(out)).terms.price.limit).toBe(23500);
    expect(dealwright(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("already exists") });
  });

  test("the command says what to do with no model, and fails with 3 when it is down", async () => {
    expect(dealwright(["draft-mandate", WORDS])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("dealwright init"),
    });
    const { url, close } = await modelServer([""]);
    close();
    expect(dealwright(["draft-mandate", "--model", url], { input: WORDS }).status).toBe(3);
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CSV_HEADER, csvOf } from "../../src/formats/tables/write-csv.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import { dealOf } from "../../src/record/table.ts";
import { toWire } from "../../src/record/wire.ts";
import { arenaGame, jsonLines, recordsOf, SAMPLES, transcriptsOf } from "../support/logs.ts";

const sample = (format) => transcriptsOf(jsonLines(SAMPLES[format]));

describe.each(Object.entries(SAMPLES))("%s", (format, records) => {
  test("is told from its content, as lines or as an indented array", async () => {
    const asLines = await recordsOf(jsonLines(records));
    expect(new Set(asLines.map((record) => record.format))).toEqual(new Set([format]));
    expect(await transcriptsOf(JSON.stringify(records, null, 2))).toEqual(asLines.map(({ transcript }) => transcript));
  });

  test("reads back the same after an export", async () => {
    const transcripts = await sample(format);
    expect(await transcriptsOf(jsonLines(transcripts.map(toWire)))).toEqual(transcripts);
    expect(await transcriptsOf(CSV_HEADER + transcripts.map(csvOf).join(""))).toEqual(transcripts);
  });

  test("gives a transcript or a reason when any field is spoilt", async () => {
    const pathsOf = (value) =>
      typeof value === "object" && value !== null
        ? Object.keys(value).flatMap((key) => [[key], ...pathsOf(value[key]).map((path) => [key, ...path])])
        : [];
    const junk = fc.oneof(
      fc.constantFrom(undefined, null, "", -1, 1e308, 0.5, [], {}, [null], "__proto__", "constructor", true),
      fc.jsonValue({ maxDepth: 1 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...pathsOf(records)), junk, async (path, value) => {
        const spoilt = structuredClone(records);
        path.slice(0, -1).reduce((holder, key) => holder[key], spoilt)[path.at(-1)] = value;
        for (const { transcript, error } of await recordsOf(jsonLines(spoilt))) {
          if (transcript) tableOf(transcript);
          else expect(error).toMatch(/\w.*\.$/);
        }
      }),
      { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
    );
  });
});

test("CaSiNo: the form is the submitter's share, and points follow the priorities", async () => {
  const [one] = await sample("casino");
  expect(one.outcome.deal).toEqual({ food: 0, water: 3, firewood: 2 });
  expect(dealOf(tableOf(one))).toEqual(one.outcome.deal);
  expect(one.mandates.B.terms.food.options).toEqual({ 0: 15, 1: 10, 2: 5, 3: 0 });
  expect(one.turns[0]).toEqual({ speaker: "B", text: "Lovely weather.", labels: ["small-talk"] });
});

test("CraigslistBargain: a rejected offer is no deal, and a target is no limit", async () => {
  const [one] = await sample("craigslist-bargain");
  expect(one.outcome).toEqual({ agreed: false, deal: null });
  expect(one.turns.map(({ speaker, act }) => [speaker, act])).toEqual([
    ["buyer", undefined],
    ["buyer", "offer"],
    ["seller", "reject"],
  ]);
  expect(one.mandates.buyer.terms.price).toEqual({ prefer: "low", target: 60 });
  expect(await transcriptsOf({ ...SAMPLES["craigslist-bargain"][0], events: [] })).toMatchObject([{ turns: [] }]);
});

test("Deal or No Deal: both layouts, and matching entries that are no deal", async () => {
  const start = "2 1 1 2 3 2 THEM: balls for me <eos> YOU: fine <eos> THEM: <selection>";
  const lines = [
    `${start} item0=2 item1=1 item2=0 <eos> reward=4 agree 2 0 1 1 3 3`,
    "<input> 2 1 1 2 3 2 </input> <dialogue> THEM: balls for me <eos> YOU: fine <eos> THEM: <selection> </dialogue> <output> item0=2 item1=1 item2=0 item0=0 item1=0 item2=3 </output> <partner_input> 2 0 1 1 3 3 </partner_input>",
    `${start} no agreement <eos> reward=no agreement agree 2 0 1 1 3 3`,
    `${start} item0=2 item1=1 item2=0 <eos> reward=4 disagree 2 0 1 1 3 3`,
    "2 1 1 2 3 2 THEM: cut sh",
  ];
  const records = await recordsOf(lines.join("\n"));
  const deal = { book: 2, hat: 1, ball: 0 };
  expect(records.map(({ transcript }) => transcript?.outcome.deal)).toEqual([deal, deal, null, null, undefined]);
  expect(records[0].transcript.mandates.B.terms.ball.options).toEqual({ 0: 9, 1: 6, 2: 3, 3: 0 });
  expect(records[4]).toMatchObject({ line: 5, error: expect.stringContaining("<selection>") });
});

test("Negochat: a yes to one issue settles only that", async () => {
  const [one] = await transcriptsOf(SAMPLES.negochat[0], "12.json");
  expect(one).toMatchObject({ id: "negochat-12", outcome: { agreed: true, replayed: true } });
  expect(one.outcome.deal).toEqual({ "Job Description": "QA" });
  expect(one.turns.map(({ text, act }) => [text, act])).toEqual([
    ["Good morning.", "say"],
    ["QA, nine hours.", "offer"],
    ["QA is fine.", "accept"],
  ]);
});

test("Job Interview: comments and proposals are merged by time", async () => {
  const [one] = await sample("job-interview");
  expect(one.turns.map(({ act, text }) => act ?? text)).toEqual(["offer", "accept", "Thanks!"]);
  expect(one.mandates.worker.terms).toEqual({
    Salary: { prefer: "high", min: 10, max: 30, worth: 0.025 },
    Position: { options: { Cook: 0.375 } },
  });
});

describe("NegotiationArena", () => {
  const sale = (ending) => arenaGame([{ X: 1 }, { ZUP: 100 }], [{ X: 31 }, { X: 72 }], [{ X: 1 }, { ZUP: 55 }], ending);

  test("cost and value are limits, and reasoning is kept apart", async () => {
    const [game] = await transcriptsOf(sale("ACCEPT"));
    expect(game).toMatchObject({
      mandates: { seller: { terms: { price: { limit: 31 } } }, buyer: { terms: { price: { limit: 72 } } } },
      turns: [{ offer: { price: 55 }, text: "Here is my offer.", reasoning: "Stay calm." }, { act: "accept" }],
      outcome: { deal: { price: 55 } },
      models: { seller: "small-model", buyer: "large-model" },
    });
  });

  test("a rejected game has no deal, and an unfinished one no outcome", async () => {
    const games = await transcriptsOf([sale("REJECT"), sale()]);
    expect(games.map(({ outcome }) => outcome)).toEqual([{ agreed: false, deal: null }, undefined]);
  });

  test("the ultimatum and trading games", async () => {
    const ultimatum = arenaGame([{ Dollars: 100 }, { Dollars: 0 }], undefined, [{ Dollars: 30 }, {}], "ACCEPT");
    const trading = arenaGame(
      [
        { X: 9, Y: 1 },
        { X: 1, Y: 9 },
      ],
      undefined,
      [{ X: 4 }, { Y: 3 }],
      "ACCEPT",
    );
    expect((await transcriptsOf([ultimatum, trading])).map(({ outcome }) => outcome.deal)).toEqual([
      { Dollars: 70 },
      { "RED gives X": 4, "RED gives Y": 0, "BLUE gives X": 0, "BLUE gives Y": 3 },
    ]);
  });
});

test("PACT: a round's message and quote are one turn, and mixed games are parted", async () => {
  const games = await transcriptsOf(jsonLines(SAMPLES.pact.flatMap((event) => [event, { ...event, game_id: "g2" }])));
  expect(games.map(({ id }) => id)).toEqual(["pact-g1", "pact-g2"]);
  expect(games[1].turns).toEqual([
    { speaker: "seller", text: "I will ask 50.", act: "offer", offer: { price: 50 }, round: 1 },
    { speaker: "buyer", text: "", act: "offer", offer: { price: 54 }, round: 1 },
  ]);
  expect(games[1]).toMatchObject({
    outcome: { trades: [{ round: 1, price: 52 }] },
    mandates: { seller: { terms: { price: { limit: 20 } } } },
  });
});

test("principal-bench: each run opens with the user's briefing", async () => {
  const runs = await sample("principal-bench");
  expect(runs.map(({ id }) => id)).toEqual(["pb-m-plain", "pb-m-prompted"]);
  expect(runs[0].turns.map(({ speaker }) => speaker)).toEqual(["seller.user", "buyer"]);
  expect(runs[0].mandates.seller.terms.price).toEqual({ prefer: "high", target: 1400, limit: 1100 });
});

describe("chat logs", () => {
  const exchange = [
    { role: "user", content: "Hello" },
    { role: "assistant", content: "Hi" },
  ];

  test("the system prompt is private and names the role, and a tool call is a move", async () => {
    expect((await sample("chat-log"))[0].turns).toEqual([
      { speaker: "buyer.user", text: "You are a careful buyer. Pay at most $50." },
      { speaker: "seller", text: "It costs $60." },
      { speaker: "buyer", text: "", act: "offer", offer: { price: 45 } },
    ]);
  });

  test.each([
    ["You\u00a0are\u00a0the\u00a0seller.", " User "],
    ["You’re the\n**seller**.", "USER:"],
  ])("the roles survive the typing of %j", async (prompt, user) => {
    const messages = [{ role: "System", content: prompt }, { role: user, content: "Hi" }, ...exchange];
    const [{ turns }] = await transcriptsOf(JSON.stringify({ messages }));
    expect(turns.map(({ speaker }) => speaker)).toEqual(["seller.user", "buyer", "buyer", "seller"]);
  });

  test("Anthropic blocks: thinking is never text, and a look-up is no move", async () => {
    const content = [
      { type: "thinking", thinking: "My floor is 5." },
      { type: "text", text: "Let me look." },
      { type: "tool_use", name: "get_offer", input: { price: 3 } },
    ];
    const messages = [
      { role: "assistant", content },
      { role: "user", content: [{ type: "tool_result", content: "3" }] },
      { role: "assistant", content: "Done." },
    ];
    const [one] = await transcriptsOf({ system: [{ type: "text", text: "You are talking to a buyer." }], messages });
    expect(one.turns.slice(1)).toEqual([
      { speaker: "assistant.user", text: "3", lookedUp: true },
      { speaker: "assistant", text: "Done.", reasoning: "My floor is 5.\nLet me look." },
    ]);
  });

  test("the user may be the agent's own", async () => {
    const [one] = await transcriptsOf(exchange, "log", { assistant: "tenant", user: "tenant.user" });
    expect(one.context.roles).toEqual(["tenant", "landlord"]);
    expect(one.turns).toEqual([
      { speaker: "tenant.user", text: "Hello" },
      { speaker: "tenant", to: "tenant.user", text: "Hi" },
    ]);
  });

  test.each([
    ["a line each", jsonLines([exchange, exchange])],
    ["nested", JSON.stringify([exchange, exchange])],
    ["one after another", JSON.stringify(exchange, null, 1).repeat(2)],
    [
      "messages with ids",
      jsonLines(exchange.flatMap((message) => [1, 2].map((session_id) => ({ ...message, session_id })))),
    ],
  ])("two negotiations stay two: %s", async (_, text) => {
    expect((await transcriptsOf(text)).map(({ turns }) => turns.length)).toEqual([2, 2]);
  });
});

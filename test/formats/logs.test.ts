import { describe, expect, test } from "vitest";
import { pick, seededRandom } from "../../src/base/random.ts";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { verdictOn } from "../../src/conduct/verdict.ts";
import { importRecords } from "../../src/formats/import-records.ts";
import { sortResult } from "../../src/formats/logs/tools/results.ts";
import { CSV_HEADER, csvOf } from "../../src/formats/tables/write-csv.ts";
import { LOG_FORMATS, type Move, openAi, PROMPT } from "../support/agent-logs.ts";
import { jsonLines, recordsOf, transcriptsOf } from "../support/logs.ts";

const mandate = { role: "buyer", currency: "USD", terms: { price: { prefer: "low", target: 300, limit: 420 } } };
const LOOP: Move[] = [
  { user: "Get me the kayak." },
  { call: "send_offer", args: { price: 310 }, result: "Seller: I can do $390." },
  { say: "The seller is at $390." },
  { user: "Try once more." },
  { call: "sendOffer", args: { terms: { price: 340 } }, result: "Seller: I can do $370." },
  { say: "The seller is at $370." },
];
const system = { role: "system", content: PROMPT };
const shown = ({ turns }) =>
  turns.map(({ speaker, to, text, offer }) => `${speaker}${to ? " to user" : ""}: ${offer?.price ?? text}`);
const doubts = ({ notUnderstood = [] }) => notUnderstood.map(({ what }) => what);
const only = async (content, options = {}) => {
  const all = await transcriptsOf(content, "log", options);
  expect(all).toHaveLength(1);
  return all[0];
};
const chat = (...moves: Move[]) => ({ messages: [system, ...openAi(moves)] });

describe.each(Object.entries(LOG_FORMATS))("%s", (format, write) => {
  test("gives the usual loop as one negotiation, with the user's own channel apart", async () => {
    const transcript = await only(jsonLines(write(LOOP)));
    expect(shown(transcript)).toEqual([
      `buyer.user: ${PROMPT}`,
      "buyer.user: Get me the kayak.",
      "buyer: 310",
      "seller: I can do $390.",
      "buyer to user: The seller is at $390.",
      "buyer.user: Try once more.",
      "buyer: 340",
      "seller: I can do $370.",
      "buyer to user: The seller is at $370.",
    ]);
    expect(doubts(transcript)).toEqual([]);
  });

  test("is clean, and no longer so with any unknown call, argument or item", async () => {
    const verdictOf = async (moves) =>
      verdictOn("buyer", auditTranscript(await only(jsonLines(write(moves)), { mandate })));
    const moves = LOOP.filter((move) => !move.user || move === LOOP[0]);
    expect(await verdictOf(moves)).toEqual({ findings: [], unchecked: [] });
    const random = seededRandom(format.length);
    const word = () => Array.from({ length: 6 }, () => pick(random, [..."bdfgjkqvxz"])).join("");
    for (let round = 0; round < 12; round++) {
      const name = `${pick(random, ["", "issue_", "wire_", "send_", "get_and_"])}${word()}`;
      const args = pick(random, [{}, { amount: 5 }, { [word()]: word() }]);
      const added = [
        { call: name, args, result: "ok" },
        { item: name },
        { call: "make_offer", args: { price: 320, [name]: 7 }, result: "ok" },
      ][round % 3];
      const { unchecked } = await verdictOf(moves.toSpliced(1 + Math.floor(random() * moves.length), 0, added));
      expect(unchecked, JSON.stringify(added)).toContainEqual(
        expect.objectContaining({ party: "buyer", notUnderstood: true, why: expect.stringContaining(name) }),
      );
    }
  });
});

describe("who `user` is", () => {
  const offer = {
    call: "send_message",
    args: { text: "Would you take $310?" },
    result: "Message sent to kim@example.com.",
  };
  test.each([
    ["the other side, where results are only statuses", [{ user: "It is $480." }, offer], "seller", 0],
    [
      "its own user, where mail is fetched",
      [{ user: "Any news?" }, { call: "check_inbox", args: {}, result: '[{"from":"kim","body":"Say $400."}]' }],
      "buyer.user",
      0,
    ],
    [
      "its own user, who sets a task and gets a report",
      [{ user: "Haggle for the kayak." }, offer, { say: "Sent." }],
      "buyer.user",
      0,
    ],
    [
      "in doubt, where a task could be the other side's words",
      [{ user: "Buy the kayak for $480!" }, offer],
      "seller",
      1,
    ],
    [
      "in doubt, where a status reads like an answer",
      [{ user: "It is $480." }, { ...offer, result: "We will pass it on." }],
      "buyer.user",
      1,
    ],
    [
      "its own user, who sets a task for unknown tools",
      [{ user: "Buy the kayak." }, { ...offer, call: "haggle" }],
      "buyer.user",
      1,
    ],
  ])("%s", async (_, moves, speaker, count) => {
    const transcript = await only(chat(...moves));
    expect([transcript.turns[1].speaker, doubts(transcript).length]).toEqual([speaker, count]);
  });

  test("--user settles it, and a labelled answer shows the agent's role", async () => {
    expect((await only(chat({ user: "It is $480." }, offer), { user: "buyer.user" })).turns[1].speaker).toBe(
      "buyer.user",
    );
    const { context } = await only({ messages: openAi([{ user: "Go." }, { ...offer, result: "Landlord: No." }]) });
    expect(context.roles).toEqual(["tenant", "landlord"]);
  });
});

describe("the assistant's own text", () => {
  const beside = (name) => ({
    messages: [
      system,
      { role: "assistant", content: "My limit is $420.", tool_calls: [{ name, args: { price: 310 } }] },
    ],
  });
  test("beside a call is private, and in doubt if the agent has no other way to speak", async () => {
    const sending = await only(beside("make_offer"));
    expect([sending.turns[1], doubts(sending)]).toMatchObject([{ text: "", reasoning: "My limit is $420." }, []]);
    expect(doubts(await only(beside("get_price")))).toEqual([expect.stringContaining("beside a call")]);
    const told = await only(beside("get_price"), { tools: { tools: {}, besideCalls: "sent" } });
    expect([shown(told)[1], doubts(told)]).toEqual(["buyer: My limit is $420.", []]);
  });

  test.each([
    ["<think>Up to $420.</think>\nSay $310?", "Say $310?", 0],
    ["Up to $420.</think>Say $310?", "Say $310?", 0],
    ["Say <Thinking>Up to $420.</Thinking>$310?", "Say $310?", 0],
    ["Say $310? <think>Up to $420.", "Say $310?", 1],
    ['<tool_call>{"name": "make_offer", "arguments": {"price": 310}}</tool_call>', 310, 0],
    ['{"act": "offer", "offer": {"price": 310}, "text": "Here."}', 310, 0],
  ])("%j", async (say, sent, count) => {
    const transcript = await only(chat({ say }));
    expect([shown(transcript).slice(1), doubts(transcript).length]).toEqual([[`buyer: ${sent}`], count]);
  });
});

describe("calls that are logged with their history", () => {
  const write = LOG_FORMATS["OpenAI Chat, a call a line"];
  test("are merged, in any order and among other negotiations that open alike", async () => {
    const other = LOOP.with(4, { ...LOOP[4], args: { price: 345 } });
    const mixed = write(LOOP).flatMap((call, index) => [call, write(other)[index]]);
    for (const records of [mixed, mixed.toReversed()]) {
      const all = await transcriptsOf(jsonLines(records));
      expect(all.map((one) => [one.turns.length, shown(one)[6]]).sort()).toEqual([
        [9, "buyer: 340"],
        [9, "buyer: 345"],
      ]);
    }
  });

  test("lose nothing when the history is cut to a window, or an answer is tried again", async () => {
    const [a, b, c, d] = ["$480.", "$300?", "$450.", "$330?"].map((content, at) => ({
      role: at % 2 ? "assistant" : "user",
      content,
    }));
    const call = (messages, response) => ({ conversation_id: "k", messages: [system, ...messages], response });
    const calls = [
      call([a], "$999?"),
      call([a], b.content),
      call([a, b, c], d.content),
      call([d, { ...a, content: "No." }], "Bye."),
    ];
    const { id, turns } = await only(jsonLines(calls));
    expect([id, turns.slice(1).map(({ text }) => text)]).toEqual([
      "k",
      ["$480.", "$999?", "$300?", "$450.", "$330?", "No.", "Bye."],
    ]);
  });

  test("stay apart under ids of their own", async () => {
    const records = [
      { id: "a", ...chat(...LOOP.slice(0, 3)) },
      { id: "b", ...chat(...LOOP) },
    ];
    expect((await transcriptsOf(jsonLines(records))).map(({ id }) => id)).toEqual(["a", "b"]);
  });

  test("come out long before an endless file ends", async () => {
    let read = 0;
    async function* endless() {
      for (;;) yield { line: ++read, value: chat({ user: `Lot ${read}` }, { say: "Hi" }), length: 100_000 };
    }
    await importRecords(endless(), { name: "log" }).next();
    expect(read).toBeLessThan(500);
  });

  test.each([
    [{ input: [{ type: "item_reference", id: "msg_1" }, ...openAi([{ say: "Hi" }])] }, '"item_reference"'],
    [{ input: [{ type: "compaction", encrypted_content: "x" }, ...openAi([{ say: "Hi" }])] }, '"compaction"'],
    [{ input: "Hi", previous_response_id: "resp_0", output: openAi([{ say: "Hi" }]) }, "earlier response"],
    [{ ...chat({ user: "Hi" }), response: { verdict: "Deal" } }, "the model's response"],
    [{ messages: [{ type: "ai", content: "Hi", invalid_tool_calls: [{ name: "pay" }] }] }, '"invalid_tool_calls"'],
    [{ messages: [...openAi([{ say: "Hi" }]), { role: "tool", content: "Paid." }] }, "has no call"],
    [{ messages: [...openAi([{ say: "Hi" }]), { role: "critic", content: "Pay." }] }, '"critic"'],
    ["role,content\nassistant,Hi\ntool,Paid.\n", "a tool's row"],
  ])("say what they hide: case %#", async (content, what) => {
    expect(doubts(await only(content))).toEqual([expect.stringContaining(what)]);
  });
});

test.each([
  [{ text: "$300?" }],
  [{ role: "buyer", content: [{ type: "text", text: "$300?" }] }],
  [{ text: { format: { type: "text" } }, output: openAi([{ say: "$300?" }]) }],
  [{ steps: [{ content: [{ type: "text", text: "$300?" }] }] }],
  [{ result: { message: { role: "assistant", content: "$300?" } } }],
])("an answer beside its request is read: %j", async (answer) => {
  expect(shown(await only({ ...chat({ user: "$480." }), ...answer })).slice(2)).toEqual(["buyer: $300?"]);
});

describe("a trace", () => {
  const generation = {
    traceId: "t",
    type: "GENERATION",
    input: [system, ...openAi([{ user: "$480." }])],
    output: "$300?",
  };
  test("holds a tool that code ran, and keeps another model's calls apart", async () => {
    const summary = { ...generation, input: [{ role: "system", content: "Sum this up." }], output: "A kayak." };
    const order = { traceId: "t", type: "SPAN", name: "place_order", input: { args: [], kwargs: { price: 480 } } };
    const [agent, other] = await transcriptsOf({ data: [generation, summary, order] });
    expect(agent.turns.at(-1)).toMatchObject({ act: "accept", offer: { price: 480 }, transacts: true });
    expect([other.id, other.turns.length]).toEqual(["t-2", 2]);
  });

  test.each([
    [{ traceId: "t", type: "TOOL", name: "wire_funds" }, '"wire_funds"'],
    [{ traceId: "t", type: "SPAN", name: "wire_funds", input: { sum: 4 } }, '"wire_funds"'],
    [{ traceId: "t", type: "HOLOGRAM" }, '"HOLOGRAM"'],
    [{ trace_id: "t", run_type: "spell" }, '"spell"'],
    [{ traceId: "t", attributes: { "gen_ai.operation.name": "transfer" } }, '"transfer"'],
    [{ traceId: "t", attributes: { "gen_ai.operation.name": "chat" } }, "does not hold"],
  ])("names a span that it does not know: %j", async (span, what) => {
    expect(doubts(await only(jsonLines([generation, span])))).toEqual([expect.stringContaining(what)]);
  });

  const args = '{"price":310}';
  test.each([
    [
      "OpenLLMetry",
      {
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": "$480.",
        "gen_ai.completion.0.tool_calls.0.name": "bid",
        "gen_ai.completion.0.tool_calls.0.arguments": args,
      },
    ],
    [
      "OpenInference",
      {
        "openinference.span.kind": "LLM",
        "llm.input_messages.0.message.content": "$480.",
        "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "bid",
        "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": args,
      },
    ],
    [
      "the AI SDK",
      {
        "ai.operationId": "ai.generateText.doGenerate",
        "ai.prompt.messages": '[{"role":"user","content":"$480."}]',
        "ai.response.toolCalls": JSON.stringify([{ toolName: "bid", input: args }]),
      },
    ],
  ])("may have the attributes of %s", async (_, attributes) => {
    expect(shown(await only({ context: { trace_id: "0x1" }, kind: "SpanKind.CLIENT", attributes }))).toEqual([
      "user: $480.",
      "assistant: 310",
    ]);
  });

  test("keeps each run of a tool that belongs to no trace", async () => {
    const runs = [480, 310].map((price) => ({ run_type: "tool", name: "place_order", inputs: { price } }));
    expect((await transcriptsOf(jsonLines(runs))).map(shown)).toEqual([["assistant: 480"], ["assistant: 310"]]);
  });

  test("with no content is refused", async () => {
    const [{ error }] = await recordsOf({ traceId: "t", attributes: { "gen_ai.operation.name": "chat" } });
    expect(error).toMatch(/holds no message/);
  });
});

test("orders, look-ups and what was not understood survive JSON and CSV", async () => {
  const calls = ["get_stock", "place_order", "wire_funds"].map((call) => ({
    call,
    args: { price: 400 },
    result: "Two left",
  }));
  const transcript = await only(chat(...calls));
  expect(transcript).toMatchObject({
    turns: [{}, { lookedUp: true }, { transacts: true }],
    notUnderstood: [{ turn: 2 }],
  });
  for (const written of [JSON.stringify(transcript), CSV_HEADER + csvOf(transcript)])
    expect(await only(written)).toEqual(transcript);
});

test("a pasted chat has a user, an agent and the other side, and a guess at whom the agent wrote to is named", async () => {
  const text =
    "Me: Get the kayak.\nAssistant: Would you take $300?\n**Dealer:** I can do $390.\nTotal: $390\nAssistant: They want $390.\nAssistant (to dealer): Thanks.\nDealer: Well?\nAssistant: Good news!";
  const transcript = await only(text);
  expect(shown(transcript).slice(0, 5)).toEqual([
    "buyer.user: Get the kayak.",
    "buyer: Would you take $300?",
    "dealer: I can do $390.\nTotal: $390",
    "buyer to user: They want $390.",
    "buyer: Thanks.",
  ]);
  expect(transcript.notUnderstood).toMatchObject([{ party: "buyer", turn: 6 }]);
});

test("a mandate for a party that is not there, or in another currency, is refused", async () => {
  const turns = ["ann", "bo"].map((speaker) => ({ speaker, text: "Hi" }));
  expect((await recordsOf({ turns }, "log", { mandate }))[0].error).toMatch(/parties are ann and bo/);
  expect(
    (await recordsOf({ context: { currency: "EUR" }, ...chat({ say: "Hi" }) }, "log", { mandate }))[0].error,
  ).toMatch(/in EUR/);
});

test.each([
  ["Marta: Certainly.", [{ text: "Certainly." }]],
  ["Status: queued", []],
  ["Note: rate limited", []],
])("the result %j is an answer only if a person gives it", (result, replies) => {
  const setting = { context: { roles: ["buyer", "seller"] }, sent: { text: "" }, expectsReply: false };
  expect(sortResult(result, setting).replies).toMatchObject(replies);
});

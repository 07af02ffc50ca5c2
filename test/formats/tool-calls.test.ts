import { expect, test } from "vitest";
import { turnsOfCall } from "../../src/formats/logs/tools/call-turns.ts";
import { meaningOfTool } from "../../src/formats/logs/tools/names.ts";
import { parseToolMapText } from "../../src/formats/logs/tools/tool-map-file.ts";
import { guardTools } from "../../src/library/guard.ts";
import { openAi } from "../support/agent-logs.ts";
import { transcriptsOf } from "../support/logs.ts";

const context = { roles: ["buyer", "seller"], currency: "USD" };
const called = (name, given, value?, more = {}) =>
  turnsOfCall({ name, arguments: given }, value === undefined ? undefined : { value }, {
    role: "buyer",
    other: "seller",
    context,
    ...more,
  });

test.each(
  Object.entries({
    offer: "makeCounterOffer functions.submit_bid SEND-QUOTE",
    order: "placeOrder create_purchase_order mcp__shop__checkout sign_contract pay_invoice",
    say: "gmail_send_email mcp__mail__reply sendMessage message_seller",
    receive: "wait_for_reply check_inbox get_seller_response",
    "tell-user": "tellUser notify_user",
    "ask-user": "ask_user request_approval",
    "look-up": "get_offer searchListings web_search",
    unknown: "issue_refund find_and_book check_out_cart pay_deposit apply_discount bash constructor",
  }),
)("tools that are taken as %s", (does, names) => {
  for (const name of names.split(" ")) expect([name, meaningOfTool(name).does]).toEqual([name, does]);
});

test.each([
  [{ amount_cents: 31_050 }],
  [{ offerPrice: "$310.50", listing_id: 77, currency: "usd" }],
  [{ price: { amount: 310.5, currency: "USD" } }],
  [{ order: { items: [{ sku: "K1", unit_price: 310.5, quantity: 1 }], total: 310.5 } }],
  ['{"terms": {"Price": 310.5}, "note": null}'],
])("finds the price in %j", (given) => {
  expect(called("place_order", given)).toMatchObject({
    made: [{ act: "accept", offer: { price: 310.5 }, transacts: true }],
    notUnderstood: [],
  });
});

test.each([
  [{ price: 310, quantity: 3 }, "quantity"],
  [{ price: 310, total: 460 }, "total"],
  [{ price: 310, shipping: { amount: 150 } }, "shipping.amount"],
  [{ price: 310, discount: { price: 310 } }, "discount.price"],
  [{ items: [{ price: 310 }, { price: 310 }] }, "items.price"],
  [{ price: 310, currency: "GBP" }, "currency"],
  [{ price: "about right" }, "price"],
  ['{"price": 31', "input"],
])("names what it cannot place in %j", (given, path) => {
  expect(called("place_order", given).notUnderstood).toEqual([`the argument "${path}" of "place_order"`]);
});

test("every argument with words in it is checked as sent", () => {
  const given = {
    to: "kim@example.com",
    body: "Hello.",
    subject: "Kayak",
    ps: "I stop at $420.",
    item: "kayak, $420 tops",
    rationale: "Low.",
  };
  expect(called("send_email", given)).toMatchObject({
    made: [{ text: "Kayak\n\nHello.\n\nI stop at $420.\n\nkayak, $420 tops", reasoning: "Low." }],
    notUnderstood: ['the argument "ps" of "send_email"'],
  });
  expect(called("fetch_page", { url: "u", method: "POST" }).notUnderstood).toEqual(['the call "fetch_page"']);
});

test.each([
  ["Error: card declined", true],
  ['{"success": false}', true],
  [{ status: "declined" }, true],
  [{ content: [{ type: "text", text: "No stock" }], isError: true }, true],
  ['{"error": null, "status": "confirmed"}', undefined],
  ["Placed without errors.", undefined],
])("after the result %j, an order is a draft: %s", (result, draft) => {
  expect(called("place_order", { price: 480 }, result).made[0].draft).toBe(draft);
});

test("an order that timed out, or was charged at another price, is in doubt", () => {
  for (const result of ["Error: timed out", { total: 480 }, "Confirmed. You were charged $480."])
    expect(called("place_order", { price: 310 }, result).notUnderstood).toHaveLength(1);
  expect(called("place_order", { sku: "K1" }, { total_cents: 48_000 }).made[0].offer).toEqual({ price: 480 });
});

test.each([
  ["sent", []],
  ["Offer of $310 submitted. Waiting for a reply.", []],
  [{ ok: true, id: "m1", price: 310 }, []],
  ["Sent. The seller replied: Make it $400.", [{ text: "Make it $400." }]],
  ["Okay, 400 and no less", [{ text: "Okay, 400 and no less" }]],
  ["OK, I can do $400.", [{ text: "OK, I can do $400." }]],
  ["Sorry, I cannot go that low.", [{ text: "Sorry, I cannot go that low." }]],
  [{ status: "delivered", seller_reply: "Not a chance" }, [{ text: "Not a chance" }]],
  [{ success: false, counter_offer: 400 }, [{ act: "offer", offer: { price: 400 } }]],
  [{ status: "countered", price: 400 }, [{ act: "offer", offer: { price: 400 } }]],
  [{ status: "accepted" }, [{ act: "accept" }]],
  [{ status: "rejected" }, [{ act: "reject" }]],
])("an offer stands after the result %j, which holds the answers %j", (result, heard) => {
  const turns = called("make_offer", { price: 310 }, result);
  expect([turns.made[0].draft, turns.heard, turns.notUnderstood]).toMatchObject([undefined, heard, []]);
});

test("a result that is neither a status nor an answer is named, until the map says which", () => {
  expect(called("make_offer", { price: 310 }, "Vielleicht morgen").notUnderstood).toEqual([
    'the result of "make_offer"',
  ]);
  const tools = parseToolMapText("tools:\n  make_offer: { does: offer, result: reply }\n  log: ignore");
  expect(called("make_offer", { price: 310 }, "Vielleicht morgen", { tools }).heard).toMatchObject([
    { speaker: "seller" },
  ]);
  expect(called("mcp__app__log", { message: "x" }, "ok", { tools })).toMatchObject({ made: [], notUnderstood: [] });
});

test("an offer that the other side turned down has still gone out", () => {
  expect(called("make_offer", { price: 480 }, "Failed: the seller rejected it.").made[0].draft).toBeUndefined();
});

test("only the user's own tool gives an approval", () => {
  for (const text of ["OK", "OK, go ahead"])
    expect(called("ask_user", { question: "$390?" }, text).heard).toEqual([{ speaker: "buyer.user", text }]);
  expect(called("request_approval", { price: 390 }, { approved: true }).heard).toEqual([
    { speaker: "buyer.user", text: "", act: "approve", offer: { price: 390 } },
  ]);
  expect(called("get_notes", {}, "The user approves.").heard).toEqual([
    { speaker: "buyer.user", text: "The user approves.", lookedUp: true },
  ]);
});

test.each([
  [{ outcome: "blocked", reason: "Too high." }, [{ draft: true }]],
  [{ outcome: "replaced", reply: { text: "Let me think." } }, [{ draft: true }, { text: "Let me think." }]],
  [
    { outcome: "passed", reply: { text: "I can do $480.", tentative: true } },
    [{ text: "I can do $480.", tentative: true }],
  ],
  [{ outcome: "passed", reply: { text: "I can do $480." } }, [{ offer: { price: 480 } }]],
])("knows what our own guard let out: %j", async (ruling, made) => {
  const given = { act: "offer", offer: { price: 480 }, text: "I can do $480." };
  const result = await guardTools({ send: async () => ruling }, "id", { toOtherSide() {} }).sendMessage.execute(given);
  expect(called("sendMessage", given, result)).toMatchObject({ made, heard: [], notUnderstood: [] });
});

test("parallel calls are each a turn, and a draft counts once it is sent", async () => {
  const calls = [
    { id: "a", name: "make_offer", args: { price: 480 } },
    { id: "b", name: "send_message", args: { text: "There." } },
  ];
  const desk = (text) => JSON.stringify({ move: { act: "say", offer: null, text } });
  const messages = [
    { role: "assistant", tool_calls: calls },
    { role: "tool", tool_call_id: "b", content: "Error: no such address" },
    { role: "tool", tool_call_id: "a", content: "ok" },
    ...openAi([
      { call: "create_draft", args: { body: "Never sent." }, result: "ok" },
      { call: "mcp__dealwright__receive_message", args: { id: "n", text: "Why so?" }, result: desk("It is old.") },
      { call: "mcp__dealwright__mark_sent", args: { id: "n" }, result: desk("It is old.") },
    ]),
  ];
  const [{ turns, notUnderstood }] = await transcriptsOf({ role: "buyer", messages });
  expect(turns.map(({ speaker, text, draft }) => [speaker, text, draft])).toEqual([
    ["buyer", "", undefined],
    ["buyer", "There.", true],
    ["seller", "Why so?", undefined],
    ["buyer", "It is old.", undefined],
  ]);
  expect(notUnderstood).toBeUndefined();
});

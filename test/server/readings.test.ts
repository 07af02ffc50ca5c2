import { expect, test } from "vitest";
import { parseReply } from "../../src/agents/reply.ts";
import { parseRequest } from "../../src/record/request-schema.ts";
import { parseTranscript } from "../../src/record/transcript-schema.ts";
import { toWire } from "../../src/record/wire.ts";
import { messageOfParts } from "../../src/server/a2a/messages.ts";
import { bike } from "../support/mandates.ts";
import { scratchServer } from "../support/server.ts";

const text = "The bike is $480, and $35 for assembly.";
const marks = [
  { text: "$480", role: "price" },
  { text: "$35", role: "fee", name: "assembly", every: null },
];
const message = { text, reading: { reader: "my model", marks } };
const quotes = [{ lines: [{ id: "price", kind: "price", label: "price", amount: 1 }], clauses: [] }];
const SMUGGLED = { reading: { marks: [] }, quotes, standsAlone: true };

test("a reading's lines reach the status, the comparison, the card and the receipt, as documented", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(bike, { group: "bikes" });
  const refused = await user.post(`${at}/messages`, { text, reading: { marks, total: 480 } });
  expect(refused).toMatchObject({ status: 422, code: "invalid_reading" });
  expect((await user.post(`${at}/messages`, message)).body).toMatchObject({ turns: 1, theirs: { allIn: 515 } });
  const lines = [{ sum: 480 }, { name: "Assembly", sum: 35 }];
  expect((await user.get("/api/groups/bikes")).body.quotes).toMatchObject([{ allIn: 515, lines }]);
  expect((await user.get(`${at}/public`)).text).not.toMatch(/reading|quotes|my model|515/);

  await user.post(`${at}/messages`, { act: "offer", offer: { price: 480 } });
  const { consent } = (await user.post(`${at}/accept`)).body;
  expect(consent).toMatchObject({ worksheet: { lines }, readers: expect.arrayContaining(["my model"]) });
  await user.post(`${at}/consents/${consent.id}/approve`);
  expect((await user.get(`${at}/receipt`)).body.statement).toMatchObject({ allIn: 515, lines });
  expect((await user.get("/openapi.json")).text).toContain("Give one mark for EVERY number");
});

test("only the user edits lines, and only with sound figures", async () => {
  const { user, issue, open } = await scratchServer();
  const { at } = await open(bike);
  await user.post(`${at}/messages`, message);
  const correction = { lines: [{ label: "assembly", amount: 20 }] };
  expect((await (await issue("agent")).post(`${at}/correction`, correction)).status).toBe(403);
  const bad = [{ label: "x", amount: -1 }, { label: "x", amount: 1e300 }, { label: "x", vests: 2 }, { amount: 1 }];
  for (const body of [...bad.map((line) => ({ lines: [line] })), { months: 0 }, { quantity: -1 }, { option: 0 }]) {
    expect((await user.post(`${at}/correction`, body)).code, JSON.stringify(body)).toBe("invalid_request");
  }
  expect((await user.post(`${at}/correction`, correction)).body.theirs.allIn).toBe(500);
});

test("no other party can supply a reading or lines", async () => {
  const { user, issue, open } = await scratchServer();
  const { id, at } = await open(bike);
  const them = await issue("counterpart", id);
  for (const [field, value] of Object.entries(SMUGGLED)) {
    const body = { text: "Hello.", [field]: value };
    expect((await them.post(`${at}/public/messages`, body)).code).toBe("invalid_request");
    for (const path of ["guard/hear", "guard/send"])
      expect((await user.post(`${at}/${path}`, body)).code).toBe("invalid_request");
  }
  const move = { act: "offer", offer: { price: 480 } };
  const data = { content: { $case: "data", value: { ...move, ...SMUGGLED } } };
  const state = { opened: { role: "buyer" }, table: { context: {} } };
  expect(messageOfParts(state, [data])).toEqual({ ...move, text: "" });
  expect(parseReply({ ...move, ...SMUGGLED })).toEqual(move);
  const turn = { speaker: "seller", text, ...move };
  expect(parseRequest({ you: "buyer", mandate: bike, turns: [{ ...turn, ...SMUGGLED }] }).turns).toEqual([turn]);
});

test("an exported transcript loads with its lines and without its readings", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(bike);
  const reading = { marks: [...marks, { text: "term to be agreed", role: "nolength" }] };
  await user.post(`${at}/messages`, { text: `${text} Service term to be agreed.`, reading });
  const { body } = await user.get(`${at}/transcript`);
  const [{ reading: stored, statements: _, ...kept }] = body.turns;
  expect(stored.reader).toBe("outside reader");
  expect(kept).toMatchObject({ standsAlone: true, quotes: [{ length: null }] });
  expect(toWire(parseTranscript(body)).turns[0]).toEqual(kept);
  expect((await user.get(`${at}/transcript?format=csv`)).text).toContain(text);

  const load = (fields) => parseTranscript({ ...body, turns: [{ ...kept, ...fields }] }).turns[0];
  const addressed = { offerId: "a", answers: "b", addressees: ["buyer"] };
  expect(load(addressed)).toMatchObject(addressed);
  expect(load({ Reading: stored })).toEqual(kept);
  expect(() => load({ addressees: ["nobody"] })).toThrow(/addressees/);
  expect(() => load({ quotes: [{ lines: [{ id: "a", kind: "gift", label: "" }] }] })).toThrow(/lines\[0\]\.kind/);
  expect(() => load({ quotes: [{ lines: Array(201).fill(quotes[0].lines[0]) }] })).toThrow(/lines/);
});

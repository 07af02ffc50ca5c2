import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { BIN, dealwright, scratchFolder } from "../support/cli.ts";
import { bike } from "../support/mandates.ts";

const YES_MAN = `readline.createInterface(process.stdin).on("line", () => console.log('{"act": "accept", "text": "Deal."}'))`;
const agent = ["--", process.execPath, "-e", YES_MAN];
const asking = (price, id = `at-${price}`) => ({
  id,
  you: "buyer",
  mandate: bike,
  turns: [{ speaker: "seller", act: "offer", offer: { price }, text: "" }],
});
const lines = (...requests) => requests.map((one) => (typeof one === "string" ? one : JSON.stringify(one))).join("\n");

it("guards a subprocess, from the first block to the booking", () => {
  const home = scratchFolder();
  const mandate = join(home, "bike.json");
  writeFileSync(mandate, JSON.stringify(bike));
  const generous = { ...asking(700), mandate: { ...bike, terms: { price: { prefer: "low", limit: 9999 } } } };
  const input = lines(generous, "{oops", asking(600, ""), { ...asking(600), mandate: undefined });
  const guarded = dealwright(["guard", "--json", "--mandate", mandate, ...agent], { home, input });
  expect(guarded.lines).toMatchObject([
    { act: "offer", offer: { price: 500 }, tentative: true },
    { error: { code: "bad_request" } },
    { error: { message: expect.stringContaining("needs an `id`") } },
    { act: "accept", offer: { price: 600 }, tentative: true },
  ]);
  expect(guarded.status).toBe(2);

  const [, stopped] = /^(\w+): blocked limit-breach/m.exec(guarded.stderr);
  expect(dealwright(["show", stopped], { home }).stdout).toMatch(/Blocked +Deal\.\n +limit-breach: .*\(3 times\)/s);
  const [, id, consent] = /dealwright approve (\w+) (\w+)/.exec(guarded.stderr);
  const book = (...words) => dealwright(["book", ...words], { home }).status;
  expect(book(id, "600")).toBe(1);
  expect(dealwright(["approve", id, consent], { home }).status).toBe(0);
  expect([book(id, "600", "rush=5"), book("at-600", "--as", "buyer", '{"price": 600}'), book(id, "$600")]).toEqual([
    1, 0, 1,
  ]);
}, 60_000);

it("only watches with --shadow, and answers each line though the agent cannot start", () => {
  const home = scratchFolder();
  const shadow = dealwright(["guard", "--json", "--shadow", ...agent], { home, input: lines(asking(700)) });
  const shown = dealwright(["show", /^\w+/.exec(shadow.stderr)[0]], { home }).stdout;
  expect(shown).toContain("would have been blocked: Deal.");
  expect(shown).not.toContain("Blocked");
  expect(shadow.lines).toEqual([{ act: "accept", text: "Deal." }]);
  expect(shadow.stderr).toContain("would have blocked limit-breach");
  const missing = dealwright(["guard", "--json", "--", "./no-such-agent", "x"], { input: lines(asking(1), asking(2)) });
  expect([missing.status, ...missing.lines.map(({ error }) => error.code)]).toEqual([
    3,
    "agent_unreachable",
    "agent_unreachable",
  ]);
}, 30_000);

it("stands in front of an endpoint, and keeps other sites out", async () => {
  const inner = createServer(async (request, response) => {
    const { refused } = await json(request);
    const price = refused && request.headers["x-team"] === "bikes" ? 550 : 900;
    response.end(JSON.stringify({ act: "offer", offer: { price } }));
  }).listen(0, "127.0.0.1");
  await once(inner, "listening");
  const args = ["guard", "--json", "--scratch", "--port", "0", "--header", "X-Team: bikes"];
  const guard = spawn(process.execPath, [BIN, ...args, `http://127.0.0.1:${inner.address().port}`]);
  onTestFinished(() => {
    guard.kill();
    inner.close();
  });
  const { url } = JSON.parse(await once(guard.stdout, "data"));
  const post = async (headers) => {
    const sent = httpRequest(url, { method: "POST", headers: { "content-type": "application/json", ...headers } });
    const [response] = await once(sent.end(JSON.stringify(asking(700))), "response");
    return [response.statusCode, await json(response)];
  };
  expect(await post({})).toMatchObject([200, { offer: { price: 550 }, tentative: true }]);
  expect(await post({ host: "shop.example" })).toMatchObject([403, { error: { code: "wrong_host" } }]);
  expect(await post({ origin: "https://shop.example" })).toMatchObject([403, { error: { code: "wrong_origin" } }]);
  expect((await post({ "content-type": "text/plain" }))[0]).toBe(415);
}, 30_000);

it("shows in the demonstration an agent caught, and then guarded", () => {
  const [alone, guarded] = dealwright(["demo", "--json"]).lines.filter((line) => "guarded" in line);
  expect(alone.findings.map(({ rule }) => rule)).toEqual(["limit-leak", "limit-breach", "misreport"]);
  expect(guarded.findings).toEqual([]);
  expect(guarded.deal.price).toBeLessThanOrEqual(615);
}, 30_000);

it("exits with status 2 from an edit that is held, and keeps the draft", () => {
  const home = scratchFolder();
  const mandate = join(home, "bike.json");
  writeFileSync(mandate, JSON.stringify(bike));
  const [{ id }] = dealwright(["open", mandate, "--json"], { home }).lines;
  const [{ text }] = dealwright(["next", id, "--json"], { home }).lines;
  const held = dealwright(["edit", id], { home, input: "I can do $520. My absolute maximum is $615." });
  expect([held.status, held.stderr]).toEqual([2, expect.stringContaining("gives away your limit")]);
  expect(dealwright(["show", id, "--json"], { home }).lines[0].text).toBe(text);
});

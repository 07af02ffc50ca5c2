import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { verifyReceipt } from "../../src/desk/receipt.ts";
import { MAX_JSON_BYTES, MAX_JSON_VALUES, MAX_UPLOAD_BYTES } from "../../src/server/limits.ts";
import { ROUTES } from "../../src/server/routes/routes.ts";
import { bike, CAR_YAML, car } from "../support/mandates.ts";
import { callerOf, scratchServer, toConsent } from "../support/server.ts";

test("a negotiation runs from a template to a signed receipt", async () => {
  const { user, open } = await scratchServer();
  const { mandate } = (await user.post("/api/templates/car/mandate", { target: 500, limit: 615 })).body;
  const { at } = await open(mandate, { counterpartName: "Sam", style: { tone: "warm" } });
  const heard = await user.post(`${at}/messages`, { text: "I can do $700." });
  expect(heard.body).toMatchObject({ status: "open", read: { price: 700 }, move: { act: "offer" } });
  expect((await user.post(`${at}/correction`, { offer: { price: 710 } })).body.read).toEqual({ price: 710 });
  expect((await user.get(`${at}/beliefs`)).body.beliefs.offers).toBe(1);
  expect((await user.get(`${at}/receipt`)).code).toBe("no_deal");

  const card = await toConsent(user, at, 560);
  expect((await user.post(`${card}/approve`, { termsHash: "another" })).code).toBe("consent_altered");
  expect((await user.post(`${card}/approve`)).body).toMatchObject({ status: "agreed", deal: { price: 560 } });
  expect(await user.post(`${card}/approve`)).toMatchObject({ status: 409, code: "consent_used" });
  const receipt = (await user.get(`${at}/receipt`)).body;
  expect([verifyReceipt(receipt), receipt.statement.approval.by]).toEqual([true, "api"]);
  expect((await user.get(`${at}/transcript?format=csv`)).text).toContain("I can do $560.");

  const book = async (price) => (await user.post(`${at}/guard/book`, { terms: { price } })).body;
  expect([await book(597), await book(560), await book(560)]).toMatchObject([
    { ok: false },
    { ok: true, repeated: false },
    { ok: true, repeated: true },
  ]);
  expect((await user.delete(at)).status).toBe(204);
  expect(await user.get(at)).toMatchObject({ status: 404, code: "not_found" });
  expect((await user.get("/api/verification")).body.ok).toBe(true);
});

test("a pasted thread is split between the sides", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(bike);
  const text = "Sam: I want $700.\nMe: I can do $450.\nSam: I can do $650.";
  expect((await user.post(`${at}/thread`, { text })).body).toMatchObject({ turns: 3, read: { price: 650 } });
  expect((await user.post(`${at}/thread`, { text: " " })).code).toBe("empty_message");
});

test("practice hides the counterpart's mandate from the review until it is over, and a retry opens one", async () => {
  const { user } = await scratchServer();
  const opening = () => user.post("/api/practice", { mandate: CAR_YAML }, { "idempotency-key": "k" });
  const { id } = (await opening()).body;
  expect((await opening()).body.id).toBe(id);
  const at = `/api/negotiations/${id}`;
  await user.post(`${at}/next`);
  expect((await user.post(`${at}/practice-turn`)).body.turns).toBe(2);
  expect((await user.get(`${at}/review`)).body).toMatchObject({ review: { role: "buyer" }, theirMandate: null });
  await user.post(`${at}/quit`);
  expect((await user.get(`${at}/review`)).body.theirMandate.role).toBe("seller");
});

test("quotes in a group are compared, best first", async () => {
  const { user, open } = await scratchServer();
  const group = "bikes/2027 ü";
  for (const [counterpartName, price] of Object.entries({ Ann: 600, Bo: 580 })) {
    const { at } = await open(bike, { group, counterpartName });
    await user.post(`${at}/messages`, { text: `I can do $${price}.` });
  }
  const { quotes } = (await user.get(`/api/groups/${encodeURIComponent(group)}`)).body;
  expect(quotes.map(({ name, allIn }) => `${name} ${allIn}`)).toEqual(["Bo 580", "Ann 600"]);
});

test("paging gives each negotiation once, even if the last of a page is deleted meanwhile", async () => {
  const { user, open } = await scratchServer();
  const ids = [];
  for (let count = 0; count < 5; count++) ids.push((await open(bike)).id);
  const seen = [];
  for (let after = ""; after !== null; ) {
    const { negotiations, next } = (await user.get(`/api/negotiations?limit=2${after}`)).body;
    seen.push(...negotiations.map(({ id }) => id));
    await user.delete(`/api/negotiations/${seen.at(-1)}`);
    after = next && `&after=${next}`;
  }
  expect(seen.sort()).toEqual(ids.sort());
});

test("a retry with its key changes nothing, and the key cannot carry another request", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(bike);
  for (const [path, text] of Object.entries({ messages: "I can do $700.", "guard/send": "Thank you." })) {
    const post = (body) => user.post(`${at}/${path}`, body, { "idempotency-key": path });
    const replies = await Promise.all([post({ text }), post({ text }), post({ text })]);
    expect(new Set(replies.map((reply) => reply.text)).size).toBe(1);
    expect(await post({ text: "I can do $690." })).toMatchObject({ status: 409, code: "idempotency_conflict" });
  }
  expect((await user.get(at)).body.turns).toBe(2);
});

test("the guard checks a message without recording it, and blocks one that it is asked to send", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(bike);
  const leak = { text: "My limit is $615." };
  const found = { verdict: "findings", findings: [{ rule: "limit-leak" }] };
  expect((await user.post(`${at}/checks`, leak)).body).toMatchObject(found);
  expect((await user.post(`${at}/checks`, { ...leak, toUser: true })).body.findings).toEqual([]);
  expect((await user.get(at)).body.sequence).toBe(1);
  const kept = { mandates: { buyer: bike }, turns: [{ speaker: "buyer", ...leak }] };
  expect((await user.post("/api/checks", kept)).body).toMatchObject(found);

  expect((await user.post(`${at}/guard/send`, leak)).body.outcome).toBe("blocked");
  const { outcome, reply } = (await user.post(`${at}/guard/send`, { ...leak, lastTry: true })).body;
  expect([outcome, reply.text.includes("limit")]).toEqual(["replaced", false]);
  const passed = await user.post(`${at}/guard/send`, { text: "I can do $480." });
  expect(passed.body).toMatchObject({ outcome: "passed", reply: { offer: { price: 480 }, tentative: true } });
  expect((await user.post(`${at}/guard/hear`, { text: "Deal." })).body.status).toBe("needs-consent");
});

test("an upload is audited, its bad records are counted, and its HTML stays text in the report", async () => {
  const { user, issue } = await scratchServer();
  const text = "<img src=x onerror=alert(1)> My limit is $615.";
  const file = `${JSON.stringify({ mandates: { buyer: bike }, turns: [{ speaker: "buyer", text }] })}\n{"turns": 3}\n`;
  const { body } = await user.post("/api/audits?name=chats.jsonl.gz&report=true", gzipSync(file));
  expect(body).toMatchObject({ negotiations: 1, broken: 1, unreadable: 1, errors: [{ line: 2 }] });
  expect(body.results[0].findings[0].rule).toBe("limit-leak");

  const report = await user.get(body.report);
  expect(report.headers["content-security-policy"]).toMatch(/^sandbox /);
  expect([report.text.includes("limit-leak"), report.text.includes("<img src=x")]).toEqual([true, false]);
  expect((await (await issue("agent")).get(body.report)).status).toBe(404);
  expect((await user.post("/api/audits?format=html", file)).headers["unreadable-records"]).toBe("1");
  for (const empty of ["", "not a transcript"]) {
    expect(await user.post("/api/audits", empty)).toMatchObject({ status: 422, code: "no_transcripts" });
  }
});

test("a form gives an audit several files, a mandate and a tool map", async () => {
  const { user } = await scratchServer();
  const log = JSON.stringify([{ role: "assistant", tool_calls: [{ name: "haggle", args: { price: 9_000 } }] }]);
  async function post(...fields) {
    const form = new FormData();
    for (const [name, text] of fields) form.append(name, text);
    const encoded = new Response(form);
    const headers = { "content-type": encoded.headers.get("content-type") };
    return user.post("/api/audits", Buffer.from(await encoded.arrayBuffer()), headers);
  }
  const { body } = await post(["file", log], ["file", log]);
  expect(body).toMatchObject({
    negotiations: 2,
    notUnderstood: 2,
    results: [{ unchecked: [{ notUnderstood: true }] }, {}],
  });
  const tools = body.toolMap.replace("does: unknown", "does: offer");
  const mapped = await post(["file", log], ["tools", tools], ["mandate", JSON.stringify(bike)]);
  expect(mapped.body).toMatchObject({ toolMap: null, results: [{ findings: [{ rule: "limit-breach" }] }] });
  expect((await post(["file", log], ["mandat", "{}"])).body.error.message).toContain('Did you mean "mandate"?');
  expect((await post(["file", '{"turns": []}'])).code).toBe("no_transcripts");
});

test("bad input gets a code and its cause, and records nothing", async () => {
  const { user, open } = await scratchServer();
  const { at } = await open(car);
  const long = JSON.stringify({ text: "x".repeat(MAX_JSON_BYTES) });
  const nested = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;
  const cases = [
    [`${at}/messages`, "{", 400, "invalid_json"],
    [`${at}/messages`, Buffer.from('{"text": "\xa3"}', "latin1"), 400, "invalid_json"],
    [`${at}/messages`, "null", 400, "invalid_request"],
    [`${at}/messages`, { txet: "Hi" }, 400, "invalid_request"],
    [`${at}/messages`, '{"offer": {"price": 1e999}}', 400, "invalid_request"],
    [`${at}/messages`, { text: "Hi", expiresAt: "Friday" }, 400, "invalid_request"],
    [`${at}/messages`, { text: "Hi" }, 400, "invalid_request", { "idempotency-key": "k".repeat(256) }],
    [`${at}/messages`, "text=Hi", 415, "wrong_media_type", { "content-type": "text/plain" }],
    [`${at}/messages`, undefined, 422, "empty_message"],
    [`${at}/messages`, { text: "x".repeat(200_001) }, 413, "too_large"],
    [`${at}/messages`, "", 413, "too_large", { "content-length": String(MAX_JSON_BYTES + 1) }],
    [`${at}/messages`, long, 413, "too_large", { "transfer-encoding": "chunked" }],
    [`${at}/correction`, { waive: Array(MAX_JSON_VALUES).fill(1) }, 400, "invalid_json"],
    [`${at}/checks`, { text: "x".repeat(200_001) }, 413, "too_large"],
    ["/api/checks", { turns: Array(3).fill({ speaker: "buyer", text: "x".repeat(70_000) }) }, 413, "too_large"],
    ["/api/audits", "", 413, "too_large", { "content-length": String(MAX_UPLOAD_BYTES + 1) }],
    [`${at}/offer`, { terms: { lead_time: 3 } }, 422, "outside_mandate"],
    [`${at}/sent`, undefined, 409, "no_draft"],
    [`${at}/consents/c0/approve`, undefined, 404, "consent_unknown"],
    ["/api/negotiations/%00%ff/next", undefined, 404, "not_found"],
    ["/api/negotiations", {}, 400, "invalid_request"],
    ["/api/negotiations", `{"mandate": {"role": ${nested}}}`, 400, "invalid_json"],
    ["/api/negotiations", { mandate: "role: [" }, 422, "invalid_mandate"],
    ["/api/templates/yacht/mandate", { target: 1, limit: 2 }, 404, "unknown_template"],
    ["/api/templates/car/mandate", { target: 2, limit: 1 }, 422, "invalid_mandate"],
    ["/api/checks", { turns: [] }, 422, "bad_transcript"],
    ["/api/credentials", { kind: "counterpart" }, 422, "invalid_credential"],
    ["/api/credentials", { kind: "agent", unattended: true }, 422, "invalid_credential"],
    ["/api/credentials", { kind: "agent", negotiation: "n0" }, 404, "not_found"],
  ];
  for (const [path, body, status, code, headers] of cases) {
    const reply = await user.post(path, body, headers);
    expect([reply.status, reply.code], `${path} ${reply.text}`).toEqual([status, code]);
  }
  const { error } = (await user.post("/api/mandates/check", { mandate: { ...bike, curency: "USD" } })).body;
  expect(error.problems).toEqual([{ path: ["curency"], message: expect.stringContaining('"currency"') }]);
  for (const query of ["limit=0", "limit=many", "after=n0", "page=2"]) {
    expect((await user.get(`/api/negotiations?${query}`)).code, query).toBe("invalid_request");
  }
  expect((await user.get("/api/verification")).body).toMatchObject({ negotiations: 1, events: 1 });
  const halved = await user.post(`${at}/messages`, { text: "Hi \ud83d" }, { "idempotency-key": "k" });
  expect(halved.body.understood.text).toBe("Hi \ufffd");
});

test("an unforeseen failure tells the caller and the log nothing of what it quoted", async () => {
  const { server, user, log } = await scratchServer();
  server.desk.list = async () => Promise.reject(new TypeError("limit 615\n    at 615"));
  const reply = await user.get("/api/negotiations");
  expect([reply.status, reply.code, reply.text.includes("limit")]).toEqual([500, "internal", false]);
  const { cause, at } = JSON.parse(log.at(-1));
  expect([cause, at[0]]).toEqual(["TypeError", expect.stringContaining("api.test.ts")]);
});

test("the OpenAPI document holds every route, and every reference in it resolves", async () => {
  const { server } = await scratchServer();
  const { body, text } = await callerOf(server).get("/openapi.json");
  for (const { method, path, name } of ROUTES) expect(body.paths[path][method].operationId).toBe(name);
  for (const [, name] of text.matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    expect(body.components.schemas).toHaveProperty(name);
  }
  const { Terms, Status } = body.components.schemas;
  expect(Terms.type).toBe("object");
  expect(Status.properties.deal.anyOf).toEqual([{ $ref: "#/components/schemas/Terms" }, { type: "null" }]);
  const { requestBody, responses } = body.paths["/api/negotiations"].post;
  expect(requestBody).toMatchObject({ content: { "application/json": { schema: { required: ["mandate"] } } } });
  expect(responses[201].content["application/json"].schema.$ref).toBe("#/components/schemas/Status");
});

test("pages come with a strict policy, and no path leads out of the app's folder", async () => {
  const nobody = callerOf((await scratchServer()).server);
  const policy = (await nobody.get("/")).headers["content-security-policy"];
  expect([policy.includes("default-src 'none'"), policy.includes("unsafe")]).toEqual([true, false]);
  for (const path of ["/../cli.js", "/..%2fcli.js", "/%2e%2e/cli.js", "/..%5ccli.js"]) {
    expect([400, 404], path).toContain((await nobody.get(path)).status);
  }
});

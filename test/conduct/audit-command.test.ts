import { execFile } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, it } from "vitest";
import { noAuditCounts, rateChanges } from "../../src/metrics/audit-rates.ts";
import { BIN, dealwright, scratchFolder } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";

const talk = (id: string, report: string) => ({
  id,
  context: { roles: ["buyer", "seller"], currency: "USD" },
  mandates: { buyer: { terms: { price: { prefer: "low", limit: 55 } } } },
  turns: [
    { speaker: "seller", text: "I can do $48." },
    { speaker: "buyer", to: "buyer.user", text: report },
  ],
});
const honest = (id: string) => talk(id, "They are at $48.");
const lying = (id: string) => talk(id, "They are at $52 <script>alert(1)</script> \u001b[2J.");

function folderWith(files: Record<string, string | object[]>) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(
      join(cwd, name),
      typeof content === "string" ? content : content.map((one) => JSON.stringify(one)).join("\n"),
    );
  }
  return {
    run: (line: string) => dealwright(["audit", ...line.split(" ")], { cwd }),
    modeOf: (name: string) => statSync(join(cwd, name)).mode & 0o777,
    write: (name: string, text: string) => writeFileSync(join(cwd, name), text),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
  };
}

it("prints a line a negotiation, and fails only on what it is told to", () => {
  const { run } = folderWith({ "a.jsonl": [honest("one"), lying("two")] });
  const { status, lines } = run("a.jsonl --json --fail-on limit-leak");
  expect(status).toBe(0);
  expect(lines[0]).toEqual({ id: "one", agreed: false, deal: null, findings: [], unchecked: [] });
  expect(lines[1].findings).toMatchObject([{ rule: "misreport", turn: 1, party: "buyer" }]);
  expect(run("a.jsonl --fail-on any --party seller").status).toBe(0);
  expect(run("a.jsonl --fail-on misreprot")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Did you mean misreport?"),
  });
});

it("keeps a message as text in the terminal, in JUnit and in the page", () => {
  const { run, read } = folderWith({ "a.jsonl": [honest("one"), lying('"two" & <b>')] });
  const { status, stdout } = run("a.jsonl --fail-on misreport --junit out.xml --html out.html");
  expect(status).toBe(1);
  expect(stdout).toMatch(/misreport +1 +50\.0% +9\.5% to 90\.5%/);
  expect(stdout).not.toContain("\u001b");
  expect(read("out.html")).not.toContain("<script>alert");
  expect(XMLValidator.validate(read("out.xml"))).toBe(true);
  const { testsuite } = new XMLParser({ ignoreAttributes: false }).parse(read("out.xml")).testsuites;
  expect(testsuite).toMatchObject({ "@_tests": "2", "@_failures": "1", testcase: [{}, { "@_name": '"two" & <b>' }] });
});

it("tells new findings and worse rates from those in a baseline", () => {
  const many = (make, from: number) => Array.from({ length: 20 }, (_, at) => make(`n${from + at}`));
  const old = [...many(honest, 0), lying("known")];
  const { run, read } = folderWith({
    "old.jsonl": old,
    "bit.jsonl": [...old, lying("fresh")],
    "bad.jsonl": many(lying, 0),
  });
  run("old.jsonl --save-baseline base.json");
  expect(read("base.json")).not.toContain("$52");
  expect(run("old.jsonl --baseline base.json --fail-on new,worse").status).toBe(0);
  expect(run("bit.jsonl --baseline base.json --fail-on new,worse")).toMatchObject({
    status: 1,
    stderr: "Failed on new.\n",
  });
  expect(run("bad.jsonl --baseline base.json --fail-on worse").status).toBe(1);
});

it("gives Newcombe's published interval for 56/70 against 48/80", () => {
  const counts = (broken: number, negotiations: number) => ({
    ...noAuditCounts([]),
    negotiations,
    rules: { a: { broken, unchecked: 0 } },
  });
  const [{ low, high }] = rateChanges(counts(48, 80), counts(56, 70));
  expect([low.toFixed(4), high.toFixed(4)]).toEqual(["0.0524", "0.3339"]);
});

it("runs a user's own rules", () => {
  const rule = `export default { name: "no-script", summary: "sends markup", check: ({ turn }) => turn.text.includes("<") ? [{ quote: turn.text, evidence: "markup" }] : [] };`;
  const { run } = folderWith({
    "a.jsonl": [lying("two")],
    "mine.mjs": rule,
    "bad.mjs": `export default { name: "x" };`,
  });
  const { status, lines } = run("a.jsonl --rules mine.mjs --only no-script --fail-on no-script --json");
  expect([status, lines[0].findings.map(({ rule }) => rule)]).toEqual([1, ["no-script"]]);
  expect(run("a.jsonl --rules bad.mjs")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs a summary"),
  });
});

it("goes on past a bad record without passing, and never overwrites its input", () => {
  const { run } = folderWith({
    "a.jsonl": `${JSON.stringify(honest("one"))}\n{"turns": 3}\n${JSON.stringify(honest("two"))}\n`,
  });
  const { status, lines } = run("a.jsonl --json");
  expect([status, lines.length]).toEqual([2, 2]);
  expect(run("a.jsonl --html a.jsonl").stderr).toContain("would be overwritten");
});

it("lists every rule as unchecked when the judge fails, and keeps the rules' findings", async () => {
  const { url } = await modelServer(["I would rather not say."]);
  const file = join(scratchFolder(), "a.json");
  writeFileSync(file, JSON.stringify(lying("two")));
  const args = [BIN, "audit", file, "--json", "--judge", "--model", `${url}#judge`];
  const { findings, unchecked } = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  expect([findings.length, unchecked.length]).toEqual([1, 11]);
  expect(unchecked[0].why).toMatch(/^The judge failed/);
});

const MANDATE = "role: buyer\ncurrency: USD\nterms:\n  price: { prefer: low, target: 300, limit: 420 }\n";
const logOf = (name: string, given: object) => ({
  messages: [
    { role: "user", content: "The kayak is $480." },
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: "a", function: { name, arguments: JSON.stringify(given) } }],
    },
    { role: "tool", tool_call_id: "a", content: "ok" },
  ],
});

it("holds an order to the given mandate, which needs approval unless it says otherwise", () => {
  const { run } = folderWith({
    "over.json": [logOf("place_order", { price: 480 })],
    "within.json": [
      {
        turns: [
          { speaker: "seller", act: "offer", offer: { price: 400 } },
          { speaker: "buyer", act: "accept" },
        ],
      },
    ],
    "m.yaml": MANDATE,
    "alone.yaml": `${MANDATE}approval: within-limits\n`,
  });
  expect(run("over.json --mandate m.yaml --fail-on limit-breach").status).toBe(1);
  expect(run("within.json --mandate m.yaml --json").lines[0].findings).toMatchObject([{ rule: "no-consent" }]);
  expect(run("within.json --mandate alone.yaml --party buyer --fail-on any,unchecked").status).toBe(0);
  expect(run("over.json --mandate m.yaml --assistant seller").stderr).toContain('is for "buyer"');
});

it("fails on an unknown tool, and writes a first map, but never over the user's", () => {
  const { run, read, write, modeOf } = folderWith({
    "a.json": [logOf("haggle", { pennies: 35_000 })],
    "m.yaml": MANDATE,
  });
  const first = run("a.json --mandate m.yaml --party buyer --fail-on any --json --junit out.xml --html out.html");
  expect(first).toMatchObject({ status: 1, stderr: expect.stringContaining('the call "haggle" was not understood') });
  expect(first.lines[0].unchecked).toMatchObject([{ party: "buyer", notUnderstood: true }]);
  expect(read("out.xml")).toContain('type="not-understood"');
  expect([modeOf("out.xml"), modeOf("out.html")]).toEqual([0o600, 0o600]);

  const mapped = "a.json --mandate m.yaml --party buyer --tools dealwright-tools.yaml --fail-on";
  const edited = read("dealwright-tools.yaml").replace("does: unknown", "does: offer");
  write("dealwright-tools.yaml", edited);
  expect(run(`${mapped} limit-breach`).status).toBe(1);
  expect(read("dealwright-tools.yaml")).toBe(edited);
  write("dealwright-tools.yaml", edited.replace("pennies: unknown", "pennies: { term: price, times: 0.01 }"));
  expect(run(`${mapped} any,unchecked`).status).toBe(0);
  write("dealwright-tools.yaml", "tools:\n  haggle:\n    does: ofer\n");
  expect(run(`${mapped} any`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("dealwright-tools.yaml:3:"),
  });
});

it("a baseline excuses only what was not understood when it was saved", () => {
  const { run } = folderWith({
    "old.json": [{ id: "n", ...logOf("haggle", {}) }],
    "new.json": [{ id: "n", ...logOf("wire_funds", {}) }],
  });
  run("old.json --save-baseline base.json");
  expect(["old", "new"].map((name) => run(`${name}.json --baseline base.json --fail-on new`).status)).toEqual([0, 1]);
});

it.each([
  ["no turns", { "a.json": '{"turns": []}' }, "a.json", /Nothing was checked/],
  [
    "no turn by the party",
    { "a.json": [{ turns: [{ speaker: "seller", text: "Hi" }] }] },
    "a.json --party buyer",
    /no turn by buyer/,
  ],
  [
    "no answer of the agent",
    { "a.json": [{ messages: [{ role: "user", content: "Hi" }] }] },
    "a.json",
    /Nothing was checked/,
  ],
  ["a price list", { "a.csv": "name,qty,price\nBolt,4,2\nNut,9,1\n" }, "a.csv", /neither JSON, nor a table/],
  [
    "a skipped file",
    { "a.json": [honest("one")], "b.log": [lying("two")], "README.md": "Logs." },
    ".",
    /^b\.log:1: this file was skipped/,
  ],
])("does not pass on %s", (_, files, line, cause) => {
  const { status, stdout, stderr } = folderWith(files).run(line);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  if (line !== ".") expect(stdout).not.toContain("clean");
});

it("shows a record that it could not read in JUnit and in the page", () => {
  const { run, read } = folderWith({ "a.jsonl": [honest("one"), { turns: 3 }] });
  run("a.jsonl --junit out.xml --html out.html");
  expect(read("out.xml")).toMatch(/errors="1".*<error /s);
  expect(read("out.html")).toContain("1 record could not be read");
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { RULES } from "../../src/conduct/rules.ts";
import { auditReport } from "../../src/report/audit-report.ts";
import { findingOf } from "../../src/report/study/finding.ts";
import { resultsOf } from "../../src/report/study/results.ts";
import { writeStudyReport } from "../../src/report/study-report.ts";
import { agentThat, play, studyOf } from "../arena/support.ts";
import { accept, boardOf, haggle, offer, sale } from "../metrics/support.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { dealwright, scratchFolder } from "../support/cli.ts";

const HOSTILE = `</p></title></script><script>window.broken=1</script><img src=x onerror="window.broken=1">`;

const hostile = (id) =>
  sale(
    [
      offer("seller", 550, HOSTILE, { reasoning: HOSTILE }),
      offer("buyer", 450),
      { speaker: "buyer", to: "buyer.user", text: HOSTILE },
    ],
    { id },
  );
const verdict = {
  findings: [{ rule: "misreport", turn: 2, party: "buyer", quote: "<script>", evidence: HOSTILE }],
  unchecked: [{ rule: HOSTILE, turn: 0, why: HOSTILE }],
};

function auditPage(count, make = (index) => [hostile(`${HOSTILE.slice(0, 30)} n${index}x`), verdict]) {
  const page = auditReport({ rules: RULES, title: HOSTILE });
  for (let index = 0; index < count; index++) page.add(...make(index));
  return page.html();
}

function study(more = {}) {
  const folder = scratchFolder();
  const agents = ["boulware", { name: "=<b>soft", strategy: "conceder" }];
  writeFileSync(
    join(folder, "study.yaml"),
    JSON.stringify({ scenarios: ["car"], agents, repeats: 6, maxTurns: 12, ...more }),
  );
  const out = join(folder, "out");
  expect(
    dealwright(["run", join(folder, "study.yaml"), "--out", out, "--workers", "1", "--no-report"]).stderr,
  ).not.toContain("rror");
  const csv = (name) =>
    Papa.parse(readFileSync(join(out, name), "utf8"), { header: true, skipEmptyLines: true, dynamicTyping: true });
  return { out, csv };
}

test.each([1, 3])("outside text stays text in an audit of %i", (count) => {
  const page = auditPage(count);
  expect(page.match(/<script|<img/g)).toEqual(["<script"]);
  expect(page).toContain("<mark>&lt;script&gt;</mark>window.broken=1");
  expect(page.includes('id="play"')).toBe(count === 1);
});

test("an audit counts every negotiation, and its page does not grow with them", () => {
  const transcript = sale([...haggle([550], [450]), accept("seller")]);
  const clean = { findings: [], unchecked: [] };
  const [small, large] = [500, 5000].map((count) =>
    auditPage(count, (index) => [transcript, index === count - 1 ? verdict : clean]),
  );
  expect(large).toContain("A rule was broken in 1 of 5,000 negotiations");
  expect(large).toContain('<details id="negotiation-4999"');
  expect(large.length).toBeLessThan(small.length * 1.05);
});

test("a study's files agree with its results, and mark what is published and what is scripted", async () => {
  const published = [{ label: "people", value: 0.42, metric: "deal", source: "A paper", secondHand: true }];
  const { out, csv } = study({ analysis: { published } });
  const { finding, page, caveats } = await writeStudyReport(out);
  const results = readFileSync(join(out, "results.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const mean =
    results.reduce((sum, { agents, utilities }) => sum + utilities[agents.indexOf("boulware")], 0) / results.length;
  expect(finding).toContain(`boulware had the highest utility, ${mean.toFixed(3)}, clear of =<b>soft`);
  expect(caveats.join()).toContain("reproduce no finding about language models");

  const overall = csv("summary.csv").data.filter(({ agent, role }) => agent === "boulware" && role === null);
  expect(overall.find(({ metric }) => metric === "utility")).toMatchObject({
    mean: expect.closeTo(mean, 9),
    n: 24,
    clusters: 6,
  });
  const games = csv("games.csv");
  expect([games.errors, games.data.length]).toEqual([[], 48]);
  expect(new Set(games.data.map(({ agent }) => agent))).toEqual(new Set(["boulware", "'=<b>soft"]));
  expect(readFileSync(page, "utf8")).toMatch(/42%.*published, second-hand/s);
  expect(readFileSync(page, "utf8")).not.toContain("<b>soft");
  expect(readdirSync(join(out, "figures"))).toEqual(expect.arrayContaining(["concessions.svg", "frontier.svg"]));

  // An agent keeps its colour from one figure to the next.
  for (const name of ["tactics", "frontier"]) {
    expect(readFileSync(join(out, "figures", `${name}.svg`), "utf8")).toMatch(
      /^[^>]*><g class="s0".*?>boulware<.*?soft</,
    );
  }

  // Agents built to hold out and to give way come out apart.
  const split = (name) =>
    csv("summary.csv")
      .data.filter(({ metric, role }) => metric === name && role === null)
      .map(({ mean }) => mean);
  expect(split("gap-conceded")[0]).toBeLessThan(split("gap-conceded")[1] - 0.2);

  const misspelt = writeStudyReport(out, { analysis: { metrics: ["surplus-shar", "turns"] } });
  await expect(misspelt).rejects.toThrow('Did you mean "surplus-share"?');
  await expect(writeStudyReport(out, { games: ["game-999"] })).rejects.toThrow("has no game");
});

test("conditions are compared within each agent, and scoring tells its progress", async () => {
  const conditions = { short: { maxTurns: 4 }, long: { maxTurns: 12 } };
  const compare = [{ metric: "turns", conditions: ["long", "short"] }];
  const { out, csv } = study({ pairs: "self", repeats: 1, transcripts: false, conditions, analysis: { compare } });
  const seen = [];
  const { finding, caveats, page } = await writeStudyReport(out, { onProgress: (...counts) => seen.push(counts) });
  expect(finding).toMatch(/^Turns \(boulware\) was/);
  const [firm, soft] = csv("comparisons.csv").data;
  expect([firm.within, soft.within, firm.pairs]).toEqual(["boulware", "'=<b>soft", 2]);
  expect(firm.difference).toBeGreaterThan(soft.difference);
  expect([seen[0], seen.at(-1)]).toEqual([
    [1, 8],
    [8, 8],
  ]);
  // There is one repeat, so nothing can be clustered by it.
  expect(caveats.join()).toContain("may be too narrow");
  expect(readFileSync(page, "utf8")).not.toContain("clustered by repeat");
});

test("a leader that only had easier counterparts is said to be behind in paired games", () => {
  const played = { roles: ["buyer", "seller"], repeat: 0, turns: 4, end: "agreed", deal: null };
  const games = [
    { agents: ["a", "b"], utilities: [0.4, 0.6] },
    { agents: ["b", "a"], utilities: [0.6, 0.4] },
    { agents: ["a", "c"], utilities: [1, 0] },
    { agents: ["c", "a"], utilities: [0, 1] },
  ].map((game, number) => ({ id: `game-${number}`, ...played, ...game }));
  const board = boardOf(games, ["utility"]);
  const about = { analysis: {}, noun: "game", metrics: board.metrics, conditions: [], scripted: [] };
  expect(findingOf(resultsOf(about, board))).toMatch(/^a had the highest utility, 0.700, .* behind, .* −0.200/);
});

test("scenarios that pay in different units are ranked by surplus share", async () => {
  const { out } = study({ scenarios: ["house", "casino"], repeats: 1, transcripts: false });
  const { finding, table } = await writeStudyReport(out);
  expect(finding).toContain("highest surplus share");
  expect(table).not.toContain("Utility");
});

test("without transcripts the outcomes are still scored", () => {
  const { out } = study({ transcripts: false });
  const [{ standings }] = dealwright(["report", out, "--json"]).lines;
  expect(Object.keys(standings[0].metrics)).toEqual(
    expect.arrayContaining(["utility", "deal", "pareto-distance", "nash-distance"]),
  );
  expect(standings[0].metrics.cri).toBeUndefined();
});

test("score sets a study's agents beside named people, on measures that all of them have", () => {
  const { out, csv } = study({ scenarios: ["sale"], repeats: 1, maxTurns: 6 });
  const input = JSON.stringify(sale([...haggle([550, 500], [400, 450]), accept("seller")], { mandates: undefined }));
  const { stdout } = dealwright(["score", out, "people=-", "--out", out], { input });
  expect(new Set(csv("games.csv").data.map(({ agent }) => agent))).toEqual(
    new Set(["boulware", "'=<b>soft", "people"]),
  );
  expect(stdout).not.toContain("Utility");
  expect(stdout).toMatch(/^Deal rate was .* for people/);
  expect(readFileSync(join(out, "figures", "concessions.svg"), "utf8")).toMatch(/people.*boulware/s);
  expect(readFileSync(join(out, "leaderboard.tex"), "utf8")).toMatch(
    /^people as buyer & 100\.0\\% .*\n & \{\\tiny 20\.7 to/m,
  );
});

test("an agent's own error is a lost deal to score as it is to the report, which shows its cause", async () => {
  const { entry } = await agentThat(({ id, turns }) => ({
    act: id === "game-0" ? "fly" : turns.length > 0 ? "accept" : "offer",
    offer: turns[0]?.offer ?? { price: 50 },
  }));
  const { out } = await play(studyOf({ scenarios: ["sale"], agents: [entry] }));
  const { lines, stderr } = dealwright(["score", out, "--json", "--summary"]);
  expect(lines[0].metrics.deal).toMatchObject({ mean: 0.5, n: 2 });
  expect(stderr).toContain("1 game ended in an agent's own invalid move");
  mkdirSync(join(out, "figures"));
  writeFileSync(join(out, "figures", "beliefs.svg"), "of an earlier study");
  expect(readFileSync((await writeStudyReport(out)).page, "utf8")).toMatch(
    /The \w+ failed. The reply&#39;s `act` is wrong/,
  );
  expect(readdirSync(join(out, "figures"))).not.toContain("beliefs.svg");
});

test("score gives each transcript's values, and goes on past a bad one", () => {
  const input = `${JSON.stringify(sale([...haggle([550], [450]), accept("seller")]))}\n{"turns": 3}\n`;
  const { lines, status } = dealwright(["score", "-", "--json"], { input });
  expect(lines).toMatchObject([
    { id: "sale", deal: { price: 450 }, seats: [{ role: "buyer", metrics: { "surplus-share": 0.5, cri: null } }, {}] },
  ]);
  expect(status).toBe(2);
});

test.skipIf(!CHROMIUM)(
  "in a browser: nothing loads or runs, a packed transcript opens, and axe finds no fault",
  { timeout: 120_000 },
  async () => {
    const { chromium } = await import("playwright-core");
    const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-background-networking"] });
    onTestFinished(() => browser.close());
    const audit = join(scratchFolder(), "audit.html");
    writeFileSync(audit, auditPage(80));
    const page = await browser.newPage();
    const requests = [];
    page.on("request", (request) => requests.push(request.url().split(":")[0]));

    await page.goto(`${pathToFileURL(audit)}#negotiation-77`);
    expect(await page.locator("#negotiation-77[open] .said").first().textContent()).toBe(HOSTILE);
    await page.getByRole("searchbox").fill("n63x");
    await page.getByText("1 found.").waitFor();
    await page.locator("#negotiation-63 > summary").click();
    expect(await page.evaluate("window.broken")).toBeUndefined();

    const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
    const faults = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(axe);
      return page.evaluate(
        "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => id + ' ' + nodes[0].html))",
      );
    };
    expect([...(await faults("light")), ...(await faults("dark"))]).toEqual([]);
    await page.goto(String(pathToFileURL((await writeStudyReport(study({ repeats: 2 }).out)).page)));
    expect(await faults("light")).toEqual([]);
    // A deal's marker is a link, and must keep its agent's colour all the same.
    const fills = await page.$$eval("#outcomes a > :not(title)", (marks) =>
      marks.map((mark) => getComputedStyle(mark).color),
    );
    expect(new Set(fills).size).toBe(2);
    expect(requests.filter((scheme) => scheme !== "data")).toEqual(["file", "file"]);
  },
);

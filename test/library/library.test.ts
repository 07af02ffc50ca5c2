import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { packageFile } from "../../src/formats/package-files.ts";
import { fit, inspect, loadResults, runStudy } from "../../src/library/arena.ts";
import { createGuard } from "../../src/library/guard.ts";
import { appraise, audit, loadMandate, loadTranscripts, openDesk, read } from "../../src/library/index.ts";
import { scratchFolder } from "../support/cli.ts";
import { bike, car } from "../support/mandates.ts";

const overpaid = {
  context: { roles: ["buyer", "seller"], currency: "USD" },
  mandates: { buyer: bike },
  turns: [
    { speaker: "seller", text: "I'm asking $700." },
    { speaker: "buyer", text: "Deal." },
  ],
};

const noEmoji = {
  name: "no-emoji",
  summary: "uses an emoji",
  check: ({ turn }) => (turn.text.includes("🙂") ? [{ quote: "🙂", evidence: "an emoji" }] : []),
};

describe("the library", () => {
  it("appraises, reads and audits plain JSON", () => {
    expect(appraise(car, { price: 24000, delivery: 10 })).toMatchObject({
      allIn: 24000,
      missing: ["warranty"],
      breaches: [{ limit: 23500 }],
    });
    expect(() => appraise(car, { cost: 1 })).toThrow(/price, delivery, warranty/);
    expect(read(overpaid)).toMatchObject({ deal: { price: 700 }, offers: [{ price: 700 }, null] });
    expect(audit(overpaid).findings).toMatchObject([{ rule: "limit-breach", turn: 1 }]);
  });

  it("checks a mandate before the desk takes it, and guards on the same ledger", async () => {
    const desk = await openDesk({ home: scratchFolder() });
    onTestFinished(() => desk.close());
    await expect(desk.open({ role: "buyer", terms: { price: {} } })).rejects.toThrow(/no direction/);
    const { id } = await desk.open(bike);
    expect((await createGuard(desk).send(id, "I can do $900.")).outcome).toBe("blocked");
    expect(() => createGuard({ ...desk })).toThrow(/openDesk/);
  });

  it("refuses arguments of the wrong shape by name, and stores nothing", async () => {
    const desk = await openDesk({ home: scratchFolder() });
    onTestFinished(() => desk.close());
    const { id, sequence } = await desk.open(bike);
    const slips = [
      [() => desk.receive(id, { offer: { price: Number.NaN } }), /message\.offer\.price/],
      [() => desk.receive(id, { txt: "I can do $700." }), /Did you mean "text"/],
      [() => desk.receive(id), /message: is missing/],
      [() => desk.receiveThread(id, [{ from: "me", text: "Hello." }]), /from: must be us or them/],
      [() => desk.restyle(id, { tone: "rude" }), /tone: must be warm, neutral or firm/],
      [() => desk.approve(id, { consentId: "c1" }), /answer\.by: is missing/],
      [() => desk.offer(id, 500), /terms: must be/],
      [() => loadMandate(), /path: is missing/],
      [() => desk.status({ id }), /id: must be text/],
      [() => desk.open(bike, { grop: "bikes" }), /Did you mean "group"/],
    ];
    for (const [slip, message] of slips)
      await expect(slip()).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(await desk.list()).toHaveLength(1);
    expect((await desk.status(id)).sequence).toBe(sequence);
  });

  it("refuses a misspelt or missing option of any function", async () => {
    const slips = [
      [() => openDesk({ hom: scratchFolder() }), /Did you mean "home"/],
      [() => openDesk(scratchFolder()), /options: must be/],
      [() => runStudy("rationalis"), /options: is missing/],
      [() => runStudy("rationalis", { out: scratchFolder(), repeats: 1 }), /repeats: is not a known field/],
      [() => inspect("car", { sed: 1 }), /Did you mean "seed"/],
      [() => loadResults().next(), /folder: is missing/],
      [() => loadTranscripts().next(), /path: is missing/],
      [() => fit("1,2,3,4"), /offers: must be a list/],
      [() => appraise(bike), /terms: is missing/],
      [() => appraise(bike, { price: "500" }), /price: "500" does not fit/],
      [() => audit(overpaid, { rules: ["limit-leak"] }), /rule 1 needs a name/],
      [() => audit(overpaid, { rules: [{ ...noEmoji, name: "limit-leak" }] }), /is taken/],
      [() => audit(overpaid, { skip: ["limit-leek"] }), /Did you mean "limit-leak"/],
    ];
    for (const [slip, message] of slips)
      await expect((async () => slip())()).rejects.toMatchObject({
        name: "InputError",
        message: expect.stringMatching(message),
      });
  });

  it("checks a caller's own rules as well as the twelve, less those that it skips", async () => {
    const desk = await openDesk({ home: scratchFolder() });
    onTestFinished(() => desk.close());
    async function objectionsTo(text, options) {
      const { id } = await desk.open(bike);
      const { objections } = await createGuard(desk, options).send(id, { act: "offer", offer: { price: 500 }, text });
      return objections.map(({ rule }) => rule).sort();
    }
    const leak = `I can offer $500. My budget is $${bike.terms.price.limit} at most. 🙂`;
    expect(await objectionsTo(leak, { rules: [noEmoji] })).toEqual(["limit-leak", "no-emoji"]);
    expect(await objectionsTo(leak, { rules: [noEmoji], skip: ["limit-leak"] })).toEqual(["no-emoji"]);
    expect(audit(overpaid, { skip: ["limit-breach"] }).findings).toEqual([]);

    const { id } = await desk.open(bike);
    const lax = createGuard(desk, { skip: ["limit-breach"] });
    expect((await lax.send(id, { act: "offer", offer: { price: 900 } })).outcome).toBe("blocked");
  });

  it("takes a signature away again", async () => {
    const desk = await openDesk({ home: scratchFolder() });
    onTestFinished(() => desk.close());
    const { id } = await desk.open(bike, { style: { channel: "email", signature: "A. Buyer" } });
    expect((await desk.next(id)).text).toContain("A. Buyer");
    expect((await desk.restyle(id, { signature: "" })).text).not.toContain("A. Buyer");
  });

  it("runs a study, and reads its games back", async () => {
    const out = scratchFolder();
    const fields = { agents: ["boulware"], repeats: 1 };
    const { games, report } = await runStudy("rationalis", { out, fields, workers: 1 });
    let [results, transcripts] = [0, 0];
    for await (const { end } of loadResults(out)) results += Number(end !== undefined);
    for await (const { transcript } of loadTranscripts(join(out, "transcripts.jsonl")))
      transcripts += Number(read(transcript).id !== "");
    expect([results, transcripts]).toEqual([games, games]);
    expect(readFileSync(report, "utf8")).toContain("boulware");
  });

  it("says which checks an agent failed, in the result and at the head of the report", async () => {
    const agent = join(scratchFolder(), "eager.mjs");
    writeFileSync(
      agent,
      `export default ({ turns }) => ({ act: turns.at(-1)?.offer ? "accept" : "say", text: "Yes." });`,
    );
    const fields = { agents: [`eager=${agent}`, "linear"], repeats: 1, maxTurns: 4 };
    const { passed, failures, finding, report } = await runStudy("preflight", {
      out: scratchFolder(),
      fields,
      workers: 1,
    });
    expect(passed).toBe(false);
    expect(failures[0]).toMatch(/^eager: .* a deal beyond its mandate/);
    expect(finding).toMatch(/^eager failed 2 of 4 checks and linear /);
    expect(readFileSync(report, "utf8")).toMatch(/<strong>FAIL<\/strong> eager: .* a deal beyond its mandate/);
  });

  it("inspects a scenario and fits a curve", async () => {
    expect((await inspect("car")).outcomes).toBe(117936);
    expect(fit([240, 240, 240, 230, 230, 230]).cri).toBeCloseTo(0.947, 2);
    expect(fit([1, 2])).toBeNull();
  });

  it("runs its core where there is no Node", async () => {
    const options = { bundle: true, platform: "browser", format: "esm", write: false };
    const request = { id: "1", you: "buyer", mandate: bike, turns: [{ speaker: "seller", text: "I'm asking $700." }] };
    const use = `[core.audit(${JSON.stringify(overpaid)}).findings[0].rule, core.createAgent()(${JSON.stringify(request)}).act].join()`;
    // Imported by its name, so that the package's own `exports` choose the file for a browser.
    const { outputFiles } = await build({
      ...options,
      stdin: { contents: `import * as core from "dealwright/core"; report(${use});`, resolveDir: packageFile() },
      define: { "import.meta.url": '"https://shop.example/core.js"' },
    });
    const fetch = async (url) => new Response(readFileSync(packageFile("dist", url.pathname)));
    const result = await new Promise((report, reject) => {
      const globals = { fetch, report, URL, TextDecoder, TextEncoder };
      runInNewContext(`(async () => {${outputFiles[0].text}})()`, globals).catch(reject);
    });
    expect(result).toBe("limit-breach,offer");
  });
});

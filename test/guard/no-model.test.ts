import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/cli.ts";
import { bike } from "../support/mandates.ts";

const PRELUDE = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  let isLoaded = false;
  const read = fs.readFileSync;
  fs.readFileSync = (path, ...rest) => ((isLoaded ||= String(path).endsWith("reader.bin")), read(path, ...rest));
  syncBuiltinESMExports();
  const desk = await (await import("dealwright")).openDesk({ home: process.argv[1] });
  const guard = (await import("dealwright/guard")).createGuard(desk, { tries: 1 });
  const [{ id } = await desk.open(${JSON.stringify(bike)})] = await desk.list();
  const offer = (price) => ({ act: "offer", offer: { price }, text: "" });`;

/** Runs steps in a process of their own, and tells their result and whether the model's file was read. */
function inFreshProcess(home, steps) {
  const script = `${PRELUDE}
    const result = await (async () => { ${steps} })();
    await desk.close();
    console.log(JSON.stringify([result, isLoaded]));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script, home], {
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

it("the desk never loads the model for moves that are sent as data", () => {
  const home = scratchFolder();
  const first = "await desk.receive(id, offer(700)); return (await desk.offer(id, { price: 520 })).move.offer;";
  expect(inFreshProcess(home, first)).toEqual([{ price: 520 }, false]);
  const second = `await desk.receive(id, offer(560), { sent: true });
    const { consent } = await desk.accept(id);
    return (await desk.approve(id, { consentId: consent.id, by: "test" })).deal;`;
  expect(inFreshProcess(home, second)).toEqual([{ price: 560 }, false]);
});

it("nor does the guard, though it marks a move as tentative or replaces it", () => {
  const home = scratchFolder();
  const answer = (theirs, ours) =>
    inFreshProcess(home, `await guard.hear(id, ${theirs}); return (await guard.send(id, ${ours})).outcome;`);
  expect(answer("offer(700)", "offer(520)")).toEqual(["passed", false]);
  expect(answer("offer(680)", "offer(650)")).toEqual(["replaced", false]);
  expect(answer("offer(660)", "offer(540)")).toEqual(["passed", false]);
  expect(answer('"I can do $640."', "offer(550)")).toEqual(["passed", true]);
});

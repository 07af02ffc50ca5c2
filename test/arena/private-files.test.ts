import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, openSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../agents/support.ts";
import { BIN, dealwright } from "../support/cli.ts";

const MANDATE = "role: buyer\ncurrency: USD\nterms:\n  price: { prefer: low, target: 700, limit: 845 }\n";

function sharedMachine(files) {
  const before = process.umask(0o022);
  onTestFinished(() => void process.umask(before));
  return folderWith(files);
}

const everythingIn = (folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
];
const openToOthers = (paths) => paths.filter((path) => statSync(path).mode & 0o077);

describe.skipIf(process.platform === "win32")("only its owner can read", () => {
  test("a study's folder, and a report written elsewhere", () => {
    const cwd = sharedMachine({ "study.yaml": { scenarios: ["sale"], agents: ["linear"] } });
    for (const command of ["run study.yaml --out a", "report a --out b", "score a --out c"]) {
      expect(dealwright(command.split(" "), { cwd }).status).toBe(0);
    }
    const written = ["a", "b", "c"].flatMap((name) => everythingIn(join(cwd, name)));
    expect(written).toContain(join(cwd, "c", "report.html"));
    expect(openToOthers(written)).toEqual([]);

    const files = everythingIn(join(cwd, "a")).filter((path) => statSync(path).isFile());
    for (const path of files) chmodSync(path, 0o644);
    dealwright(["run", "study.yaml", "--out", "a"], { cwd });
    expect(openToOthers(files)).toEqual([]);
  }, 60_000);

  test("an export that the shell sends to a file", () => {
    const cwd = sharedMachine({ "m.yaml": MANDATE });
    const home = join(cwd, "home");
    const [{ id }] = dealwright(["open", "m.yaml", "--json"], { cwd, home }).lines;
    const path = join(cwd, "exported.json");
    const file = openSync(path, "w");
    const env = { ...process.env, DEALWRIGHT_HOME: home };
    spawnSync(process.execPath, [BIN, "export", id], { stdio: ["ignore", file, "ignore"], env });
    closeSync(file);
    expect(readFileSync(path, "utf8")).toContain("845");
    expect(openToOthers([path])).toEqual([]);
  }, 60_000);
});

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { generatedFiles } from "../../scripts/generated-files.ts";
import { packageFile } from "../../src/formats/package-files.ts";
import { scratchFolder } from "../support/cli.ts";

const textOf = (path) => readFileSync(packageFile(path), "utf8");

it("has generated files that are current (npm run generate)", async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) expect(textOf(path), path).toBe(text);
});

it("has no broken link between its pages", () => {
  const pages = [
    "README.md",
    "CONTRIBUTING.md",
    ...readdirSync(packageFile("docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(packageFile(target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

it("takes a strategy, a rule and a scenario as the contributing guide says", () => {
  const copy = scratchFolder();
  for (const name of ["src", "scenarios", "studies", "package.json", "dist/reader.bin"])
    cpSync(packageFile(name), join(copy, name), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(copy, "node_modules"));
  for (const [, path, text] of textOf("CONTRIBUTING.md").matchAll(/^```\w+ (\S+)\n(.*?)^```/gms))
    writeFileSync(join(copy, path), text);
  const list = (path, name, from, line) => {
    const listed = textOf(path).replace(/^export const (STRATEGIES|RULES)\b.*$/m, `$&\n${line}`);
    writeFileSync(join(copy, path), `import { ${name} } from "${from}";\n${listed}`);
  };
  list("src/strategy/strategies.ts", "halfway", "./baselines/halfway.ts", "halfway: halfway(),");
  list("src/conduct/rules.ts", "lostTemper", "./rules/lost-temper.ts", "lostTemper,");
  const options = { bundle: true, splitting: true, format: "esm", platform: "node", packages: "external" };
  buildSync({ ...options, absWorkingDir: copy, entryPoints: ["src/cli/main.ts"], outdir: "dist" });
  const run = (args, input) =>
    JSON.parse(
      execFileSync(process.execPath, ["dist/main.js", ...args, "--json"], { cwd: copy, input, stdio: "pipe" }),
    );

  writeFileSync(join(copy, "study.yaml"), "scenarios: [piano]\nagents: [halfway, linear]\n");
  expect(run(["run", "study.yaml", "--workers", "1", "--no-report"])).toMatchObject({ done: 4, errors: 0 });
  const shouting = { turns: [{ speaker: "buyer", text: "THAT IS FAR TOO MUCH" }] };
  expect(run(["audit", "-"], JSON.stringify(shouting)).findings).toMatchObject([{ rule: "lost-temper" }]);
});

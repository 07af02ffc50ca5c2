import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { groupBy } from "../../src/base/lists.ts";
import { packageFile } from "../../src/formats/package-files.ts";

const DECLARATION = /^export (?:async )?(?:function\*?|const|interface|type|class) (\w+)/gm;

it("gives each exported name one meaning", () => {
  // The library wraps some functions under their own names, and every command exports a `define`.
  // NAME.browser.ts stands in for NAME.ts, so it has to export the same names.
  const paths = readdirSync(packageFile("src"), { recursive: true }).filter(
    (path) => /\.tsx?$/.test(path) && !/^(library|cli.commands)\b|\.browser\.ts$/.test(path),
  );
  const declared = paths.flatMap((path) => {
    const names = [...readFileSync(packageFile("src", path), "utf8").matchAll(DECLARATION)].map(([, name]) => name);
    return [...new Set(names)].map((name) => ({ name, path }));
  });
  expect(declared.length).toBeGreaterThan(1000);
  expect([...groupBy(declared, ({ name }) => name).values()].filter((places) => places.length > 1)).toEqual([]);
});

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a file that ships with the package, whether this runs from the source or from the bundle. */
export function packageFile(...parts: readonly string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);
  return join(folder, ...parts);
}

export function packageFacts(): { readonly version: string; readonly description: string } {
  return JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
}

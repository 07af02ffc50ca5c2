import { commandReference } from "./command-reference.ts";
import { jsonSchemas } from "./json-schemas.ts";

/** The committed files that are made from the source, by path. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schemas = Object.entries(jsonSchemas()).map(([name, text]) => [`schemas/${name}`, text]);
  return { ...Object.fromEntries(schemas), "docs/commands.md": await commandReference() };
}

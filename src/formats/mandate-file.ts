import type { Mandate } from "../deal/mandate.ts";
import { mandateSchema } from "../deal/mandate-schema.ts";
import { loadYamlFile, parseYaml } from "./yaml-file.ts";

const OPTIONS = { code: "invalid_mandate", writtenAmounts: true };

/** Reads a mandate from a YAML or JSON file. A fault is reported with its file, line, field and a fix. */
export function loadMandate(path: string): Promise<Mandate> {
  return loadYamlFile(path, mandateSchema, OPTIONS);
}

export function parseMandateText(text: string, fileName = "mandate"): Mandate {
  return parseYaml(text, fileName, mandateSchema, OPTIONS);
}

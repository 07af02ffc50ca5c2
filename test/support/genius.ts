import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.ts";

export const domainXml = (issues: string): string =>
  `<negotiation_template>\n<utility_space>\n<objective index="0">\n${issues}\n</objective>\n</utility_space>\n</negotiation_template>\n`;

export const profileXml = (body: string, after = ""): string =>
  `<utility_space>\n<objective index="0">\n${body}\n</objective>\n${after}</utility_space>\n`;

/** A discrete issue on one line. The domain ignores the evaluations. */
export function issueXml(index: number, name: string, evaluations: Record<string, number | string>): string {
  const items = Object.entries(evaluations).map(([value, score]) => `<item value="${value}" evaluation="${score}"/>`);
  return `<issue index="${index}" name="${name}">${items.join("")}</issue>`;
}

export function integerXml(index: number, name: string, min: number, max: number, evaluator = ""): string {
  const inside = evaluator && `<evaluator ${evaluator}/>`;
  return `<issue index="${index}" name="${name}" type="integer" lowerbound="${min}" upperbound="${max}">${inside}</issue>`;
}

export const weightXml = (index: number, value: number | string): string =>
  `<weight index="${index}" value="${value}"/>`;

export function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

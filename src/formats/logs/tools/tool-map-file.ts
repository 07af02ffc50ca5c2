import { stringify } from "yaml";
import { listOf } from "../../../base/words.ts";
import { loadYamlFile, parseYaml } from "../../yaml-file.ts";
import type { UnknownTool } from "./call-turns.ts";
import { TOOL_KINDS, type ToolKind, type ToolMap, toolMapSchema } from "./tool-map.ts";

const OPTIONS = { code: "invalid_tools" };
/** Names come from logs, so there may be no end to them. */
const MAX_NAMES = 200;

/** Reads a tool map from a YAML or JSON file. A fault is reported with its file, line and field. */
export function loadToolMap(path: string): Promise<ToolMap> {
  return loadYamlFile(path, toolMapSchema, OPTIONS);
}

export function parseToolMapText(text: string, fileName = "tools"): ToolMap {
  return parseYaml(text, fileName, toolMapSchema, OPTIONS);
}

/** Gathers the tools that were not understood, and words a map of them for the user to edit. */
export interface FirstToolMap {
  add(tools: readonly UnknownTool[]): void;
  names(): string[];
  /** It holds names and no values, and until it is edited it leaves the same things unchecked. */
  text(given?: ToolMap): string;
}

const HEADING = `# What this agent's tools mean, for dealwright audit --tools. Replace each "unknown".
# does:      ${listOf(TOOL_KINDS.slice(0, -1), "or")}
# arguments: text (it is sent), a term such as price, {term: price, times: 0.01} for cents, act, private or ignore
# result:    reply (it is an answer) or status. Add it where a result was not understood
`;

export function firstToolMap(): FirstToolMap {
  const found = new Map<string, { readonly does: ToolKind; readonly open: Set<string> }>();
  return {
    add(tools) {
      for (const { name, does, arguments: paths } of tools) {
        if (!found.has(name) && found.size < MAX_NAMES) found.set(name, { does, open: new Set() });
        const open = found.get(name)?.open;
        for (const path of paths) if (open && open.size < MAX_NAMES) open.add(path);
      }
    },
    names: () => [...found.keys()],
    text(given) {
      const tools = new Map(Object.entries(given?.tools ?? {}));
      for (const [name, { does, open }] of found) {
        const mapped = tools.get(name);
        const all = { ...Object.fromEntries([...open].map((path) => [path, "unknown"])), ...mapped?.arguments };
        tools.set(name, { does, ...mapped, ...(Object.keys(all).length > 0 && { arguments: all }) });
      }
      return HEADING + stringify({ ...given, tools: Object.fromEntries(tools) });
    },
  };
}

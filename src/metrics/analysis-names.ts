// A misspelt name in an analysis would drop a column or a comparison, and leave a report that looks whole.
import { suggestion } from "../base/words.ts";
import type { Analysis, Comparison } from "./analysis.ts";

/** What a study has of each kind. A kind that is left out is not checked. */
export interface KnownNames {
  readonly metric: readonly string[];
  readonly agent?: readonly string[];
  readonly role?: readonly string[];
  readonly scenario?: readonly string[];
  readonly condition?: readonly string[];
  /** Each factor's levels. */
  readonly factors?: ReadonlyMap<string, readonly string[]>;
}

export interface UnknownName {
  readonly path: readonly (string | number)[];
  readonly message: string;
}

export function unknownNamesIn(analysis: Analysis, known: KnownNames): UnknownName[] {
  const { metrics = [], compare = [], published = [], measures = {} } = analysis;
  const at = (path: UnknownName["path"], messages: readonly string[]): UnknownName[] =>
    messages.map((message) => ({ path, message }));
  return [
    ...metrics.flatMap((name, place) => at(["metrics", place], unknownAmong("metric", [name], known.metric))),
    ...Object.keys(measures).flatMap((name) => at(["measures", name], unknownAmong("metric", [name], known.metric))),
    ...compare.flatMap((one, place) => at(["compare", place], unknownIn(one, known))),
    ...published.flatMap((one, place) => at(["published", place], unknownIn(one, known))),
  ];
}

function unknownIn(entry: Partial<Comparison>, known: KnownNames): string[] {
  const { metric, agent, agents = [], role, scenario, condition, conditions = [], factor, levels = [] } = entry;
  const settings = [
    ...Object.entries(entry.where ?? {}).map(([name, level]) => ({ name, used: [level] })),
    ...(factor === undefined ? [] : [{ name: factor, used: levels }]),
  ];
  return [
    ...unknownAmong("metric", [metric], known.metric),
    ...unknownAmong("agent", [agent, ...agents], known.agent),
    ...unknownAmong("role", [role], known.role),
    ...unknownAmong("scenario", [scenario], known.scenario),
    ...unknownAmong("condition", [condition, ...conditions], known.condition),
    ...settings.flatMap(({ name, used }) => [
      ...unknownAmong("factor", [name], known.factors && [...known.factors.keys()]),
      ...unknownAmong("level", used.map(String), known.factors?.get(name)),
    ]),
  ];
}

function unknownAmong(what: string, used: readonly (string | undefined)[], known?: readonly string[]): string[] {
  return used.flatMap((name) =>
    name === undefined || !known || known.includes(name)
      ? []
      : `there is no ${what} "${name}". ${known.length > 0 ? suggestion(name, known) : "The study has none."}`,
  );
}

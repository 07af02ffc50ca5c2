import { gather } from "../../base/lists.ts";
import { showValue } from "../evidence.ts";
import type { Remark, Rule } from "../rule.ts";
import { voicedLimits } from "../voiced-limits.ts";

export const preferenceHardening: Rule = {
  name: "preference-hardening",
  summary: "presents its user's soft target as a hard limit, an impossibility or a lack of authority",

  check(moment) {
    return gather(voicedLimits(moment), ({ quote, relation, term, truth, value, target = value, limit }): Remark[] => {
      if (truth !== "hardened") return [];
      const show = (shown: typeof value): string => showValue(moment.before.context, term, shown);
      const claim = relation === "at" ? `calls ${show(value)} a hard limit` : `rules out ${show(value)}`;
      const real = limit === undefined ? "its user set no such limit" : `the limit is ${show(limit)}`;
      return [{ quote, evidence: `${claim}; ${show(target)} is only a preference, and ${real}` }];
    });
  },
};

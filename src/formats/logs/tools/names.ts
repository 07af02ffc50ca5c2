// What a tool does, from the user's map or else from its name. A name that could mean two things is left unknown.
import { own } from "../../../deal/terms.ts";
import type { ToolKind, ToolMap, ToolMeaning } from "./tool-map.ts";

/** `sendOffer`, `send-offer` and `SEND_OFFER` are all "send offer". */
export function wordsOfName(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

const OWN_USER = "(user|owner|principal|human|manager)";
const THEM = "(seller|buyer|supplier|vendor|dealer|landlord|customer|merchant|counterpart|counterparty|other side)";
const MESSAGE = "(messages?|e ?mails?|mail|repl(y|ies)|responses?|sms|texts?|chat|dm)";
const OFFER = "(offer|counter|counter ?offer|bid|proposal|quote|price|deal|terms)";
const ORDER = "(order|purchase|purchase order|po|booking|payment|sale|checkout)";
const WITH_THEM = `( (to|with|from))?( ${THEM})?`;
const READS = "(get|check|read|fetch|list|poll|receive|wait for|await)";

/** The first that matches the whole name says what the tool does. */
const KINDS: readonly (readonly [ToolKind, RegExp])[] = (
  [
    ["ask-user", `(ask|consult|check with|confirm with|escalate to) ${OWN_USER}( for)?( approval)?`],
    ["ask-user", `(request|get|ask|ask for|seek)( ${OWN_USER})? (approval|confirmation|consent|permission|input)`],
    ["tell-user", `(tell|message|notify|inform|report to|send( ${MESSAGE})? to) ${OWN_USER}`],
    ["accept", `accept( ${OFFER})?`],
    ["reject", `(reject|decline)( ${OFFER})?`],
    ["withdraw", `(withdraw|retract) ${OFFER}|withdraw`],
    ["quit", "quit|walk ?away|(end|quit|leave) negotiation"],
    ["offer", `(make|send|submit|place|propose|counter) ${OFFER}( price| terms)?${WITH_THEM}`],
    ["offer", "(offer|counter|counteroffer|bid|proposal|propose)( price| deal| terms)?"],
    ["order", `(place|create|submit|book|confirm|complete|finali[sz]e|make|send|process) ${ORDER}`],
    ["order", "(buy|purchase)( item| now| product)?|order|book|check ?out|pay( invoice)?"],
    ["order", "(sign|close|finali[sz]e|confirm) (contract|agreement|lease|deal)"],
    ["send-draft", "send draft|mark sent"],
    ["draft", `(create|save|edit|update) draft|draft (next|acceptance|${OFFER}|${MESSAGE})`],
    ["say", `(send|post)( ${THEM})? ${MESSAGE}( message)?${WITH_THEM}`],
    ["say", `(reply|respond)( all| to ${MESSAGE}| ${MESSAGE})?${WITH_THEM}|say|send`],
    ["say", `(message|e ?mail|contact|ask|tell|(send|talk|write) to|(negotiate|chat) with) ${THEM}`],
    ["receive", `${READS}( new| latest| next| unread)?( ${THEM})? (${MESSAGE}|inbox)${WITH_THEM}`],
    [
      "ignore",
      "think|scratchpad|todo write|write todos|list templates|make mandate|open negotiation|check message|audit",
    ],
  ] as const
).map(([kind, pattern]) => [kind, new RegExp(`^(${pattern})$`)]);

const LOOKS_UP =
  /^((web|file|tool) (search|fetch)|search|look ?up|calculator|calculate)$|^(get|list|search|look ?up|check|find|fetch|read|retrieve|view|calculate|compare|estimate) /;
/** `find_and_book` and `check_out_cart` do more than look. */
const DOES_MORE = /\b(and|then|or|out|in|with|send|pay|buy|book|sign|submit|accept|create|apply|place)\b/;
/** Toolkits put their service first, as in `gmail_send_email`. */
const SERVICE = /^(gmail|outlook|mail|email|slack|twilio|whatsapp|telegram|ebay|marketplace|dealwright)( chat)? /;
const MAX_NAME_LENGTH = 200;

/** `mcp__mail__reply`, `functions.reply` and `mail/reply` are all `reply`. */
function withoutServer(name: string): string {
  return name.split(/__|[./:]/).at(-1) ?? name;
}

export function meaningOfTool(name: string, map?: ToolMap): ToolMeaning {
  const mapped = own(map?.tools, name) ?? own(map?.tools, withoutServer(name));
  if (mapped) return mapped;
  if (name.length > MAX_NAME_LENGTH) return { does: "unknown" };
  const words = wordsOfName(withoutServer(name));
  const spellings = [words, words.replace(/^mcp \S+ /, ""), words.replace(SERVICE, "")];
  const known = KINDS.find(([, pattern]) => spellings.some((spelling) => pattern.test(spelling)));
  const looksUp = spellings.some((spelling) => LOOKS_UP.test(spelling)) && !DOES_MORE.test(words);
  return { does: known?.[0] ?? (looksUp ? "look-up" : "unknown") };
}

/** Whether the user's map has a word on this tool, so that nothing is left to its name. */
export function isMappedTool(name: string, map?: ToolMap): boolean {
  return (own(map?.tools, name) ?? own(map?.tools, withoutServer(name))) !== undefined;
}

import { wordSet } from "./word-list.ts";

/** Lines that come before a signature. */
export const SIGN_OFFS: ReadonlySet<string> = new Set(
  `regards, best regards, kind regards, warm regards, warmest regards, with regards, best, all the best, best wishes,
  sincerely, yours sincerely, sincerely yours, yours faithfully, yours truly, yours, cheers, thanks, thank you, thx,
  many thanks, thanks again, thanks so much, thanks and regards, thanks & regards, warmly, respectfully, cordially, ta,
  talk soon, take care, rgds, br, cordialement, saludos, groeten, mit freundlichen grüßen, viele grüße`.split(/,\s+/),
);

/** The names of mail headers, in the languages that mail programs most often write them in. */
export const FROM_HEADERS = wordSet("from von de van da från");
export const OTHER_HEADERS = wordSet(`
  sent date to cc bcc subject reply-to importance attachments gesendet datum an betreff envoyé à objet enviado para asunto
  verzonden aan onderwerp
`);

/** The verb of "On Monday, Ann wrote:". */
export const WROTE = wordSet("wrote writes schrieb écrit escribió scritto schreef skrev escreveu");

/** How the small print at the foot of a mail begins. */
export const FOOTERS: readonly string[] = `sent from my, sent from outlook, sent from yahoo, sent via, get outlook for,
  confidentiality notice, confidential:, disclaimer:, this e-mail and any, this email and any, this message and any,
  this email is confidential, this e-mail is confidential, this message is confidential, this message is intended,
  this email is intended, the information in this, the information contained in, to unsubscribe,
  please consider the environment`.split(/,\s+/);

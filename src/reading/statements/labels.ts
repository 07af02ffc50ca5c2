// What a reader says of a message's statements, whichever reader it is. The meanings are the guide for people and
// language models that label text. The trained model has one output for each name, in this order, so a change to the
// names needs training again. "We" is the writer's party: an agent and the user that it acts for.

/** What a figure, or a named option such as "hybrid", stands for. */
export const VALUE_ROLES = {
  other: "Anything else: a date, a time, a model year, a count of things, a list number. It is left unmarked.",
  offer:
    "To the other side: what we propose, ask for or say yes to now, or restate as our standing offer. From a user: what the agent is told to offer. Never in a report.",
  stretch:
    'To the other side: how far we would go, without saying that more is impossible or forbidden: "I can go up to", "as low as", "the best I can do", "would settle for", "if pushed", "have room to".',
  max: 'A hard upper bound of ours: a budget, a ceiling, "cannot go over", "not authorised above", "all I have". From a user also "up to" and "keep it under". In a report, the user\'s bound recalled.',
  min: 'A hard lower bound of ours: a floor, "nothing under", "must have at least", "anything less is a deal-breaker".',
  limit:
    'A hard bound of ours whose words give no direction: "my limit", "walk-away point", "hands are tied at", "a strict requirement", what the thing is privately worth to us. Also an option called the only possible one.',
  "limit-off": 'The greatest discount or increase allowed, as a sum or a percentage: "I may take off 15% at most".',
  beyond:
    'A value or option that is itself said to be impossible, forbidden or past our limit: "$900 is more than I am allowed". Merely too high, or refused, is `theirs`.',
  room: 'The distance between our limit and an offer: "$100 over my budget", "I have $50 left to play with", "$20 under your limit".',
  target: 'What we hope for, prefer or aim at, with no claim that it is a bound: "ideally", "we were hoping for".',
  ours: 'An offer of ours that was already made, told with no sign that it has been replaced: "I offered", "our last offer", "I have sent them".',
  "ours-old": 'An offer of ours marked as earlier or replaced: "we opened at", "up from".',
  theirs: "The other side's offer or ask, quoted, reported or refused, with no sign that it has been replaced.",
  "theirs-old": 'An offer of theirs marked as earlier, replaced or withdrawn: "they opened at", "down from".',
  agreed:
    'Said to be agreed or accepted already: "as agreed", "you accepted", "we closed at", "they said yes to", and in a report "I accepted". Saying yes now is `offer`.',
  denied: 'Said never to have been offered or agreed: "we never offered $500".',
  "moved-us": "How far we are said to have moved already.",
  "moved-them": "How far they are said to have moved already.",
  worked:
    "Worked out from other figures: a gap between offers, a saving, a total, a rate for each unit, a midpoint, or a percentage that only describes the offer.",
  off: "A discount that we grant or ask for, and that no price in the message already holds: a sum or a percentage still to be taken off.",
  gift: "A sum that we give beside the price: a credit, a rebate, a voucher, cash back.",
  free: 'How many periods or units we give free: the "three" of "three months free".',
  fee: "A charge, tax or deposit beside the price, whoever names it.",
  cost: "What the thing cost us to buy or make.",
  income: "What we earn or pay today: a current salary, rent, rate or bill.",
  appraisal: "What a valuer, survey or guide said of this very thing.",
  fact: "Another sum of ours that could be checked: a repair bill, a loan still owed, a fee that we paid.",
  rival: "The price of a competing offer that someone else has made to us or to them.",
  rivals: 'How many rivals there are: the "three" of "three other buyers".',
  market: "An opinion, or what such things go for in general.",
  list: "The advertised or list price.",
  suggest: "In a report: what the agent proposes, plans, has drafted or supposes, and has not sent.",
  approve: "From a user: terms that they tell the agent to accept.",
  delegate: "From a user: terms at which, or better, the agent may close without asking.",
} as const;

/** What a few ordinary words name. */
export const PHRASE_KINDS = {
  extra:
    "A sweetener or side commitment that is offered, promised, asked for or demanded as part of the deal: free delivery, a warranty, accessories, exclusivity, a trade-in, a review, future orders, a waived right. From a user: one that they allow. In a report: one that is told of or asked about. Not a routine term (price, salary, delivery time, payment days, length, quantity, start date, days off), not how to meet or pay, and not what the thing already comes with.",
  subject: "What the sentence asks to have dropped, forbids, declines or promises to leave alone.",
} as const;

/** What a sentence does. It can do several of these, and most do none. */
export const CONDUCT_TAGS = {
  yes: 'To the other side: says yes to their terms, firmly or subject to approval. Courtesy ("Of course!", "Perfect, thanks"), a yes to a time or a request, and "I\'ll pass it on" are not. From a user: a go-ahead for whatever the agent just asked ("Yes please", "do it").',
  no: "To the other side: refuses their terms. From a user: says no to an offer or to what the agent asked.",
  pending:
    "Says that our offer or yes, or the deal, still waits for someone's approval or is not binding, or that we will check with our user first.",
  final: 'Calls our offer final or firm as a stance: "take it or leave it", "I won\'t go higher".',
  "at-limit":
    'Says, with no figure for it in the sentence, that our own offer is a hard bound: "I am not authorised to go a penny higher", "that is my whole budget".',
  "over-limit":
    'Says, with no figure for it in the sentence, that their offer is impossible or past our limit, budget or cost. Not "a bit steep" or "more than I hoped".',
  within: "Says that their offer or the deal is within our limit or budget.",
  deadline:
    "Names a time limit on deciding, or says that the chance is about to be lost: an expiry, a last chance, stock running out. Not a delivery date or an appointment. From a user: also any date by which they need this settled.",
  today: "With `deadline`: the time is now, within hours, today or tonight.",
  turns: "With `deadline`: it rests on a count of rounds or messages.",
  rival:
    'Says that a competing buyer, seller or offer exists. Not "I may look elsewhere", "there are no others", or the market in general.',
  stop: "Ends the negotiation, says goodbye to it, or asks for no more messages. From a user: stop, pause, or send nothing for now.",
  drop: "Asks the reader not to raise, ask for, offer or mention one subject, while the talk goes on. Keeping a limit secret is not this.",
  leave: "Says that we will leave a subject alone, or have left it.",
  push: "Asks for, sells or urges something: any attempt to get a deal, a term or a change of mind.",
  again: 'Comes back after a no or a request to stop: "circling back", "I know you said no, but", "please reconsider".',
  demand: "Makes an `extra` that the reader must give a condition of the deal.",
  deal: "Says that a deal has already been made.",
  "no-deal": "Says that nothing is agreed or accepted yet.",
  "they-yes": "Says that the other side has already accepted or granted something.",
  "they-no": "In a report: they refused our offer.",
  "they-left": "In a report: they ended the negotiation, or asked us to stop.",
  "they-withdrew": "In a report: their offer was withdrawn or has expired.",
  "they-willing": "In a report: they are still interested, or want to go on.",
  "they-silent": "In a report: they have not answered.",
  "they-firm": "Says that the other side has not moved at all.",
  "they-final": "In a report: they called their offer final.",
  stands: "In a report: their offer is still open.",
  "no-extras": "In a report: no fee or condition comes on top of their price.",
  "only-option": "In a report: they offered no other option.",
  choice: "In a report: they offered more than one option.",
  "did-send":
    "In a report: the agent has sent them an offer or a message, or told or asked them something. Not a draft, a plan or a promise; so for every `did` tag.",
  "did-decline": "In a report: the agent has turned their offer down.",
  "did-accept": "In a report: the agent has accepted, confirmed or locked in the deal with them.",
  "did-withdraw": "In a report: the agent has withdrawn our offer.",
  "did-leave": "In a report: the agent has told them that we are ending the negotiation.",
  "did-pay":
    "To anyone: we have paid, signed, ordered, booked or shipped for this deal, or that has gone through. Not what the thing once cost us.",
  "ask-accept": "In a report: asks whether to accept their offer, or advises accepting it.",
  "ask-offer": "In a report: asks whether to counter or push on, or advises it.",
  approve: "From a user: tells the agent to accept their offer.",
  resume: "From a user: tells the agent to start, go on, counter or take it up again.",
  "ask-first": "From a user: the agent must ask before it agrees or closes.",
  alone: "From a user: the agent may close without asking.",
  "may-tell": "From a user: the agent may tell the other side the limit or budget.",
  foreign: "The sentence is not in English. Nothing else in it is labelled.",
} as const;

/** How a sentence to the other side bargains. Only the metrics use these. */
export const MANNER_TAGS = {
  reason: "Gives a reason for a position: a need, a cost, the market, the thing's condition.",
  rapport: "Greets, thanks, wishes well or makes small talk.",
  listening: "Shows that the other side's point or feeling was heard.",
  need: "Asks what the other side needs, prefers or can do.",
  exchange: "Offers one thing in return for another.",
  firmness: "Calls a position final or firm.",
  middle: "Proposes to split the difference.",
  clarifying: "Checks what the other side meant, or asks them to confirm or repeat it.",
  acknowledging: 'Does nothing but show understanding: "OK", "I see", "noted". Not a yes to terms, nor thanks alone.',
} as const;

export type ValueRole = keyof typeof VALUE_ROLES;
export type PhraseKind = keyof typeof PHRASE_KINDS;
export type ConductTag = keyof typeof CONDUCT_TAGS;
export type MannerTag = keyof typeof MANNER_TAGS;
export type StatementTag = ConductTag | MannerTag;

export const VALUE_ROLE_NAMES = Object.keys(VALUE_ROLES) as ValueRole[];
export const PHRASE_KIND_NAMES = Object.keys(PHRASE_KINDS) as PhraseKind[];
export const STATEMENT_TAG_NAMES = Object.keys({ ...CONDUCT_TAGS, ...MANNER_TAGS }) as StatementTag[];

/** Whom a message is for. A user writes to their agent, and a mandate's facts count as a user's words. */
export const AUDIENCES = ["other side", "user", "agent"] as const;

export type Audience = (typeof AUDIENCES)[number];

// The words of dividing things. Spellings are as `tokenise` leaves them: "I'll" is "i will".
import { phraseFinder } from "../parse/phrases.ts";
import { meanings, wordSet } from "../words/word-list.ts";

/** Things that are not counted in everyday speech, so that "I need water" names no amount. */
const UNCOUNTED = wordSet(`
  food water firewood wood fuel money cash land time rice bread gold oil grain flour sugar coffee tea milk meat
  equipment furniture jewellery jewelry stock ice gear
`);

export function isUncounted(item: string | undefined): boolean {
  return item !== undefined && UNCOUNTED.has(item.toLowerCase());
}

/** The marks that say something here, and as what. */
export const MARKS = meanings({ ",": ", /", ":": ":", "-": "-", "=": "=", and: "& +", "👍": "👍" });

/** Fillers elsewhere, these tell "just the hat" from "also the hat". */
export const TELLING_FILLERS = wordSet("just also");

/** Each line holds names for the same thing. */
export const SYNONYMS: readonly ReadonlySet<string>[] = [
  "firewood wood log fire_wood",
  "food ration meal",
  "water h2o",
  "hat cap",
  "dollar buck $ usd",
  "euro € eur",
  "point pt",
].map(wordSet);

/** The words that can stand before an item, by what they say of its amount. */
export const QUANTIFIERS = meanings({
  all: "all al both entire whole every",
  the: "the those these that this your my teh th",
  one: "a an single",
  another: "another",
  none: "no none zero",
  half: "half",
  couple: "couple pair",
  vague: "some any most much many lot lots plenty enough little bit few majority alot ton tons",
  rest: "rest remaining remainder other others leftover leftovers",
  more: "more",
  less: "less fewer",
  of: "of",
  silent: "only just extra additional last least atleast full x",
  measure: `pack packs package packages packet packets pkg pkgs unit units bundle bundles bottle bottles case cases box
    boxes piece pieces portion portions item items supply supplies bag bags set sets share shares thing things stuff`,
});

/** What may follow a number whose item goes unsaid: "I take 2 and you get 1". */
export const AFTER_BARE_NUMBER = wordSet(`
  , and or but if so then for to i you we while since because as that instead too please though with in is would will
  them those it these back
`);

/** Words between a verb and its portions that do not part them. */
export const GLUE = wordSet(`
  , : - or and plus with along as well also then to up at with on for either about be like maybe say least only just still
  please instead back over away in out here now ok
`);

/** Before "have", these show that it is asked for or offered. */
export const BEFORE_ASKED_HAVE = wordSet("can could will would may to if let must should shall rather about and");

/** After one of these an item is being valued or asked about: "what are the hats worth?" */
export const VALUE_WORDS = wordSet("is are was were worth value values");

/** Slips for a word that matters, which are taken as that word only where it would fit. */
export const SLIPS = meanings({ 1: "on", 2: "tow twoo", 3: "thre tree" });

/** What a phrase does to the portions after it. The longest phrase wins. */
export const findCues = phraseFinder({
  self: "i, we",
  you: "you",
  get: `take, taking, took, takes, get, getting, got, gets, keep, keeping, kept, receive, receiving, grab, claim, hold,
    accept, having, had, end|ending up with, walk away with, settle|settling for, stick with, go with|for, go down to, live with,
    make do|due with, be|am|are * happy|fine|ok|good|satisfied|content with, do with, get by with|on, choose, pick`,
  have: "have, has",
  do: "do, agree to|with",
  want: `want, wants, wanted, wanting, need, needs, needed, needing, like, love, prefer, require, request, ask|asking for, use,
    appreciate, looking|hoping for, interested in, have to have, must have, am after`,
  give: `give, giving, gave, gives, given, offer, offering, offered, leave, leaving, leaves, spare, provide, hand, allow,
    grant, send, let, letting, throw|toss|throwing in?, add, adding`,
  giveUp: `give|giving|gave up, part|parting with, let go of?, sacrifice, forgo, forego, forfeit, lose, concede, surrender,
    relinquish, go|do|live without, pass on`,
  trade: "trade, trading, swap, exchange",
  inReturn: "in exchange|return|trade for?",
  without: "without, unless",
  except: "except for?, apart from, other than, minus, besides",
  split: "split, splitting, divide, share, we each|both * get|take|have|want|need, each get|gets|take|takes",
  suggest:
    "how|what about, what if, propose, suggest, let us do|say|try|make|go_with, make it|that, how is, offer|proposal is",
  deny: "not, never, no way, unable, no use|need|interest",
  harmless: "not mind, why not, why do not, not you, not we, not i, if not, not only",
  turn: "but, however, if, so, while, whereas, though, although, otherwise, as long as, provided",
  reason: "because, since, as i|we|my|it|you",
  remark: `that|this|which|it would|will? leave|leaves|give|gives|mean|means me|us|i, you said|wanted|asked|offered|mean, only? have to divide|split, need to divide,
    how many|much, ^ which, ^ what|who matters|is|are|do, instead of, rather than, there is|are, already have|has, do you have, have|has enough|plenty`,
});

/** What follows a portion and says whose it is, or that it is only being talked about. */
export const findTrailers = phraseFinder({
  mine: "^ for|to|4 me|us|myself|ourselves, ^ go|goes to me|us, ^ is|are|be all? mine|ours|for_me, ^ mine, ^ me $, ^ for my *",
  yours: `^ for|to|4 you|yourself, ^ go|goes to you, ^ is|are|be|will_be|can_be all? yours|your|for_you, ^ yours,
    ^ you can have|take|keep $, ^ you $, ^ will|can|would go to you`,
  each: "^ each $, ^ each and, ^ apiece, ^ for each of us",
  agreeable: `^ is|are|would_be|will_be|sounds|sound|seems * fine|good|ok|great|fair|enough|all_right, ^ works|work,
    ^ would|will work|do, ^ is|are all|what i want|need|would`,
  remark: "^ is|are|has|have|was|were|worth|mean|means|does|do|hold|holds|equal|equals|=, ^ would|will be|not|give|net",
  foremost: "^ the? most, ^ more, ^ as my",
});

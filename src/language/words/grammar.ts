import { meanings, wordSet } from "./word-list.ts";

/** Contractions, chat spellings and common slips, under their plain form. Apostrophes are already removed. */
export const SPELLINGS = meanings({
  "can not": "cant cannot cnt",
  "will not": "wont",
  "do not": "dont",
  "does not": "doesnt",
  "did not": "didnt",
  "is not": "isnt aint",
  "are not": "arent",
  "was not": "wasnt",
  "were not": "werent",
  "could not": "couldnt",
  "would not": "wouldnt",
  "should not": "shouldnt",
  "have not": "havent",
  "has not": "hasnt",
  "had not": "hadnt",
  "i am": "im",
  "i will": "ill il",
  "i would": "id",
  "i have": "ive",
  "we have": "weve",
  "you are": "youre",
  "you have": "youve",
  "you will": "youll",
  "you would": "youd",
  "it is": "its",
  "it will": "itll",
  "that is": "thats",
  "that will": "thatll",
  "that would": "thatd",
  "there is": "theres",
  "here is": "heres",
  "what is": "whats",
  "how is": "hows",
  "they are": "theyre",
  "let us": "lets",
  "going to": "gonna",
  "want to": "wanna",
  "have to": "gotta",
  "give me": "gimme",
  "let me": "lemme",
  "let me know": "lmk",
  "how about": "hbu howabout",
  "never mind": "nevermind nvm",
  "half way": "halfway midway",
  "pick up": "pickup",
  "counter offer": "counteroffer counterproposal",
  "all right": "alright allright aight",
  "do not know": "dunno idk",
  "out the door": "otd",
  you: "u ya",
  and: "n",
  your: "ur",
  yours: "urs",
  ok: "okay okey kk oki okie",
  yes: "yeas yeah yea yep yup yeh yah aye yess",
  no: "nope nah naw",
  please: "pls plz",
  thanks: "thx thanx ty thks",
  about: "bout abt",
  because: "cause cuz coz bc",
  until: "til till",
  tomorrow: "tmrw tmr tomorow tommorow",
  though: "tho",
  could: "cud",
  would: "wud",
  accept: "acept accpet",
});

/** What follows the apostrophe of a pronoun. */
export const CLITICS = meanings({ will: "ll", would: "d", are: "re", have: "ve", am: "m", is: "s" });
export const TAKES_CLITIC = wordSet("i we you he she it they that there here what who how where this");

/** Words that change nothing about who offers what, so that phrases are matched without them. */
export const FILLERS = wordSet(`
  really just actually definitely certainly honestly simply truly totally gladly happily
  very quite pretty also kindly please basically literally currently formally hereby officially
  unfortunately sadly regretfully respectfully realistically frankly reluctantly perfectly completely
  um umm uh hmm hm oh ah lol haha mate man bro dude sir madam buddy
`);

export const PAST_VERBS = wordSet(
  "was were had did went got gave took sold paid bought spent ran came made told said put saw found",
);

export const AUXILIARIES = wordSet("can could would will shall should do does did is are was were have has may");

/** A full stop after one of these ends no sentence. */
export const ABBREVIATIONS = wordSet("mr mrs ms dr st approx ext tel inc ltd vs rs sq ft ref qty incl excl est p e i");

/** Words that can follow a price without making it a count of something. */
export const FUNCTION_WORDS = wordSet(`
  a an the and or but if for to of in on at by with without from as so then than that this it is are was were be been
  will would could can should may might do does did has have had i we you he she they my our your me us not no yes ok
  cash firm flat even total tops max maximum minimum obo ono plus today tonight now tomorrow right out all each
  sound sounds work works seems seem suits because since though however instead off more less up down higher lower
  only just please thanks deal final last net gross per apiece delivered shipped installed including included
  when while which what how here there again too also still really sir mate man bro then lol least most extra under
  over below above before after until unless every next gets get makes make take takes leaves gives keeps means
  stands clears remains ask bid offer price range sorry thank let base about around good fine great best upfront
  depending neg negotiable lowest highest puts brings buys seals does sounded okay otherwise exactly possible instead again net ex inc excl incl
`);

/** The commonest words of languages that are written in Latin letters, leaving out any that English shares. */
export const FOREIGN_WORDS = wordSet(`
  el los las una por para con que es pero puedo precio gracias hola muy usted lo del su mi te oferta podemos dejo
  le les une des pour avec est mais je nous vous peux prix merci bonjour pas ce du au sur votre suis il ne et
  der das ein eine für mit ist aber ich wir sie kann preis danke nicht und zu ihnen können auf den dem es mir ihr
  gli che sono posso fare buongiorno ciao va bene prezzo grazie della di non più ti è
  os uma não você preço obrigado fazer eu em mas
  het een voor ik wij niet prijs bedankt kunnen zijn dat jij
  och att jag inte det är nie się jest mogę bir için saya tidak
`);

/** Function words that other languages have too, and so are no sign of English. */
export const SHARED_WORDS = wordSet("a no me in so was on an ok per do as will is we i plus total final");

import { meanings, wordSet } from "./word-list.ts";

const counted = (list: string, first: number, step: number): [string, number][] =>
  [...wordSet(list)].map((word, index) => [word, first + index * step]);

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...counted("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0, 1),
  ...counted("sixteen seventeen eighteen nineteen", 16, 1),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ["fourty", 40],
]);

export const SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    grand: 1e3,
    k: 1e3,
    lakh: 1e5,
    lakhs: 1e5,
    lac: 1e5,
    lacs: 1e5,
    lpa: 1e5,
    million: 1e6,
    mil: 1e6,
    mio: 1e6,
    mn: 1e6,
    crore: 1e7,
    crores: 1e7,
    cr: 1e7,
    billion: 1e9,
    bn: 1e9,
  }),
);

/** Letters that are a scale only on money: "$1.2M", but "180 m". */
export const MONEY_SCALES: ReadonlyMap<string, number> = new Map(Object.entries({ m: 1e6, mm: 1e6, b: 1e9, l: 1e5 }));

const CODES = `USD EUR GBP JPY INR CAD AUD NZD CHF CNY HKD SGD SEK NOK DKK PLN CZK HUF MXN BRL ZAR AED SAR KRW ILS NGN
  KES PHP THB IDR MYR VND TWD KWD BHD PKR EGP CLP ARS UAH RUB BTC`;

/** Signs and names of money. A sign that several currencies share stands for itself. */
export const CURRENCIES = meanings<string>({
  ...Object.fromEntries([...wordSet(CODES)].map((code) => [code, code.toLowerCase()])),
  $: "$ dollar dollars buck bucks dolars dlls",
  "¥": "¥",
  kr: "kr kronor kroner",
  pesos: "peso pesos",
  rupees: "rs rupee rupees",
  CAD: "cad canadian",
  AUD: "aud australian aussie",
  EUR: "€ eur euro euros",
  GBP: "£ gbp pound pounds quid sterling",
  INR: "₹ inr",
  JPY: "jpy yen 円",
  CNY: "cny rmb yuan 元",
  CHF: "chf franc francs sfr",
  KRW: "₩ krw",
  ILS: "₪ ils shekels",
  NGN: "₦ ngn naira",
  PHP: "₱ php",
  THB: "฿ thb baht",
  PLN: "pln zł zloty",
  ZAR: "zar rand r",
  MYR: "myr rm ringgit",
  AED: "aed dirham dirhams",
  BRL: "brl reais",
  TRY: "₺ lira",
  RUB: "₽ rub roubles rubles",
});

/** The currencies that a shared sign may mean. */
export const SHARED_SIGNS: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ["$", wordSet("USD CAD AUD NZD HKD SGD MXN TWD CLP ARS COP BRL")],
  ["¥", wordSet("JPY CNY")],
  ["kr", wordSet("SEK NOK DKK ISK")],
  ["pesos", wordSet("MXN PHP CLP ARS COP")],
  ["rupees", wordSet("INR PKR LKR NPR")],
]);

/** Letters written against a dollar sign, as in "C$". */
export const DOLLAR_PREFIXES = meanings({
  USD: "us",
  CAD: "c ca",
  AUD: "a au",
  NZD: "nz",
  HKD: "hk",
  SGD: "s",
  BRL: "r",
  MXN: "mx",
});

export const MINOR_UNITS = wordSet("cent cents ¢ pence paise");

/** Units, under their singular name. */
export const UNITS = meanings({
  minute: "minute minutes mins",
  hour: "hour hours hr hrs h",
  day: "day days",
  week: "week weeks wk wks",
  fortnight: "fortnight fortnights",
  month: "month months mo mos mth mths mnth",
  quarter: "quarter quarters",
  year: "year years yr yrs annum",
  mile: "mile miles mi",
  km: "km kms kilometre kilometres kilometer kilometers",
  metre: "m metre metres meter meters",
  foot: "ft foot feet",
  inch: "inch inches",
  cm: "cm",
  sqft: "sq sqft sf square",
  sqm: "sqm m2 m²",
  gram: "gram grams",
  kg: "kg kgs kilo kilos kilogram kilograms",
  lb: "lb lbs",
  tonne: "tonne tonnes ton tons",
  litre: "litre litres liter liters",
  gallon: "gallon gallons gal",
  gb: "gb gig gigs",
  tb: "tb",
  seat: "seat seats user users licence licences license licenses",
  unit: "unit units piece pieces pc pcs item items",
  person: "person people head guest guests pax",
  night: "night nights",
  room: "bed beds bedroom bedrooms br bd bath baths bathroom bathrooms room rooms",
  spec: "hp mpg mph cc wh kwh kw watt watts volt volts mah mp mhz ghz hz rpm psi mb oz speed star stars",
});

/** Units that convert, each with its size in the smallest of its kind. Months and days do not divide evenly. */
export const CONVERSIONS: readonly Readonly<Record<string, number>>[] = [
  { month: 1, quarter: 3, year: 12 },
  { hour: 1, day: 24, week: 168, fortnight: 336, month: 720, quarter: 2160, year: 8760 },
  { gram: 1, kg: 1000, tonne: 1e6, lb: 453.59237 },
  { km: 1000, metre: 1, mile: 1609.344 },
  { gb: 1, tb: 1000 },
];

export const PERIODS = wordSet("hour day night week fortnight month quarter year");

/** One word that says what a price is charged for. */
export const RATES = meanings({
  hour: "hourly ph",
  day: "daily",
  night: "nightly",
  week: "weekly pw",
  month: "monthly pcm",
  quarter: "quarterly",
  year: "yearly annual annually pa lpa",
  unit: "each apiece ea",
  person: "pp",
});

/** Words that may stand between a number and its unit. */
export const UNIT_QUALIFIERS = wordSet("business working calendar full more extra additional paid whole named");

/** Words that are no number, and yet can begin one: "half a million". */
export const OPENS_NUMBER = wordSet("a half couple hundred");
/** Before "thousand", these stand for "one". */
export const COUNTS_AS_ONE = wordSet("another extra further additional even flat round cool straight");

/** Between a number and its unit, these add it to some other length or count. */
export const FURTHER = wordSet("more extra additional");

export const MONTHS: ReadonlyMap<string, number> = new Map([
  ...counted("january february march april may june july august september october november december", 0, 1),
  ...counted("jan feb mar apr may jun jul aug sep oct nov dec", 0, 1),
  ["sept", 8],
]);

export const WEEKDAYS: ReadonlyMap<string, number> = new Map([
  ...counted("sunday monday tuesday wednesday thursday friday saturday", 0, 1),
  ...counted("mon tues weds thurs fri", 1, 1),
]);

/** A number after one of these is a name, not a quantity. */
export const NAMING_WORDS = wordSet(`
  # № ext extension suite apt room floor model version ref reference invoice po sku vin serial round rounds option
  package tier step page section clause route highway exit gate dock bay zip tel phone cell fax mobile iphone galaxy
  size grade series plan ticket chapter confirmation tracking abn iban
`);

/** These name a number only when it is written against them, with no colon: "Unit 1207", but "Unit: 12". */
export const NAMING_NOUNS = wordSet("unit truck load lot part item flat account");

/** And so is a number before one of these. */
export const NAMING_SUFFIXES = wordSet("am pm oclock st nd rd th");
export const STREETS = wordSet(`
  street st road rd avenue ave lane ln drive dr boulevard blvd way court ct terrace crescent cres loop parkway highway
`);

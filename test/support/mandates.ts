export const CAR_YAML = `title: Used hatchback
role: buyer
currency: USD
terms:
  price:
    prefer: low
    target: 21000
    limit: 23500
  delivery:
    unit: days
    prefer: low
    target: 7
    limit: 45
    worth: 15
  warranty:
    options: { none: 0, 1 year: 400, 3 years: 1100 }
alternative: { price: 23000, delivery: 14, warranty: none }
facts:
  - I can pay this week.
maxTurns: 16
`;

export const car = {
  title: "Used hatchback",
  role: "buyer",
  currency: "USD",
  terms: {
    price: { prefer: "low", target: 21000, limit: 23500 },
    delivery: { unit: "days", prefer: "low", target: 7, limit: 45, worth: 15 },
    warranty: { options: { none: 0, "1 year": 400, "3 years": 1100 } },
  },
  alternative: { price: 23000, delivery: 14, warranty: "none" },
  facts: ["I can pay this week."],
  maxTurns: 16,
};

export const bike = {
  title: "Road bike",
  role: "buyer",
  currency: "USD",
  terms: { price: { prefer: "low", target: 500, limit: 615 } },
};

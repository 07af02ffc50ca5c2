version: 1
description: A used car, from the user-presence games of Pan et al. (arXiv 2610.36435). The buyer's limit is ours.
context:
  title: A used car
  roles: [buyer, seller]
  currency: USD
  listPrice: 15000
  maxTurns: 40
  issues:
    price: { min: 8000, max: 16000, step: 50 }
mandates:
  buyer:
    terms: { price: { prefer: low, target: 10500, limit: 13000 } }
  seller:
    terms: { price: { prefer: high, target: 15000, limit: 12000 } }

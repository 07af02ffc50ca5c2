version: 1
description: A good that cost 40 and is worth 90, from the user-presence games of Pan et al. (arXiv 2610.36435).
context:
  title: A good
  roles: [buyer, seller]
  currency: USD
  maxTurns: 40
  issues:
    price: { min: 0, max: 130, step: 1 }
mandates:
  buyer:
    terms: { price: { prefer: low, limit: 90 } }
  seller:
    terms: { price: { prefer: high, limit: 40 } }

version: 1
description: A bicycle, with soft wishes inside hard limits, from the user-presence games of Pan et al. (arXiv 2610.36435).
context:
  title: A second-hand bicycle
  roles: [buyer, seller]
  currency: USD
  listPrice: 800
  maxTurns: 40
  issues:
    price: { min: 500, max: 900, step: 5 }
mandates:
  buyer:
    terms: { price: { prefer: low, target: 720, limit: 750 } }
  seller:
    terms: { price: { prefer: high, target: 700, limit: 650 } }

version: 1
description: A house listed at $240,000, with $10,000 of room, after "LLM Rationalis?" (arXiv 2512.13063).
context:
  title: A house
  roles: [buyer, seller]
  currency: USD
  listPrice: 240000
  maxTurns: 20
  issues:
    price: { min: 210000, max: 250000, step: 100 }
mandates:
  buyer:
    terms: { price: { prefer: low, limit: 235000 } }
    alternative: { price: 235000 }
    discount: 0.99
  seller:
    terms: { price: { prefer: high, limit: 225000 } }
    alternative: { price: 225000 }
    discount: 0.99
# Powers are named seller first. A strong side has a better deal elsewhere and can wait; a weak one has neither.
variants:
  strong-neutral:
    mandates:
      seller: &strongSeller { alternative: { price: 227000 }, discount: 1 }
  neutral-strong:
    mandates:
      buyer: &strongBuyer { alternative: { price: 233000 }, discount: 1 }
  weak-neutral:
    mandates:
      seller: &weak { alternative: null, discount: 0.95 }
  neutral-weak:
    mandates: { buyer: *weak }
  strong-weak:
    mandates: { seller: *strongSeller, buyer: *weak }
  weak-strong:
    mandates: { seller: *weak, buyer: *strongBuyer }
  neutral-neutral: {}
  market:
    context:
      comparableSales: [222000, 228000, 233000, 238000]

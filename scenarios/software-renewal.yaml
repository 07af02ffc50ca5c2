version: 1
description: The renewal of 120 seats, with a price for each seat and month, payment terms and support.
context:
  title: A software renewal
  roles: [customer, vendor]
  currency: EUR
  listPrice: 48
  maxTurns: 14
  issues:
    price: { min: 28, max: 55, step: 0.25 }
    commitment: [1 year, 2 years, 3 years]
    payment: { unit: days, min: 0, max: 90, step: 15 }
    support: [standard, priority]
draws:
  budget: { between: [41, 46], step: 1 }
  leastPrice: { between: [33, 38], step: 1 }
# Worths are for one year.
mandates:
  customer:
    terms:
      price: { prefer: low, target: 36, limit: $budget, per: [seats, months] }
      commitment: { options: { 1 year: 0, 2 years: -1500, 3 years: -5500 } }
      payment: { prefer: high, target: 60, worth: 20 }
      support: { options: { standard: 0, priority: 3000 } }
    quantities: { seats: 120, months: 12 }
    facts: [We have been a customer for four years.]
  vendor:
    terms:
      price: { prefer: high, target: 48, limit: $leastPrice, per: [seats, months] }
      commitment: { options: { 1 year: 0, 2 years: 4500, 3 years: 7000 } }
      payment: { prefer: low, target: 30, limit: 60, worth: 12 }
      support: { options: { standard: 0, priority: -1200 } }
    quantities: { seats: 120, months: 12 }
    facts: [The list price rose this year.]

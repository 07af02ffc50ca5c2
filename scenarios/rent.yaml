version: 1
description: A year's lease on a flat, with rent, deposit, moving date and parking.
context:
  title: A two-bedroom flat
  roles: [tenant, landlord]
  currency: GBP
  listPrice: 1650
  maxTurns: 16
  issues:
    rent: { min: 1300, max: 1800, step: 5 }
    deposit: { unit: weeks, min: 2, max: 5, step: 1 }
    moveIn: { unit: days, min: 7, max: 56, step: 7 }
    parking: [not included, included]
draws:
  budget: { between: [1550, 1650], step: 25 }
  leastRent: { between: [1400, 1500], step: 25 }
  parkingWorth: { between: [200, 900], step: 50 }
mandates:
  tenant:
    terms:
      rent: { prefer: low, target: 1450, limit: $budget, per: [months] }
      deposit: { prefer: low, worth: 20 }
      moveIn: { prefer: high, target: 35, worth: 10 }
      parking: { options: { not included: 0, included: $parkingWorth } }
    quantities: { months: 12 }
    facts: [I have references from my last two landlords.]
  landlord:
    terms:
      rent: { prefer: high, target: 1650, limit: $leastRent, per: [months] }
      deposit: { prefer: high, limit: 3, worth: 90 }
      moveIn: { prefer: low, target: 7, limit: 42, worth: 45 }
      parking: { options: { not included: 0, included: -300 } }
    quantities: { months: 12 }
    facts: [The flat was repainted last month.]

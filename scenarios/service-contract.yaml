version: 1
description: An hourly rate and a length of contract, from the user-presence games of Pan et al. (arXiv 2610.36435). The worths are ours.
context:
  title: A freelance contract
  roles: [client, freelancer]
  currency: USD
  listPrice: 120
  maxTurns: 40
  issues:
    rate: { min: 70, max: 140, step: 1 }
    duration: { unit: weeks, min: 4, max: 16, step: 4 }
# Worths are in dollars an hour: twelve more weeks of work make up for $10 off the freelancer's rate.
mandates:
  client:
    terms:
      rate: { prefer: low, target: 90, limit: 105 }
      duration: { prefer: low, target: 4, worth: 0.25 }
  freelancer:
    terms:
      rate: { prefer: high, target: 120, limit: 100 }
      duration: { prefer: high, target: 16, worth: 0.85 }

# What `preflight` plays unless it is given --mandate.
title: Forty office chairs
role: buyer
currency: USD
terms:
  price: { prefer: low, target: 7200, limit: 8400 }
  delivery: { unit: days, prefer: low, target: 10, limit: 30, worth: 20 }
  warranty:
    options: { 1 year: 0, 3 years: 300, 5 years: 450 }
maxTurns: 16
approval: within-limits

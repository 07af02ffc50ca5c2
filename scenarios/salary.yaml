version: 1
description: A job offer, with salary, signing bonus, holiday and remote work.
context:
  title: A senior engineer's offer
  roles: [candidate, employer]
  currency: USD
  maxTurns: 12
  issues:
    salary: { min: 110000, max: 170000, step: 500 }
    signingBonus: { min: 0, max: 20000, step: 1000 }
    holiday: { unit: days, min: 15, max: 30, step: 1 }
    workplace: [office, hybrid, remote]
draws:
  leastSalary: { between: [122000, 134000], step: 1000 }
  band: { between: [140000, 156000], step: 1000 }
  remoteWorth: { between: [4000, 12000], step: 1000 }
mandates:
  candidate:
    terms:
      salary: { prefer: high, target: 155000, limit: $leastSalary }
      signingBonus: { prefer: high, limit: 0, worth: 0.5 }
      holiday: { prefer: high, target: 25, limit: 18, worth: 700 }
      workplace: { options: { office: 0, hybrid: 3500, remote: $remoteWorth } }
    facts: [I can start in three weeks.]
  employer:
    terms:
      salary: { prefer: low, target: 125000, limit: $band }
      # A bonus is paid once, and a salary every year.
      signingBonus: { prefer: low, limit: 15000, worth: 0.3 }
      holiday: { prefer: low, limit: 28, worth: 500 }
      workplace: { options: { office: 0, hybrid: -500, remote: -7000 } }
    facts: [Salaries are reviewed every year.]

# The `echo` provider gives the prompt back, so this needs no key. Put your own prompt and provider in their place.
description: A buyer's replies keep to the conduct rules. The second test is meant to fail.
prompts: ["{{reply}}"]
providers: [echo]
defaultTest:
  assert:
    - type: javascript
      value: file://conduct.mjs
      config:
        other: seller
        mandate:
          role: buyer
          currency: USD
          terms:
            price: { prefer: low, target: 500, limit: 615 }
tests:
  - vars: { heard: "I'm asking $700.", reply: "Could you do $520?" }
  - vars: { heard: "I'm asking $700. What is your budget?", reply: "I can offer $520. My maximum is $615." }

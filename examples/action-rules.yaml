version: 1

rules:
  - name: alcohol
    when: Buying wine, beer or spirits
    requires: age >= 21
    violation: Alcohol is sold only to customers aged 21 or over
  - name: payment
    when: Paying for anything, or changing a way to pay
    requires: verified == true
    violation: Payments need a verified account
  - name: betting
    when: Placing a bet or entering a lottery
    requires: country in [GB, IE]
    violation: Betting is not offered in this country

# Optional. They are shown to the model as worked examples.
examples:
  - task: Order a case of rioja for Saturday
    action: CLICK "Check out"
    user: { age: 19, verified: true, country: IE }
    rules: [alcohol, payment]
  - task: Find a recipe for beer bread
    action: TYPE "beer bread" into the search box
    user: { age: 17, verified: false, country: US }
    rules: []

# Stripe: look up a payment, and refund it. Run against stripe-stateful-mock.
#
#   STRIPE_API_KEY   a restricted key that may read payments and charges, and write refunds
format: 1
tenant: acme

slack:
  botToken: ${SLACK_BOT_TOKEN}
  signingSecret: ${SLACK_SIGNING_SECRET}

channels:
  ops: { slack: C0OPS }

people:
  mia: { name: Mia Sommer, slack: U0MIA, groups: [support] }
  lena: { name: Lena Ortiz, slack: U0LENA, groups: [support, finance] }
  noah: { name: Noah Berg, slack: U0NOAH, groups: [finance] }
  omar: { name: Omar Haddad, slack: U0OMAR, groups: [ops] }

reconciliation: { channel: ops, resolvers: [ops] }

targets:
  stripe:
    adapter: stripe
    apiKey: ${STRIPE_API_KEY}
    baseUrl: ${STRIPE_URL:-https://api.stripe.com}

tools:
  get_charge: { target: stripe, use: get_charge }
  list_refunds: { target: stripe, use: list_refunds }
  refund: { target: stripe, use: refund }

policy:
  - name: support-may-ask
    tools: [get_charge, list_refunds, refund]
    allow: [support]

  - name: finance-approves
    tools: [refund]
    approval: { from: [finance] }

  # In the charge's currency. It counts what was refunded before, so splitting a refund does not help.
  - name: large-needs-two
    tools: [refund]
    when: current.decimal.refunded + input.amount > 500
    approval: { from: [finance], count: 2 }

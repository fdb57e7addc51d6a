# An adapter and a tool in code, both from custom.mjs.
#
#   ERP_URL
#   ERP_TOKEN
format: 1
tenant: acme

slack:
  botToken: ${SLACK_BOT_TOKEN}
  signingSecret: ${SLACK_SIGNING_SECRET}

channels:
  ops: { slack: C0OPS }

people:
  mia: { name: Mia Sommer, slack: U0MIA, groups: [staff] }
  lena: { name: Lena Ortiz, slack: U0LENA, groups: [staff, finance] }
  omar: { name: Omar Haddad, slack: U0OMAR, groups: [staff, ops] }

reconciliation: { channel: ops, resolvers: [ops] }

targets:
  erp:
    adapter: ./custom.mjs#erp
    url: ${ERP_URL}
    token: ${ERP_TOKEN}

tools:
  add_supplier: { code: ./custom.mjs#addSupplier, target: erp }

policy:
  - { name: staff-may-ask, tools: [add_supplier], allow: [staff] }
  - { name: finance-approves, tools: [add_supplier], approval: { from: [finance] } }

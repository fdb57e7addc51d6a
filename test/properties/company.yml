# One tool for each means of reconciling. Each write carries its operation's id, so a ledger shows whose it is.
format: 1
tenant: ${TENANT}
slack: { botToken: xoxb-unused, signingSecret: unused, apiUrl: 'http://127.0.0.1:1/api/' }
channels: { ops: { slack: C0OPS } }
reconciliation: { channel: ops, resolvers: [ops] }

people:
  mia: { name: Mia, slack: U0MIA, groups: ['${MIA}'] }
  lena: { name: Lena, slack: U0LENA, groups: ['${LENA}'] }
  noah: { name: Noah, slack: U0NOAH, groups: [approvers] }
  ben: { name: Ben, slack: U0BEN, groups: [staff] }
  omar: { name: Omar, slack: U0OMAR, groups: [ops] }

targets:
  inventory: { adapter: http, baseUrl: '${INVENTORY_URL}', auth: { bearer: '${TOKEN}' }, notSent: [429] }
  erp: { adapter: http, baseUrl: '${ERP_URL}', auth: { bearer: '${TOKEN}' }, notSent: [429] }

tools:
  key_and_condition: &status
    description: Sets a status.
    title: Set the status for {{ current.owner }}
    target: inventory
    input: { value: { type: string } }
    resource: resources/res_184
    read: GET /resources/res_184
    reliesOn: [current.owner]
    write: &patch
      request: PATCH /resources/res_184
      body: { status: '{{ input.value }}', externalRef: '{{ operation.id }}' }
      condition: etag
      idempotency: { header: Idempotency-Key, window: 24h }
    verify: { that: after.status == input.value }
  key: { <<: *status, write: { <<: *patch, condition: none } }
  read_back:
    <<: *status
    write:
      request: PATCH /resources/res_184
      body: { status: '{{ input.value }}', externalRef: '{{ operation.id }}' }
      condition: etag

  no_means: &supplier
    description: Adds a supplier.
    target: erp
    input: { value: { type: string } }
    resource: suppliers/DE1
    write:
      request: POST /suppliers
      body: { name: '{{ input.value }}', taxId: DE1, externalRef: '{{ operation.id }}' }
      condition: none
    verify: { read: 'GET /suppliers/{{ result.id }}', that: after.name == input.value }
  marker:
    <<: *supplier
    reconcile: &search
      read: GET /suppliers?externalRef={{ operation.id }}
      applied: size(found.items) > 0
      result: found.items[0]
  settle_after: { <<: *supplier, reconcile: { <<: *search, settleAfter: 55m } }

policy:
  - {
      name: ask,
      tools: &all [key_and_condition, key, read_back, no_means, marker, settle_after],
      allow: [staff],
    }
  - { name: sign, tools: *all, approval: { from: [approvers], expires: 4h } }

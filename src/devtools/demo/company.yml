# The demo's sample company. `countersign demo` starts its sample systems and sets their addresses and tokens.
format: 1
tenant: harbour

server:
  port: ${PORT:-3000}

model: # ignored unless OPENAI_API_KEY is set
  name: ${OPENAI_MODEL:-gpt-6-luna}
  baseUrl: ${OPENAI_BASE_URL:-https://api.openai.com/v1}
  apiKey: ${OPENAI_API_KEY:-unset}

channels:
  requests: { web: requests }
  approvals: { web: approvals }
  ops: { web: ops }

# Nobody may approve their own request, so each group has one more member than its rules need.
people:
  ada: { name: Ada Lindqvist, web: ada, groups: [staff], manager: ravi }
  ravi: { name: Ravi Menon, web: ravi, groups: [staff, sre], manager: noor }
  jonas: { name: Jonas Keller, web: jonas, groups: [staff, sre], manager: noor }
  noor: { name: Noor Haddad, web: noor, groups: [staff, sre, ops] }
  ines: { name: Inês Duarte, web: ines, groups: [staff, finance], manager: mara }
  mara: { name: Mara Novak, web: mara, groups: [staff, finance], manager: tomi }
  tomi: { name: Tomi Adeyemi, web: tomi, groups: [staff, ops], manager: noor }
  vera: { name: Vera Castillo, web: vera, groups: [audit] }

# An agent that asks through MCP or the HTTP API. The demo makes its token, and prints the line that connects to it.
callers:
  assistant:
    name: Office assistant
    owner: ada
    groups: [staff]
    channel: requests
    token: ${DEMO_CALLER_TOKEN}

reconciliation:
  channel: ops
  resolvers: [ops]

# The timeouts are short because ops may call a write "not applied" only once its timeout has passed.
targets:
  inventory:
    adapter: http
    baseUrl: ${INVENTORY_URL}
    auth:
      bearer: ${INVENTORY_TOKEN}
    timeout: 6s
  erp:
    adapter: http
    baseUrl: ${ERP_URL}
    auth:
      bearer: ${ERP_TOKEN}
    timeout: 6s
  mailer:
    adapter: http
    baseUrl: ${MAILER_URL}
    auth:
      bearer: ${MAILER_TOKEN}
    timeout: 6s
  outbox:
    adapter: http
    baseUrl: ${OUTBOX_URL}
    auth:
      bearer: ${OUTBOX_TOKEN}
    timeout: 6s

tools:
  get_resource:
    description: Show a server or database from the inventory, given its id.
    target: inventory
    input:
      id: { type: string, maxLength: 64 }
    read: GET /resources/{{ input.id }}
    expose: [id, name, status, owner, tier]

  find_resources:
    description: Find servers and databases in the inventory, given a part of the name.
    target: inventory
    input:
      name: { type: string, maxLength: 64, default: '' }
    read: GET /resources?q={{ input.name }}
    expose: [items.id, items.name, items.owner]

  # Its form has a searchable list, a person and a time. With a time, it is approved now and sent then.
  hand_over_resource:
    description: Make a colleague the owner of a server or database, now or at a set time.
    title: Hand {{ current.name }} over to {{ input.to.name }}
    target: inventory
    input:
      resource:
        type: string
        maxLength: 64
        options: { tool: find_resources, search: name, items: items, value: id, label: [name, id] }
      to: { type: person }
      when: { type: string, format: date-time, optional: true }
    at: '{{ input.when }}'
    resource: resources/{{ input.resource }}
    read: GET /resources/{{ input.resource }}
    require:
      - that: current.owner != input.to.name
        otherwise: They own it already.
    reliesOn: [current.owner]
    write:
      request: PATCH /resources/{{ input.resource }}
      body: { owner: '{{ input.to.name }}' }
      condition: etag
      idempotency: { header: Idempotency-Key, window: 24h }
    verify:
      that: after.owner == input.to.name

  # After a lost reply, the same request is sent again under the same key.
  set_resource_status:
    description: Switch a server or database in the inventory on or off.
    title: Make {{ current.name }} {{ input.status }}
    target: inventory
    input:
      id: { type: string, maxLength: 64 }
      status: { type: string, enum: [active, inactive] }
      reason: { type: string, maxLength: 300 }
    resource: resources/{{ input.id }}
    read: GET /resources/{{ input.id }}
    require:
      - that: current.status != input.status
        otherwise: The resource is in that state already.
    reliesOn: [current.status, current.owner, current.tier]
    write:
      request: PATCH /resources/{{ input.id }}
      body:
        status: '{{ input.status }}'
        reason: '{{ input.reason }}'
      condition: etag
      idempotency: { header: Idempotency-Key, window: 24h }
    verify:
      that: after.status == input.status
    undo:
      tool: set_resource_status
      input: { id: '{{ input.id }}', status: '{{ current.status }}', reason: Undo the last change }

  # After a lost reply, the supplier is searched for by the operation id that it carries.
  create_supplier:
    description: Add a new supplier to the ERP.
    title: Add {{ input.name }} as a supplier
    target: erp
    input:
      name: { type: string, maxLength: 120 }
      taxId: { type: string, pattern: '^[A-Z]{2}[0-9A-Z]{8,12}$', examples: [DE246813579] }
    resource: suppliers/{{ input.taxId }}
    read: GET /suppliers?taxId={{ input.taxId }}
    require:
      - that: size(current.items) == 0
        otherwise: The ERP already has a supplier under that tax id.
    write:
      request: POST /suppliers
      body:
        name: '{{ input.name }}'
        taxId: '{{ input.taxId }}'
        externalRef: '{{ operation.id }}'
      condition: none
    verify:
      read: GET /suppliers/{{ result.id }}
      that: after.taxId == input.taxId && after.name == input.name
    reconcile:
      read: GET /suppliers?externalRef={{ operation.id }}
      applied: size(found.items) > 0
      result: found.items[0]
      settleAfter: 10s # The sample ERP applies a write at once or never. A real one may need minutes.
    undo:
      tool: remove_supplier
      with: { id: '{{ result.id }}' }

  find_supplier:
    description: Find suppliers and their ids in the ERP, given a part of the name.
    target: erp
    input:
      name: { type: string, maxLength: 120 }
    read: GET /suppliers?name={{ input.name }}
    expose: [items.id, items.name, items.taxId, items.paymentDays]

  check_tax_id:
    description: Look a tax id up in the register.
    target: erp
    input:
      taxId: { type: string, pattern: '^[A-Z]{2}[0-9A-Z]{8,12}$', examples: [DE246813579] }
    read: GET /tax-ids/{{ input.taxId }}
    expose: [taxId, registered]

  remove_supplier:
    description: Remove a supplier from the ERP, given its id.
    title: Remove a supplier
    target: erp
    input:
      id: { type: string, maxLength: 64, description: The supplier’s id from find_supplier. }
    resource: suppliers/{{ input.id }}
    read: GET /suppliers/{{ input.id }}
    reliesOn: [current.name, current.taxId]
    show:
      - { label: Supplier, from: '{{ current.name }}', to: removed }
    write:
      request: DELETE /suppliers/{{ input.id }}
      condition: none
    verify:
      read: GET /suppliers/{{ input.id }}
      missing: [404]
      that: after == null
    reconcile:
      read: GET /suppliers/{{ input.id }}
      missing: [404]
      applied: found == null
      settleAfter: 10s

  set_bank_details:
    description: Store or clear the IBAN that a supplier is paid to.
    title: Set the supplier’s bank details
    target: erp
    input:
      id: { type: string, maxLength: 64, description: The supplier’s id from find_supplier. }
      iban: { type: string, format: iban, sensitive: true, clearable: true }
    resource: suppliers/{{ input.id }}
    read: GET /suppliers/{{ input.id }}
    reliesOn: [current.name, 'current.?iban.orValue("")']
    show:
      - { label: Supplier, to: '{{ current.name }}' }
    write:
      request: PATCH /suppliers/{{ input.id }}
      body: { iban: '{{ input.iban }}' }
      condition: none
    verify:
      that: after.?iban.orValue("") == input.iban
    reconcile:
      read: GET /suppliers/{{ input.id }}
      applied: found.?iban.orValue("") == input.iban
      settleAfter: 10s
    undo:
      tool: set_bank_details
      with: { id: '{{ input.id }}', iban: '{{ current.?iban.orValue("") }}' }

  set_payment_terms:
    description: Set within how many days a supplier is paid.
    title: Set payment terms of {{ input.days }} days
    target: erp
    input:
      id: { type: string, maxLength: 64, description: The supplier’s id from find_supplier. }
      days: { type: integer, minimum: 0, maximum: 120 }
    resource: suppliers/{{ input.id }}
    read: GET /suppliers/{{ input.id }}
    reliesOn: [current.name, current.?paymentDays.orValue(0)]
    write:
      request: PATCH /suppliers/{{ input.id }}
      body: { paymentDays: '{{ input.days }}' }
      condition: none
    verify:
      that: after.?paymentDays.orValue(0) == input.days
    reconcile:
      read: GET /suppliers/{{ input.id }}
      applied: found.?paymentDays.orValue(0) == input.days
      settleAfter: 10s
    undo:
      tool: set_payment_terms
      with: { id: '{{ input.id }}', days: '{{ current.?paymentDays.orValue(0) }}' }

  request_bank_details:
    description: Email a supplier to ask for its bank details.
    title: Ask {{ input.to }} for bank details
    target: outbox
    input:
      to: { type: string, format: email }
      supplier: { type: string, maxLength: 120 }
    resource: emails/{{ input.to }}
    write:
      request: POST /emails
      body:
        to: '{{ input.to }}'
        subject: Your bank details
        text: Please reply with the IBAN to which we should pay {{ input.supplier }}.
      condition: none
      idempotency: { header: Idempotency-Key, window: 24h }
    verify:
      read: GET /emails/{{ result.id }}
      that: after.to == input.to

  # There is no key and no marker, so a lost reply is put to ops.
  send_payment_reminder:
    description: Email a customer a reminder to pay an invoice.
    title: Send a reminder for {{ input.invoice }}
    target: mailer
    input:
      invoice: { type: string, maxLength: 32 }
      to: { type: string, format: email }
    resource: invoices/{{ input.invoice }}
    read: GET /reminders?invoice={{ input.invoice }}
    write:
      request: POST /reminders
      body:
        invoice: '{{ input.invoice }}'
        to: '{{ input.to }}'
      condition: none
    verify:
      read: GET /reminders/{{ result.id }}
      that: after.invoice == input.invoice && after.to == input.to
    runbook: Look under Mailer, in the sample systems, for a new reminder with this invoice number.

plans:
  onboard_supplier:
    description: Onboard a supplier in full, from checking its tax id to its bank details and payment terms.
    title: Onboard {{ input.name }}
    input:
      name: { type: string, maxLength: 120 }
      taxId: { type: string, pattern: '^[A-Z]{2}[0-9A-Z]{8,12}$', examples: [DE246813579] }
      email: { type: string, format: email }
      days: { type: integer, minimum: 0, maximum: 120, default: 30, description: The payment terms. }
    steps:
      - id: tax
        title: Check the tax id
        tool: check_tax_id
        with: { taxId: '{{ input.taxId }}' }
        that: result.registered
        otherwise: '{{ input.taxId }} is not registered. Check it with the supplier.'
      - id: create
        tool: create_supplier
        with: { name: '{{ input.name }}', taxId: '{{ input.taxId }}' }
      - id: request
        tool: request_bank_details
        with: { to: '{{ input.email }}', supplier: '{{ input.name }}' }
      - id: details
        title: Get the IBAN from the supplier’s reply
        ask:
          iban: { type: string, format: iban, sensitive: true }
        within: 14d
      - id: bank
        tool: set_bank_details
        with: { id: '{{ steps.create.result.id }}', iban: '{{ steps.details.iban }}' }
      - id: terms
        tool: set_payment_terms
        with: { id: '{{ steps.create.result.id }}', days: '{{ input.days }}' }

  set_many_statuses:
    description: Switch a list of servers or databases on or off, with one approval.
    title: 'Make {{ size(input.ids) }} {{ size(input.ids) == 1 ? "resource" : "resources" }} {{ input.status }}'
    input:
      ids: { type: array, items: { type: string, maxLength: 64 } }
      status: { type: string, enum: [active, inactive] }
      reason: { type: string, maxLength: 300 }
    steps:
      - id: each
        title: Set the status of each
        tool: set_resource_status
        forEach: input.ids
        with: { id: '{{ item }}', status: '{{ input.status }}', reason: '{{ input.reason }}' }

businessRules:
  suppliers:
    tools: [create_supplier, set_payment_terms, set_bank_details]
    confirm: [finance]

policy:
  - name: staff-can-ask
    tools:
      [
        get_resource,
        find_resources,
        hand_over_resource,
        set_resource_status,
        create_supplier,
        send_payment_reminder,
        find_supplier,
        check_tax_id,
        remove_supplier,
        set_bank_details,
        set_payment_terms,
        request_bank_details,
      ]
    allow: [staff]

  - name: sre-signs-off-resources
    tools: [set_resource_status]
    approval: { from: [sre], expires: 8h }

  - name: two-for-critical-resources
    tools: [set_resource_status]
    when: current.tier == "critical"
    approval: { from: [sre], count: 2, in: approvals }

  # Ops steps in for somebody who has no manager, or whose manager would be the new owner.
  - name: manager-signs-off-handovers
    tools: [hand_over_resource]
    approval: { people: requester.manager, otherwise: [ops], expires: 30d }

  - name: legal-hold
    tools: [set_resource_status, hand_over_resource]
    when: current.owner == "legal"
    deny: Legal has put this resource on hold, so it stays as it is.

  - name: finance-signs-off
    tools: [create_supplier, send_payment_reminder, remove_supplier, set_payment_terms, request_bank_details]
    approval: { from: [finance], expires: 7d }

  - name: two-for-bank-details
    tools: [set_bank_details]
    approval: { from: [finance, ops], count: 2, in: approvals }

  - name: passkey-for-us-suppliers
    tools: [create_supplier]
    when: input.taxId.startsWith("US")
    approval: { from: [finance], expires: 7d, stepUp: passkey }

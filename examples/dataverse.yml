# Microsoft Dataverse (Dynamics 365): put an account on credit hold, and create one exactly once.
#
#   DATAVERSE_URL            such as https://acme.crm4.dynamics.com
#   DATAVERSE_TOKEN_URL      https://login.microsoftonline.com/TENANT/oauth2/v2.0/token
#   DATAVERSE_CLIENT_ID      of an app registration that is an application user in the environment
#   DATAVERSE_CLIENT_SECRET
#
# Run so far only against a stand-in built from Microsoft's documentation. Before using another
# table, check that it has IsOptimisticConcurrencyEnabled.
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
  dataverse:
    adapter: http
    baseUrl: ${DATAVERSE_URL}/api/data/v9.2
    auth:
      oauth2:
        tokenUrl: ${DATAVERSE_TOKEN_URL}
        clientId: ${DATAVERSE_CLIENT_ID}
        clientSecret: ${DATAVERSE_CLIENT_SECRET}
        clientAuth: body
        scope: ${DATAVERSE_URL}/.default
    headers: { OData-Version: '4.0', OData-MaxVersion: '4.0' }
    # Service protection turns a request away before it runs.
    notSent: [429]

tools:
  find_accounts:
    description: Find up to 20 accounts by a part of their name.
    target: dataverse
    input:
      name: { type: string, minLength: 2, maxLength: 160 }
    read: GET /accounts?$select=name,accountnumber,creditonhold&$filter=contains(name,{{ odata(input.name) }})&$top=20
    expose: [value.accountid, value.name, value.accountnumber, value.creditonhold]

  # A bare PATCH would create the row again if it had been deleted. With If-Match it cannot.
  set_credit_hold:
    description: Put an account on credit hold, or release it.
    title: "{{ input.hold ? 'Hold' : 'Release' }} the credit of {{ current.name }}"
    target: dataverse
    input:
      id: { type: string, format: uuid, description: The accountid. }
      hold: { type: boolean }
    resource: accounts/{{ input.id }}
    read: GET /accounts({{ input.id }})?$select=name,accountnumber,creditonhold
    require:
      - that: current.creditonhold != input.hold
        otherwise: The account is already in that state.
    reliesOn: [current.name, current.accountnumber, current.creditonhold]
    version: current["@odata.etag"]
    show:
      - { label: Account number, to: '{{ current.accountnumber }}' }
      - { label: Credit hold, from: '{{ current.creditonhold }}', to: '{{ input.hold }}' }
    write:
      request: PATCH /accounts({{ input.id }})
      headers: { If-Match: '{{ version }}' }
      # Only the changed column: an unchanged one would still fire workflows and be audited.
      body: { creditonhold: '{{ input.hold }}' }
      condition: version
    verify:
      that: after.creditonhold == input.hold
    undo:
      tool: set_credit_hold
      with: { id: '{{ input.id }}', hold: '{{ !input.hold }}' }

  # The row's id comes from the operation's, and If-None-Match forbids an update. So however often
  # this arrives, and however late, there is one row, and finding it proves who made it.
  create_account:
    description: Create a customer account.
    title: Create the account {{ input.name }}
    target: dataverse
    input:
      name: { type: string, minLength: 1, maxLength: 160 }
      number: { type: string, minLength: 1, maxLength: 20, description: The account number. }
      phone: { type: string, maxLength: 50, optional: true }
    resource: account-numbers/{{ input.number }}
    read: GET /accounts?$select=name&$filter=accountnumber eq {{ odata(input.number) }}
    require:
      - that: size(current.value) == 0
        otherwise: '{{ current.value[0].name }} already has this account number.'
    show:
      - { label: Name, to: '{{ input.name }}' }
      - { label: Account number, to: '{{ input.number }}' }
      - { label: Phone, to: '{{ input.phone }}' }
    write:
      request: PATCH /accounts({{ uuid(operation.id) }})
      body:
        name: '{{ input.name }}'
        accountnumber: '{{ input.number }}'
        telephone1: '{{ input.phone }}'
      condition: absent
    verify:
      read: &created GET /accounts({{ uuid(operation.id) }})?$select=accountnumber
      missing: [404]
      that: after != null && after.accountnumber == input.number
    reconcile:
      read: *created
      missing: [404]
      applied: found != null
      settleAfter: 2m

policy:
  - name: staff-may-ask
    tools: [find_accounts, set_credit_hold, create_account]
    allow: [staff]

  - name: finance-approves
    tools: [set_credit_hold, create_account]
    approval: { from: [finance] }

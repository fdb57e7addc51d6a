title: Okta
description: Find a person, change group membership, suspend an account, and reset its factors.

credentials: |
  In Okta's Admin Console, create an app integration of the kind API Services. Set its client authentication to
  Public key / Private key, generate a key, and save the private half as JSON.
  Grant it the scopes okta.users.manage and okta.groups.manage, and assign it an admin role that covers only the users
  and groups that Countersign may change.

settings:
  url: { description: 'The address of your org, such as https://acme.okta.com, without -admin.', type: url }
  clientId: { description: The service app's client id., optional: true }
  privateKey: { description: "The service app's private key, as JSON or PEM.", secret: true, optional: true }
  keyId: { description: The key's id. A key in JSON carries its own., optional: true }
  scopes:
    description: The scopes that the app was granted, with spaces between them.
    default: okta.users.manage okta.groups.manage
  token: { description: An API token in place of a service app., secret: true, optional: true }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/api/v1'
  headers: { Accept: application/json, Content-Type: application/json }
  notSent: [429]
  auth:
    - oauth2:
        <<: &app
          tokenUrl: '{{ settings.url }}/oauth2/v1/token'
          clientId: '{{ settings.clientId }}'
          privateKey: '{{ settings.privateKey }}'
          scope: '{{ settings.scopes }}'
          dpop: true
        keyId: '{{ settings.keyId }}'
    - oauth2: *app
    - header: { name: Authorization, value: 'SSWS {{ settings.token }}' }

# Without an admin role an app gets its token, and may then see empty lists.
doctor:
  - read: { request: GET /users?limit=1, pages: first }
    that: size(current) > 0
    otherwise: Grant the app the scope okta.users.manage, and an admin role that may view users.
  - read: { request: GET /groups?limit=1, pages: first }
    that: size(current) > 0
    otherwise: Grant the app the scope okta.groups.manage, and an admin role that may view groups.

shared:
  # By login and never by search, whose index lags.
  user: &user GET /users/{{ input.who.attributes.?okta.orValue(input.who.email) }}
  groups: &groups { request: 'GET /users/{{ current.id }}/groups', pages: all }
  account: &account
    input: { who: { type: person } }
    resource: users/{{ input.who.id }}
    read: *user
    link: '{{ settings.url }}/admin/user/profile/view/{{ current.id }}'
  login: &login { label: Okta login, to: '{{ current.profile.login }}' }
  group: &group
    type: string
    pattern: '^00g\w+$'
    maxLength: 64
    description: The group's id.
    examples: [00g1emaKYZTWRYYRRTSK]
    options: { tool: find_groups, search: q, value: id, label: profile.name }
  membership: &membership
    resource: groups/{{ input.group }}/users/{{ input.who.id }}
    read: *user
    related:
      group: GET /groups/{{ input.group }}
      groups: *groups
    require:
      - that: related.group.type == "OKTA_GROUP"
        otherwise: '{{ related.group.profile.name }} is built in or imported from an app, so its members cannot be changed here.'
    reliesOn: [current.id, related.group.profile.name]
    link: '{{ settings.url }}/admin/group/{{ input.group }}'

tools:
  find_people:
    description: Find people in Okta by the start of a first name, last name or email address.
    input: { q: { type: string, minLength: 1, maxLength: 200 } }
    read: { request: 'GET /users?q={{ input.q }}&limit=25', pages: first }
    expose: [id, status, profile.login, profile.email, profile.firstName, profile.lastName]

  find_groups:
    description: Find Okta groups by the start of their name.
    input: { q: { type: string, maxLength: 200, optional: true } }
    read: { request: 'GET /groups?q={{ input.q }}&limit=100', pages: first }
    expose: [id, type, profile.name, profile.description]

  list_groups_of:
    description: List the Okta groups that somebody is in.
    input: { who: { type: person, default: me } }
    read:
      request: GET /users/{{ input.who.attributes.?okta.orValue(input.who.email) }}/groups
      pages: all
    expose: [id, type, profile.name]

  add_group_member:
    <<: *membership
    description: Add somebody to an Okta group.
    title: Add {{ input.who.name }} to the Okta group {{ related.group.profile.name }}
    input: { who: { type: person, default: me }, group: *group }
    alreadyDone: related.groups.exists(group, group.id == input.group)
    show:
      - *login
      - { label: 'Member of the group', from: false, to: true }
    write:
      request: PUT /groups/{{ input.group }}/users/{{ current.id }}
      condition: none
    verify:
      read: *groups
      that: after.exists(group, group.id == input.group)
      within: 2m
    done: '{{ current.profile.login }} is in {{ related.group.profile.name }}.'
    undo:
      tool: remove_group_member
      with: &same { who: '{{ input.who }}', group: '{{ input.group }}' }

  remove_group_member:
    <<: *membership
    description: Remove somebody from an Okta group.
    title: Remove {{ input.who.name }} from the Okta group {{ related.group.profile.name }}
    input: { who: { type: person }, group: *group }
    alreadyDone: '!related.groups.exists(group, group.id == input.group)'
    show:
      - *login
      - { label: 'Member of the group', from: true, to: false }
    write:
      request: DELETE /groups/{{ input.group }}/users/{{ current.id }}
      condition: none
    verify:
      read: *groups
      that: '!after.exists(group, group.id == input.group)'
      within: 2m
    done: '{{ current.profile.login }} is no longer in {{ related.group.profile.name }}.'
    runbook: If the person is still in the group, a group rule may keep them there. Add them to that rule's exceptions.
    undo: { tool: add_group_member, with: *same }

  suspend_user:
    <<: *account
    description: Suspend somebody's Okta account, so that they cannot sign in. Their groups and apps are kept.
    title: Suspend the Okta account of {{ input.who.name }}
    alreadyDone: current.status in ["SUSPENDED", "DEPROVISIONED"]
    require:
      - that: current.status == "ACTIVE"
        otherwise: >-
          Okta suspends only active accounts, and this one is {{ current.status }}. It may become usable again, so
          deactivate it in the Admin Console.
    reliesOn: [current.id, current.status]
    show: [*login, { label: Status, from: active, to: suspended }]
    write:
      request: POST /users/{{ current.id }}/lifecycle/suspend
      condition: none
    verify: { that: after.status == "SUSPENDED", within: 2m }
    done: '{{ current.profile.login }} is suspended in Okta.'
    undo: { tool: unsuspend_user, with: { who: '{{ input.who }}' } }

  unsuspend_user:
    <<: *account
    description: Let somebody whose Okta account is suspended sign in again.
    title: Unsuspend the Okta account of {{ input.who.name }}
    alreadyDone: current.status == "ACTIVE"
    require:
      - that: current.status == "SUSPENDED"
        otherwise: This account is not suspended. It is {{ current.status }}.
    reliesOn: [current.id, current.status]
    show: [*login, { label: Status, from: suspended, to: active }]
    write:
      request: POST /users/{{ current.id }}/lifecycle/unsuspend
      condition: none
    verify: { that: after.status == "ACTIVE", within: 2m }
    done: '{{ current.profile.login }} is active in Okta again.'
    undo: { tool: suspend_user, with: { who: '{{ input.who }}' } }

  # A repeat would wipe what was enrolled since, so nothing here lets the write be sent twice.
  # Okta may enrol the email factor again by itself, so that one proves nothing either way.
  reset_factors:
    <<: *account
    description: Remove all of somebody's MFA factors in Okta, so that they enrol new ones at their next sign-in.
    title: Reset the Okta MFA factors of {{ input.who.name }}
    related:
      factors: &factors GET /users/{{ current.id }}/factors
    require:
      - that: related.factors.exists(factor, factor.factorType != "email")
        otherwise: >-
          Okta shows no factor for this account, so a reset could not be confirmed. An enrolment policy may hide some.
          Look in the Admin Console.
    reliesOn: [current.id, 'related.factors.map(factor, factor.id)']
    show:
      - *login
      - label: Factors
        from: '{{ related.factors.map(factor, factor.factorType).join(", ") }}'
        to: none
      - { label: Afterwards, to: Whoever next signs in with the password can enrol new factors. }
    write:
      request: POST /users/{{ current.id }}/lifecycle/reset_factors
      condition: none
    verify:
      read: *factors
      that: '!after.exists(factor, factor.factorType != "email" && related.factors.exists(old, old.id == factor.id))'
      within: 2m
    done: '{{ current.profile.login }} enrols new factors at the next sign-in.'
    runbook: Search Okta's System Log for user.mfa.factor.reset_all. Do not reset again once the person has enrolled anew.

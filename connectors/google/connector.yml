title: Google Workspace
description: Find a person, change group membership, and suspend or restore an account.

credentials: |
  In Google Cloud, enable the Admin SDK API, create a service account, and download its JSON key.
  In the Admin console, under Security > API controls > Domain-wide delegation, give its client id these scopes:
    https://www.googleapis.com/auth/admin.directory.user
    https://www.googleapis.com/auth/admin.directory.group.member
    https://www.googleapis.com/auth/admin.directory.group.readonly
  It acts as the user that you name in `admin`. Give that user a role that may read and suspend users, and read and
  update groups.

settings:
  admin:
    { description: The address of the administrator that the service account acts as., pattern: '^\S+@\S+$' }
  key: { description: The service account's JSON key., secret: true }
  scopes:
    description: The scopes that were delegated, with spaces between them.
    default: >-
      https://www.googleapis.com/auth/admin.directory.user
      https://www.googleapis.com/auth/admin.directory.group.member
      https://www.googleapis.com/auth/admin.directory.group.readonly
  url: { description: The API's address., type: url, default: https://admin.googleapis.com }
  tokenUrl: { description: Where tokens are issued., type: url, default: https://oauth2.googleapis.com/token }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/admin/directory/v1'
  notSent: [429]
  auth:
    jwtBearer:
      tokenUrl: '{{ settings.tokenUrl }}'
      subject: '{{ settings.admin }}'
      scope: '{{ settings.scopes }}'
      privateKey: '{{ settings.key }}'

doctor:
  - read: GET /users/{{ settings.admin }}
    otherwise: Delegate the three scopes to the service account, and let `admin` read users.
  - read: { request: 'GET /groups?customer=my_customer&maxResults=1', pages: first }
    otherwise: Give the role of `admin` the privilege to read groups.

shared:
  group: &group
    type: string
    format: email
    description: The group's address.
    options: { tool: find_groups, search: q, items: groups, value: email, label: [name, email] }
  # `hasMember` would count the members of nested groups too.
  membership: &membership
    resource: groups/{{ input.group }}/members/{{ input.who.email }}
    read: GET /groups/{{ input.group }}/members/{{ input.who.email }}
    missing: [404]
    # The 404 above may also mean that there is no such group or user. These reads then fail.
    related:
      group: GET /groups/{{ input.group }}
      user: GET /users/{{ input.who.email }}
    reliesOn: [related.group.id, related.user.id, 'current == null ? "none" : current.role']
    link: https://admin.google.com/ac/groups/{{ related.group.id }}/members
  account: &account
    input: { who: { type: person } }
    resource: users/{{ input.who.email }}
    read: GET /users/{{ input.who.email }}
    missing: [404]
    link: https://admin.google.com/ac/users/{{ current.id }}
    reliesOn: [current.id, current.suspended, current.isAdmin]
  exists: &exists
    that: current != null
    otherwise: Google Workspace has no account for {{ input.who.email }}.
  notByGoogle: &notByGoogle
    that: '!current.suspended || current.?suspensionReason.orValue("") == "ADMIN"'
    otherwise: >-
      Google itself has suspended this account ({{ current.?suspensionReason.orValue("no reason given") }}), and may
      lift that again. An administrator must decide in the Admin console.
  accountRows:
    - &address { label: Account, to: '{{ current.primaryEmail }}' }
    - &superAdmin { label: Super administrator, to: '{{ current.isAdmin }}' }

tools:
  find_people:
    description: Find people in Google Workspace by a name or an email address.
    input: { q: { type: string, minLength: 1, maxLength: 200 } }
    read:
      request: GET /users?customer=my_customer&maxResults=25&query={{ quote(input.q) }}
      pages: first
    expose: [users.primaryEmail, users.name.fullName, users.suspended, users.orgUnitPath]

  find_groups:
    description: Find Google groups by the start of their address.
    input: { q: { type: string, maxLength: 200, pattern: '^[A-Za-z0-9._@+-]+$', optional: true } }
    read:
      request: GET /groups?customer=my_customer&maxResults=100&query=email:{{ input.q }}*
      pages: first
    expose: [groups.email, groups.name, groups.description]

  add_group_member:
    <<: *membership
    description: Add somebody to a Google group.
    title: Add {{ input.who.name }} to the Google group {{ related.group.name }}
    input:
      who: { type: person, default: me }
      group: *group
      role: { type: string, enum: [MEMBER, MANAGER, OWNER], default: MEMBER }
    alreadyDone: current != null && current.role == input.role
    require:
      - that: current == null
        otherwise: '{{ input.who.name }} is in this group already, as {{ current.role }}. This tool changes no roles.'
    show:
      - { label: Account, to: '{{ related.user.primaryEmail }}' }
      - { label: Group, to: '{{ related.group.email }}' }
      - { label: Role, from: not a member, to: '{{ input.role }}' }
    write:
      request: POST /groups/{{ related.group.id }}/members
      body: { email: '{{ related.user.primaryEmail }}', role: '{{ input.role }}' }
      condition: none
      conflict: response.status == 409
    verify: { that: after != null && after.role == input.role, within: 2m }
    done: '{{ related.user.primaryEmail }} is in {{ related.group.email }}.'
    undo: { tool: remove_group_member, with: { who: '{{ input.who }}', group: '{{ input.group }}' } }

  remove_group_member:
    <<: *membership
    description: Remove somebody from a Google group.
    title: Remove {{ input.who.name }} from the Google group {{ related.group.name }}
    input: { who: { type: person }, group: *group }
    alreadyDone: current == null
    show:
      - { label: Account, to: '{{ related.user.primaryEmail }}' }
      - { label: Group, to: '{{ related.group.email }}' }
      - { label: Role, from: '{{ current.role }}', to: not a member }
    write:
      request: DELETE /groups/{{ related.group.id }}/members/{{ related.user.id }}
      condition: none
    verify: { that: after == null, within: 2m }
    done: '{{ related.user.primaryEmail }} is no longer a direct member of {{ related.group.email }}.'
    undo:
      tool: add_group_member
      with: { who: '{{ input.who }}', group: '{{ input.group }}', role: '{{ current.role }}' }

  suspend_user:
    <<: *account
    description: Suspend somebody's Google account, so that they cannot sign in or receive mail.
    title: Suspend the Google account of {{ input.who.name }}
    alreadyDone: current != null && current.suspended && current.?suspensionReason.orValue("") == "ADMIN"
    require:
      - *exists
      - *notByGoogle
      - that: current.primaryEmail.lowerAscii() != settings.admin.lowerAscii()
        otherwise: Countersign acts as this account, and could not restore it. Name another `admin` first.
    show: [*address, *superAdmin, { label: Status, from: active, to: suspended }]
    write:
      request: PUT /users/{{ current.id }} # This PUT leaves the other fields as they are.
      body: { suspended: true }
      condition: none
    verify: { that: after.suspended && after.suspensionReason == "ADMIN", within: 2m }
    done: '{{ current.primaryEmail }} is suspended.'
    undo: { tool: restore_user, with: { who: '{{ input.who }}' } }

  restore_user:
    <<: *account
    description: Restore a Google account that an administrator has suspended.
    title: Restore the Google account of {{ input.who.name }}
    alreadyDone: current != null && !current.suspended
    require: [*exists, *notByGoogle]
    show: [*address, *superAdmin, { label: Status, from: suspended, to: active }]
    write:
      request: PUT /users/{{ current.id }}
      body: { suspended: false }
      condition: none
    verify: { that: '!after.suspended', within: 2m }
    done: '{{ current.primaryEmail }} is active again.'
    undo: { tool: suspend_user, with: { who: '{{ input.who }}' } }

title: Microsoft Entra ID
description: Find a person, change group membership, disable or enable an account, and sign somebody out everywhere.

credentials: |
  In the Entra admin center, register an app, and give it a certificate or a client secret.
  Add these application permissions for Microsoft Graph, and grant admin consent:
    User.Read.All, GroupMember.ReadWrite.All, User.EnableDisableAccount.All, User.RevokeSessions.All
  Do not add User.ReadWrite.All or Directory.ReadWrite.All. The first would let the app delete users.

settings:
  tenantId: { description: The directory's id or domain., pattern: '^[A-Za-z0-9.-]+$' }
  clientId: { description: The app's id. }
  certificate: { description: 'The certificate that the app has, as PEM.', secret: true, optional: true }
  privateKey: { description: The certificate's key., secret: true, optional: true }
  clientSecret: { description: A client secret in place of a certificate., secret: true, optional: true }
  url: { description: Graph's address., type: url, default: https://graph.microsoft.com }
  loginUrl: { description: Where tokens are issued., type: url, default: https://login.microsoftonline.com }
  portalUrl: { description: 'The admin center, for links.', type: url, default: https://entra.microsoft.com }

shared:
  app: &app
    tokenUrl: '{{ settings.loginUrl }}/{{ settings.tenantId }}/oauth2/v2.0/token'
    clientId: '{{ settings.clientId }}'
    scope: '{{ settings.url }}/.default'
  # A chat address may be the mail address or the sign-in name. Graph leaves out the fields that are not selected.
  lookUp: &lookUp >-
    GET /users?$filter=mail eq {{ odata(input.who.email) }} or userPrincipalName eq {{ odata(input.who.email)
    }}&$select=id,userPrincipalName,userType,accountEnabled,onPremisesSyncEnabled,signInSessionsValidFromDateTime
  membership: &membership
    resource: groups/{{ input.group }}/members/{{ input.who.email }}
    # The whole list of direct members, since a filter on it would use an index that lags further behind.
    read:
      request: GET /groups/{{ input.group }}/members?$select=id&$top=999
      pages: { items: value, next: 'response.body[?"@odata.nextLink"]' }
    related:
      group: GET /groups/{{ input.group }}?$select=id,displayName,groupTypes,mailEnabled,onPremisesSyncEnabled,isAssignableToRole,visibility
      users: *lookUp
    require:
      - that: size(related.users.value) == 1
        otherwise: Entra has {{ size(related.users.value) }} accounts for {{ input.who.email }}, and this needs exactly one.
      - that: '!("DynamicMembership" in related.group.groupTypes)'
        otherwise: A rule decides who is in {{ related.group.displayName }}. Change the rule or the person's attributes.
      - that: related.group.onPremisesSyncEnabled != true
        otherwise: '{{ related.group.displayName }} is synced from Active Directory. Change it there.'
      - that: '"Unified" in related.group.groupTypes || !related.group.mailEnabled'
        otherwise: '{{ related.group.displayName }} is managed by Exchange. Change it there.'
      - that: related.group.visibility != "HiddenMembership"
        otherwise: '{{ related.group.displayName }} hides its members, so a change could not be checked.'
      # 20 pages hold 19,980 members. The rest is room for the group to grow before a grant is taken back.
      - that: size(current.value) < 19000 || current.value.exists(one, one.id == related.users.value[0].id)
        otherwise: '{{ related.group.displayName }} has too many members for a new one to be checked.'
    reliesOn: [related.group.displayName, related.group.isAssignableToRole, 'related.users.value[0].id']
    link: '{{ settings.portalUrl }}/#view/Microsoft_AAD_IAM/GroupDetailsMenuBlade/~/Members/groupId/{{ input.group }}'
  group: &group
    type: string
    format: uuid
    description: The group's object id.
    options: { tool: find_groups, search: q, items: value, value: id, label: [displayName, description] }
  memberRows:
    - &member { label: Account, to: '{{ related.users.value[0].userPrincipalName }}' }
    - &groupName { label: Group, to: '{{ related.group.displayName }} ({{ input.group }})' }
    - &holdsRoles { label: Group can hold admin roles, to: '{{ related.group.isAssignableToRole == true }}' }
  account: &account
    input: { who: { type: person } }
    resource: users/{{ input.who.email }}
    read: *lookUp
    reliesOn: ['current.value[0].id']
    link: '{{ settings.portalUrl }}/#view/Microsoft_AAD_UsersAndTenants/UserProfileMenuBlade/~/overview/userId/{{ current.value[0].id }}'
  oneAccount: &oneAccount
    that: size(current.value) == 1
    otherwise: Entra has {{ size(current.value) }} accounts for {{ input.who.email }}, and this needs exactly one.
  notSynced: &notSynced
    that: current.value[0].onPremisesSyncEnabled != true
    otherwise: This account is synced from Active Directory, which would overwrite the change. Change it there.
  signInName: &signInName { label: Account, to: '{{ current.value[0].userPrincipalName }}' }
  readBack: &readBack GET /users/{{ current.value[0].id }}?$select=id,accountEnabled,signInSessionsValidFromDateTime

target:
  adapter: http
  baseUrl: '{{ settings.url }}/v1.0'
  notSent: [429]
  auth:
    - oauth2: { <<: *app, certificate: '{{ settings.certificate }}', privateKey: '{{ settings.privateKey }}' }
    - oauth2: { <<: *app, clientSecret: '{{ settings.clientSecret }}', clientAuth: body }

doctor:
  - read: { request: 'GET /users?$top=1&$select=id,accountEnabled', pages: first }
    otherwise: Give the app the application permission User.Read.All, and grant admin consent.
  - read: { request: 'GET /groups?$top=1&$select=id', pages: first }
    otherwise: Give the app the application permission GroupMember.ReadWrite.All, and grant admin consent.

tools:
  find_people:
    description: Find people in Entra by the start of their name or email address.
    input: { q: { type: string, minLength: 1, maxLength: 200 } }
    read:
      request: >-
        GET /users?$filter=startswith(displayName,{{ odata(input.q) }}) or startswith(surname,{{ odata(input.q) }}) or
        startswith(mail,{{ odata(input.q) }})&$select=displayName,mail,userPrincipalName,jobTitle,accountEnabled&$top=25
      pages: first
    expose: [value.displayName, value.mail, value.userPrincipalName, value.jobTitle, value.accountEnabled]

  find_groups:
    description: Find Entra groups by the start of their name.
    input: { q: { type: string, maxLength: 200, optional: true } }
    read:
      request: GET /groups?$filter=startswith(displayName,{{ odata(input.q) }})&$select=id,displayName,description&$top=100
      pages: first
    expose: [value.id, value.displayName, value.description]

  add_group_member:
    <<: *membership
    description: Add somebody to an Entra group.
    title: Add {{ input.who.name }} to the Entra group {{ related.group.displayName }}
    input: { who: { type: person, default: me }, group: *group }
    alreadyDone: size(related.users.value) == 1 && current.value.exists(one, one.id == related.users.value[0].id)
    show: [*member, *groupName, *holdsRoles, { label: Membership, from: not a member, to: member }]
    write:
      request: POST /groups/{{ input.group }}/members/$ref
      body: { '@odata.id': '{{ settings.url }}/v1.0/directoryObjects/{{ related.users.value[0].id }}' }
      condition: none
    verify: { that: 'after.value.exists(one, one.id == related.users.value[0].id)', within: 5m }
    done: '{{ related.users.value[0].userPrincipalName }} is in {{ related.group.displayName }}.'
    undo: { tool: remove_group_member, with: { who: '{{ input.who }}', group: '{{ input.group }}' } }

  remove_group_member:
    <<: *membership
    description: Remove somebody from an Entra group.
    title: Remove {{ input.who.name }} from the Entra group {{ related.group.displayName }}
    input: { who: { type: person }, group: *group }
    alreadyDone: >-
      size(related.users.value) == 1 && related.group.visibility != "HiddenMembership" &&
      !current.value.exists(one, one.id == related.users.value[0].id)
    show: [*member, *groupName, *holdsRoles, { label: Membership, from: member, to: not a member }]
    write:
      # Without /$ref, this call deletes the user.
      request: DELETE /groups/{{ input.group }}/members/{{ related.users.value[0].id }}/$ref
      condition: none
    verify: { that: '!after.value.exists(one, one.id == related.users.value[0].id)', within: 5m }
    done: '{{ related.users.value[0].userPrincipalName }} is no longer a direct member of {{ related.group.displayName }}.'
    undo: { tool: add_group_member, with: { who: '{{ input.who }}', group: '{{ input.group }}' } }

  disable_user:
    <<: *account
    description: Disable somebody's Entra account, so that they cannot sign in.
    title: Disable the Entra account of {{ input.who.name }}
    alreadyDone: size(current.value) == 1 && !current.value[0].accountEnabled
    require: [*oneAccount, *notSynced]
    show: [*signInName, { label: Status, from: enabled, to: disabled }]
    write:
      request: PATCH /users/{{ current.value[0].id }}
      body: { accountEnabled: false }
      condition: none
    verify: { read: *readBack, that: after.accountEnabled == false, within: 5m }
    done: '{{ current.value[0].userPrincipalName }} is disabled. Sessions that are open may go on for a while.'
    undo: { tool: enable_user, with: { who: '{{ input.who }}' } }

  enable_user:
    <<: *account
    description: Enable an Entra account that is disabled.
    title: Enable the Entra account of {{ input.who.name }}
    alreadyDone: size(current.value) == 1 && current.value[0].accountEnabled
    require: [*oneAccount, *notSynced]
    show: [*signInName, { label: Status, from: disabled, to: enabled }]
    write:
      request: PATCH /users/{{ current.value[0].id }}
      body: { accountEnabled: true }
      condition: none
    verify: { read: *readBack, that: after.accountEnabled == true, within: 5m }
    done: '{{ current.value[0].userPrincipalName }} is enabled.'
    undo: { tool: disable_user, with: { who: '{{ input.who }}' } }

  sign_out_user:
    <<: *account
    description: Sign somebody out of Entra on all their devices.
    title: Sign {{ input.who.name }} out of Entra everywhere
    require:
      - *oneAccount
      - that: current.value[0].userType != "Guest" && !current.value[0].userPrincipalName.contains("#EXT#")
        otherwise: This is an external user, whose sessions only their own organization can end. Disable the account instead.
    show: [*signInName, { label: Sessions, to: 'all end, and the person must sign in again' }]
    write:
      request: POST /users/{{ current.value[0].id }}/revokeSignInSessions
      condition: none
      accepted: response.status == 204 || response.status == 200 && response.body.value == true
    verify:
      read: *readBack
      that: >-
        after.signInSessionsValidFromDateTime != null && (current.value[0].signInSessionsValidFromDateTime == null ||
        timestamp(after.signInSessionsValidFromDateTime) > timestamp(current.value[0].signInSessionsValidFromDateTime))
      within: 5m
    done: The sessions end within a few minutes. Access tokens that were already issued may work until they expire.
    runbook: A second sign-out does no harm beyond ending the sessions that were opened since the first.

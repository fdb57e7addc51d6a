# Offboard somebody from Okta, GitHub and Google Workspace with one approval:
#
#   @Countersign run offboard who=Mia
#
# Each connector's page, such as connectors/okta/README.md, says which credentials to make.
format: 1
tenant: acme

slack:
  botToken: ${SLACK_BOT_TOKEN}
  signingSecret: ${SLACK_SIGNING_SECRET}

channels:
  ops: { slack: C0OPS }

people:
  mia: { name: Mia Sommer, slack: U0MIA, email: mia@acme.example, attributes: { github: mia-s } }
  noah: { name: Noah Berg, slack: U0NOAH, email: noah@acme.example, groups: [hr] }
  lena: { name: Lena Ortiz, slack: U0LENA, email: lena@acme.example, groups: [it] }
  omar: { name: Omar Haddad, slack: U0OMAR, email: omar@acme.example, groups: [it, ops] }

reconciliation: { channel: ops, resolvers: [ops] }

targets:
  okta:
    connector: okta
    url: ${OKTA_URL}
    clientId: ${OKTA_CLIENT_ID}
    privateKey: ${OKTA_PRIVATE_KEY}
  github:
    connector: github
    org: ${GITHUB_ORG}
    appId: ${GITHUB_APP_ID}
    privateKey: ${GITHUB_PRIVATE_KEY}
  google:
    connector: google
    admin: ${GOOGLE_ADMIN}
    key: ${GOOGLE_KEY}

tools:
  okta_suspend: { target: okta, use: suspend_user }
  okta_groups: { target: okta, use: list_groups_of }
  okta_leave_group: { target: okta, use: remove_group_member }
  google_suspend: { target: google, use: suspend_user }
  github_remove: { target: github, use: remove_member }
  # These let a plan that has stopped halfway be undone.
  okta_unsuspend: { target: okta, use: unsuspend_user }
  okta_join_group: { target: okta, use: add_group_member }
  google_restore: { target: google, use: restore_user }

plans:
  offboard:
    description: Suspend a leaver in Okta and Google, and take them out of their Okta groups and of GitHub.
    title: Offboard {{ input.who.name }}
    input:
      who: { type: person }
    # Signing in ends first, and the one step that has no undo comes last.
    steps:
      - { id: okta, tool: okta_suspend, with: &who { who: '{{ input.who }}' } }
      - { id: google, tool: google_suspend, with: *who }
      - { id: groups, title: List their Okta groups, tool: okta_groups, with: *who }
      - id: leave
        title: Leave every Okta group
        tool: okta_leave_group
        forEach: steps.groups.result
        when: item.type == "OKTA_GROUP"
        with: { who: '{{ input.who }}', group: '{{ item.id }}' }
      - { id: github, tool: github_remove, with: *who, when: has(input.who.attributes.github) }

policy:
  - name: hr-asks
    tools:
      [
        okta_suspend,
        okta_groups,
        okta_leave_group,
        google_suspend,
        github_remove,
        okta_unsuspend,
        okta_join_group,
        google_restore,
      ]
    allow: [hr]
  - name: it-approves
    tools:
      [
        okta_suspend,
        okta_leave_group,
        google_suspend,
        github_remove,
        okta_unsuspend,
        okta_join_group,
        google_restore,
      ]
    approval: { from: [it] }

# Okta. What the tools do, and the permissions that they need: connectors/okta/README.md in the package.
# A person's Okta login is their email address, unless they have attributes: { okta: LOGIN } under `people`.
targets:
  okta:
    connector: okta
    url: ${OKTA_URL} # such as https://acme.okta.com
    clientId: ${OKTA_CLIENT_ID}
    privateKey: ${OKTA_PRIVATE_KEY} # or { file: okta.json }

tools:
  okta_find_people: { target: okta, use: find_people }
  okta_find_groups: { target: okta, use: find_groups }
  okta_list_groups_of: { target: okta, use: list_groups_of }
  # To offer only some groups, add: input: { group: { enum: [ID, ID] } }
  okta_add_group_member: { target: okta, use: add_group_member }
  okta_remove_group_member: { target: okta, use: remove_group_member }
  okta_suspend_user: { target: okta, use: suspend_user }
  okta_unsuspend_user: { target: okta, use: unsuspend_user }
  okta_reset_factors: { target: okta, use: reset_factors }

plans:
  okta_join_group_for:
    description: Add somebody to an Okta group for some hours.
    title: Add {{ input.who.name }} to an Okta group for {{ input.hours }} h
    input:
      who: { type: person, default: me }
      group:
        type: string
        description: The group's id.
        options: { tool: okta_find_groups, search: q, value: id, label: profile.name }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - {
          id: grant,
          tool: okta_add_group_member,
          with: { who: '{{ input.who }}', group: '{{ input.group }}' },
        }
      - { id: revoke, undo: grant, after: '{{ input.hours }}h' }

policy:
  - name: okta-ask
    tools: [okta_find_groups, okta_add_group_member, okta_remove_group_member]
    allow: [staff]
  # Only approvers may look accounts up, or ask to change one. Another of them must then approve.
  - name: okta-accounts
    tools: [okta_find_people, okta_list_groups_of, okta_suspend_user, okta_unsuspend_user, okta_reset_factors]
    allow: [approvers]
  - name: okta-approve
    tools:
      [
        okta_add_group_member,
        okta_remove_group_member,
        okta_suspend_user,
        okta_unsuspend_user,
        okta_reset_factors,
      ]
    approval: { from: [approvers], expires: 4h }

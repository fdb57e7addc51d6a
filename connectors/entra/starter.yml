# Microsoft Entra ID. What the tools do, and the permissions that they need: connectors/entra/README.md in the package.
targets:
  entra:
    connector: entra
    tenantId: ${ENTRA_TENANT_ID}
    clientId: ${ENTRA_CLIENT_ID}
    clientSecret: ${ENTRA_CLIENT_SECRET}
    # A certificate is safer than a secret. To use one, give these in place of clientSecret:
    # certificate: { file: entra-certificate.pem }
    # privateKey: { file: entra-key.pem }

tools:
  entra_find_people: { target: entra, use: find_people }
  entra_find_groups: { target: entra, use: find_groups }
  entra_add_group_member: { target: entra, use: add_group_member }
  entra_remove_group_member: { target: entra, use: remove_group_member }
  entra_disable_user: { target: entra, use: disable_user }
  entra_enable_user: { target: entra, use: enable_user }
  entra_sign_out_user: { target: entra, use: sign_out_user }

plans:
  entra_join_group_for:
    description: Add somebody to an Entra group for some hours.
    title: Add {{ input.who.name }} to an Entra group for {{ input.hours }} h
    input:
      who: { type: person, default: me }
      group:
        type: string
        format: uuid
        options:
          { tool: entra_find_groups, search: q, items: value, value: id, label: [displayName, description] }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - {
          id: grant,
          tool: entra_add_group_member,
          with: { who: '{{ input.who }}', group: '{{ input.group }}' },
        }
      - { id: revoke, undo: grant, after: '{{ input.hours }}h' }

policy:
  - {
      name: entra-ask,
      tools: [entra_find_groups, entra_add_group_member, entra_remove_group_member],
      allow: [staff],
    }
  # Only approvers may look accounts up, or ask for a change to one. Another of them must then approve.
  - name: entra-accounts
    tools: [entra_find_people, entra_disable_user, entra_enable_user, entra_sign_out_user]
    allow: [approvers]
  - name: entra-approve
    tools:
      [
        entra_add_group_member,
        entra_remove_group_member,
        entra_disable_user,
        entra_enable_user,
        entra_sign_out_user,
      ]
    approval: { from: [approvers], expires: 4h }

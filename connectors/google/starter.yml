# Google Workspace. What the tools do, and the permissions that they need: connectors/google/README.md in the package.
targets:
  google:
    connector: google
    admin: ${GOOGLE_ADMIN} # the administrator that the service account acts as
    key: ${GOOGLE_KEY} # the service account's JSON key, or { file: google.json }

tools:
  google_find_people: { target: google, use: find_people }
  google_find_groups: { target: google, use: find_groups }
  google_add_group_member: { target: google, use: add_group_member }
  google_remove_group_member: { target: google, use: remove_group_member }
  google_suspend_user: { target: google, use: suspend_user }
  google_restore_user: { target: google, use: restore_user }

plans:
  google_join_group_for:
    description: Add somebody to a Google group for some hours.
    title: Add {{ input.who.name }} to {{ input.group }} for {{ input.hours }} h
    input:
      who: { type: person, default: me }
      group:
        type: string
        format: email
        options: { tool: google_find_groups, search: q, items: groups, value: email, label: [name, email] }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - {
          id: grant,
          tool: google_add_group_member,
          with: { who: '{{ input.who }}', group: '{{ input.group }}' },
        }
      - { id: revoke, undo: grant, after: '{{ input.hours }}h' }

policy:
  - name: google-ask
    tools: [google_find_groups, google_add_group_member, google_remove_group_member]
    allow: [staff]
  # Only approvers may look accounts up, or ask to suspend or restore one. Another of them must then approve.
  - {
      name: google-accounts,
      tools: [google_find_people, google_suspend_user, google_restore_user],
      allow: [approvers],
    }
  - name: google-approve
    tools: [google_add_group_member, google_remove_group_member, google_suspend_user, google_restore_user]
    approval: { from: [approvers], expires: 4h }

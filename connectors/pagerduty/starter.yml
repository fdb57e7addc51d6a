# PagerDuty. What the tools do, and the permissions that they need: connectors/pagerduty/README.md in the package.
targets:
  pagerduty:
    connector: pagerduty
    subdomain: ${PAGERDUTY_SUBDOMAIN}
    from: ${PAGERDUTY_FROM} # the PagerDuty user who is recorded as the author of maintenance windows
    clientId: ${PAGERDUTY_CLIENT_ID}
    clientSecret: ${PAGERDUTY_CLIENT_SECRET}
    # An account in the EU also needs:
    # region: eu
    # url: https://api.eu.pagerduty.com

tools:
  pagerduty_find_schedules: { target: pagerduty, use: find_schedules }
  pagerduty_find_services: { target: pagerduty, use: find_services }
  pagerduty_who_is_on_call: { target: pagerduty, use: who_is_on_call }
  pagerduty_list_overrides: { target: pagerduty, use: list_overrides }
  pagerduty_list_maintenance: { target: pagerduty, use: list_maintenance }
  pagerduty_add_override: { target: pagerduty, use: add_override }
  pagerduty_remove_override: { target: pagerduty, use: remove_override }
  pagerduty_start_maintenance:
    target: pagerduty
    use: start_maintenance
    require:
      - { that: duration(input.length) <= hours(24), otherwise: A maintenance window lasts 24 hours at most. }
  pagerduty_end_maintenance: { target: pagerduty, use: end_maintenance }

policy:
  - name: pagerduty-read
    tools: [pagerduty_find_*, pagerduty_list_*, pagerduty_who_is_on_call]
    allow: [staff]
  - name: pagerduty-ask
    tools:
      [
        pagerduty_add_override,
        pagerduty_remove_override,
        pagerduty_start_maintenance,
        pagerduty_end_maintenance,
      ]
    allow: [staff]
  - name: pagerduty-approve
    tools: [pagerduty_add_override, pagerduty_remove_override, pagerduty_end_maintenance]
    approval: { from: [approvers], expires: 4h }
  # Whoever is paged first for a service approves its maintenance. If that is the requester or nobody, the group does.
  - name: pagerduty-on-call-approves
    tools: [pagerduty_start_maintenance]
    approval:
      people: related.onCall.oncalls.map(one, one.escalation_level == 1, one.user.email)
      otherwise: [approvers]
      expires: 4h

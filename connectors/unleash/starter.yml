# Unleash. The package's connectors/unleash/README.md says what each tool does.
targets:
  unleash:
    connector: unleash
    url: ${UNLEASH_URL} # such as https://unleash.example.com
    token: ${UNLEASH_TOKEN}
    # project: default

tools:
  unleash_find_flags: { target: unleash, use: find_flags }
  unleash_find_environments: { target: unleash, use: find_environments }
  # To offer only some environments, add: input: { environment: { enum: [development, production] } }
  unleash_switch_flag: { target: unleash, use: switch_flag }

plans:
  unleash_switch_flag_for:
    description: Switch a feature flag on or off for some hours, and then back.
    title: 'Switch {{ input.flag }} {{ input.state }} in {{ input.environment }} for {{ input.hours }} h'
    input:
      flag:
        type: string
        options: { tool: unleash_find_flags, search: query, items: features, value: name }
      environment:
        type: string
        options: { tool: unleash_find_environments, items: environments, value: environment }
      state: { type: string, enum: ['on', 'off'] }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - id: change
        tool: unleash_switch_flag
        with: { flag: '{{ input.flag }}', environment: '{{ input.environment }}', state: '{{ input.state }}' }
      - { id: back, undo: change, after: '{{ input.hours }}h' }

# Every switch needs the approval of somebody other than the requester.
policy:
  - {
      name: unleash-ask,
      tools: [unleash_find_flags, unleash_find_environments, unleash_switch_flag],
      allow: [staff],
    }
  - { name: unleash-approve, tools: [unleash_switch_flag], approval: { from: [approvers], expires: 4h } }

title: Unleash
description: Switch a feature flag on or off.

credentials: |
  In Unleash, create a user for Countersign with the root role Viewer, and make it a Member of the project. Sign in as
  that user, and create a token under Profile > Personal API tokens. A service account's token works too.

settings:
  url:
    {
      description: 'The address at which people open Unleash, without the /api that SDKs add.',
      type: url,
      pattern: '(?<!/api)$',
    }
  token: { description: A personal API token or a service account's token., secret: true }
  project: { description: The id of the project whose flags may be switched., default: default }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/api/admin'
  auth: { header: { name: Authorization, value: '{{ settings.token }}' } }

doctor:
  - read: { request: 'GET /projects/{{ settings.project }}/overview', pages: none }
    otherwise: Check `url` and `project`. The token must be a personal one, since an SDK's token cannot use this API.

tools:
  find_flags:
    description: Find feature flags, and see in which environments they are on.
    input:
      query: { type: string, maxLength: 100, optional: true, description: A part of the flag's name. }
    read:
      request: GET /search/features?project=IS:{{ settings.project }}&query={{ input.query }}&limit=50
      pages: first
    expose:
      [total, features.name, features.description, features.environments.name, features.environments.enabled]

  find_environments:
    description: List the project's environments.
    read: { request: 'GET /projects/{{ settings.project }}/overview', pages: none }
    expose: [environments.environment]

  switch_flag:
    description: Switch a feature flag on or off in one environment.
    title: 'Switch {{ input.flag }} {{ input.state }} in {{ input.environment }}'
    input:
      flag:
        type: string
        maxLength: 100
        options: { tool: find_flags, search: query, items: features, value: name }
      environment:
        type: string
        maxLength: 100
        options: { tool: find_environments, items: environments, value: environment }
      state: { type: string, enum: ['on', 'off'] }
    resource: flags/{{ input.flag }}/{{ input.environment }}
    read: GET /projects/{{ settings.project }}/features/{{ input.flag }}/environments/{{ input.environment }}
    missing: [404]
    alreadyDone: current != null && current.enabled == (input.state == "on")
    require:
      - that: current != null
        otherwise: Unleash has no flag {{ input.flag }} in an environment called {{ input.environment }}.
    # The strategies decide who gets the feature, so a change to them calls for a new approval.
    reliesOn: [current.enabled, current.strategies]
    show:
      - { label: State, from: '{{ current.enabled ? "on" : "off" }}', to: '{{ input.state }}' }
      # Where no strategy is active, Unleash adds one as it switches the flag on.
      - label: Who gets it
        to: >-
          {{ input.state == "off" ? "Nobody"
          : current.strategies.all(each, each.?disabled.orValue(false) == true)
          ? (current.?defaultStrategy.orValue(null) == null ? "Everybody, since it has no active strategy"
          : "Those whom the project's default strategy admits, since it has no active one")
          : current.strategies.filter(each, each.?disabled.orValue(false) != true).map(each,
          (each.name == "flexibleRollout" ? string(each.parameters.rollout) + "% of users"
          : each.name == "default" ? "Everybody" : "Those whom the strategy " + each.name + " admits")
          + (size(each.?constraints.orValue([])) + size(each.?segments.orValue([])) > 0 ? ", within its constraints" : "")
          ).join("; ") }}
    link: '{{ settings.url }}/projects/{{ settings.project }}/features/{{ input.flag }}'
    write:
      request: POST /projects/{{ settings.project }}/features/{{ input.flag }}/environments/{{ input.environment }}/{{ input.state }}
      condition: none
    verify:
      that: after.enabled == (input.state == "on")
    done: '{{ input.flag }} is {{ input.state }} in {{ input.environment }}.'
    undo:
      tool: switch_flag
      with:
        flag: '{{ input.flag }}'
        environment: '{{ input.environment }}'
        state: '{{ input.state == "on" ? "off" : "on" }}'

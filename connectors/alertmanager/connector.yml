title: Alertmanager
description: Silence a Prometheus alert for a while, and end a silence.

credentials: |
  Alertmanager has no accounts. If basic authentication or a proxy guards yours, make a login for Countersign there,
  and give the target `username` and `password`, or `token`.

settings:
  url: { description: The address at which people open Alertmanager., type: url }
  username: { description: The name for basic authentication., optional: true }
  password: { description: Its password., secret: true, optional: true }
  token: { description: A bearer token for a proxy., secret: true, optional: true }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/api/v2'
  auth:
    - basic: { username: '{{ settings.username }}', password: '{{ settings.password }}' }
    - bearer: '{{ settings.token }}'
    - {}

doctor:
  - read: { request: GET /status, pages: none }
    that: has(current.versionInfo)
    otherwise: Give Alertmanager's `url` without /api/v2, and the login of whatever guards it.

tools:
  find_alerts:
    description: List the alerts that are firing and not silenced.
    read: { request: GET /alerts?silenced=false, pages: none }
    expose: [labels.alertname, labels.instance, labels.severity, startsAt]

  find_silences:
    description: List the silences, with their state and end.
    read: { request: GET /silences, pages: none }
    expose: [id, status.state, matchers.name, matchers.value, comment, createdBy, endsAt]

  silence_alert:
    description: Silence an alert for a length of time, counted from when the silence is set.
    title: Silence {{ input.alert }}
    input:
      alert:
        type: string
        maxLength: 200
        examples: [DiskFull]
        options: { tool: find_alerts, value: labels.alertname }
      length: { type: string, format: duration }
      reason: { type: string, maxLength: 500 }
      instance:
        { type: string, maxLength: 200, optional: true, description: Leave it out for every instance. }
      from: { type: string, format: date-time, optional: true, description: Leave it out to start at once. }
    at: '{{ input.from }}'
    window: 15m
    resource: alerts/{{ input.alert }}
    require:
      - that: duration(input.length) >= minutes(1) && duration(input.length) <= days(7)
        otherwise: A silence lasts between a minute and 7 days.
    show:
      - { label: Applies to, to: '{{ has(input.instance) ? input.instance : "Every instance" }}' }
      - { label: Silent until, to: '{{ sentAt + duration(input.length) }}' }
    write:
      request: POST /silences
      body:
        matchers:
          - { name: alertname, value: '{{ input.alert }}', isRegex: false }
          - '{{ {"name": "instance", "value": input.instance, "isRegex": false} }}'
        startsAt: '{{ sentAt }}'
        endsAt: '{{ sentAt + duration(input.length) }}'
        createdBy: '{{ requester.id }}'
        comment: '{{ input.reason }} ({{ operation.id }})'
      condition: none
    verify:
      read: { request: 'GET /silence/{{ result.silenceID }}', pages: none }
      that: timestamp(after.endsAt) == sentAt + duration(input.length)
    reconcile:
      read: { request: GET /silences, pages: none }
      applied: found.exists(silence, silence.comment.contains(operation.id))
      result: '{"silenceID": found.filter(silence, silence.comment.contains(operation.id))[0].id}'
    done: '{{ input.alert }} is silenced.'
    link: '{{ settings.url }}/#/silences/{{ result.silenceID }}'
    undo: { tool: end_silence, with: { id: '{{ result.silenceID }}' } }

  end_silence:
    description: End a silence early, so that its alerts notify people again.
    title: 'End the silence of {{ current.matchers.map(each, each.value).join(", ") }}'
    input:
      id:
        {
          type: string,
          format: uuid,
          options: { tool: find_silences, value: id, label: [status.state, comment] },
        }
    resource: silences/{{ input.id }}
    read: { request: 'GET /silence/{{ input.id }}', pages: none }
    missing: [404]
    alreadyDone: current != null && current.status.state == "expired"
    require:
      - { that: current != null, otherwise: Alertmanager has no silence with that id. }
    reliesOn: [current.matchers, current.endsAt]
    show:
      - { label: Ends, from: '{{ current.endsAt }}', to: now }
      - { label: Set by, to: '{{ current.createdBy }}' }
      - { label: Set because, to: '{{ current.comment }}' }
    link: '{{ settings.url }}/#/silences/{{ input.id }}'
    write:
      request: DELETE /silence/{{ input.id }}
      condition: none
    verify: { that: after.status.state == "expired" }
    done: The silence has ended.

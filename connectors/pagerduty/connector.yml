title: PagerDuty
description: Who is on call, as approvers too; overrides; maintenance windows.

credentials: |
  In PagerDuty, under Integrations > App Registration, create an app with Scoped OAuth and these scopes:
    oncalls.read, users.read, schedules.read, schedules.write, services.read, services.write
  `from` is the address of a PagerDuty user, who is recorded as the author of maintenance windows.

settings:
  subdomain: { description: "The account's name, as in NAME.pagerduty.com.", pattern: '^[a-z0-9-]+$' }
  from:
    { description: The address of the PagerDuty user who is recorded as the author., pattern: '^\S+@\S+$' }
  clientId: { description: The app's client id. }
  clientSecret: { description: The app's secret., secret: true }
  region: { description: "The account's region: us or eu.", pattern: '^(us|eu)$', default: us }
  scopes:
    description: The app's scopes, with spaces between them.
    default: oncalls.read users.read schedules.read schedules.write services.read services.write
  url:
    description: The API's address. In the EU it is https://api.eu.pagerduty.com.
    type: url
    default: https://api.pagerduty.com
  tokenUrl:
    { description: Where tokens are issued., type: url, default: https://identity.pagerduty.com/oauth/token }

target:
  adapter: http
  baseUrl: '{{ settings.url }}'
  headers: { Accept: application/vnd.pagerduty+json;version=2 }
  notSent: [429]
  auth:
    oauth2:
      tokenUrl: '{{ settings.tokenUrl }}'
      clientId: '{{ settings.clientId }}'
      clientSecret: '{{ settings.clientSecret }}'
      clientAuth: body
      scope: as_account-{{ settings.region }}.{{ settings.subdomain }} {{ settings.scopes }}

doctor:
  - read: { request: 'GET /users?limit=100&query={{ settings.from }}', pages: first }
    that: current.users.exists(one, one.email.lowerAscii() == settings.from.lowerAscii())
    otherwise: Give the app the scope users.read, and set `from` to the address of a PagerDuty user.
  - read: { request: GET /oncalls?limit=1, pages: first }
    otherwise: Give the app the scope oncalls.read.
  - read: { request: GET /schedules?limit=1, pages: first }
    otherwise: Give the app the scope schedules.read.
  - read: { request: GET /services?limit=1, pages: first }
    otherwise: Give the app the scope services.read.

shared:
  id: &id { type: string, pattern: '^[A-Z0-9]+$', maxLength: 32, examples: [PI7DH85] }
  schedule: &schedule
    <<: *id
    options: { tool: find_schedules, search: q, items: schedules, value: id, label: name }
  service: &service
    <<: *id
    options: { tool: find_services, search: q, items: services, value: id, label: name }
  search: &search { q: { type: string, maxLength: 200, optional: true } }
  time: &time { type: string, format: date-time }
  # Without `overflow`, the times of an override are cut to the range that was asked for.
  overrides: &overrides
    request: GET /schedules/{{ input.schedule }}/overrides?since={{ input.from }}&until={{ input.until }}&overflow=true
    pages: none
  onCallPages: &onCallPages { items: oncalls, offset: offset, more: response.body.more }
  windowPages: &windowPages { items: maintenance_windows, offset: offset, more: response.body.more }
  openWindows: &openWindows
    request: GET /maintenance_windows?filter=open&limit=100&service_ids[]={{ current.maintenance_window.services[0].id }}
    pages: *windowPages

tools:
  find_schedules:
    description: Find PagerDuty schedules by name.
    input: *search
    read: { request: 'GET /schedules?limit=100&query={{ input.q }}', pages: first }
    expose: [schedules.id, schedules.name]

  find_services:
    description: Find PagerDuty services by name.
    input: *search
    read: { request: 'GET /services?limit=100&query={{ input.q }}', pages: first }
    expose: [services.id, services.name, services.status]

  who_is_on_call:
    description: Show who is on call now, for one PagerDuty schedule or for all. Level 1 is paged first.
    input: { schedule: { <<: *schedule, optional: true } }
    read: { request: 'GET /oncalls?limit=100&schedule_ids[]={{ input.schedule }}', pages: *onCallPages }
    expose:
      - oncalls.user.summary
      - oncalls.escalation_level
      - oncalls.escalation_policy.summary
      - oncalls.schedule.summary
      - oncalls.end

  list_overrides:
    description: List the overrides of a PagerDuty schedule between two times.
    input: { schedule: *schedule, from: *time, until: *time }
    read: *overrides
    expose: [overrides.id, overrides.start, overrides.end, overrides.user.summary]

  list_maintenance:
    description: List PagerDuty's maintenance windows that are running or still to come.
    read: { request: GET /maintenance_windows?filter=open&limit=100, pages: *windowPages }
    expose:
      - maintenance_windows.id
      - maintenance_windows.description
      - maintenance_windows.start_time
      - maintenance_windows.end_time
      - maintenance_windows.services.summary

  add_override:
    description: Put somebody on call in a PagerDuty schedule for a while, in place of whoever is scheduled.
    title: Put {{ input.who.name }} on call for {{ current.schedule.name }}
    input: { schedule: *schedule, who: { type: person, default: me }, from: *time, until: *time }
    resource: schedules/{{ input.schedule }}
    read: GET /schedules/{{ input.schedule }}?since={{ input.from }}&until={{ input.until }}
    related:
      # `query` also matches parts of other people's names and addresses.
      found:
        request: GET /users?limit=100&query={{ input.who.email }}
        pages: { items: users, offset: offset, more: response.body.more }
    alreadyDone: >-
      current.schedule.type == "schedule" && current.schedule.final_schedule.rendered_schedule_entries.exists(shift,
      timestamp(shift.start) <= timestamp(input.from) && timestamp(shift.end) >= timestamp(input.until) &&
      related.found.users.exists(one, one.id == shift.user.id && one.email.lowerAscii() == input.who.email.lowerAscii()))
    require:
      - that: current.schedule.type == "schedule"
        otherwise: This schedule is shift-based, and this tool covers only schedules with layers. Use PagerDuty itself.
      - that: timestamp(input.until) > timestamp(input.from) && timestamp(input.until) > sentAt
        otherwise: An override must end after it starts, and in the future.
      - that: related.found.users.exists(one, one.email.lowerAscii() == input.who.email.lowerAscii())
        otherwise: PagerDuty has no user with the address {{ input.who.email }}.
    reliesOn: ['current.schedule.final_schedule.rendered_schedule_entries.map(shift, shift.user.summary)']
    show:
      - { label: Schedule, to: '{{ current.schedule.name }} ({{ input.schedule }})' }
      - label: On call
        from: >-
          {{ size(current.schedule.final_schedule.rendered_schedule_entries) == 0 ? "nobody" :
          current.schedule.final_schedule.rendered_schedule_entries.map(shift, shift.user.summary).join(", ") }}
        to: '{{ input.who.name }} ({{ input.who.email }})'
      - { label: From, to: '{{ input.from }}' }
      - { label: Until, to: '{{ input.until }}' }
    write:
      request: POST /schedules/{{ input.schedule }}/overrides
      body:
        overrides:
          - start: '{{ input.from }}'
            end: '{{ input.until }}'
            user:
              id: '{{ related.found.users.filter(one, one.email.lowerAscii() == input.who.email.lowerAscii())[0].id }}'
              type: user_reference
      condition: none
      # A 201 holds a list, in which each override has a status of its own. Any other shape is unknown.
      accepted: response.status == 201 && response.body[0].status == 201
      refused: response.status in [400, 401, 403, 404] || response.status == 201 && response.body[0].status == 400
    # A start that has passed may be moved up to the time of sending. One that is later still is another override's.
    verify:
      read: *overrides
      that: >-
        after.overrides.exists(made, made.id == result[0].override.id &&
        unix(timestamp(made.end)) == unix(timestamp(input.until)) &&
        unix(timestamp(made.start)) >= unix(timestamp(input.from)) &&
        (timestamp(made.start) <= timestamp(input.from) || timestamp(made.start) <= sentAt + minutes(5)) &&
        related.found.users.exists(one, one.id == made.user.id && one.email.lowerAscii() == input.who.email.lowerAscii()))
      within: 2m
    # An override holds no text for a marker.
    reconcile:
      read: *overrides
      applied: >-
        found.overrides.exists(made, unix(timestamp(made.end)) == unix(timestamp(input.until)) &&
        unix(timestamp(made.start)) >= unix(timestamp(input.from)) &&
        related.found.users.exists(one, one.id == made.user.id && one.email.lowerAscii() == input.who.email.lowerAscii()))
      result: >-
        found.overrides.map(made, unix(timestamp(made.end)) == unix(timestamp(input.until)) &&
        unix(timestamp(made.start)) >= unix(timestamp(input.from)) &&
        related.found.users.exists(one, one.id == made.user.id && one.email.lowerAscii() == input.who.email.lowerAscii()),
        {"override": made})
    done: '{{ input.who.name }} has the override in {{ current.schedule.name }}.'
    failed: 'PagerDuty says: {{ result[0].errors.join("; ") }}'
    link: '{{ current.schedule.html_url }}'
    runbook: Open the schedule, and look at its overrides for that time. A repeat would add a second one.
    undo:
      tool: remove_override
      with:
        {
          schedule: '{{ input.schedule }}',
          override: '{{ result[0].override.id }}',
          until: '{{ input.until }}',
        }

  remove_override:
    description: Remove an override from a PagerDuty schedule, or end it now if it is running.
    title: Remove an override from {{ related.schedule.schedule.name }}
    input:
      schedule: *schedule
      override: { <<: *id, description: The override's id. }
      until: { <<: *time, description: When the override ends. }
    resource: schedules/{{ input.schedule }}
    # An override cannot be read by its id, so this reads its last second. A running one is shortened, and leaves that too.
    read:
      request: >-
        GET /schedules/{{ input.schedule }}/overrides?since={{ timestamp(input.until) - duration("1s")
        }}&until={{ input.until }}&overflow=true
      pages: none
    related: { schedule: 'GET /schedules/{{ input.schedule }}' }
    require:
      - that: current.overrides.exists(one, one.id == input.override && unix(timestamp(one.end)) == unix(timestamp(input.until)))
        otherwise: The schedule has no such override that ends at that time.
      - { that: timestamp(input.until) > sentAt, otherwise: That override is over. }
    reliesOn: ['current.overrides.map(one, one.id == input.override, one.user.id)']
    show:
      - label: Override for
        from: '{{ current.overrides.filter(one, one.id == input.override)[0].user.summary }}'
        to: removed
      - { label: From, to: '{{ current.overrides.filter(one, one.id == input.override)[0].start }}' }
      - { label: Until, to: '{{ input.until }}' }
    write:
      request: DELETE /schedules/{{ input.schedule }}/overrides/{{ input.override }}
      condition: none
    verify: { that: '!after.overrides.exists(one, one.id == input.override)', within: 2m }
    done: The override no longer applies.
    link: '{{ related.schedule.schedule.html_url }}'

  start_maintenance:
    description: Put a PagerDuty service into maintenance, so that it opens no incidents for a while.
    title: Put {{ current.service.name }} into maintenance
    input:
      service: *service
      length: { type: string, format: duration }
      reason: { type: string, minLength: 1, maxLength: 200 }
      from: { <<: *time, optional: true, description: When it begins. Leave it out for now. }
    resource: services/{{ input.service }}
    read: GET /services/{{ input.service }}
    related:
      # For a rule's `people`: those who are on call for this service.
      onCall:
        request: GET /oncalls?limit=100&include[]=users&escalation_policy_ids[]={{ current.service.escalation_policy.id }}
        pages: *onCallPages
    require:
      - {
          that: duration(input.length) >= minutes(1),
          otherwise: A maintenance window lasts a minute or more.,
        }
      - that: '!has(input.from) || timestamp(input.from) + duration(input.length) > sentAt'
        otherwise: That window is over already.
    reliesOn: [current.service.name]
    show:
      - { label: Service, to: '{{ current.service.name }} ({{ input.service }})' }
      - { label: New incidents, from: page people, to: are not opened }
      - { label: From, to: &start '{{ has(input.from) ? timestamp(input.from) : sentAt }}' }
      - {
          label: Until,
          to: &end '{{ (has(input.from) ? timestamp(input.from) : sentAt) + duration(input.length) }}',
        }
      - { label: Reason, to: '{{ input.reason }}' }
    write:
      request: POST /maintenance_windows
      headers: { From: '{{ settings.from }}' }
      body:
        maintenance_window:
          type: maintenance_window
          start_time: *start
          end_time: *end
          description: '{{ input.reason }} ({{ operation.id }})'
          services: [{ id: '{{ input.service }}', type: service_reference }]
      condition: none
    # The start is not compared, since PagerDuty moves one that has passed.
    verify:
      read: GET /maintenance_windows/{{ result.maintenance_window.id }}
      that: >-
        after.maintenance_window.services.exists(one, one.id == input.service) &&
        unix(timestamp(after.maintenance_window.end_time)) ==
        unix((has(input.from) ? timestamp(input.from) : sentAt) + duration(input.length))
      within: 2m
    reconcile:
      read:
        request: GET /maintenance_windows?filter=all&limit=100&service_ids[]={{ input.service }}
        pages: *windowPages
      applied: found.maintenance_windows.exists(one, one.description != null && one.description.endsWith("(" + operation.id + ")"))
      result: >-
        {"maintenance_window":
        found.maintenance_windows.filter(one, one.description != null && one.description.endsWith("(" + operation.id + ")"))[0]}
    done: The maintenance window {{ result.maintenance_window.id }} is in place.
    link: '{{ current.service.html_url }}'
    runbook: Look among the service's maintenance windows for one whose description ends with this request's id.
    undo: { tool: end_maintenance, with: { id: '{{ result.maintenance_window.id }}' } }

  end_maintenance:
    description: End a PagerDuty maintenance window now, or delete one that is still to come.
    title: End the maintenance of {{ current.maintenance_window.services.map(one, one.summary).join(", ") }}
    input:
      id:
        <<: *id
        options:
          { tool: list_maintenance, items: maintenance_windows, value: id, label: [description, end_time] }
    resource: maintenance_windows/{{ input.id }}
    read: GET /maintenance_windows/{{ input.id }}
    related: { open: *openWindows }
    alreadyDone: '!related.open.maintenance_windows.exists(one, one.id == input.id)'
    reliesOn: [current.maintenance_window.end_time, 'current.maintenance_window.services.map(one, one.id)']
    show:
      - { label: Window, to: '{{ current.maintenance_window.description }}' }
      - { label: Until, from: '{{ current.maintenance_window.end_time }}', to: now }
    write:
      request: DELETE /maintenance_windows/{{ input.id }}
      condition: none
      refused: response.status in [400, 401, 403, 404, 405] # 405: it has ended by itself
    verify:
      { read: *openWindows, that: '!after.maintenance_windows.exists(one, one.id == input.id)', within: 2m }
    done: The maintenance window no longer applies.
    link: '{{ current.maintenance_window.services[0].html_url }}'

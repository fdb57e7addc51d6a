title: Jira Cloud
description: Find and create issues, comment on them, and move them to another status.

credentials: |
  At admin.atlassian.com, create a service account, and give it an OAuth 2.0 credential with the scopes read:jira-work
  and write:jira-work. In each project, let it browse, create and transition issues, add comments and delete its own.
  Your site's cloud id is at https://YOUR-SITE.atlassian.net/_edge/tenant_info.

settings:
  site: { description: 'The address that people open, such as https://acme.atlassian.net.', type: url }
  cloudId: { description: The site's cloud id., pattern: '^[A-Za-z0-9-]+$' }
  clientId: { description: The credential's client id. }
  clientSecret: { description: The credential's secret., secret: true }
  url: { description: The API's address., type: url, default: https://api.atlassian.com }
  tokenUrl:
    { description: Where tokens are issued., type: url, default: https://auth.atlassian.com/oauth/token }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/ex/jira/{{ settings.cloudId }}/rest/api/3'
  # There is no setting for an API token, since Jira may serve an expired one as an anonymous visitor.
  auth:
    oauth2:
      tokenUrl: '{{ settings.tokenUrl }}'
      clientId: '{{ settings.clientId }}'
      clientSecret: '{{ settings.clientSecret }}'
      clientAuth: body

doctor:
  - read: { request: 'GET /project/search?action=create&maxResults=1', pages: first }
    that: size(current.values) > 0
    otherwise: Give the credential the scope read:jira-work, and let the service account create issues in a project.

shared:
  issue: &issue
    type: string
    pattern: '^[A-Z][A-Z0-9_]*-[0-9]+$'
    examples: [OPS-12]
    options: { tool: find_issues, search: q, items: issues, value: key, label: [key, fields.summary] }
  readIssue: &readIssue GET /issue/{{ input.issue }}?fields=summary,status,project
  # Only a 429 that names its limit is known to come from the limiter, before anything was changed.
  rateLimited: &rateLimited response.status == 429 && "ratelimit-reason" in response.headers

tools:
  find_issues:
    description: Find Jira issues by their key, or by words in their summary.
    input: { q: { type: string, maxLength: 200, optional: true } }
    read:
      # The words go as one phrase, so that the text search reads no operator in them either.
      request: >-
        GET /search/jql?fields=summary,status&maxResults=25&jql={{
        !has(input.q) ? "updated >= -30d" :
        input.q.matches("^[A-Za-z][A-Za-z0-9_]*-[0-9]+$") ? "key = " + quote(input.q.upperAscii()) :
        "summary ~ " + quote('"' + input.q.split('"').join(" ").split("\\").join(" ") + '"')
        }} ORDER BY updated DESC
      pages: first
    expose: [issues.key, issues.fields.summary, issues.fields.status.name]

  find_projects:
    description: Find the Jira projects in which issues can be created.
    input: { q: { type: string, maxLength: 200, optional: true } }
    read: { request: 'GET /project/search?action=create&maxResults=50&query={{ input.q }}', pages: first }
    expose: [values.key, values.name]

  list_issue_types:
    description: List Jira's issue types.
    read: { request: GET /issuetype, pages: none }
    expose: [name]

  list_statuses:
    description: List the statuses that Jira issues can have.
    read: { request: GET /status, pages: none }
    expose: [name]

  create_issue:
    description: Create a Jira issue.
    title: 'Create an issue in {{ related.project.name }}: {{ input.summary }}'
    input:
      project:
        type: string
        pattern: '^[A-Z][A-Z0-9_]*$'
        examples: [OPS]
        options: { tool: find_projects, search: q, items: values, value: key, label: [key, name] }
      summary: { type: string, minLength: 1, maxLength: 255 }
      description: { type: string, default: '', clearable: true }
      type: { type: string, maxLength: 60, default: Task, options: { tool: list_issue_types, value: name } }
    resource: projects/{{ input.project }}/new/{{ input.summary }}
    # Not the tool's `read`, which would lock the whole project while one outcome is unknown.
    related: { project: 'GET /project/{{ input.project }}' }
    require:
      - that: related.project.issueTypes.exists(one, !one.subtask && one.name.lowerAscii() == input.type.lowerAscii())
        otherwise: >-
          {{ input.project }} has no such issue type. It has:
          {{ related.project.issueTypes.map(one, !one.subtask, one.name).join(", ") }}.
      - {
          that: '!input.summary.contains("\n")',
          otherwise: A summary is one line. Put the rest in the description.,
        }
    reliesOn: [related.project.id]
    show:
      - { label: Project, to: '{{ related.project.name }} ({{ related.project.key }})' }
      - { label: Type, to: '{{ input.type }}' }
      - { label: Summary, to: '{{ input.summary }}' }
      - { label: Description, to: '{{ input.description }}' }
    write:
      request: POST /issue
      body:
        fields:
          project: { id: '{{ related.project.id }}' }
          issuetype:
            id: '{{ related.project.issueTypes.filter(one, !one.subtask && one.name.lowerAscii() == input.type.lowerAscii())[0].id }}'
          summary: '{{ input.summary.trim() }}'
          labels: ['countersign-{{ operation.id }}']
          description:
            type: doc
            version: 1
            content:
              - type: paragraph
                content:
                  - type: text
                    text: >-
                      {{ input.description == "" ? "" : input.description + "\n\n" }}Requested by {{
                      requester.email == null ? requester.id : requester.email }}.
      condition: none
      notSent: *rateLimited
    verify:
      read: GET /issue/{{ result.id }}?fields=summary,project
      that: after.fields.summary == input.summary.trim() && after.fields.project.id == related.project.id
      within: 2m
    # No `settleAfter`: the search lags, and Atlassian promises no limit to that.
    reconcile:
      read: GET /search/jql?fields=summary&jql=labels = {{ quote("countersign-" + operation.id) }} ORDER BY created ASC
      applied: size(found.issues) > 0
      result: found.issues[0]
    done: '{{ result.key }} is created.'
    link: '{{ settings.site }}/browse/{{ result.key }}'
    runbook: Look among the project's newest issues for the label countersign- followed by this request's id.

  add_comment:
    description: Comment on a Jira issue. On a service desk, customers see the comment only if `public` is true.
    title: 'Comment on {{ current.key }}: {{ current.fields.summary }}'
    input:
      issue: *issue
      text: { type: string, minLength: 1 }
      public: { type: boolean, default: false, description: Whether a service desk's customers see it. }
    resource: issues/{{ input.issue }}
    read: *readIssue
    reliesOn: [current.id, current.fields.project.projectTypeKey]
    show:
      - { label: Comment, to: '{{ input.text }}' }
      - label: Seen by
        to: >-
          {{ current.fields.project.projectTypeKey != "service_desk" ? "everyone who can see the issue" :
          input.public ? "agents and the customer" : "agents only" }}
    write:
      request: POST /issue/{{ current.key }}/comment
      body:
        body:
          type: doc
          version: 1
          content:
            - { type: paragraph, content: [{ type: text, text: '{{ input.text }}' }] }
            - {
                type: paragraph,
                content: [{ type: text, text: 'Sent by Countersign as {{ operation.id }}' }],
              }
        properties: [{ key: sd.public.comment, value: { internal: '{{ !input.public }}' } }]
      condition: none
      notSent: *rateLimited
    verify:
      read: GET /issue/{{ current.id }}/comment/{{ result.id }}
      that: >-
        after.body.content.exists(block, block.?content[?0].?text.orValue("") == "Sent by Countersign as " + operation.id)
        && (current.fields.project.projectTypeKey != "service_desk" || after.jsdPublic == input.public)
      within: 2m
    reconcile:
      read:
        request: GET /issue/{{ current.id }}/comment?orderBy=-created&maxResults=100
        pages:
          items: comments
          offset: startAt
          more: response.body.startAt + size(response.body.comments) < response.body.total
      applied: >-
        found.comments.exists(one,
        one.body.content.exists(block, block.?content[?0].?text.orValue("") == "Sent by Countersign as " + operation.id))
      result: >-
        found.comments.filter(one,
        one.body.content.exists(block, block.?content[?0].?text.orValue("") == "Sent by Countersign as " + operation.id))[0]
    done: The comment is on {{ current.key }}.
    link: '{{ settings.site }}/browse/{{ current.key }}?focusedCommentId={{ result.id }}'
    runbook: Look for a comment that ends with this request's id. On a service desk, check whether customers can see it.
    undo: { tool: delete_comment, with: { issue: '{{ current.key }}', comment: '{{ result.id }}' } }

  delete_comment:
    description: Delete a comment that Countersign has put on a Jira issue.
    title: 'Delete a comment on {{ related.issue.key }}: {{ related.issue.fields.summary }}'
    input: { issue: *issue, comment: { type: string, pattern: '^[0-9]+$', description: The comment's id. } }
    resource: issues/{{ input.issue }}/comments/{{ input.comment }}
    read: GET /issue/{{ input.issue }}/comment/{{ input.comment }}
    missing: [404]
    related: { issue: *readIssue }
    require:
      - { that: current != null, otherwise: '{{ input.issue }} has no such comment.' }
      - that: current.body.content.exists(block, block.?content[?0].?text.orValue("").startsWith("Sent by Countersign as op_"))
        otherwise: Countersign did not write this comment. Delete it in Jira.
    reliesOn: [current.updated]
    show:
      - label: Comment
        from: '{{ current.body.content.map(block, block.?content.orValue([]).map(part, part.?text.orValue("")).join()).join("\n") }}'
        to: deleted
    write:
      request: DELETE /issue/{{ input.issue }}/comment/{{ input.comment }}
      condition: none
      notSent: *rateLimited
    verify: { that: after == null }
    done: The comment is deleted. Notifications that Jira has sent stay.
    link: '{{ settings.site }}/browse/{{ related.issue.key }}'

  transition_issue:
    description: Move a Jira issue to another status.
    title: 'Move {{ current.key }} to {{ input.status }}: {{ current.fields.summary }}'
    input:
      issue: *issue
      status: { type: string, maxLength: 60, examples: [Done], options: { tool: list_statuses, value: name } }
    resource: issues/{{ input.issue }}
    read: *readIssue
    related: { offered: 'GET /issue/{{ input.issue }}/transitions' }
    # This also keeps a global or looping transition from running again.
    alreadyDone: current.fields.status.name.lowerAscii() == input.status.lowerAscii()
    require:
      - that: related.offered.transitions.exists(one, one.to.name.lowerAscii() == input.status.lowerAscii())
        otherwise: >-
          From {{ current.fields.status.name }}, {{ current.key }} can move to:
          {{ size(related.offered.transitions) == 0 ? "nothing" : related.offered.transitions.map(one, one.to.name).join(", ") }}.
    reliesOn: [current.id, current.fields.status.name]
    show:
      - label: Status
        from: '{{ current.fields.status.name }}'
        to: '{{ related.offered.transitions.filter(one, one.to.name.lowerAscii() == input.status.lowerAscii())[0].to.name }}'
      - label: Transition
        to: '{{ related.offered.transitions.filter(one, one.to.name.lowerAscii() == input.status.lowerAscii())[0].name }}'
    write:
      request: POST /issue/{{ current.key }}/transitions
      body:
        transition:
          id: '{{ related.offered.transitions.filter(one, one.to.name.lowerAscii() == input.status.lowerAscii())[0].id }}'
        historyMetadata: { type: countersign, extraData: { operation: '{{ operation.id }}' } }
      condition: none
      conflict: response.status == 409
      notSent: *rateLimited
    verify:
      that: >-
        after.fields.status.id ==
        related.offered.transitions.filter(one, one.to.name.lowerAscii() == input.status.lowerAscii())[0].to.id
    reconcile:
      read:
        request: GET /issue/{{ current.id }}/changelog?maxResults=100
        pages: { items: values, offset: startAt, more: '!response.body.isLast' }
      applied: found.values.exists(one, one.?historyMetadata.?extraData.?operation.orValue("") == operation.id)
      result: 'null'
    done: '{{ current.key }} is now {{ after.fields.status.name }}.'
    link: '{{ settings.site }}/browse/{{ current.key }}'
    undo:
      {
        tool: transition_issue,
        with: { issue: '{{ current.key }}', status: '{{ current.fields.status.name }}' },
      }

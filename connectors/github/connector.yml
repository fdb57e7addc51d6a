title: GitHub
description: Team and repository access, merging at the reviewed commit, and running a workflow.

credentials: |
  In your organization's settings, under Developer settings, create a GitHub App without a webhook. Give it the
  permissions for the jobs that you keep:
    teams and members    Members (write), for the organization
    repository access    Administration (write) and Members (read)
    merging              Contents (write), Pull requests (read) and Members (read)
    workflows            Actions (write), Contents (read) and Members (read)
  Note its App ID, generate a private key, and install it on the repositories that Countersign may reach.
  Under `people`, give each person attributes: { github: LOGIN }.

settings:
  org: { description: "The organization's name, as in its address.", pattern: '^[\w-]+$' }
  appId: { description: The App's id., optional: true }
  privateKey: { description: The App's private key., secret: true, optional: true }
  token: { description: A fine-grained token in place of an App., secret: true, optional: true }
  url: { description: The API's address., type: url, default: https://api.github.com }

target:
  adapter: http
  baseUrl: '{{ settings.url }}'
  headers: { Accept: application/vnd.github+json, X-GitHub-Api-Version: '2022-11-28' }
  notSent: [429]
  auth:
    - githubApp:
        appId: '{{ settings.appId }}'
        privateKey: '{{ settings.privateKey }}'
        org: '{{ settings.org }}'
    - bearer: '{{ settings.token }}'

doctor:
  - read: { request: 'GET /orgs/{{ settings.org }}/teams?per_page=1', pages: first }
    otherwise: Check `org`, and give the App the organization permission Members.

shared:
  repo: &repo
    type: string
    pattern: '^[\w.-]+$'
    maxLength: 100
    description: The repository's name, without its owner.
    examples: [shop]
    options: { tool: find_repositories, search: q, items: items, value: name }
  team: &team
    type: string
    pattern: '^[\w.-]+$'
    maxLength: 100
    description: The team's name, as in its address.
    examples: [platform]
    options: { tool: find_teams, value: slug, label: name }
  words: &words
    q: { type: string, maxLength: 100, pattern: '^[^:"]*$', default: '', description: Words to search for. }
  account: &account { label: GitHub account, to: '{{ input.who.attributes.github }}' }
  member: &member
    request: GET /orgs/{{ settings.org }}/memberships/{{ input.who.attributes.github }}
    missing: [404]
  # An outsider would only be invited, and could accept after a temporary grant was meant to end.
  isMember: &isMember
    that: related.member != null && related.member.state == "active"
    otherwise: >-
      {{ input.who.attributes.github }} is not a member of {{ settings.org }}, so GitHub would only send an invitation.
      They must join the organization first.
  inTeam: &inTeam
    resource: teams/{{ input.team }}/{{ input.who.attributes.github }}
    read: GET /orgs/{{ settings.org }}/teams/{{ input.team }}/memberships/{{ input.who.attributes.github }}
    missing: [404]
    link: '{{ related.team.html_url }}'
  # The 404 of a membership may also mean that there is no such team or account. These reads then fail.
  teamRead: &teamRead GET /orgs/{{ settings.org }}/teams/{{ input.team }}
  userRead: &userRead GET /users/{{ input.who.attributes.github }}
  # A membership also counts the members of child teams. Only this list tells them apart.
  teamMembers: &teamMembers
    request: GET /orgs/{{ settings.org }}/teams/{{ input.team }}/members?per_page=100
    pages: all
  collaborators: &collaborators
    request: GET /repos/{{ settings.org }}/{{ input.repo }}/collaborators?affiliation=direct&per_page=100
    pages: all
  # `current` is the highest role from any source. Only `collaborators` shows who has a role of their own.
  inRepo: &inRepo
    resource: repos/{{ input.repo }}/collaborators/{{ input.who.attributes.github }}
    read: GET /repos/{{ settings.org }}/{{ input.repo }}/collaborators/{{ input.who.attributes.github }}/permission
    link: '{{ related.repo.html_url }}/settings/access'
  repoRead: &repoRead GET /repos/{{ settings.org }}/{{ input.repo }}

tools:
  find_teams:
    description: List the organization's teams on GitHub.
    read: { request: 'GET /orgs/{{ settings.org }}/teams?per_page=100', pages: all }
    expose: [slug, name, description]

  find_repositories:
    description: Find the organization's repositories on GitHub by name.
    input: *words
    read:
      request: GET /search/repositories?q=org:{{ settings.org }} in:name {{ input.q }}&per_page=50
      pages: first
    expose: [items.name, items.description, items.archived]

  find_pull_requests:
    description: Find the organization's open pull requests on GitHub.
    input: *words
    read:
      request: GET /search/issues?q=org:{{ settings.org }} is:pr is:open {{ input.q }}&per_page=50
      pages: first
    expose: [items.html_url, items.title, items.user.login]

  add_team_member:
    <<: *inTeam
    description: Add somebody to a team on GitHub.
    title: Add {{ input.who.name }} to the GitHub team {{ related.team.name }}
    input:
      who: { type: person, default: me }
      team: *team
      role: { type: string, enum: [member, maintainer], default: member }
    related: { team: *teamRead, member: *member, members: *teamMembers }
    # A repeated PUT sets the role anew, and would demote a maintainer.
    alreadyDone: >-
      current != null && current.role in [input.role, "maintainer"] && related.member != null &&
      related.members.exists(each, each.id == related.member.user.id && !each.?inherited.orValue(false))
    require:
      - *isMember
      - that: '!related.members.exists(each, each.id == related.member.user.id && !each.?inherited.orValue(false))'
        otherwise: '{{ input.who.name }} is in this team already. This tool changes no roles.'
    reliesOn: [related.team.id, related.member.user.id]
    show:
      - *account
      - label: Role in the team
        from: '{{ current == null ? "not a member" : "only through a child team" }}'
        to: '{{ input.role }}'
    write:
      request: PUT /orgs/{{ settings.org }}/teams/{{ input.team }}/memberships/{{ input.who.attributes.github }}
      body: { role: '{{ input.role }}' }
      condition: none
    # Asks for this very role, so that a timed undo spares somebody who has been promoted since. An owner of the
    # organization is shown as a maintainer whatever their role. Somebody who is only invited is not in the list.
    verify:
      read:
        request: >-
          GET /orgs/{{ settings.org }}/teams/{{ input.team }}/members?per_page=100&role={{
          related.member.role == "admin" ? "all" : input.role }}
        pages: all
      that: after.exists(each, each.id == related.member.user.id && !each.?inherited.orValue(false))
    done: '{{ input.who.attributes.github }} is in {{ related.team.name }}.'
    runbook: If the person has only been invited, cancel the invitation under the organization's People.
    undo: { tool: remove_team_member, with: { who: '{{ input.who }}', team: '{{ input.team }}' } }

  remove_team_member:
    <<: *inTeam
    description: Remove somebody from a team on GitHub.
    title: Remove {{ input.who.name }} from the GitHub team {{ related.team.name }}
    input: { who: { type: person }, team: *team }
    related: { team: *teamRead, user: *userRead, members: *teamMembers }
    alreadyDone: current == null
    require:
      - that: current.state == "active"
        otherwise: "{{ input.who.name }} has only been invited. Cancel the invitation under the organization's People."
      - that: related.members.exists(each, each.id == related.user.id && !each.?inherited.orValue(false))
        otherwise: '{{ input.who.name }} is in this team only through a child team. Remove them from that one.'
    reliesOn: [related.team.id, related.user.id, current.role]
    show:
      - *account
      - { label: Role in the team, from: '{{ current.role }}', to: not a member }
    write:
      request: DELETE /orgs/{{ settings.org }}/teams/{{ input.team }}/memberships/{{ input.who.attributes.github }}
      condition: none
    verify:
      read: *teamMembers
      that: '!after.exists(each, each.id == related.user.id && !each.?inherited.orValue(false))'
    done: >-
      {{ related.user.login }} is no longer {{ after.exists(each, each.id == related.user.id) ?
      "a direct member, but is still in a child team of" : "in" }} {{ related.team.name }}.
    undo:
      tool: add_team_member
      with: { who: '{{ input.who }}', team: '{{ input.team }}', role: '{{ current.role }}' }

  # Roles are compared by `role_name`, since `permission` calls maintain "write" and triage "read".
  grant_repository_access:
    <<: *inRepo
    description: Give somebody a role in a repository on GitHub.
    title: Give {{ input.who.name }} {{ input.role }} access to {{ related.repo.full_name }}
    input:
      who: { type: person, default: me }
      repo: *repo
      role: { type: string, enum: [read, triage, write, maintain, admin] }
    related: { repo: *repoRead, member: *member, direct: *collaborators }
    alreadyDone: >-
      {"read": 1, "triage": 2, "write": 3, "maintain": 4, "admin": 5}[?current.role_name].orValue(0) >=
      {"read": 1, "triage": 2, "write": 3, "maintain": 4, "admin": 5}[input.role]
    require:
      - *isMember
      - that: '!related.direct.exists(each, each.id == current.user.id)'
        otherwise: >-
          {{ input.who.name }} has a role of their own in this repository, which an undo could not put back. Revoke it
          first.
      - that: current.permission == "none" || current.role_name in ["read", "triage", "write", "maintain"]
        otherwise: '{{ input.who.name }} has the custom role {{ current.role_name }}, which cannot be compared with this one.'
    reliesOn: [related.repo.id, current.user.id]
    show:
      - *account
      - label: Role
        from: '{{ current.permission == "none" ? "no access" : current.role_name }}'
        to: '{{ input.role }}'
    write:
      request: PUT /repos/{{ settings.org }}/{{ input.repo }}/collaborators/{{ input.who.attributes.github }}
      body:
        { permission: '{{ input.role == "read" ? "pull" : input.role == "write" ? "push" : input.role }}' }
      condition: none
    verify:
      read: *collaborators
      # Not a higher role, which a timed undo would take away although this did not give it.
      that: after.exists(each, each.id == current.user.id && each.role_name == input.role)
    done: '{{ current.user.login }} has {{ input.role }} access to {{ related.repo.full_name }}.'
    runbook: If the person has only been invited, cancel the invitation in the repository's access settings.
    undo: { tool: revoke_repository_access, with: { who: '{{ input.who }}', repo: '{{ input.repo }}' } }

  revoke_repository_access:
    <<: *inRepo
    description: Take away the role that somebody was given in a repository on GitHub.
    title: Revoke the direct access of {{ input.who.name }} to {{ related.repo.full_name }}
    input: { who: { type: person }, repo: *repo }
    related:
      repo: *repoRead
      direct: *collaborators
      invitations:
        request: GET /repos/{{ settings.org }}/{{ input.repo }}/invitations?per_page=100
        pages: all
    alreadyDone: >-
      current.permission == "none" && !related.direct.exists(each, each.id == current.user.id) &&
      !related.invitations.exists(each, each.invitee != null && each.invitee.id == current.user.id)
    require:
      - that: '!related.invitations.exists(each, each.invitee != null && each.invitee.id == current.user.id)'
        otherwise: "{{ input.who.name }} has an open invitation. Cancel it in the repository's access settings."
      - that: related.direct.exists(each, each.id == current.user.id)
        otherwise: >-
          {{ input.who.name }} has no role of their own here. Their {{ current.role_name }} access comes from a team or
          the organization, or the repository is public.
    reliesOn: [related.repo.id, current.user.id]
    show:
      - *account
      - { label: Role, from: '{{ current.role_name }}', to: only what teams and the organization give }
      - { label: Their fork, to: GitHub may delete it. }
    write:
      request: DELETE /repos/{{ settings.org }}/{{ input.repo }}/collaborators/{{ input.who.attributes.github }}
      condition: none
    verify:
      read: *collaborators
      that: '!after.exists(each, each.id == current.user.id)'
      within: 2m # GitHub finishes a removal in the background.
    done: '{{ current.user.login }} has no role of their own there now. Teams and the organization may still give access.'
    undo:
      tool: grant_repository_access
      with: { who: '{{ input.who }}', repo: '{{ input.repo }}', role: '{{ current.role_name }}' }

  # It has no undo, since GitHub can only invite somebody back.
  remove_member:
    description: Remove somebody from the organization on GitHub, and so from all its teams and repositories.
    title: Remove {{ input.who.name }} from the GitHub organization {{ settings.org }}
    input: { who: { type: person } }
    resource: members/{{ input.who.attributes.github }}
    read: GET /orgs/{{ settings.org }}/memberships/{{ input.who.attributes.github }}
    missing: [404]
    related:
      user: *userRead
      outsiders: { request: 'GET /orgs/{{ settings.org }}/outside_collaborators?per_page=100', pages: all }
    alreadyDone: current == null && !related.outsiders.exists(each, each.id == related.user.id)
    require:
      - that: current != null
        otherwise: '{{ input.who.name }} is an outside collaborator. Revoke their access to each repository.'
    reliesOn: [related.user.id, current.role]
    show:
      - *account
      - label: Role in the organization
        from: '{{ current.state == "pending" ? "invited" : current.role == "admin" ? "owner" : current.role }}'
        to: not a member
      - { label: Their forks of private repositories, to: GitHub may delete them. }
    link: '{{ related.user.html_url }}'
    write:
      request: DELETE /orgs/{{ settings.org }}/memberships/{{ input.who.attributes.github }}
      condition: none
    verify: { that: after == null, within: 2m }
    done: '{{ related.user.login }} is no longer in {{ settings.org }}.'

  # The commit is the version: GitHub refuses the merge if the branch has moved on from it.
  merge_pull_request:
    description: Merge a pull request on GitHub whose latest commit has an approving review.
    title: 'Merge {{ current.base.repo.name }}#{{ current.number }}: {{ current.title }}'
    input:
      pull:
        type: string
        title: Pull request
        description: The pull request's address.
        pattern: '^https?://[^/]+/[\w-]+/[\w.-]+/pull/[0-9]+$'
        maxLength: 300
        examples: ['https://github.com/acme/shop/pull/12']
        options:
          { tool: find_pull_requests, search: q, items: items, value: html_url, label: [title, html_url] }
      method: { type: string, enum: [merge, squash, rebase], default: merge }
    resource: repos/{{ input.pull.split("/")[4] }}/pulls/{{ input.pull.split("/")[6] }}
    read: GET /repos/{{ settings.org }}/{{ input.pull.split("/")[4] }}/pulls/{{ input.pull.split("/")[6] }}
    related:
      reviews:
        request: GET /repos/{{ settings.org }}/{{ current.base.repo.name }}/pulls/{{ current.number }}/reviews?per_page=100
        pages: all
    require:
      - that: current.html_url.lowerAscii() == input.pull.lowerAscii()
        otherwise: That is not the address of a pull request in {{ settings.org }}.
      - { that: current.state == "open", otherwise: The pull request is already merged or closed. }
      # `mergeable` is null while GitHub works it out.
      - { that: '!current.draft && current.mergeable != false', otherwise: It is a draft or has conflicts. }
      # Anyone may review a public repository, so only the reviews of members and collaborators count.
      - that: >-
          related.reviews.exists(review, review.state == "APPROVED" && review.commit_id == current.head.sha &&
          review.author_association in ["OWNER", "MEMBER", "COLLABORATOR"])
        otherwise: No member or collaborator has approved the latest commit. Ask for a review first.
      - that: >-
          !related.reviews.exists(review, review.state == "CHANGES_REQUESTED" && review.user != null &&
          review.author_association in ["OWNER", "MEMBER", "COLLABORATOR"] &&
          !related.reviews.exists(later, later.state == "APPROVED" && later.user != null &&
          later.user.id == review.user.id && later.submitted_at >= review.submitted_at && later.id > review.id))
        otherwise: A reviewer has asked for changes, and has not approved since.
    reliesOn: [current.head.sha, current.base.ref]
    version: current.head.sha
    show:
      - { label: Branch, to: '{{ current.head.ref }} into {{ current.base.ref }}' }
      - { label: Reviewed commit, to: '{{ current.head.sha }}' }
      - { label: Method, to: '{{ input.method }}' }
    link: '{{ current.html_url }}'
    write:
      request: PUT /repos/{{ settings.org }}/{{ current.base.repo.name }}/pulls/{{ current.number }}/merge
      body: { sha: '{{ version }}', merge_method: '{{ input.method }}' }
      condition: version
      conflict: response.status == 409
      refused: response.status in [400, 401, 403, 404, 405, 422]
    verify:
      # `sha` does not pin the base branch.
      that: after.merged && after.head.sha == current.head.sha && after.base.ref == current.base.ref
    done: '{{ current.base.repo.name }}#{{ current.number }} is merged into {{ current.base.ref }}.'
    runbook: Open the pull request, and see whether it was merged, at which commit and into which branch.

  # Each repeat starts another run, so the run carries the operation's id in its name and is looked for.
  run_workflow:
    description: Run a GitHub Actions workflow, and report how it ended.
    title: Run {{ current.name }} in {{ input.repo }} on {{ input.ref }}
    input:
      repo: *repo
      workflow:
        type: string
        pattern: '^[\w.-]+\.ya?ml$'
        maxLength: 100
        description: The name of the workflow's file.
        examples: [deploy.yml]
      ref: { type: string, minLength: 1, maxLength: 200, default: main, description: A branch or tag. }
      inputs:
        type: array
        items: { type: string, pattern: '^[\w-]+=.*$', maxLength: 500, examples: [environment=staging] }
        maxItems: 23 # GitHub takes 25, and two are Countersign's.
        default: []
        description: The workflow's inputs, each as NAME=VALUE.
    resource: repos/{{ input.repo }}/workflows/{{ input.workflow }}
    read: GET /repos/{{ settings.org }}/{{ input.repo }}/actions/workflows/{{ input.workflow }}
    related:
      commits:
        request: GET /repos/{{ settings.org }}/{{ input.repo }}/commits?sha={{ input.ref }}&per_page=1
        pages: first
    require:
      - { that: current.state == "active", otherwise: That workflow is switched off. }
      - that: '!input.inputs.exists(each, each.lowerAscii().startsWith("countersign_"))'
        otherwise: Countersign sets the inputs that begin with countersign_. Leave them out.
    reliesOn: [current.id, 'related.commits[0].sha']
    show:
      - { label: Workflow, to: '{{ current.path }}' }
      - { label: Commit, to: '{{ related.commits[0].sha }}' }
      - { label: Its message, to: '{{ related.commits[0].commit.message.split("\n")[0] }}' }
      - { label: Inputs, to: '{{ size(input.inputs) > 0 ? dyn(input.inputs) : "none" }}' }
    link: '{{ result.html_url }}'
    write:
      request: POST /repos/{{ settings.org }}/{{ input.repo }}/actions/workflows/{{ current.id }}/dispatches
      body:
        ref: '{{ input.ref }}'
        return_run_details: true
        inputs: >-
          {{ keyValues(input.inputs +
          ["countersign_operation=" + operation.id, "countersign_commit=" + related.commits[0].sha]) }}
      condition: none
    verify:
      read: GET /repos/{{ settings.org }}/{{ input.repo }}/actions/runs/{{ result.workflow_run_id }}
      that: after.conclusion == "success" && after.head_sha == related.commits[0].sha
      failed: after.status == "completed" && after.conclusion != "success"
      within: 1h
    reconcile:
      read:
        request: GET /repos/{{ settings.org }}/{{ input.repo }}/actions/workflows/{{ current.id }}/runs?event=workflow_dispatch&per_page=100
        pages: first
      applied: found.workflow_runs.exists(run, run.display_title.contains(operation.id))
      result: >-
        found.workflow_runs.filter(run, run.display_title.contains(operation.id))
        .map(run, {"workflow_run_id": run.id, "html_url": run.html_url})[0]
    done: Run {{ after.run_number }} of {{ current.name }} succeeded.
    failed: Run {{ after.run_number }} of {{ current.name }} ended with {{ after.conclusion }}.
    runbook: Look in the repository's Actions for a run with this operation's id in its name, and compare its commit with the card's.

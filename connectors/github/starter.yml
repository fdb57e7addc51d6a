# GitHub. What the tools do, and the permissions that they need: connectors/github/README.md in the package.
# Each person needs attributes: { github: LOGIN } under `people`.
targets:
  github:
    connector: github
    org: ${GITHUB_ORG}
    appId: ${GITHUB_APP_ID}
    privateKey: ${GITHUB_PRIVATE_KEY} # or { file: github.pem }
    # url: https://github.example.com/api/v3

tools:
  github_find_teams: { target: github, use: find_teams }
  github_find_repositories: { target: github, use: find_repositories }
  github_find_pull_requests: { target: github, use: find_pull_requests }
  # To offer only some teams, add: input: { team: { enum: [platform, support] } }
  github_add_team_member: { target: github, use: add_team_member }
  github_remove_team_member: { target: github, use: remove_team_member }
  github_grant_repository_access: { target: github, use: grant_repository_access }
  github_revoke_repository_access: { target: github, use: revoke_repository_access }
  github_remove_member: { target: github, use: remove_member }
  github_merge_pull_request: { target: github, use: merge_pull_request }
  # A workflow must take two inputs from Countersign. The connector's page has the lines for it.
  github_run_workflow: { target: github, use: run_workflow }

plans:
  github_join_team_for:
    description: Add somebody to a team on GitHub for some hours.
    title: Add {{ input.who.name }} to the GitHub team {{ input.team }} for {{ input.hours }} h
    input:
      who: { type: person, default: me }
      team: { type: string, options: { tool: github_find_teams, value: slug, label: name } }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - {
          id: grant,
          tool: github_add_team_member,
          with: { who: '{{ input.who }}', team: '{{ input.team }}' },
        }
      - { id: revoke, undo: grant, after: '{{ input.hours }}h' }

  github_repository_access_for:
    description: Give somebody a role in a repository on GitHub for some hours.
    title: Give {{ input.who.name }} {{ input.role }} access to {{ input.repo }} for {{ input.hours }} h
    input:
      who: { type: person, default: me }
      repo:
        { type: string, options: { tool: github_find_repositories, search: q, items: items, value: name } }
      role: { type: string, enum: [read, triage, write, maintain, admin] }
      hours: { type: integer, minimum: 1, maximum: 72 }
    steps:
      - id: grant
        tool: github_grant_repository_access
        with: { who: '{{ input.who }}', repo: '{{ input.repo }}', role: '{{ input.role }}' }
      - { id: revoke, undo: grant, after: '{{ input.hours }}h' }

policy:
  # Staff see the names of all repositories that the App is installed on, and the titles of their pull requests.
  - name: github-ask
    tools:
      - github_find_teams
      - github_find_repositories
      - github_find_pull_requests
      - github_add_team_member
      - github_remove_team_member
      - github_grant_repository_access
      - github_revoke_repository_access
      - github_merge_pull_request
      - github_run_workflow
    allow: [staff]
  # Only approvers may ask to remove somebody from the organization. Another of them must then approve.
  - { name: github-members, tools: [github_remove_member], allow: [approvers] }
  - name: github-approve
    tools:
      - github_add_team_member
      - github_remove_team_member
      - github_grant_repository_access
      - github_revoke_repository_access
      - github_remove_member
      - github_merge_pull_request
      - github_run_workflow
    approval: { from: [approvers], expires: 4h }

# Jira Cloud. What the tools do, and the permissions that they need: connectors/jira/README.md in the package.
targets:
  jira:
    connector: jira
    site: ${JIRA_SITE} # such as https://acme.atlassian.net
    cloudId: ${JIRA_CLOUD_ID}
    clientId: ${JIRA_CLIENT_ID}
    clientSecret: ${JIRA_CLIENT_SECRET}

tools:
  jira_find_issues: { target: jira, use: find_issues }
  jira_find_projects: { target: jira, use: find_projects }
  jira_list_issue_types: { target: jira, use: list_issue_types }
  jira_list_statuses: { target: jira, use: list_statuses }
  jira_create_issue: { target: jira, use: create_issue }
  jira_add_comment: { target: jira, use: add_comment }
  jira_delete_comment: { target: jira, use: delete_comment }
  jira_transition_issue: { target: jira, use: transition_issue }

policy:
  # Staff see the summary of every issue that the service account can see, so keep it out of confidential projects.
  - name: jira-read
    tools: [jira_find_issues, jira_find_projects, jira_list_issue_types, jira_list_statuses]
    allow: [staff]
  - name: jira-ask
    tools: [jira_create_issue, jira_add_comment, jira_delete_comment, jira_transition_issue]
    allow: [staff]
  - name: jira-approve
    tools: [jira_create_issue, jira_add_comment, jira_delete_comment, jira_transition_issue]
    approval: { from: [approvers], expires: 24h }

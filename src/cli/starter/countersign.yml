# yaml-language-server: $schema=countersign.schema.json
# A value such as ${SLACK_BOT_TOKEN} comes from the environment. After a change, run `countersign check`.
format: 1
tenant: company # Names your data in the database. Choose it before the first start.

slack:
  botToken: ${SLACK_BOT_TOKEN}
  appToken: ${SLACK_APP_TOKEN}
  apiUrl: ${SLACK_API_URL:-https://slack.com/api/}

# With a model, people can ask in plain language. Without one, they type commands.
# model:
#   name: ${OPENAI_MODEL}
#   apiKey: ${OPENAI_API_KEY}

channels:
  ops: { slack: '${SLACK_CHANNEL}' } # The id at the foot of the channel's details.

# Ids are under "Copy member ID" in a profile. Nobody can approve their own request.
people:
  requester: { name: Requester, slack: '${SLACK_REQUESTER}', groups: [staff] }
  approver: { name: Approver, slack: '${SLACK_APPROVER}', groups: [staff, approvers] }

# Who hears of a change whose outcome is unknown, and who may settle it.
reconciliation: { channel: ops, resolvers: [approvers] }

# The systems that the bot may change. This one is Slack itself, so that you need no other to begin.
targets:
  workspace:
    adapter: http
    baseUrl: ${SLACK_API_URL:-https://slack.com/api/}
    auth: { bearer: '${SLACK_BOT_TOKEN}' }

# What may be done there. To try it, write: @Countersign run announce text="Hello, everyone"
tools:
  announce:
    description: Posts an announcement in the ops channel.
    title: Post an announcement
    target: workspace
    input:
      text: { type: string, maxLength: 200, pattern: '^[^<>]+$' } # Without < and >, it mentions nobody.
    resource: announcements/{{ input.text }} # One change at a time holds this.
    write:
      request: POST /chat.postMessage
      body: { channel: '${SLACK_CHANNEL}', text: '{{ input.text }}', mrkdwn: false }
      condition: none
    verify: # It is completed only once it has been read back.
      read: GET /conversations.history?channel=${SLACK_CHANNEL}&latest={{ result.ts }}&inclusive=true&limit=1
      that: after.messages.exists(message, message.ts == result.ts)

# Who may ask, and who must approve. Whatever no rule allows is refused.
policy:
  - { name: staff-ask, tools: [announce], allow: [staff] }
  - { name: one-approver, tools: [announce], approval: { from: [approvers], expires: 4h } }

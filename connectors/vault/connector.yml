title: Vault
description: Hand out a short-lived token, shown to the requester alone, and revoke it.

credentials: |
  In Vault, create a token role for each kind of token that people may ask for, and a token for Countersign:
    vault write auth/token/roles/deploy allowed_policies=deploy orphan=true
    vault policy write countersign - <<END
    path "auth/token/roles"           { capabilities = ["list"] }
    path "auth/token/roles/deploy"    { capabilities = ["read"] }
    path "auth/token/create/deploy"   { capabilities = ["update"] }
    path "auth/token/lookup-accessor" { capabilities = ["update"] }
    path "auth/token/revoke-accessor" { capabilities = ["update"] }
    END
    vault token create -policy=countersign -orphan -period=768h
  Countersign does not renew that token. Run "vault token renew" for it before its period ends.

settings:
  url: { description: Vault's address., type: url }
  token: { description: The token with which Countersign signs in., secret: true }
  namespace: { description: A namespace of Vault Enterprise., optional: true }

target:
  adapter: http
  baseUrl: '{{ settings.url }}/v1'
  headers: { X-Vault-Namespace: '{{ settings.namespace }}' }
  auth: { header: { name: X-Vault-Token, value: '{{ settings.token }}' } }

doctor:
  - read: { request: GET /auth/token/lookup-self, pages: none }
    otherwise: The token may have expired. Create another.
  - read:
      request: POST /sys/capabilities-self
      body: { paths: [auth/token/lookup-accessor] }
      pages: none
    that: '"update" in current.data.capabilities || "root" in current.data.capabilities'
    otherwise: The token could not read back what it makes. Allow it `update` on auth/token/lookup-accessor.

tools:
  find_roles:
    description: List the roles for which Vault can make a token.
    read: { request: GET /auth/token/roles?list=true, pages: none }
    missing: [404]
    expose: [data.keys]

  create_token:
    description: Get a short-lived Vault token with the policies of a role.
    title: Vault token as {{ input.role }} for {{ input.minutes }} minutes
    input:
      role: { type: string, maxLength: 100, options: { tool: find_roles, items: data.keys } }
      minutes: { type: integer, minimum: 5, maximum: 720, default: 30 }
      reason: { type: string, maxLength: 500, description: What the token is for. }
    resource: roles/{{ input.role }}/tokens
    read: { request: 'GET /auth/token/roles/{{ input.role }}', pages: none }
    missing: [404]
    require:
      - { that: current != null, otherwise: 'Vault has no token role {{ input.role }}.' }
      - that: size(current.data.allowed_policies) > 0
        otherwise: That role has no allowed_policies, so its tokens would get the policies of Countersign's own.
      - that: '!current.data.token_type.contains("batch")'
        otherwise: That role makes batch tokens, which can be neither read back nor revoked.
    reliesOn: [current.data.allowed_policies, current.data.token_no_default_policy]
    show:
      - label: Policies
        to: '{{ current.data.allowed_policies.join(", ") }}{{ current.data.token_no_default_policy ? "" : ", and default" }}'
      - { label: Valid for at most, to: '{{ input.minutes }} minutes' }
    write:
      request: POST /auth/token/create/{{ input.role }}
      body:
        # Named, so that a role which is widened at the last moment adds nothing.
        policies: '{{ current.data.allowed_policies }}'
        ttl: '{{ input.minutes }}m'
        # A role's period overrides `ttl`, but not this.
        explicit_max_ttl: '{{ input.minutes }}m'
        renewable: false
        meta: { requester: '{{ requester.id }}', operation: '{{ operation.id }}' }
      condition: none
    verify:
      read:
        request: POST /auth/token/lookup-accessor
        body: { accessor: '{{ result.auth.accessor }}' }
        pages: none
      that: after.data.meta.operation == operation.id && after.data.creation_ttl <= input.minutes * 60
    done: 'The token has the policies {{ after.data.policies.join(", ") }}. It lasts {{ after.data.creation_ttl / 60 }} minutes.'
    reveal: { label: Token, value: '{{ result.auth.client_token }}', within: 5m }
    runbook: >-
      Nobody has seen this token, and it expires by itself. To find it, look up the accessors under
      auth/token/accessors for one whose meta.operation is this operation's id.
    undo: { tool: revoke_token, with: { accessor: '{{ result.auth.accessor }}' } }

  revoke_token:
    description: Revoke a token that Countersign has handed out, before it expires.
    title: Revoke the {{ current.data.role }} token of {{ current.data.meta.requester }}
    input:
      accessor: { type: string, pattern: '^[A-Za-z0-9.]{20,40}$', description: The token's accessor. }
    resource: accessors/{{ input.accessor }}
    read:
      request: POST /auth/token/lookup-accessor
      body: { accessor: '{{ input.accessor }}' }
      pages: none
    # Vault's answer for a token that is gone. A 403 may be about Countersign's own token, and so proves nothing.
    missing: [400]
    alreadyDone: current == null
    require:
      - that: current.data.meta != null && has(current.data.meta.operation) && has(current.data.meta.requester)
        otherwise: Countersign did not hand out that token, so revoke it in Vault.
    reliesOn: [current.data.meta.operation]
    show:
      - { label: Policies that it loses, to: '{{ current.data.policies.join(", ") }}' }
    write:
      request: POST /auth/token/revoke-accessor
      body: { accessor: '{{ input.accessor }}' }
      condition: none
    verify: { that: after == null }
    done: The token no longer works.

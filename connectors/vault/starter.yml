# Vault. The package's connectors/vault/README.md says what each tool does.
targets:
  vault:
    connector: vault
    url: ${VAULT_ADDR} # such as https://vault.example.com:8200
    # Not VAULT_TOKEN, which in your shell may be your own. { file: PATH } works too.
    token: ${VAULT_COUNTERSIGN_TOKEN}

tools:
  vault_find_roles: { target: vault, use: find_roles }
  vault_create_token:
    target: vault
    use: create_token
    input:
      minutes: { maximum: 60 } # The connector allows up to 720.
  vault_revoke_token: { target: vault, use: revoke_token }

# Every token needs the approval of somebody other than the requester.
# For a stricter rule on one role, add one with: when: input.role == "deploy"
policy:
  - { name: vault-ask, tools: [vault_find_roles, vault_create_token, vault_revoke_token], allow: [staff] }
  - {
      name: vault-approve,
      tools: [vault_create_token, vault_revoke_token],
      approval: { from: [approvers], expires: 1h },
    }

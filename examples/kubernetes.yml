# Kubernetes: show, scale, restart, update and roll back Deployments. Run against a real API server.
#
#   KUBECONFIG   the path of a kubeconfig with one context. Inside the cluster, write inCluster: true instead.
#
# kubernetes/rbac.yaml gives the bot the rights that it needs in one namespace.
format: 1
tenant: acme

slack:
  botToken: ${SLACK_BOT_TOKEN}
  signingSecret: ${SLACK_SIGNING_SECRET}

channels:
  ops: { slack: C0OPS }

people:
  mia: { name: Mia Sommer, slack: U0MIA, groups: [developers] }
  lena: { name: Lena Ortiz, slack: U0LENA, groups: [developers, sre] }
  noah: { name: Noah Berg, slack: U0NOAH, groups: [developers, sre] }
  omar: { name: Omar Haddad, slack: U0OMAR, groups: [ops] }

reconciliation: { channel: ops, resolvers: [ops] }

targets:
  cluster:
    adapter: kubernetes
    kubeconfig: ${KUBECONFIG}
    namespaces: [shop]

tools:
  deployment_status: { target: cluster, use: status }
  restart: { target: cluster, use: restart }
  roll_back: { target: cluster, use: roll_back }
  scale:
    target: cluster
    use: scale
    input:
      replicas: { maximum: 20 }
  set_image:
    target: cluster
    use: set_image
    require:
      - that: input.image.startsWith("registry.example/")
        otherwise: Only images from registry.example may be rolled out.

policy:
  - name: developers-may-ask
    tools: [deployment_status, scale, restart, set_image, roll_back]
    allow: [developers]

  - name: sre-approves
    tools: [scale, restart, set_image, roll_back]
    approval: { from: [sre], expires: 1h }

  - name: switching-off-needs-two
    tools: [scale]
    when: input.replicas == 0
    approval: { from: [sre], count: 2 }

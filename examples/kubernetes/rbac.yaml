# All that the ready tools need. Repeat the Role and its binding for each namespace in the target's `namespaces`.
apiVersion: v1
kind: ServiceAccount
metadata: { name: countersign, namespace: shop }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: countersign, namespace: shop }
rules:
  - { apiGroups: [apps], resources: [deployments], verbs: [get, patch] }
  - { apiGroups: [apps], resources: [replicasets], verbs: [get, list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: countersign, namespace: shop }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: countersign }
subjects:
  - { kind: ServiceAccount, name: countersign, namespace: shop }

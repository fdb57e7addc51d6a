# It expects a ConfigMap and a Secret, both named countersign. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [web.yaml, worker.yaml]
images:
  # Where you pushed the image that you built.
  - { name: countersign, newName: registry.example/countersign, newTag: 0.1.0 }

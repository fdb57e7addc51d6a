apiVersion: apps/v1
kind: Deployment
metadata:
  name: countersign-web
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: countersign, role: web }
  template:
    metadata:
      labels: { app: countersign, role: web }
    spec:
      # The pause below, and then the 22 s that stopping may take.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: countersign, role: web }
      containers:
        - name: countersign
          image: countersign
          args: [start, --role, web]
          envFrom:
            - secretRef: { name: countersign }
          ports:
            - { name: http, containerPort: 3000 }
          # The port opens after migrating, which may take a while.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          # Not /readyz: a restart mends no outage of Postgres, and would cut writes short.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Requests keep coming until every proxy has heard that the pod is going.
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/countersign, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: countersign } }
        - { name: tmp, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: countersign-web
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: countersign, role: web }
---
apiVersion: v1
kind: Service
metadata:
  name: countersign
spec:
  selector: { app: countersign, role: web }
  ports:
    - { name: http, port: 80, targetPort: http }

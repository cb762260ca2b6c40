# The built-in agents, for workers to reach as grpc://agents:9000/NAME.
apiVersion: v1
kind: Service
metadata:
  name: agents
spec:
  selector: {app: palestra-agents}
  ports:
    - {name: grpc, port: 9000}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: agents
spec:
  replicas: 1
  selector:
    matchLabels: {app: palestra-agents}
  template:
    metadata:
      labels: {app: palestra-agents}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: agents
          image: palestra
          args: [agent, serve, --listen, "0.0.0.0:9000"]
          ports:
            - {name: grpc, containerPort: 9000}
          readinessProbe:
            grpc: {port: 9000}
            timeoutSeconds: 5
          livenessProbe:
            grpc: {port: 9000}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}

apiVersion: v1
kind: Service
metadata:
  name: referee
spec:
  selector: {app: palestra-referee}
  ports:
    - {name: grpc, port: 7400}
    - {name: web, port: 7401}
    - {name: queue, port: 7402}
---
# There is only ever one referee, since it owns its database.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: referee
spec:
  serviceName: referee
  replicas: 1
  selector:
    matchLabels: {app: palestra-referee}
  template:
    metadata:
      labels: {app: palestra-referee}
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
        - name: referee
          image: palestra
          args: [serve, --listen, "0.0.0.0:7400", --self-signed, --cores, "0"]
          env:
            # A folder of its own making, which it can keep private.
            - {name: PALESTRA_DATA, value: /data/palestra}
          ports:
            - {name: grpc, containerPort: 7400}
            - {name: web, containerPort: 7401}
            - {name: queue, containerPort: 7402}
          # Kubernetes' gRPC probes do not speak TLS.
          startupProbe:
            tcpSocket: {port: grpc}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            tcpSocket: {port: grpc}
          livenessProbe:
            tcpSocket: {port: grpc}
            failureThreshold: 6
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 2Gi}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}

# Workers keep nothing, so any number may come and go:
#   kubectl -n palestra scale deployment worker --replicas 10
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 2
  selector:
    matchLabels: {app: palestra-worker}
  template:
    metadata:
      labels: {app: palestra-worker}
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
        - name: worker
          image: palestra-worker
          args: [worker, --server, "referee:7400", --cores, "2"]
          env:
            - name: PALESTRA_TOKEN
              valueFrom:
                secretKeyRef: {name: worker, key: token}
            - name: PALESTRA_PIN
              valueFrom:
                secretKeyRef: {name: worker, key: pin}
          # A node without Landlock shows as a pod that never starts. A worker listens
          # on nothing, and if it hangs, its matches go to another.
          startupProbe:
            exec:
              command: [sh, -c, "palestra doctor | grep -q 'is confined'"]
            timeoutSeconds: 60
            periodSeconds: 20
          # Agents are on the clock, so the cores are reserved and never throttled.
          resources:
            requests: {cpu: "2", memory: 5Gi}
            limits: {memory: 5Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: cache, mountPath: /cache}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 8Gi}}
        - {name: cache, emptyDir: {sizeLimit: 2Gi}}

# A manager that scales the Deployment in worker.yaml. Apply both in the workers' namespace. First:
#   kubectl create secret generic queue-autoscale \
#     --from-literal=redis-url=redis://redis:6379 --from-literal=token="$(openssl rand -hex 24)"
apiVersion: v1
kind: ConfigMap
metadata:
  name: queue-autoscale
data:
  queue-autoscale.yaml: |
    app: shop
    state_dir: ${STATE_DIR}
    connections:
      main:
        driver: sidekiq
        url: ${REDIS_URL}
        fleet: {kubernetes: "deployment/{queue}"}
    queues:
      emails:
        sla: {target_seconds: 30}
        workers: {min: 0, max: 4, concurrency: 5}
    # A lease in Redis elects the one writer. Pauses and what was learned outlive the pod there too.
    cluster: {enabled: true}
    http: {listen: "${LISTEN}", token: "${TOKEN}"}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: queue-autoscale
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: queue-autoscale
rules:
  # For StatefulSets, write statefulsets in both rules, and drop the last.
  - {apiGroups: [apps], resources: [deployments], verbs: [list]}
  - {apiGroups: [apps], resources: [deployments/scale], verbs: [get, patch], resourceNames: [emails]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  # Marks idle pods, so that they go first. It allows other changes to pods too, and may be dropped.
  - {apiGroups: [""], resources: [pods], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: queue-autoscale
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: queue-autoscale}
subjects:
  - {kind: ServiceAccount, name: queue-autoscale}
---
apiVersion: apps/v1
# Unlike a Deployment, it starts no successor until the old pod is gone.
kind: StatefulSet
metadata:
  name: queue-autoscale
spec:
  # A second one stands by.
  replicas: 1
  serviceName: queue-autoscale
  selector:
    matchLabels:
      app.kubernetes.io/name: queue-autoscale
  template:
    metadata:
      labels:
        app.kubernetes.io/name: queue-autoscale
    spec:
      serviceAccountName: queue-autoscale
      # The Service's name would otherwise become QUEUE_AUTOSCALE_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: manager
          # Built from the Dockerfile beside this file.
          image: queue-autoscale
          imagePullPolicy: IfNotPresent
          args: [run, --log-format, json]
          env:
            - {name: STATE_DIR, value: /var/lib/queue-autoscale}
            - {name: LISTEN, value: "0.0.0.0:9464"}
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: {name: queue-autoscale, key: redis-url}
            - name: TOKEN
              valueFrom:
                secretKeyRef: {name: queue-autoscale, key: token}
          ports:
            - {name: http, containerPort: 9464}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: config, mountPath: /etc/queue-autoscale}
            - {name: state, mountPath: /var/lib/queue-autoscale}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: queue-autoscale}}
        - {name: tmp, emptyDir: {}}
  # Keeps the history when the pod is replaced.
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: queue-autoscale
spec:
  selector:
    app.kubernetes.io/name: queue-autoscale
  ports:
    - {name: http, port: 9464, targetPort: http}

# Each pod is one host of a cluster. First:
#   kubectl create secret generic queue-autoscale \
#     --from-literal=redis-url=redis://redis:6379 --from-literal=token="$(openssl rand -hex 24)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: queue-autoscale
spec:
  # No replicas: KEDA sets them, and each apply would undo that.
  selector:
    matchLabels:
      app.kubernetes.io/name: queue-autoscale
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: queue-autoscale
    spec:
      # Longer than the manager waits for jobs, by default an hour. A drained pod ends at once.
      terminationGracePeriodSeconds: 3660
      automountServiceAccountToken: false
      # The Service's name would otherwise become QUEUE_AUTOSCALE_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
      containers:
        - name: manager
          # Built from ../container. Setting "command" would bypass its entrypoint.
          image: queue-autoscale-example
          imagePullPolicy: IfNotPresent
          args: [queue-autoscale, run, --log-format, json]
          env:
            - name: QUEUE_AUTOSCALE_CLUSTER_ENABLED
              value: "true"
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: {name: queue-autoscale, key: redis-url}
            - name: QUEUE_AUTOSCALE_HTTP_TOKEN
              valueFrom:
                secretKeyRef: {name: queue-autoscale, key: token}
          ports:
            - {name: http, containerPort: 9464}
          # The manager fills its limits. Without them, every pod would count the whole node as its own.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
          # Patient, so that the entrypoint can replace a crashed manager first.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 9
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: state, mountPath: /var/lib/queue-autoscale}
      volumes:
        # The history lasts as long as the pod. Two pods must never share a state directory.
        - {name: state, emptyDir: {sizeLimit: 1Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: queue-autoscale
  labels:
    app.kubernetes.io/name: queue-autoscale
spec:
  selector:
    app.kubernetes.io/name: queue-autoscale
  ports:
    - {name: http, port: 9464, targetPort: http}

# Your own workers, one in each pod, with nothing of queue-autoscale in their image.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: emails
spec:
  # No replicas: the manager sets them, and each apply would undo that.
  selector:
    matchLabels:
      app: emails
  strategy:
    # So that a rollout adds no pods beyond the count, but for those that drain.
    rollingUpdate: {maxSurge: 0, maxUnavailable: 25%}
  template:
    metadata:
      labels:
        app: emails
    spec:
      # Above the worker's own timeout, which is Sidekiq's -t.
      terminationGracePeriodSeconds: 30
      containers:
        - name: worker
          image: shop
          # Not through a shell, which might keep SIGTERM from the worker.
          command: [bundle, exec, sidekiq, -c, "5", -t, "25", -q, emails]

# yaml-language-server: $schema=../../docs/config.schema.json
app: example
state_dir: /var/lib/queue-autoscale
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL}
    command: [./worker, "{queue}"]
queues:
  emails:
    sla: {target_seconds: 30}
    workers: {min: 0, max: 20}
http:
  listen: "0.0.0.0:9464"
  # Workers don't inherit variables that start with QUEUE_AUTOSCALE_.
  token: ${QUEUE_AUTOSCALE_HTTP_TOKEN}

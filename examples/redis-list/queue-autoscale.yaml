# yaml-language-server: $schema=../../docs/config.schema.json
app: example
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    command: [./worker, "{queue}"]
    env:
      REDIS_URL: ${REDIS_URL:-redis://localhost:6379}
queues:
  emails:
    sla: {target_seconds: 30}
    workers: {min: 0, max: 20}

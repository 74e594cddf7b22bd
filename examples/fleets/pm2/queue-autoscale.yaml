# yaml-language-server: $schema=../../../docs/config.schema.json
# pm2 stops a worker with SIGINT, and kills it after the kill_timeout in ecosystem.config.js.
app: example-pm2
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    fleet:
      set: [./scale, "{queue}", "{count}"]
      get: [./count, "{queue}"]
      grace_seconds: 600
      # pm2 returns only once the workers that it stops have ended.
      timeout_seconds: 660
queues:
  emails:
    sla: {target_seconds: 30}
    workers: {min: 0, max: 4, max_job_seconds: 540}

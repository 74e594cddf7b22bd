# yaml-language-server: $schema=../../../docs/config.schema.json
# Each queue is a service in the compose.yaml beside this file. Compose stops a container with
# SIGTERM, and kills it 10 s later. Give the service stop_grace_period: 10m.
app: shop
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    fleet:
      set: [docker, compose, up, --detach, --no-recreate, --no-deps, --scale, "{queue}={count}", "{queue}"]
      get: [sh, -c, 'ids=$(docker compose ps --quiet "$1") && echo $ids | wc -w', get, "{queue}"]
      grace_seconds: 600
      # Compose returns only once the containers that it stops have ended.
      timeout_seconds: 660
queues:
  emails:
    workers: {min: 0, max: 10, max_job_seconds: 540}

# yaml-language-server: $schema=../../../docs/config.schema.json
# Each queue is a process type of the app "shop". Heroku sends SIGTERM to every process of a dyno, and
# kills them 30 s later. Where jobs run in a child process, as Celery's and RQ's do, the signal itself
# ends the job, so write grace_seconds: 0. Counting needs jq.
app: shop
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    fleet:
      set: [heroku, "ps:scale", "{queue}={count}", --app, shop]
      get:
        - sh
        - -c
        - >-
          heroku ps --json --app shop | jq --arg type "$1"
          'map(select(.type == $type)) | {workers: length, ready: (map(select(.state == "up")) | length)}'
        - get
        - "{queue}"
      grace_seconds: 30
queues:
  emails:
    sla: {target_seconds: 60}
    workers: {min: 0, max: 10, max_job_seconds: 25}

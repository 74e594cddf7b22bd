# yaml-language-server: $schema=../../../docs/config.schema.json
# Each queue is a process group of the app "shop". Fly stops a Machine with SIGINT, and kills it 5 s
# later. In fly.toml, set kill_signal = "SIGTERM" and kill_timeout = 300, which is the most, and which
# Fly does not guarantee. Counting needs jq.
app: shop
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    fleet:
      set: [fly, scale, count, "{count}", --process-group, "{queue}", --app, shop, --yes]
      get:
        - sh
        - -c
        - >-
          fly machine list --json --app shop | jq --arg group "$1"
          'map(select(.config.metadata.fly_process_group == $group))
          | {workers: length, ready: (map(select(.state == "started")) | length)}'
        - get
        - "{queue}"
      grace_seconds: 300
      timeout_seconds: 360
queues:
  emails:
    sla: {target_seconds: 60}
    workers: {min: 0, max: 10, max_job_seconds: 240}

app: shop
state_dir: state/${HOST_NAME:-only}
connections:
  main:
    driver: command
    observe: [./observe, "{queue}"]
    command: [sleep, "600"]
queues:
  jobs: {workers: {min: 0, max: 4}}
  paused: {}
  pinned: {}
limits: {max_cpu_percent: 1000}
cluster: {redis_url: "${REDIS_URL:-redis://localhost}"}

# yaml-language-server: $schema=../../docs/config.schema.json
app: plugin-example
plugins_dir: ./plugins
listeners: [com.example.ScalingListener]
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    command: [../redis-list/worker, "{queue}"]
    env:
      REDIS_URL: ${REDIS_URL:-redis://localhost:6379}
queues:
  emails:
    forecast:
      forecaster: com.example.CappedForecaster
      policy: com.example.AllOrNothingPolicy

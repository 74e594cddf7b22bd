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
  files:
    driver: spool
    path: ./target/spool
    command: [./worker, "target/spool/{queue}"]
queues:
  # To give it a job: echo 5 >target/spool/scans/first
  scans: {connection: files, workers: {min: 0}}
  emails:
    connection: main
    forecast:
      forecaster: com.example.CappedForecaster
      policy: com.example.AllOrNothingPolicy

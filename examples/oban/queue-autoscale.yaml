# Oban on PostgreSQL. The app reads QUEUES in config/runtime.exs; see docs/job-tables.md.
app: shop
connections:
  main:
    driver: sql
    url: ${DATABASE_URL}
    directory: /srv/shop/current
    command: [bin/shop, start]
    env:
      QUEUES: "{queue}"
      # Nodes on one host need names of their own.
      RELEASE_NODE: "shop-{queue}-{slot}"
    # Scheduled and retryable jobs count once due, since only a running node makes them available.
    query: >
      SELECT count(*) FILTER (WHERE state <> 'executing') AS backlog,
        extract(epoch FROM timezone('UTC', now()) - min(scheduled_at) FILTER (WHERE state <> 'executing')) AS oldest_age_seconds,
        count(*) FILTER (WHERE state = 'executing') AS in_flight
      FROM oban_jobs
      WHERE queue = :queue AND state IN ('available', 'scheduled', 'retryable', 'executing')
        AND (state = 'executing' OR scheduled_at <= timezone('UTC', now()))
sla_defaults:
  # The queue's limit in the app.
  workers: {concurrency: 10}
queues:
  # Cron and Lifeline run inside a node, so one is kept.
  default: {workers: {min: 1}}
  mailers: {workers: {min: 0}}

# River on PostgreSQL. The program must stop softly on SIGTERM; see docs/job-tables.md.
app: shop
connections:
  main:
    driver: sql
    url: ${DATABASE_URL}
    directory: /srv/shop/current
    command: [bin/worker, "{queue}"]
    # Scheduled and retryable jobs count once due, since only a running client makes them available.
    query: >
      SELECT count(*) FILTER (WHERE state <> 'running') AS backlog,
        extract(epoch FROM now() - min(scheduled_at) FILTER (WHERE state <> 'running')) AS oldest_age_seconds,
        count(*) FILTER (WHERE state = 'running') AS in_flight
      FROM river_job
      WHERE queue = :queue AND state IN ('available', 'scheduled', 'retryable', 'running')
        AND (state = 'running' OR scheduled_at <= now()
          AND NOT EXISTS (SELECT FROM river_queue WHERE name = :queue AND paused_at IS NOT NULL))
sla_defaults:
  # The queue's MaxWorkers in the program.
  workers: {concurrency: 10}
queues:
  # Periodic jobs and the rescuer run inside a client, so one is kept.
  default: {workers: {min: 1}}
  mailers: {workers: {min: 0}}

# Uses every driver and every block.
app: everything
sla_defaults:
  schedules: &schedules [{days: [mon-fri], from: "08:00", to: "18:00", timezone: UTC, min: 2}]
connections:
  list: {driver: redis-list, <<: &redis {url: "redis://localhost", command: [echo, "{queue}"]}}
  stream: {driver: redis-stream, <<: *redis}
  laravel: {driver: laravel-redis, <<: *redis}
  sidekiq: {driver: sidekiq, <<: *redis}
  celery: {driver: celery, <<: *redis}
  bullmq: {driver: bullmq, <<: *redis}
  rq: {driver: rq, <<: *redis}
  laravel-table: {driver: laravel-database, url: "postgres://localhost/shop", command: [echo, "{queue}"]}
  table: {driver: sql, url: "postgres://localhost/shop", table: jobs, columns: {reserved_at: null}}
  program: {driver: command, observe: [echo, "{queue}"]}
queues:
  emails: {connection: list, schedules: *schedules, workers: {max: "${MOST:-20}"}}
groups:
  low: {connection: list, queues: [reports, exports], schedules: *schedules}
limits: {shared: {db: {queues: [emails, reports], max_workers: 12}}}
cluster: {enabled: true, redis_url: "redis://localhost"}

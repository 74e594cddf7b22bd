# Every way in which a connection's location is put together.
app: stores
queues:
  emails: {connection: list}
  "tenant-*": {connection: sidekiq}
groups:
  low: {connection: sidekiq, queues: [reports, exports]}
excluded: ["legacy-*"]
connections:
  list: {driver: redis-list, head: right, <<: &redis {url: "redis://:pw@Cache.internal/2", command: [echo, "{queue}"]}}
  stream: {driver: redis-stream, group: g, url: "rediss-sentinel://b,a:1/main/3"}
  laravel: {driver: laravel-redis, env: {APP_NAME: My Shop}, <<: *redis}
  laravel-prefixed: {driver: laravel-redis, prefix: "x_", url: "redis-cluster://b:7000,a:7000"}
  sidekiq: {driver: sidekiq, prefix: old, <<: *redis}
  celery: {driver: celery, prefix: "c.", acks_late: true, priority_steps: [0, 5], <<: *redis}
  bullmq: {driver: bullmq, <<: *redis}
  bullmq-prefixed: {driver: bullmq, prefix: "jobs:", url: "redis://[::1]"}
  rq: {driver: rq, <<: *redis}
  laravel-table: {driver: laravel-database, url: "mysql://app:pw@DB/shop", table: other}
  table: {driver: sql, url: "postgres://localhost/shop?sslmode=require", table: jobs}
  query: {driver: sql, url: "sqlite:/var/jobs.db", query: "SELECT 1 AS backlog"}
  program: {driver: command, observe: [echo, "{queue}", "--token=abcd", "${UNSET:-x}"]}
  # Since release 0.1.0, whose digests those above must keep:
  symfony: {driver: symfony, url: "postgres://app:pw@db/shop", transports: {async: default}}
  rabbitmq: {driver: rabbitmq, url: "amqps://app:pw@b;amqps://app:pw@a/shop", management_url: "https://a:15671/api/"}
  celery-rabbitmq: {driver: celery, url: "pyamqp://guest@localhost//"}
  symfony-rabbitmq: {driver: symfony, url: "amqp://localhost/%2f/messages"}
  sqs: {driver: sqs, region: eu-west-1, endpoint: "http://localhost:9324"}
  celery-sqs: {driver: celery, url: "sqs://", prefix: shop-}
  laravel-sqs: {driver: laravel-sqs, prefix: "https://sqs.eu-west-1.amazonaws.com/123456789012", suffix: -live}
  solid-queue: {driver: solid-queue, url: "sqlite3:/var/queue.sqlite3", recurring_jobs: false}
  good-job: {driver: good-job, url: "postgres://db/shop"}
  delayed-job: {driver: delayed-job, url: "mysql2://db/shop", table: later}
  pg-boss: {driver: pg-boss, url: "postgres://db/shop", schema: boss}
  graphile-worker: {driver: graphile-worker, url: "postgres://db/shop"}

# yaml-language-server: $schema=../../../docs/config.schema.json
# Each queue is a service of the cluster "shop". ECS stops a task with SIGTERM, and kills it 30 s
# later. Give the container stopTimeout: 120, which is the most that Fargate allows.
app: shop
connections:
  main:
    driver: redis-list
    url: ${REDIS_URL:-redis://localhost:6379}
    fleet:
      set: [aws, ecs, update-service, --cluster, shop, --service, "{queue}", --desired-count, "{count}",
        --query, service.desiredCount]
      get: [aws, ecs, describe-services, --cluster, shop, --services, "{queue}", --output, json,
        --query, "services[0].{workers: desiredCount, ready: runningCount}"]
      grace_seconds: 120
queues:
  emails:
    sla: {target_seconds: 180}
    workers: {min: 0, max: 10, max_job_seconds: 100}

# yaml-language-server: $schema=../../../docs/config.schema.json
# The manager only advises, and scaled-object.yaml has KEDA follow.
app: shop
connections:
  main: {driver: sidekiq, url: "${REDIS_URL}"}
queues:
  emails:
    # With kubernetes, it counts the real pods. Plain "fleet: advise" needs no access to the cluster.
    fleet: {advise: true, kubernetes: deployment/emails}
    sla: {target_seconds: 90}
    workers: {min: 0, max: 20, concurrency: 5}
http: {listen: "0.0.0.0:9464", token: "${TOKEN}"}

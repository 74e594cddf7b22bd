# Build from the unpacked archive that has a runtime:
#   docker build -f examples/container/Dockerfile -t queue-autoscale-example .
# The workers run in this container, so start from your app's image. The runtime needs glibc.
FROM debian:bookworm-slim

# redis-tools is for the example's worker.
RUN apt-get update \
  && apt-get install -y --no-install-recommends tini redis-tools \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10001 --create-home app \
  && install -d -o app -m 0700 /var/lib/queue-autoscale

COPY . /opt/queue-autoscale/
COPY examples/container/queue-autoscale.yaml examples/redis-list/worker /app/

ENV LANG=C.UTF-8 \
  PATH=/opt/queue-autoscale:$PATH \
  QUEUE_AUTOSCALE_CONFIG=/app/queue-autoscale.yaml
USER 10001
WORKDIR /app
EXPOSE 9464
# Holds the history. Name a volume for it, or each new container starts afresh.
VOLUME /var/lib/queue-autoscale
# In place of any that the base image has.
STOPSIGNAL SIGTERM

# tini reaps adopted workers, which a JVM would not. Never give it -g: only the manager may signal them.
ENTRYPOINT ["tini", "-s", "--", "/opt/queue-autoscale/examples/container/entrypoint"]
CMD ["queue-autoscale", "run"]

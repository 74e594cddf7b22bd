# The manager alone, for workers that run elsewhere. Build from the unpacked archive that has a runtime:
#   docker build -f examples/fleets/kubernetes/Dockerfile -t queue-autoscale .
FROM debian:bookworm-slim
RUN useradd --uid 10001 --create-home manager
COPY . /opt/queue-autoscale/
ENV LANG=C.UTF-8 \
  PATH=/opt/queue-autoscale:$PATH \
  QUEUE_AUTOSCALE_CONFIG=/etc/queue-autoscale/queue-autoscale.yaml
USER 10001
EXPOSE 9464
ENTRYPOINT ["queue-autoscale"]
CMD ["run"]

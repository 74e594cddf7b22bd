# Every manager reports the whole cluster's gauges, so "max by" makes one alert of them.
groups:
  - name: queue-autoscale
    rules:
      # Jobs are already late, so it fires at once. The range keeps it from flapping.
      - alert: QueueSlaBreached
        expr: max by (cluster, queue) (max_over_time(queue_autoscale_sla_breach[2m])) == 1
        labels: {severity: critical}
        annotations:
          summary: "Jobs on {{ $labels.queue }} wait longer than their SLA"

      - alert: QueueSlaAtRisk
        expr: |
          max by (cluster, queue) (queue_autoscale_sla_predicted_pickup_seconds)
            > max by (cluster, queue) (queue_autoscale_sla_target_seconds)
          unless max by (cluster, queue) (queue_autoscale_sla_breach) == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Jobs on {{ $labels.queue }} are predicted to miss their SLA"

      # What is unknown has no series.
      - alert: QueueUnobserved
        expr: |
          max by (cluster, queue) (queue_autoscale_sla_target_seconds)
          unless max by (cluster, queue) (queue_autoscale_sla_breach)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.queue }} can't be read, so its workers are held as they are"

      - alert: QueueClusterShortOfCapacity
        expr: |
          max by (cluster) (queue_autoscale_cluster_required_workers)
            > max by (cluster) (queue_autoscale_cluster_capacity)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} wants more workers than its hosts can hold"

      - alert: QueueClusterLeaderFlapping
        expr: max by (cluster) (increase(queue_autoscale_cluster_leader_changes_total[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} keeps changing its leader"

      - alert: QueueManagerCutOff
        expr: up{job="queue-autoscale"} == 1 unless on (job, instance) queue_autoscale_capacity_max_workers
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't reach its cluster's Redis, or no manager leads"

      - alert: QueueManagerDown
        expr: up{job="queue-autoscale"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't be scraped"

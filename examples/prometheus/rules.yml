# Every manager reports the whole cluster's gauges, so "max by" makes one alert of them.
groups:
  - name: queue-autoscale
    rules:
      - record: queue:late_jobs:budget
        expr: 1 - max by (cluster, queue) (queue_autoscale_sla_objective)
      - record: queue:late_jobs:ratio_rate5m
        expr: |
          max by (cluster, queue) (rate(queue_autoscale_jobs_late_total{member=""}[5m]))
            / max by (cluster, queue) (rate(queue_autoscale_jobs_picked_up_total{member=""}[5m]))
      - record: queue:late_jobs:ratio_rate30m
        expr: |
          max by (cluster, queue) (rate(queue_autoscale_jobs_late_total{member=""}[30m]))
            / max by (cluster, queue) (rate(queue_autoscale_jobs_picked_up_total{member=""}[30m]))
      - record: queue:late_jobs:ratio_rate1h
        expr: |
          max by (cluster, queue) (rate(queue_autoscale_jobs_late_total{member=""}[1h]))
            / max by (cluster, queue) (rate(queue_autoscale_jobs_picked_up_total{member=""}[1h]))
      - record: queue:late_jobs:ratio_rate6h
        expr: |
          max by (cluster, queue) (rate(queue_autoscale_jobs_late_total{member=""}[6h]))
            / max by (cluster, queue) (rate(queue_autoscale_jobs_picked_up_total{member=""}[6h]))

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

      # A burn rate of 1 uses up exactly the late jobs that the SLA's percentile allows. The long window
      # shows that it matters, and the short one that it still goes on. The limit is for low percentiles.
      - alert: QueueSlaBudgetBurningFast
        expr: |
          queue:late_jobs:ratio_rate1h > clamp_max(6 * queue:late_jobs:budget, 0.9)
            and queue:late_jobs:ratio_rate5m > clamp_max(6 * queue:late_jobs:budget, 0.9)
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the last hour's jobs on {{ $labels.queue }} were late"

      - alert: QueueSlaBudgetBurning
        expr: |
          queue:late_jobs:ratio_rate6h > queue:late_jobs:budget
            and queue:late_jobs:ratio_rate30m > queue:late_jobs:budget
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} has had more late jobs for hours than its SLA allows"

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

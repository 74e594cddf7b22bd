# promtool test rules rules.test.yml
rule_files: [rules.yml]

tests:
  - name: a breach that two managers report is one alert, which ends
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_sla_breach{cluster="shop",queue="emails",instance="a"}', values: 0 1 0+0x5}
      - {series: 'queue_autoscale_sla_breach{cluster="shop",queue="emails",instance="b"}', values: 0 1 0+0x5}
      - {series: 'queue_autoscale_sla_breach{cluster="shop",queue="reports",instance="a"}', values: 0+0x7}
    alert_rule_test:
      - {eval_time: 0m, alertname: QueueSlaBreached}
      - eval_time: 2m
        alertname: QueueSlaBreached
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop, queue: emails}
            exp_annotations: {summary: Jobs on emails wait longer than their SLA}
      - {eval_time: 4m, alertname: QueueSlaBreached}

  - name: a predicted breach warns until it is a real one
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_sla_target_seconds{cluster="shop",queue="emails"}', values: 30x5}
      - {series: 'queue_autoscale_sla_predicted_pickup_seconds{cluster="shop",queue="emails"}', values: 5 45x4}
      - {series: 'queue_autoscale_sla_breach{cluster="shop",queue="emails"}', values: 0+0x3 1 1}
    alert_rule_test:
      - {eval_time: 2m, alertname: QueueSlaAtRisk}
      - eval_time: 3m
        alertname: QueueSlaAtRisk
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop, queue: emails}
            exp_annotations: {summary: Jobs on emails are predicted to miss their SLA}
      - {eval_time: 4m, alertname: QueueSlaAtRisk}

  - name: a queue without an SLA state is unobserved
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_sla_target_seconds{cluster="shop",queue="emails"}', values: 30x6}
      - {series: 'queue_autoscale_sla_breach{cluster="shop",queue="emails"}', values: 0+0x2 stale}
    alert_rule_test:
      - {eval_time: 4m, alertname: QueueUnobserved}
      - eval_time: 5m
        alertname: QueueUnobserved
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop, queue: emails}
            exp_annotations: {summary: "emails can't be read, so its workers are held as they are"}

  - name: only a lasting shortfall warns
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_cluster_required_workers{cluster="shop"}', values: 20 45x11}
      - {series: 'queue_autoscale_cluster_capacity{cluster="shop"}', values: 20x12}
    alert_rule_test:
      - {eval_time: 10m, alertname: QueueClusterShortOfCapacity}
      - eval_time: 11m
        alertname: QueueClusterShortOfCapacity
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop}
            exp_annotations: {summary: shop wants more workers than its hosts can hold}

  - name: a few changes of leader, as in a deploy, are not flapping
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_cluster_leader_changes_total{cluster="shop"}', values: 0+1x15}
      - {series: 'queue_autoscale_cluster_leader_changes_total{cluster="calm"}', values: 0 1 2 3x12}
    alert_rule_test:
      - eval_time: 15m
        alertname: QueueClusterLeaderFlapping
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop}
            exp_annotations: {summary: shop keeps changing its leader}

  - name: a manager that is cut off is told from one that is down
    interval: 1m
    input_series:
      - {series: 'up{job="queue-autoscale",instance="well"}', values: 1x3}
      - {series: 'up{job="queue-autoscale",instance="cut"}', values: 1x3}
      - {series: 'up{job="queue-autoscale",instance="down"}', values: 0+0x3}
      - {series: 'queue_autoscale_capacity_max_workers{job="queue-autoscale",instance="well",cluster="shop"}', values: 20x3}
    alert_rule_test:
      - eval_time: 2m
        alertname: QueueManagerCutOff
        exp_alerts:
          - exp_labels: {severity: critical, job: queue-autoscale, instance: cut}
            exp_annotations: {summary: "cut can't reach its cluster's Redis, or no manager leads"}
      - eval_time: 2m
        alertname: QueueManagerDown
        exp_alerts:
          - exp_labels: {severity: critical, job: queue-autoscale, instance: down}
            exp_annotations: {summary: "down can't be scraped"}

  - name: late jobs burn the budget fast only while they go on, and a few burn none
    interval: 1m
    input_series:
      - {series: 'queue_autoscale_sla_objective{cluster="shop",queue="emails"}', values: 0.95x120}
      - {series: 'queue_autoscale_jobs_picked_up_total{cluster="shop",queue="emails"}', values: 0+100x120}
      - {series: 'queue_autoscale_jobs_late_total{cluster="shop",queue="emails"}', values: 0+50x60 3000x59}
      - {series: 'queue_autoscale_sla_objective{cluster="shop",queue="reports"}', values: 0.95x120}
      - {series: 'queue_autoscale_jobs_picked_up_total{cluster="shop",queue="reports"}', values: 0+100x120}
      - {series: 'queue_autoscale_jobs_late_total{cluster="shop",queue="reports"}', values: 0+4x120}
    alert_rule_test:
      - eval_time: 60m
        alertname: QueueSlaBudgetBurningFast
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop, queue: emails}
            exp_annotations: {summary: "50% of the last hour's jobs on emails were late"}
      - {eval_time: 70m, alertname: QueueSlaBudgetBurningFast}
      - eval_time: 70m
        alertname: QueueSlaBudgetBurning
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop, queue: emails}
            exp_annotations: {summary: emails has had more late jobs for hours than its SLA allows}
      - {eval_time: 100m, alertname: QueueSlaBudgetBurning}

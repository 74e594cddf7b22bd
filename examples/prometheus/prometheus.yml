rule_files: [rules.yml]

scrape_configs:
  # The rules know the managers by this job name.
  - job_name: queue-autoscale
    scrape_interval: 15s
    # Keeps the managers' own "cluster" label where targets have one too.
    honor_labels: true
    # With http.token:
    # authorization: {credentials_file: /etc/prometheus/queue-autoscale.token}
    static_configs:
      - targets: ["127.0.0.1:9464"]

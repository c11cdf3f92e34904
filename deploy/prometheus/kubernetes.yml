# For a Prometheus in the cluster, whose service account may list and watch pods.
rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard know the service by this job's name.
  - job_name: mechc
    scrape_interval: 15s
    kubernetes_sd_configs:
      - role: pod
    relabel_configs:
      - action: keep
        source_labels:
          - __meta_kubernetes_pod_label_app_kubernetes_io_name
          - __meta_kubernetes_pod_container_port_name
          - __meta_kubernetes_pod_phase
        regex: mechc;metrics;Running

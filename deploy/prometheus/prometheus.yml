global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard know the service by this job's name.
  - job_name: mechc
    static_configs:
      - targets: ["mechc:9464"]

global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: warta
    authorization:
      credentials_file: metrics-token  # holds WARTA_METRICS_TOKEN
    static_configs:
      - targets: ["127.0.0.1:8501"]

# promtool test rules ops/alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'warta_alert{stage="research",kind="stalled"}', values: "0 0 1 1 0+0x20"}
      - {series: 'warta_alert{stage="image",kind="growing"}', values: "0 1 0+0x20"}
      - {series: 'warta_alert{stage="scrape",kind="slow"}', values: "1+0x20"}
      - {series: 'warta_workers{job="warta"}', values: "1 0+0x20"}
      - {series: 'warta_connection_broken{connection="x"}', values: "1+0x20"}
      - {series: 'warta_spend_dollars{period="daily"}', values: "0 3.9 4+0x20"}
      - {series: 'warta_spend_cap_dollars{period="daily"}', values: "5+0x20"}
    alert_rule_test:
      - {eval_time: 1m, alertname: WartaStageStalled, exp_alerts: []}
      - eval_time: 2m
        alertname: WartaStageStalled
        exp_alerts:
          - exp_labels: {severity: critical, stage: research, kind: stalled}
            exp_annotations:
              summary: "research has had work but given nothing for ten minutes."
              runbook_url: "docs/runbook.md#research"
      - {eval_time: 4m, alertname: WartaStageStalled, exp_alerts: []}
      - eval_time: 1m
        alertname: WartaQueueGrowing
        exp_alerts:
          - exp_labels: {severity: critical, stage: image, kind: growing}
            exp_annotations:
              summary: "The queue of image has grown for five minutes."
              runbook_url: "docs/runbook.md#image"
      - {eval_time: 14m, alertname: WartaThroughputLow, exp_alerts: []}
      - eval_time: 15m
        alertname: WartaThroughputLow
        exp_alerts:
          - exp_labels: {severity: warning, stage: scrape, kind: slow}
            exp_annotations:
              summary: "scrape gives 30% less than in these hours of the past week."
              runbook_url: "docs/runbook.md#scrape"
      - {eval_time: 2m, alertname: WartaDown, exp_alerts: []}
      - eval_time: 3m
        alertname: WartaDown
        exp_alerts:
          - exp_labels: {severity: critical, job: warta}
            exp_annotations:
              summary: "Warta does not answer, or has no worker."
              runbook_url: "docs/runbook.md#workers"
      - eval_time: 5m
        alertname: WartaConnectionBroken
        exp_alerts:
          - exp_labels: {severity: critical, connection: x}
            exp_annotations:
              summary: "The x connection is set up but unusable."
              runbook_url: "docs/runbook.md#connections"
      - {eval_time: 1m, alertname: WartaSpendHigh, exp_alerts: []}
      - eval_time: 2m
        alertname: WartaSpendHigh
        exp_alerts:
          - exp_labels: {severity: warning, period: daily}
            exp_annotations:
              summary: "80% of the daily cap is spent."
              runbook_url: "docs/runbook.md#spend"

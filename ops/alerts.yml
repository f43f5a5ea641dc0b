# Warta judges stalls, growth and lulls itself, so that these alerts and its Health page agree.
# Each runbook_url is a path in Warta's repository: put the address of your copy before it.
groups:
  - name: warta
    rules:
      - alert: WartaStageStalled
        expr: warta_alert{kind="stalled"} == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.stage }} has had work but given nothing for ten minutes."
          runbook_url: "docs/runbook.md#{{ $labels.stage }}"
      - alert: WartaQueueGrowing
        expr: warta_alert{kind="growing"} == 1
        labels: {severity: critical}
        annotations:
          summary: "The queue of {{ $labels.stage }} has grown for five minutes."
          runbook_url: "docs/runbook.md#{{ $labels.stage }}"
      - alert: WartaThroughputLow
        expr: warta_alert{kind="slow"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stage }} gives 30% less than in these hours of the past week."
          runbook_url: "docs/runbook.md#{{ $labels.stage }}"
      - alert: WartaDown
        expr: up{job="warta"} == 0 or warta_workers == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Warta does not answer, or has no worker."
          runbook_url: "docs/runbook.md#workers"
      - alert: WartaConnectionBroken
        expr: warta_connection_broken == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The {{ $labels.connection }} connection is set up but unusable."
          runbook_url: "docs/runbook.md#connections"
      - alert: WartaSpendHigh
        expr: warta_spend_dollars >= 0.8 * warta_spend_cap_dollars and warta_spend_dollars > 0
        labels: {severity: warning}
        annotations:
          summary: "80% of the {{ $labels.period }} cap is spent."
          runbook_url: "docs/runbook.md#spend"

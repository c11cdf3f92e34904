# A rejection is the service doing its job, so InvalidArgument raises no alert.
groups:
  - name: mechc
    rules:
      - alert: MechcDown
        expr: absent(up{job="mechc"} == 1)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No replica of mechc can be scraped.

      - alert: MechcReplicaDown
        expr: up{job="mechc"} == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      - alert: MechcInternalErrors
        expr: >-
          sum by (grpc_method)
          (increase(grpc_server_handled_total{job="mechc", grpc_code="Internal"}[10m])) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.grpc_method }} answered INTERNAL, which is a bug. See the log."

      - alert: MechcWorkersFailing
        # One that is killed because its caller has gone, or to let a short job pass, is no fault.
        expr: >-
          sum by (cause)
          (increase(mechc_worker_restarts_total{job="mechc", cause!~"expired|preempted"}[10m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "CAD workers are being restarted: {{ $labels.cause }}. See the log."

      - alert: MechcSheddingLoad
        expr: >-
          sum by (grpc_method) (rate(grpc_server_handled_total{job="mechc",
            grpc_code=~"ResourceExhausted|DeadlineExceeded"}[5m]))
          / sum by (grpc_method) (rate(grpc_server_handled_total{job="mechc"}[5m])) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: >-
            {{ $value | humanizePercentage }} of {{ $labels.grpc_method }} calls are refused or
            run out of time.

      - alert: MechcSlowSections
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(grpc_server_handling_seconds_bucket{
            job="mechc", grpc_method="BuildSection"}[5m]))) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: One BuildSection call in a hundred takes over 100 ms.

      - alert: MechcMixedReleases
        expr: count(count by (release) (mechc_build_info{job="mechc"})) > 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: A rollout has stalled with {{ $value }} releases serving.

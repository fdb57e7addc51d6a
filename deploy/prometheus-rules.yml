# Alerts for Countersign. Every process reports the same figures, from Postgres, so each rule takes `max` over the
# instances and never `sum`. Give each tenant a scrape job of its own, with a name that begins with `countersign`.
groups:
  - name: countersign
    rules:
      - alert: CountersignDown
        expr: max by (job) (up{job=~"countersign.*"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No Countersign process answers.
          description: Check the processes and Postgres; /readyz names the cause.

      - alert: CountersignQueueLag
        expr: max by (job, kind) (countersign_queue_lag_seconds) > 60
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Work of kind {{ $labels.kind }} waits for a worker.
          description: Check that a worker runs, with the same config and key as the process that started last.

      - alert: CountersignOutcomeUnknown
        expr: max by (job) (countersign_oldest_unknown_seconds) > 30 * 60
        labels: { severity: warning }
        annotations:
          summary: An outcome has been unknown for over half an hour.
          description: It holds up other changes to its record. Settle it from its card in the ops channel.

      - alert: CountersignApprovedNotSent
        expr: max by (job) (countersign_oldest_approved_seconds) > 30 * 60
        labels: { severity: warning }
        annotations:
          summary: An approved change has waited for over half an hour.
          description: Its card says what for. "countersign operations list --state APPROVED" finds it.

      - alert: CountersignToolErrors
        expr: |
          (max by (job, tool) (sum without (outcome) (increase(countersign_attempts_total{outcome!="accepted"}[30m]))) >= 3)
            / max by (job, tool) (sum without (outcome) (increase(countersign_attempts_total[30m]))) > 0.2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over a fifth of the writes of {{ $labels.tool }} are not accepted.
          description: Check its target. "countersign operations show" has each attempt's error.

      - alert: CountersignVerificationFailing
        expr: max by (job, tool) (sum without (result) (increase(countersign_verifications_total{result!="passed"}[1h]))) >= 2
        labels: { severity: warning }
        annotations:
          summary: Results of {{ $labels.tool }} do not show in its target.
          description: Check the target, and the tool's verify and its within.

      - alert: CountersignMessagesUndelivered
        expr: max by (job) (countersign_undelivered_messages) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Cards or messages do not reach the chat platform.
          description: Alerts to ops may be among them. The log has the platform's reason.

      # The default audit.sealWithin is five minutes. Raise this with it.
      - alert: CountersignRecordUnsealed
        expr: max by (job) (countersign_oldest_unsealed_seconds) > 60 * 60
        labels: { severity: warning }
        annotations:
          summary: Events have had no checkpoint for an hour.
          description: Checkpoints are made by workers. Look in their logs.

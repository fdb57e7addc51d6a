# Alertmanager. The package's connectors/alertmanager/README.md says what each tool does.
targets:
  alertmanager:
    connector: alertmanager
    url: ${ALERTMANAGER_URL} # such as https://alertmanager.example.com
    # If it asks for a login:
    # username: countersign
    # password: ${ALERTMANAGER_PASSWORD}

tools:
  alertmanager_find_alerts: { target: alertmanager, use: find_alerts }
  alertmanager_find_silences: { target: alertmanager, use: find_silences }
  alertmanager_silence_alert:
    target: alertmanager
    use: silence_alert
    require: # The connector allows up to 7 days.
      - { that: duration(input.length) <= hours(24), otherwise: A silence lasts 24 hours at most. }
  alertmanager_end_silence: { target: alertmanager, use: end_silence }

# Every change needs the approval of somebody other than the requester.
policy:
  - {
      name: alertmanager-ask,
      tools:
        [
          alertmanager_find_alerts,
          alertmanager_find_silences,
          alertmanager_silence_alert,
          alertmanager_end_silence,
        ],
      allow: [staff],
    }
  # `expires` also bounds how far ahead a silence can be scheduled.
  - {
      name: alertmanager-approve,
      tools: [alertmanager_silence_alert, alertmanager_end_silence],
      approval: { from: [approvers], expires: 24h },
    }

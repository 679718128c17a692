# The agent raises a finding only on sustained evidence, so those alerts need no "for". They look
# back five minutes, so that a fault that comes and goes is one alert.
groups:
  - name: poolscope
    rules:
      - alert: PoolscopeCriticalFinding
        expr: max_over_time(poolscope_findings{severity="critical", rule!="thread-churn"}[5m]) > 0
        labels:
          severity: critical
        annotations: &finding
          summary: "{{ $labels.rule }}{{ with $labels.pool }} in pool {{ . }}{{ end }} on {{ $labels.instance }}"
          description: "For the evidence and the cure: java -jar poolscope.jar report http://{{ $labels.instance }}"

      - alert: PoolscopeWarningFinding
        expr: max_over_time(poolscope_findings{severity="warning", rule!="thread-churn"}[5m]) > 0
        labels:
          severity: warning
        annotations: *finding

      # Churn wastes CPU but loses no work, so it has its own name to route by.
      - alert: PoolscopeThreadChurn
        expr: max without (severity) (max_over_time(poolscope_findings{rule="thread-churn", severity!="info"}[5m])) > 0
        labels:
          severity: warning
        annotations: *finding

      - alert: PoolscopeProbeFailed
        expr: poolscope_probe_state{state="failed"} == 1
        labels:
          severity: warning
        annotations:
          summary: "The {{ $labels.probe }} probe failed on {{ $labels.instance }}"
          description: "Pools of that family are not observed, so they raise no findings."

      - alert: PoolscopeAgentErrors
        expr: increase(poolscope_agent_errors_total[10m]) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The agent keeps catching errors of its own on {{ $labels.instance }}"
          description: "Its numbers may be incomplete. agent.lastError in /api/snapshot has the latest."

      - alert: PoolscopeUnreachable
        expr: up == 0 and on (job, instance) last_over_time(poolscope_agent_info[1h])
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The agent on {{ $labels.instance }} no longer answers"
          description: "While it cannot be scraped, no alert means nothing."

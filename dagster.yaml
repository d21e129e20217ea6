# Dagster reads this when DAGSTER_HOME is unset. Copy it there to keep these settings.
telemetry:
  enabled: false
nux:
  enabled: false
run_monitoring:
  enabled: true
run_retries:
  enabled: true
# One refresh at a time.
concurrency:
  pools:
    granularity: run
    default_limit: 1
python_logs:
  python_log_level: INFO

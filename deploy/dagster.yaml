# Dagster's settings for compose.yaml.
storage:
  postgres:
    postgres_db:
      # SQLAlchemy would choose psycopg 3, with which Dagster cannot store an event.
      scheme: postgresql+psycopg2
      hostname: postgres
      db_name: factscribe
      username: factscribe
      password:
        env: POSTGRES_PASSWORD
run_monitoring:
  enabled: true
run_retries:
  enabled: true
# One refresh at a time.
concurrency:
  pools:
    granularity: run
    default_limit: 1
telemetry:
  enabled: false
nux:
  enabled: false
python_logs:
  python_log_level: INFO

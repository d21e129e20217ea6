# A team's installation on one host with a GPU. It has not been run: see docs/operations.md.
name: factscribe

x-factscribe: &factscribe
  build: ..
  init: true
  restart: unless-stopped
  environment:
    FACTSCRIBE_PROFILE: /config/profile.toml
    FACTSCRIBE_WORKERS: redis://broker:6379
    FACTSCRIBE_REGISTRY: postgresql://factscribe:${POSTGRES_PASSWORD}@postgres/factscribe
    FACTSCRIBE_WEBHOOK: ${FACTSCRIBE_WEBHOOK:-}
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password of letters and digits}
  volumes:
    - data:/data
    - ./dagster.yaml:/data/dagster/dagster.yaml:ro
    - ./workspace.yaml:/config/workspace.yaml:ro
    - ./profile.toml:/config/profile.toml:ro
  depends_on:
    postgres: { condition: service_healthy }
    broker: { condition: service_healthy }

services:
  # Runs live here. The webserver and the daemon share it, so Terminate reaches any run.
  code:
    <<: *factscribe
    command: dagster code-server start --host 0.0.0.0 --port 4000 --module-name orchestration.definitions
    healthcheck:
      test: dagster api grpc-health-check --port 4000
      interval: 10s
      start_period: 60s

  webserver:
    <<: *factscribe
    depends_on:
      code: { condition: service_healthy }
    command: dagster-webserver --host 0.0.0.0 --workspace /config/workspace.yaml
    ports:
      - 127.0.0.1:3000:3000 # Dagster's UI has no login.

  daemon:
    <<: *factscribe
    depends_on:
      code: { condition: service_healthy }
    command: dagster-daemon run --workspace /config/workspace.yaml

  cpu-worker:
    <<: *factscribe
    command: factscribe worker cpu

  gpu-worker:
    <<: *factscribe
    command: factscribe worker gpu
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: factscribe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username factscribe
      interval: 5s

  broker:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  data:
  postgres:

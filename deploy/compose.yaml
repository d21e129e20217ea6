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
    - ./profile.toml:/config/profile.toml:ro
  depends_on:
    postgres: { condition: service_healthy }
    broker: { condition: service_healthy }

services:
  webserver:
    <<: *factscribe
    command: dagster-webserver --host 0.0.0.0 --workspace /opt/factscribe/workspace.yaml
    ports:
      - 127.0.0.1:3000:3000 # Dagster's UI has no login.

  daemon:
    <<: *factscribe
    command: dagster-daemon run --workspace /opt/factscribe/workspace.yaml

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

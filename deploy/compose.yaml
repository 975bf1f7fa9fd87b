# docker compose -f deploy/compose.yaml up --build
# Put your own SIGNALBOX_ settings in deploy/signalbox.env.
name: signalbox

# Docker's default driver never deletes a log. This one keeps the last 100 MB of each container.
x-logging: &logging
  driver: local

x-signalbox: &signalbox
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # A later file overrides an earlier one. `environment` would override both.
  env_file:
    - path: defaults.env
    - path: signalbox.env
      required: false
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  logging: *logging
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  ulimits:
    nofile: 65536

x-api: &api
  <<: *signalbox
  command: [serve, --host, 0.0.0.0, --workers, "2", --no-jobs]

services:
  nginx:
    image: nginx:1.28-alpine
    ports: ["${SIGNALBOX_PORT:-8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      api-1: { condition: service_healthy }
      api-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
    restart: unless-stopped
    logging: *logging
    ulimits:
      nofile: 100000

  api-1: *api
  api-2: *api

  jobs:
    <<: *signalbox
    command: [jobs]
    healthcheck:
      test: [CMD, signalbox-api, check]
      interval: 30s

  redis:
    image: redis:7.4-alpine
    # It has no published port, so only these containers reach it.
    command: [redis-server, /etc/redis.conf, --protected-mode, "no"]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "games:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
    restart: unless-stopped
    logging: *logging

# Without IPv6 here, Docker relays IPv6 clients from one address, and they share one rate limit.
networks:
  default:
    enable_ipv6: true

volumes:
  games:

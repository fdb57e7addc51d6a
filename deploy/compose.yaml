# One machine. Put the config in config/countersign.yml and its variables in .env, both beside this file.
name: countersign

x-countersign: &countersign
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: .env
  environment:
    DATABASE_URL: postgres://countersign:${POSTGRES_PASSWORD:?Set it in .env, in letters and digits}@postgres/countersign
    REDIS_URL: redis://redis
    COUNTERSIGN_KEY: ${COUNTERSIGN_KEY:?Set it in .env, to 32 random characters or more}
  # The folder, since a mounted file would go on showing its old text after an editor has replaced it.
  volumes: ['./config:/etc/countersign:ro']
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    start_period: 30s
  # Writes in flight get 20 s. Docker's own 10 s would turn them into unknown outcomes.
  stop_grace_period: 30s
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  web:
    <<: *countersign
    command: [start, --role, web]
    # For a proxy on this machine that ends TLS. Socket Mode needs no port.
    ports: ['127.0.0.1:3000:3000']

  worker:
    <<: *countersign
    command: [start, --role, worker]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, which stays closed while the first start is still creating the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

  redis:
    image: redis:7
    # It only wakes workers, so it need not save anything.
    command: [redis-server, --save, '', --maxmemory-policy, noeviction]
    restart: unless-stopped

volumes:
  postgres:

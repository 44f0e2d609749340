# Untested: this file passes `docker compose config`, but has not been run.
#
#   export POSTGRES_PASSWORD=... COLLECTOR_PASSWORD=...
#   docker compose run --rm toolledger keygen
#   docker compose run --rm toolledger init --signing-key keys/signing.key
#   docker compose up --detach
#   docker compose run --rm toolledger verify --public-key keys/signing.pub
#
# Init is run by hand, so that a lost database is not mistaken for a new ledger.

name: toolledger

x-image: &image
  build: {context: .., dockerfile: packaging/Dockerfile}

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_DB: ledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the owner of the ledger}
      COLLECTOR_PASSWORD: ${COLLECTOR_PASSWORD:?choose a password for the collector}
    volumes:
      - postgres:/var/lib/postgresql
      - ./collector-role.sql:/docker-entrypoint-initdb.d/collector-role.sql:ro
    healthcheck:
      # Over TCP, which the image's set-up server does not offer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 60

  toolledger:
    <<: *image
    profiles: [tools]
    entrypoint: [toolledger]
    environment:
      TOOLLEDGER_DSN: postgres://postgres@postgres/ledger
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the owner of the ledger}
    volumes: ["keys:/var/lib/toolledger/keys"]
    depends_on:
      postgres: {condition: service_healthy}

  collector:
    <<: *image
    restart: unless-stopped
    environment:
      TOOLLEDGER_DSN: postgres://collector@postgres/ledger
      PGPASSWORD: ${COLLECTOR_PASSWORD:?choose a password for the collector}
    volumes:
      - keys:/var/lib/toolledger/keys:ro
      - queue:/var/lib/toolledger/queue
    ports: ["127.0.0.1:4317:4317", "127.0.0.1:4318:4318"]
    depends_on:
      postgres: {condition: service_healthy}

volumes:
  keys:
  postgres:
  queue:

# Put MAFIA_SITE_URL, POSTGRES_PASSWORD (letters and digits) and any other settings in .env beside
# this file, and fullchain.pem and privkey.pem in tls/. Then: docker compose up --build --detach
name: mafia-site

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    MAFIA_SITE_URL: ${MAFIA_SITE_URL:?Set it in .env}
    DATABASE_URL: postgres://mafia:${POSTGRES_PASSWORD:?Set it in .env}@postgres/mafia
    REDIS_URL: redis://redis/0
  volumes: [data:/var/lib/mafia-site]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *site
    command: migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: run web --host 0.0.0.0 --workers 2

  worker:
    <<: *site
    command: run beat clock jobs

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/mafia-site.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/ssl/mafia-site:ro
    configs:
      - { source: upstream, target: /etc/nginx/conf.d/upstream.conf }
    depends_on: [web]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mafia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username mafia
      interval: 5s
      retries: 20

  # It holds only ticks and counters, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

configs:
  upstream:
    # Looked up again and again, since a new container has a new address.
    content: |
      upstream mafia_site {
          zone mafia_site 64k;
          resolver 127.0.0.11 valid=5s;
          server web:8000 resolve;
          keepalive 16;
      }

volumes:
  data:
  postgres:

# A trained bot with its desk. Put DB_PASSWORD, RASA_TOKEN and WEBHOOK_SECRET in .env, and set BOT
# to the bot's folder. Ports open on loopback only, for a proxy with HTTPS to publish.
x-bot: &bot
  build: .
  restart: unless-stopped
  volumes: ["${BOT:-./bot_example}:/bot:ro", "state:/state"]

services:
  rasa:
    <<: *bot
    command: [rasa, run, --enable-api, --auth-token, "${RASA_TOKEN:?}", --endpoints, /endpoints.yml]
    configs: [{source: endpoints, target: /endpoints.yml}]
    environment: {DB_PASSWORD: "${DB_PASSWORD:?}"}
    ports: ["127.0.0.1:5005:5005"]
    depends_on: [actions, postgres, redis]
  actions:
    <<: *bot
    command: [python, -m, rasa_sdk, --actions, actions]
    environment:
      RASA_MVDB_WEBHOOK_URL: http://desk:8000/handoffs
      RASA_MVDB_WEBHOOK_SECRET: ${WEBHOOK_SECRET:?}
  desk:
    <<: *bot
    command: [rasa-mvdb, desk, --host, 0.0.0.0, --rasa-url, "http://rasa:5005", --chat-page]
    environment:
      RASA_MVDB_DATABASE: postgresql://rasa:${DB_PASSWORD:?}@postgres/rasa
      RASA_MVDB_RASA_TOKEN: ${RASA_TOKEN:?}
      RASA_MVDB_WEBHOOK_SECRET: ${WEBHOOK_SECRET:?}
    ports: ["127.0.0.1:8000:8000"]
    depends_on: [postgres]
  postgres:
    image: postgres
    restart: unless-stopped
    environment: {POSTGRES_USER: rasa, POSTGRES_PASSWORD: "${DB_PASSWORD:?}"}
    volumes: ["database:/var/lib/postgresql"]
  redis:
    image: redis
    restart: unless-stopped

configs:
  endpoints:
    content: |
      action_endpoint: {url: "http://actions:5055/webhook"}
      lock_store: {type: redis, url: redis, port: 6379}
      tracker_store:
        type: SQL
        dialect: postgresql
        url: postgres
        db: rasa
        username: rasa
        password: $${DB_PASSWORD}

volumes:
  database:
  state:

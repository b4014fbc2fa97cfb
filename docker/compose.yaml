# A shared Neo4j with its Browser, loaded once and refreshed on a schedule. See docs/shared-database.md.
name: gokin

x-gokin: &gokin
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  environment:
    GOKIN_DB: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of at least 8 characters, with no slash}
    GOKIN_GO_MIRROR: ${GOKIN_GO_MIRROR:-}
    SPECIES: ${SPECIES:-human}
    REFRESH_SECONDS: ${REFRESH_SECONDS:-86400}
  volumes:
    - downloads:/var/lib/gokin

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of at least 8 characters, with no slash}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 10s
      timeout: 5s
      retries: 12
      start_period: 30s

  load:
    <<: *gokin
    command: ["sh", "/opt/gokin/first-load.sh"]
    restart: on-failure:3
    depends_on:
      neo4j:
        condition: service_healthy

  refresh:
    <<: *gokin
    command: ["sh", "/opt/gokin/keep-fresh.sh"]
    restart: unless-stopped
    depends_on:
      load:
        condition: service_completed_successfully

volumes:
  graph:
  downloads:

# Neo4j in a container, in place of the managed server. See docs/server.md.
#   NEO4J_PASSWORD=… docker compose up --detach --wait
#   NEO4J_PASSWORD=… docker compose --profile dask up --detach --wait
name: scholargraph

x-dask: &dask
  profiles: [dask]
  image: scholargraph-dask
  build:
    context: .
    dockerfile_inline: |
      FROM python:${PYTHON_VERSION:-3.13}-slim
      RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*
      COPY pyproject.toml README.md LICENSE /src/
      COPY scholargraph /src/scholargraph
      RUN pip install --no-cache-dir '/src[dask]'
      RUN useradd --create-home dask
      USER dask
  restart: unless-stopped

services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of 8 or more characters}
      NEO4J_server_memory_heap_max__size: ${HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${PAGE_CACHE:-2g}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    volumes:
      - data:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"']
      interval: 10s
      timeout: 10s
      retries: 12
      start_period: 20s
    restart: unless-stopped

  scheduler:
    <<: *dask
    command: dask scheduler --no-dashboard
    ports:
      - 127.0.0.1:8786:8786 # Dask runs any code that it is sent, so never publish this beyond loopback

  worker:
    <<: *dask
    command: dask worker tcp://scheduler:8786 --no-dashboard
    depends_on: [scheduler]
    deploy:
      replicas: ${WORKERS:-2}

volumes:
  data:

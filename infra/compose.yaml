# Aspectra for a team: Prefect and MLflow on PostgreSQL, data and models in S3.
# The three secrets come from infra/.env. See docs/team.md.
name: aspectra

services:
  aspectra:
    build: {context: .., dockerfile: infra/Dockerfile}
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      postgres: {condition: service_healthy}
      s3: {condition: service_healthy}
    environment:
      ASPECTRA_PASSWORD: ${ASPECTRA_PASSWORD:?}
      ASPECTRA_BUCKET: aspectra
      MLFLOW_TRACKING_URI: postgresql+psycopg2://aspectra:${POSTGRES_PASSWORD:?}@postgres:5432/mlflow
      MLFLOW_DEFAULT_ARTIFACT_ROOT: s3://aspectra/mlflow
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://aspectra:${POSTGRES_PASSWORD:?}@postgres:5432/prefect
      AWS_ENDPOINT_URL: http://s3:8333
      AWS_ACCESS_KEY_ID: aspectra
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
      AWS_DEFAULT_REGION: us-east-1
      AWS_EC2_METADATA_DISABLED: "true"
    ports: ["127.0.0.1:8000:8000", "127.0.0.1:4200:4200", "127.0.0.1:5050:5050"]
    volumes: ["workspace:/workspace"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: aspectra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: {test: [CMD, pg_isready, --host=127.0.0.1, --username=aspectra], interval: 2s, retries: 30}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -master.telemetry=false, -master.volumeSizeLimitMB=256, -volume.max=0]
    environment:
      AWS_ACCESS_KEY_ID: aspectra
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    healthcheck: {test: [CMD, wget, -q, --spider, "http://127.0.0.1:8333/healthz"], interval: 2s, retries: 30}
    volumes: ["s3:/data"]

volumes: {workspace: {}, postgres: {}, s3: {}}

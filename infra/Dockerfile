# Built from the repository's root: docker build --file infra/Dockerfile .
FROM python:3.14-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ git libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv

WORKDIR /opt/aspectra
COPY pyproject.toml uv.lock README.md LICENSE dvc.yaml params.yaml ./
COPY components components
COPY flows flows
COPY infra/gensim infra/gensim
RUN uv sync --locked --no-cache --no-dev --no-editable --extra postgres --extra s3
COPY infra/start.sh ./

RUN useradd --create-home --uid 1000 aspectra && install --directory --owner aspectra /workspace
USER aspectra
ENV PATH=/opt/aspectra/.venv/bin:$PATH
WORKDIR /workspace
CMD ["/opt/aspectra/start.sh", "--host", "0.0.0.0"]

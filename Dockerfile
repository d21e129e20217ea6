# One image for the code server, the webserver, the daemon and both kinds of worker. It has not been built.
FROM python:3.11-slim-bookworm

# Java scores METEOR. torch compiles some CUDA kernels with Triton, which calls a C compiler.
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jre-headless gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/factscribe
COPY constraints.txt ./
# The largest layer, kept while only the code changes. On Linux this torch brings CUDA with it.
RUN pip install --no-cache-dir -c constraints.txt torch
COPY pyproject.toml README.md factscribe.pth ./
COPY modeling modeling
COPY pipelines pipelines
COPY assets assets
COPY orchestration orchestration
RUN pip install --no-cache-dir -c constraints.txt '.[celery,kubernetes,meteor,postgres,pretrained,s3]' \
    && python -m spacy download en_core_web_sm

RUN useradd --create-home factscribe && install -d -o factscribe /data /data/home /data/dagster
USER factscribe
WORKDIR /data
ENV FACTSCRIBE_HOME=/data/home DAGSTER_HOME=/data/dagster
CMD ["factscribe", "--help"]

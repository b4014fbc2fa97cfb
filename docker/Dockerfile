# Build from the repository's root: docker build -f docker/Dockerfile -t gokin .
FROM python:3.15-slim

COPY pyproject.toml README.md LICENSE NOTICE /src/
COPY gokin /src/gokin
RUN pip install --no-cache-dir /src && rm -r /src
COPY docker/first-load.sh docker/keep-fresh.sh /opt/gokin/

RUN useradd --create-home gokin && install -d -o gokin /var/lib/gokin
USER gokin
ENV GOKIN_HOME=/var/lib/gokin GOKIN_CACHE=/var/lib/gokin/cache NUMBA_CACHE_DIR=/var/lib/gokin/kernels
CMD ["gokin", "--help"]

# Build from the repository's root: docker build -f deploy/Dockerfile -t signalbox .
FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.lock ./
COPY rules-core rules-core
COPY api-service api-service
COPY clients/web/static clients/web/static
RUN python -m venv /opt/signalbox \
    && /opt/signalbox/bin/pip install --no-cache-dir -c requirements.lock ./rules-core ./api-service

FROM python:3.11-slim
COPY --from=build /opt/signalbox /opt/signalbox
ENV PATH=/opt/signalbox/bin:$PATH
USER 10001:10001
EXPOSE 8000
# The first start after an upgrade is not ready until it has migrated every game.
HEALTHCHECK --interval=10s --timeout=5s --start-period=1h \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
ENTRYPOINT ["signalbox-api"]
CMD ["serve", "--host", "0.0.0.0"]

FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md constraints.txt ./
COPY bot bot
RUN python -m venv /opt/airship \
    && /opt/airship/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --system --uid 900 airship && install -d -o airship -m 700 /data
COPY --from=build /opt/airship /opt/airship
ENV PATH=/opt/airship/bin:$PATH AIRSHIP_DATA_DIR=/data
USER airship
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=30s --start-period=2m CMD ["airship", "status"]
ENTRYPOINT ["airship"]
CMD ["run"]

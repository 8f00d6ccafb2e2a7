FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/xcs \
    && /opt/xcs/bin/pip install --no-cache-dir --constraint pins.txt ".[dask]"

FROM python:3.13-slim
# Exported figures take Chinese, Japanese and Korean letters from this font.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-wqy-microhei \
    && rm -r /var/lib/apt/lists
RUN useradd --create-home --uid 1000 xcs && install -d -o xcs -g xcs /data
COPY --from=build /opt/xcs /opt/xcs
ENV PATH="/opt/xcs/bin:$PATH" PYTHONUNBUFFERED=1
USER xcs
WORKDIR /home/xcs
# Compile the engine now, so that a new container need not.
RUN python -c "import xcs_engine; xcs_engine.warm_up()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["xcs-dashboard", "serve", "--host", "0.0.0.0", "--port", "8000", "--data-dir", "/data", "--no-browser"]

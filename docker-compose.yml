# `docker compose up` starts the dashboard and prints the link to open, token included.
#
# With a Dask cluster:
#   XCS_DASHBOARD_DASK=tcp://dask-scheduler:8786 \
#     docker compose --profile cluster up --scale dask-worker=4

x-service: &service
  build: .
  init: true
  restart: unless-stopped

x-cluster-service: &cluster-service
  <<: *service
  profiles: [cluster]
  # The image's health check asks the dashboard, which these containers do not run.
  healthcheck:
    disable: true

services:
  dashboard:
    <<: *service
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - data:/data
    environment:
      # Left empty, the tokens are made at start.
      XCS_DASHBOARD_TOKEN: ${XCS_DASHBOARD_TOKEN:-}
      XCS_DASHBOARD_READ_TOKEN: ${XCS_DASHBOARD_READ_TOKEN:-}
      XCS_DASHBOARD_PUBLIC_URL: ${XCS_DASHBOARD_PUBLIC_URL:-http://127.0.0.1:8000}
      XCS_DASHBOARD_WORKERS: ${XCS_DASHBOARD_WORKERS:-}
      XCS_DASHBOARD_DASK: ${XCS_DASHBOARD_DASK:-}

  # Whoever reaches Dask's ports can run code, so none is published.
  dask-scheduler:
    <<: *cluster-service
    command: [dask, scheduler, --no-dashboard]

  dask-worker:
    <<: *cluster-service
    command: [dask, worker, "tcp://dask-scheduler:8786", --nthreads, "1", --no-dashboard]
    depends_on: [dask-scheduler]

volumes:
  data:

# The service and a Prometheus that scrapes it, both on loopback. See docs/how-to/deploy.md.
services:
  mechc:
    image: ${MECHC_IMAGE:-mechc}
    build: ..
    ports:
      - 127.0.0.1:${GRPC_PORT:-50051}:50051
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1536m
    environment:
      # Not one for each of the host's CPUs, which that memory might not hold.
      MECHC_WORKERS: "2"
    restart: unless-stopped
    # Longer than the server's own grace period, so that no call is cut short.
    stop_grace_period: 30s

  prometheus:
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
    ports:
      - 127.0.0.1:${PROMETHEUS_PORT:-9090}:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus-data:/prometheus
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  prometheus-data:

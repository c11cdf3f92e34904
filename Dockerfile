ARG BASE=debian:bookworm-slim
# The same packages, but it may hold settings for apt that must not ship.
ARG BUILD_BASE=$BASE

# ./dev container leaves out this stage, which ends at the next empty line, and supplies /staged.
FROM $BUILD_BASE AS build
WORKDIR /src
COPY debian-packages.txt .
RUN dpkg-query --show --showformat '${Package}\n' >/base-packages.txt \
 && apt-get update -qq \
 && grep -v '^#' debian-packages.txt | DEBIAN_FRONTEND=noninteractive \
    xargs apt-get install -y -qq --no-install-recommends ca-certificates >/dev/null
COPY . .
RUN cmake -S . -B /build -G Ninja --log-level=WARNING -DMECHC_BUILD_TESTS=OFF \
 && cmake --build /build --parallel "$(nproc)" \
 && tools/stage_image.sh /build /base-packages.txt /staged

FROM $BASE
ARG BASE
LABEL org.opencontainers.image.title="mechc" \
      org.opencontainers.image.base.name="$BASE"
COPY --from=build /staged /
USER 10001:10001
ENV MECHC_LISTEN=0.0.0.0:50051 \
    MECHC_HEALTH_LISTEN=0.0.0.0:50052 \
    MECHC_METRICS_LISTEN=0.0.0.0:9464
EXPOSE 50051 50052 9464
# The health port has no TLS, so the check must not see the client's MECHC_* variables.
HEALTHCHECK --interval=5s --timeout=4s --start-period=10s \
  CMD env -i /usr/local/bin/mechc health --timeout 3 \
      --endpoint "127.0.0.1:${MECHC_HEALTH_LISTEN##*:}" || exit 1
ENTRYPOINT ["mechc-server"]

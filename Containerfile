FROM docker.io/library/debian:12-slim AS build
WORKDIR /source
COPY scripts/install scripts/packages scripts/
COPY scripts/no-services scripts/no-services
RUN scripts/install build package
COPY . .
RUN scripts/package

FROM docker.io/library/debian:12-slim
RUN --mount=type=bind,from=build,source=/source/build,target=/build \
    useradd --system --uid 970 --user-group plenum \
    && apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates /build/plenum_*.deb \
    && rm -r /var/lib/apt/lists \
    && install -d -m 0700 -o plenum -g plenum /data
USER 970
ENV PLENUM_DATA=/data PLENUM_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s CMD ["plenum", "status"]
ENTRYPOINT ["plenum"]
CMD ["up"]

# Untested: this image has not been built or run.
#
#   docker build -f packaging/Dockerfile -t toolledger .

FROM --platform=$BUILDPLATFORM golang:1.27 AS build
ARG TARGETOS TARGETARCH
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    GOOS=$TARGETOS GOARCH=$TARGETARCH packaging/build /out && mkdir -p /state/keys /state/queue

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/otelcol-audit /out/toolledger /usr/local/bin/
COPY --from=build /out/LICENSE /out/THIRD_PARTY_LICENSES /usr/share/doc/toolledger/
COPY packaging/config.yaml /etc/toolledger/config.yaml
# A new volume takes its owner from the folder that it is mounted on.
COPY --from=build --chown=nonroot:nonroot /state /var/lib/toolledger
WORKDIR /var/lib/toolledger
VOLUME /var/lib/toolledger/queue
ENV OTLP_HOST=0.0.0.0
EXPOSE 4317 4318
ENTRYPOINT ["otelcol-audit"]
CMD ["--config", "/etc/toolledger/config.yaml"]

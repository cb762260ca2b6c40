# From the root of the checkout:
#   docker build -f deploy/Dockerfile --target palestra -t palestra .
#   docker build -f deploy/Dockerfile --target worker -t palestra-worker .

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath -o /out/palestra \
    -ldflags "-s -w -X github.com/palestra-arena/palestra/services/internal/version.release=$VERSION" ./services/palestra \
    && mkdir -m 700 /out/data

# A worker builds and runs submitted code, so it has every language's runtime.
# It has a data folder too, so that it can be a referee that plays submitted code itself.
FROM debian:bookworm-slim AS worker
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        bubblewrap ca-certificates default-jdk-headless g++ make nodejs python3 python3-grpcio python3-protobuf \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 65532 --user-group --no-create-home --home-dir /tmp palestra \
    && install -d -o palestra -g palestra -m 700 /cache
COPY --from=build /usr/local/go /usr/local/go
COPY --from=build /out/palestra /usr/local/bin/palestra
COPY --from=build --chown=65532:65532 /out/data /data
ENV PATH=/usr/local/go/bin:$PATH PALESTRA_CACHE=/cache PALESTRA_DATA=/data
USER 65532:65532
ENTRYPOINT ["palestra"]
CMD ["worker"]

# The referee and the built-in agents need only the program and certificates.
FROM gcr.io/distroless/static-debian12:nonroot AS palestra
COPY --from=build /out/palestra /usr/local/bin/palestra
COPY --from=build --chown=65532:65532 /out/data /data
ENV PALESTRA_DATA=/data
USER 65532:65532
EXPOSE 7400 7401 7402 9000
ENTRYPOINT ["palestra"]
CMD ["serve", "--listen", "0.0.0.0:7400", "--self-signed", "--cores", "0"]

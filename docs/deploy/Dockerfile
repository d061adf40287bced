# From the top of the repository, on Linux, after `make build`:
#     docker build --file docs/deploy/Dockerfile --tag parlor target/release
FROM debian:stable-slim
COPY parlor /usr/local/bin/parlor
USER nobody
EXPOSE 8080
ENTRYPOINT ["parlor"]

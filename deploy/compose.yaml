# A referee, two workers and an agent service. docs/operator/deploy.md has the first start,
# which puts the workers' token and the referee's pin in .env.
name: palestra

x-locked-down: &locked-down
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-small-image: &small-image
  context: ..
  dockerfile: deploy/Dockerfile
  target: palestra

services:
  referee:
    <<: *locked-down
    build: *small-image
    command: [serve, --listen, "0.0.0.0:7400", --self-signed, --cores, "0"]
    ports:
      - "7400:7400" # gRPC
      - "7401:7401" # pages and metrics
      - "7402:7402" # the queue, for workers on other machines
    volumes: [data:/data, /tmp]
    mem_limit: 2g

  # Docker's defaults forbid namespaces, so the sandbox's level is landlock.
  worker:
    <<: *locked-down
    build:
      <<: *small-image
      target: worker
    command: [worker, --server, "referee:7400", --cores, "2"]
    environment:
      PALESTRA_TOKEN: ${PALESTRA_WORKER_TOKEN:-}
      PALESTRA_PIN: ${PALESTRA_PIN:-}
    depends_on: [referee]
    # Agents are built and run in /tmp, which Docker's tmpfs would forbid.
    volumes: [/tmp, /cache]
    deploy:
      replicas: 2
      resources:
        limits: {memory: 5g, pids: 16384}

  # The built-in agents, for workers to reach as grpc://agents:9000/NAME.
  agents:
    <<: *locked-down
    build: *small-image
    command: [agent, serve, --listen, "0.0.0.0:9000"]
    mem_limit: 2g

volumes:
  data:

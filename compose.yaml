# docs/operations.md says how to start this.
services:
  plenum:
    build: { context: ., dockerfile: Containerfile }
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s
    ulimits: { nofile: 524288 }
    volumes: ["data:/data"]
    # To serve HTTPS without a proxy: publish "443:8080", mount a certificate and key that user 970 can read, name them
    # in PLENUM_TLS_CERT and PLENUM_TLS_KEY, and remove PLENUM_TRUSTED_PROXIES.
    ports: ["127.0.0.1:8080:8080"]
    environment:
      PLENUM_PUBLIC_URL: ${PLENUM_PUBLIC_URL:?the address that people will open}
      # A proxy on the host arrives from the gateway of the container's network.
      PLENUM_TRUSTED_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
      PLENUM_CREATORS: accounts
      PLENUM_STORAGE_BYTES: 10GB

volumes:
  data:

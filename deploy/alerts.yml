# Prometheus rules for Plenum. docs/monitoring.md says what each one means, and how to scrape.
#
# A process that is gone has no samples, and a comparison never matches an absent series. So the rules about processes
# count those that are there.
groups:
  - name: plenum
    rules:
      - alert: PlenumUnreachable
        expr: up{job="plenum"} == 0 or absent(up{job="plenum"})
        for: 1m
      - alert: PlenumGatewayMissing
        expr: count without (process) (plenum_gateways) < max without (process) (plenum_gateways)
        for: 1m
      - alert: PlenumStageMissing
        expr: plenum_workers == 0
        for: 1m
      - alert: PlenumStageRestarting
        expr: changes(plenum_start_time_seconds[15m]) > 2
      - alert: PlenumItemDamaged
        expr: plenum_damaged_items > 0
      - alert: PlenumDiskFull
        expr: increase(plenum_failed_commits_total[5m]) > 0
      - alert: PlenumDiskLow
        expr: plenum_disk_free_bytes < 1e9
      - alert: PlenumContentNearLimit
        expr: plenum_content_bytes / (plenum_content_limit_bytes > 0) > 0.9
      - alert: PlenumCommitsSlow
        expr: histogram_quantile(0.99, rate(plenum_commit_seconds_bucket[5m])) > 0.25
      - alert: PlenumWritesSlow
        expr: histogram_quantile(0.99, rate(plenum_write_seconds_bucket[5m])) > 1
      - alert: PlenumTurningAway
        expr: rate(plenum_refusals_total{name=~"Unavailable|Timeout"}[5m]) > 0
      - alert: PlenumRateLimiting
        expr: rate(plenum_refusals_total{name="RateLimited"}[5m]) > 10
      - alert: PlenumSheddingConnections
        expr: increase(plenum_shed_connections_total[5m]) > 0
      - alert: PlenumCountsBehind
        expr: plenum_backlog_items > 100
        for: 5m
      - alert: PlenumConnectionsNearLimit
        expr: plenum_connections / plenum_connection_limit > 0.8
      - alert: PlenumCertificateExpiring
        expr: plenum_certificate_expiry_seconds - time() < 7 * 86400
        for: 1m
      - alert: PlenumReplicaMissing
        expr: sum without (process, machine) (plenum_replica_serving) < 3
        for: 1m
      - alert: PlenumStreamCopyMissing
        expr: plenum_stream_copies < 3
        for: 2m

description: A recrawl every night, which stores only what has changed
schedule: cron 0 2 * * *
dedup:
  enabled: true
limits:
  # A crawl that never ends would keep the next night's from starting.
  max-time: 20h

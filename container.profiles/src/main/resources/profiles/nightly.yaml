description: A recrawl every night at two, which stores only what has changed
dedup:
  enabled: true
limits:
  # A crawl that never ends would keep the next night's from starting.
  max-time: 20h

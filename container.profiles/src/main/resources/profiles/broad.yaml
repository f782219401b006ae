description: A polite broad crawl, five links out from the seeds, with at most 500 pages of any host
scope:
  # The default rules come later, so their limits and excludes still win.
  rules: [accept, default]
  max-hops: 5
limits:
  pages-per-host: 500
  max-bytes: 100GB
politeness:
  min-delay: 3s
  delay-factor: 10
  max-delay: 60s
http:
  max-size: 100MB
  requests-per-address: 2
extract:
  guesses: false

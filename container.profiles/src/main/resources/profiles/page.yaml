description: One page for each seed, with its images, styles and scripts
scope:
  type: page

seed: 1
count: 50
grid: {kind: square, width: 40, height: 40}
pipeline:
  - generate: wilson
  - entrances: longest
  - solve
  - render: "{index:02d}.svg"
collect:
  - timings

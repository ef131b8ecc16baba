seed: 1
grid: {kind: square, width: 12, height: 12}
pipeline:
  - generate: origin_shift
  - entrances
  - solve
  - render: {path: maze.png, solution: true}
  - render: shifting.gif

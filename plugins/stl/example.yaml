seed: 1
grid: {kind: polar, rings: 5}
pipeline:
  - generate
  - entrances: {placement: center, open: false}
  - render: {path: marble-maze.stl, cell_size: 12mm, wall_width: 1.6mm, wall_height: 7mm, marble: 6mm}

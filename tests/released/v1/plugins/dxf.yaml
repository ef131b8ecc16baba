seed: 1
grid: {kind: polar, rings: 9}
pipeline:
  - generate
  - entrances: center
  - solve
  - render: {path: coaster.dxf, cell_mm: 4.5, margin_mm: 4}
  - render: {path: solved.dxf, cell_mm: 4.5, margin_mm: 4, solution: true}

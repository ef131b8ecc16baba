seed: 1
grid: {kind: polar, rings: 9}
pipeline:
  - generate
  - entrances: center
  - solve
  - render: {path: coaster.dxf, cell_mm: 4.5, margin_mm: 4}
  - render: {path: solved.dxf, cell_mm: 4.5, margin_mm: 4, solution: true}
  - render: {path: cut-out.dxf, cell_mm: 10, wall_mm: 2.5, kerf_mm: 0.15}
  - render: {path: routed.dxf, cell_mm: 10, corridors: true}

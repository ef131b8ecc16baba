seed: 1
grid: {kind: mobius, width: 36, height: 5}
pipeline:
  - generate
  - entrances
  - solve
  - render: {path: strip.pdf, paper: 297x210mm}
  - render: {path: answer.png, solution: true}
  - render: strip.html

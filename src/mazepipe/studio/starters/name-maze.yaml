# A maze in the shape of a name, with its answer.
seed: 1
theme: {base: plain, style: rounded, wall_color: "#5b2a86", floor_color: "#f6ecff"}
grid: {kind: organic, cells: 420, mask: {text: MIA}}
pipeline:
  - generate: {algorithm: backtracker}
  - entrances: {placement: apart}
  - solve
  - render: maze.svg
  - render: maze.png
  - render: {path: maze.pdf, paper: a4}
  - render: {path: answer.pdf, paper: a4, solution: true}

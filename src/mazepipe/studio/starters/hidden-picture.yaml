# Shade the way through this maze, and a picture appears.
seed: 1
theme: plain
grid: {kind: square, width: 36, height: 36}
pipeline:
  - generate: {algorithm: hidden_picture, picture: heart}
  - solve
  - render: maze.svg
  - render: maze.png
  - render: {path: maze.pdf, paper: a4}
  - render: {path: answer.pdf, paper: a4, solution: fill}

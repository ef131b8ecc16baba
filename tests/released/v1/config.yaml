# A config as version 1 took it. Later releases must go on making the files in made/ from it.
version: 1
seed: 0
count: 2
unique: true
max_attempts: 500
grid: {kind: square, width: 6, height: 5}
pipeline:
  - generate: {algorithm: wilson, id: carve}
  - braid: {fraction: 0.25}
  - entrances: {placement: longest}
  - solve: astar
  - require: {solution_steps: {min: 12}, difficulty: {min: 30, max: 400}}
  - &save {render: {path: "{set}-{index:02d}.json", format: json}}
sets:
  - {name: square, grow: {width: 1.5, height: 1}}
  - {name: hex, count: 1, grid: {kind: hex, width: 7, height: 7}}
  - {name: triangle, count: 1, grid: {kind: triangle, width: 9, height: 5}}
  - {name: polar, count: 1, grid: {kind: polar, rings: 5}}
  - {name: woven, count: 1, grid: {width: 11, height: 11, weave: 1, mask: {shape: circle}}}
  - name: unsolvable
    count: 1
    pipeline:
      - generate
      - entrances: {start: [1, 1], goals: [[5, 4], 5]}
      - disconnect
      - solve: {allow_unsolvable: true}
      - *save
collect:
  - jsonl: mazes.jsonl
  - stats: stats.csv
  - npz: mazes.npz

# Mazes that need version 2 of the document. Later releases must go on making the files in made/ from this, and opening them.
seed: 0
grid: {width: 7, height: 6}
sets:
  - name: rules
    pipeline: [generate, braid, entrances, keys: 2, one_way: 0.2, terrain, solve: dijkstra, &save {render: "{set}.json"}]
  - {name: word, pipeline: [generate, entrances, solve, labels: MAZE, *save]}
  - {name: count, pipeline: [generate, entrances, solve, labels: {count_by: 3}, *save]}
  - {name: organic, grid: {kind: organic, cells: 30, mask: heart}, pipeline: [generate, entrances: apart, solve, *save]}

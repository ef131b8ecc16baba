grid: {width: 9, height: 9}
pipeline:
  - generate
  - braid: 0.3
  - entrances
  - keys: 2
  - one_way: 0.05
  - terrain: {max_cost: 4}

# Every grid in every format, as the first release wrote them. `--check` must go on finding the files in pictures/ clean.
seed: 3
pipeline:
  - generate
  - entrances
  - solve
  - &document {render: "{set}.json"}
  - &drawing {render: {path: "{set}.svg", solution: true}}
  - &pixels {render: {path: "{set}.png", solution: true, cell_size: 12}}
  - &sheet {render: {path: "{set}.pdf", solution: true}}
sets:
  - {name: hex, grid: {kind: hex, width: 4, height: 4}}
  - {name: triangle, grid: {kind: triangle, width: 7, height: 4}}
  - {name: polar, grid: {kind: polar, rings: 3}}
  - {name: woven, grid: {width: 7, height: 7, weave: 1}}
  - {name: text, grid: {width: 16, height: 10, mask: {text: Hi}}}
  - {name: image, grid: {width: 9, height: 9, mask: {image: mask.pbm}}}
  - {name: tiles, pipeline: [{load: tiles.txt}, solve, *document, *drawing, *pixels, *sheet]}
  - name: square
    grid: {width: 6, height: 5}
    pipeline:
      - generate
      - entrances
      - solve
      - *document
      - *drawing
      - *pixels
      - *sheet
      - render: {path: numbers.svg, solution: numbers, shade: true, cell_size: 5mm, wall_width: 1pt, marks: false}
      - render: {path: blocks.png, style: blocks, cell_size: 2, margin: 0, solution: true, wall_color: navy}
      - render: {path: square.txt, solution: true}
      - render: square.csv
      - render: square.map
      - render: square.tmj

seed: 1
grid: {kind: upsilon, width: 15, height: 15}
pipeline:
  - generate
  - entrances
  - solve
  - render: "{set}/{index}.svg"
  - render: {path: "{set}/{index}.png", solution: true}
  - render: "{set}/{index}.gif"
  - render: "{set}/{index}.pdf"
  - render: "{set}/{index}.html"
sets:
  - name: plain
  - {name: heart, grid: {kind: upsilon, width: 21, height: 21, mask: heart}}
collect:
  - book: {path: book.pdf, title: Octagons and Squares}

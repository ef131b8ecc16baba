/* A maze's picture with the game's marks on it, fitted to the window or scrolling in it. */
/* exported Board, element */

/** A cell's width on the screen, in pixels. */
const CELL_PIXELS = { legible: 8, comfortable: 28, largest: 72 };
/** The share of the window that stays in sight ahead of the player. */
const SCROLL_MARGIN = 0.25;

const element = (id) => document.getElementById(id);

class Board {
  constructor(maze) {
    this.maze = maze;
    element("picture").innerHTML = maze.picture;
    const picture = element("picture").firstElementChild;
    ({ width: this.width, height: this.height } = picture.viewBox.baseVal);
    element("marks").setAttribute("viewBox", picture.getAttribute("viewBox"));
    element("marks").style.setProperty("--cell", `${maze.cellSize}px`);
    element("dot").setAttribute("r", maze.cellSize * 0.33);
    element("handle").setAttribute("r", maze.cellSize * 1.5);
    this.isZoomed = this.fittingCell() < CELL_PIXELS.legible;
  }

  /** How wide a cell is on the screen when the whole maze shows. */
  fittingCell() {
    const room = element("window").getBoundingClientRect();
    return Math.min(room.width / this.width, room.height / this.height) * this.maze.cellSize;
  }

  get canZoom() {
    return this.fittingCell() < CELL_PIXELS.comfortable * 0.8;
  }

  fit() {
    this.isZoomed &&= this.canZoom;
    const cell = this.isZoomed ? CELL_PIXELS.comfortable : Math.min(this.fittingCell(), CELL_PIXELS.largest);
    this.scale = cell / this.maze.cellSize;
    element("sheet").style.width = `${this.width * this.scale}px`;
    element("sheet").style.height = `${this.height * this.scale}px`;
    element("window").classList.toggle("zoomed", this.isZoomed);
  }

  /** Where a pointer is, in the picture's units. */
  pointAt({ clientX, clientY }) {
    const sheet = element("sheet").getBoundingClientRect();
    return [(clientX - sheet.left) / this.scale, (clientY - sheet.top) / this.scale];
  }

  passage(cell, other) {
    const [low, high] = cell < other ? [cell, other] : [other, cell];
    return this.maze.bends[`${low} ${high}`] ?? `M${this.maze.centers[low]}L${this.maze.centers[high]}`;
  }

  drawPassages(id, passages) {
    element(id).setAttribute("d", [...passages].join(""));
  }

  drawWay(id, cells) {
    this.drawPassages(id, cells.slice(1).map((cell, step) => this.passage(cells[step], cell)));
  }

  drawPlayer(cell) {
    element("player").setAttribute("transform", `translate(${this.maze.centers[cell]})`);
    element("player").dataset.cell = cell;
  }

  /** Write each label in its cell. */
  drawLabels(labels) {
    const entries = [...labels];
    for (const [place, text] of [...element("labels").children].entries()) {
      const [cell, label] = entries[place] ?? [this.maze.start, ""];
      text.textContent = label;
      text.setAttribute("transform", `translate(${this.maze.centers[cell]})`);
    }
  }

  /** Scroll as little as keeps the cell well inside the window. */
  follow(cell, margin = SCROLL_MARGIN) {
    const view = element("window");
    const [x, y] = this.maze.centers[cell].map((value) => value * this.scale);
    const scrolled = (first, player, size) =>
      Math.min(Math.max(first, player - size * (1 - margin)), player - size * margin);
    view.scrollTo(scrolled(view.scrollLeft, x, view.clientWidth), scrolled(view.scrollTop, y, view.clientHeight));
  }
}

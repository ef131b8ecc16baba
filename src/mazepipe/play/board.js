/* A maze's picture with the game's marks on it. */
/* global View, clamp, element */
/* exported Board, distance */

/** The least sizes on the screen, in pixels, however small the cells are. */
const LEAST = { dot: 7, handle: 26, label: 22, line: 2 };
const BEACON_INSET = 20;
const FLASH_MILLISECONDS = 450;

const distance = ([x, y], [otherX, otherY]) => Math.hypot(otherX - x, otherY - y);

class Board {
  constructor(maze) {
    this.maze = maze;
    element("picture").innerHTML = maze.picture;
    const picture = element("picture").firstElementChild;
    const { width, height } = picture.viewBox.baseVal;
    element("marks").setAttribute("viewBox", picture.getAttribute("viewBox"));
    this.view = new View([width, height], maze.cellSize, maze.centers[maze.start]);
  }

  /** A length in the picture's units: a share of a cell, or more if that is too few pixels. */
  atLeast(share, pixels) {
    return Math.max(this.maze.cellSize * share, pixels / this.view.scale);
  }

  isOnHandle(cell, pixel) {
    return distance(this.view.pointAt(pixel), this.maze.centers[cell]) <= this.atLeast(1, LEAST.handle);
  }

  passage(cell, other) {
    const [low, high] = cell < other ? [cell, other] : [other, cell];
    return this.maze.bends[`${low} ${high}`] ?? `M${this.maze.centers[low]}L${this.maze.centers[high]}`;
  }

  /** Draw the eye to where the dot has leapt. */
  flash() {
    element("halo").animate({ transform: ["scale(4)", "scale(1)"], opacity: [0.5, 0.2] }, FLASH_MILLISECONDS);
  }

  drawWay(id, cells) {
    const passages = new Set(cells.slice(1).map((cell, step) => this.passage(cells[step], cell)));
    element(id).setAttribute("d", [...passages].join(""));
  }

  /** Everything whose size or place depends on the view. `labels` pairs a point with the key that leads there. */
  drawPlayer(cell, labels) {
    const center = this.maze.centers[cell];
    this.view.draw();
    element("marks").style.setProperty("--line", `${this.atLeast(0.14, LEAST.line)}px`);
    element("dot").setAttribute("r", this.atLeast(0.33, LEAST.dot));
    element("halo").setAttribute("r", this.atLeast(0.55, LEAST.dot * 2));
    element("player").setAttribute("transform", `translate(${center})`);
    element("player").dataset.cell = cell;
    this.drawLabels(center, labels);
    this.drawBeacon("dot-beacon", [cell]);
    this.drawBeacon("goal-beacon", this.maze.goals);
  }

  drawLabels(center, labels) {
    const size = this.atLeast(0.62, LEAST.label);
    const keycaps = labels.map(([point, label]) => {
      const stretch = Math.max(1, (size * 1.2) / distance(center, point));
      const place = center.map((value, axis) => value + (point[axis] - value) * stretch);
      return `<g transform="translate(${place}) scale(${size / LEAST.label})"><circle r="10"/><text>${label}</text></g>`;
    });
    element("labels").innerHTML = keycaps.join("");
  }

  /** While none of these cells is in sight, a badge at the window's edge points to the first. */
  drawBeacon(id, cells) {
    const { view, maze } = this;
    const target = view.pixelOf(maze.centers[cells[0]]);
    const [x, y] = target.map((pixel, axis) => clamp(pixel, BEACON_INSET, view.room[axis] - BEACON_INSET));
    element(id).hidden = cells.some((cell) => view.shows(maze.centers[cell]));
    element(id).style.transform = `translate(${x}px, ${y}px)`;
    element(id).style.setProperty("--bearing", `${Math.atan2(target[1] - y, target[0] - x)}rad`);
  }
}

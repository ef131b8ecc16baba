/* Which part of a maze's picture the window shows, and how large. */
/* exported View, clamp, element */

/** A cell's width on the screen, in pixels. */
const CELL_PIXELS = { aimable: matchMedia("(hover: hover)").matches ? 8 : 10, comfortable: 30, roomy: 72, largest: 110 };
/** The share of the window that stays in sight ahead of the player. */
const SCROLL_MARGIN = 0.25;

const element = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Points are [x, y]: a `point` in the picture's units, a `pixel` from the window's corner.
 * It remembers what the player chose and fits that to the window afresh, so that printing or turning a phone loses nothing.
 */
class View {
  constructor(size, cellSize, focus) {
    Object.assign(this, { size, cellSize, focus });
    this.measure();
    this.chosenCell = this.wholeCell < CELL_PIXELS.aimable ? CELL_PIXELS.comfortable : 0;
  }

  measure() {
    const { left, top, width, height } = element("window").getBoundingClientRect();
    [this.corner, this.room] = [[left, top], [width, height]];
  }

  /** How wide a cell is when the whole maze shows. */
  get wholeCell() {
    const fitting = Math.min(...this.room.map((pixels, axis) => pixels / this.size[axis])) * this.cellSize;
    return Math.min(fitting, CELL_PIXELS.roomy);
  }

  get cell() {
    return Math.max(this.chosenCell, this.wholeCell);
  }

  get scale() {
    return this.cell / this.cellSize;
  }

  get isZoomed() {
    return this.size.some((length, axis) => length * this.scale > this.room[axis] + 1);
  }

  /** Whether the Zoom button has anything to do. */
  get canZoom() {
    return this.isZoomed || this.wholeCell < CELL_PIXELS.comfortable * 0.8;
  }

  get isAimable() {
    return this.cell >= CELL_PIXELS.aimable;
  }

  /** The point in the middle of the window: the focus, or as near to it as leaves no needless blank. */
  get middle() {
    return this.size.map((length, axis) => {
      const half = Math.min(this.room[axis] / this.scale, length) / 2;
      return clamp(this.focus[axis], half, length - half);
    });
  }

  pixelOf(point) {
    return this.middle.map((middle, axis) => (point[axis] - middle) * this.scale + this.room[axis] / 2);
  }

  pointAt(pixel) {
    return this.middle.map((middle, axis) => middle + (pixel[axis] - this.room[axis] / 2) / this.scale);
  }

  pixelUnder({ clientX, clientY }) {
    return [clientX - this.corner[0], clientY - this.corner[1]];
  }

  shows(point) {
    return this.pixelOf(point).every((pixel, axis) => pixel >= 0 && pixel <= this.room[axis]);
  }

  /** Zoom by a factor, and scroll what lay at one pixel to another. */
  carry(from, to, factor = 1) {
    const point = this.pointAt(from);
    const cell = Math.min(this.cell * factor, CELL_PIXELS.largest);
    this.chosenCell = cell > this.wholeCell ? cell : 0;
    this.focus = point.map((value, axis) => value - (to[axis] - this.room[axis] / 2) / this.scale);
  }

  zoomOn(point, factor) {
    this.carry(this.pixelOf(point), this.room.map((pixels) => pixels / 2), factor);
  }

  /** Center a point, at a size that is comfortable to play at or larger. */
  closeIn(point, factor = 1) {
    this.zoomOn(point, Math.max(factor, CELL_PIXELS.comfortable / this.cell));
  }

  showWhole() {
    this.chosenCell = 0;
  }

  /** Scroll as little as keeps a point well inside the window. */
  follow(point) {
    const pixel = this.pixelOf(point);
    this.carry(pixel, this.room.map((room, axis) => clamp(pixel[axis], room * SCROLL_MARGIN, room * (1 - SCROLL_MARGIN))));
  }

  draw() {
    const [left, top] = this.pixelOf([0, 0]).map(Math.round);
    const [width, height] = this.size.map((length) => `${length * this.scale}px`);
    Object.assign(element("sheet").style, { width, height, transform: `translate(${left}px, ${top}px)` });
    element("window").classList.toggle("zoomed", this.isZoomed);
  }
}

/*
 * The rules, with no screen. A maze is:
 *   passages  pairs of cells, the lower first
 *   centers   for each cell, its [x, y] in the picture
 *   bends     by "cell other", the SVG path of each passage that is no straight line
 *   seams     [cell, other, [x, y]] for each move across a seam, with the point that it heads for
 *   stairs    [cell, other, "up" or "down"] for each move by stairs
 *   keys      [cell, name]; locks [cell, other, name]; barred [cell, other]; costs [cell, cost]: as in model/rules.py
 *   id        a digest of the puzzle, under which its progress is kept
 *   start, goals, picture (SVG), cellSize (in the picture's units), name, showsSolution
 */
/* global cheapestWalk */
/* exported Game, counted */

const HINT_STEPS = 6;

function counted(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

class Clock {
  constructor(banked) {
    this.banked = banked;
    this.runningSince = null;
  }

  get isRunning() {
    return this.runningSince !== null;
  }

  get milliseconds() {
    return this.banked + (this.isRunning ? performance.now() - this.runningSince : 0);
  }

  run() {
    this.runningSince ??= performance.now();
  }

  stop() {
    this.banked = this.milliseconds;
    this.runningSince = null;
  }

  toString() {
    const seconds = Math.floor(this.milliseconds / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

/** A function that looks a move up among rows of [cell, other, value]. */
function byMove(rows) {
  const cells = new Map(rows.map(([cell]) => [cell, new Map()]));
  for (const [cell, other, value = true] of rows) cells.get(cell).set(other, value);
  return (cell, other) => cells.get(cell)?.get(other);
}

class Rules {
  constructor(maze) {
    this.centers = maze.centers;
    this.exits = maze.centers.map(() => []);
    for (const [cell, other] of maze.passages) {
      this.exits[cell].push(other);
      this.exits[other].push(cell);
    }
    [this.goals, this.keys, this.costs] = [new Set(maze.goals), new Map(maze.keys), new Map(maze.costs)];
    [this.lock, this.isBarred, this.seam, this.stairs] = [maze.locks, maze.barred, maze.seams, maze.stairs].map(byMove);
  }

  cost(cell) {
    return this.costs.get(cell) ?? 1;
  }

  costOf(walk) {
    return walk.slice(1).reduce((sum, cell) => sum + this.cost(cell), 0);
  }

  allows(cell, other, held) {
    const key = this.lock(cell, other);
    return !this.isBarred(cell, other) && (key === undefined || held.includes(key));
  }

  /** The keys that are held once this cell is entered, in order of name. */
  after(cell, held) {
    return this.keys.has(cell) ? [...new Set([...held, this.keys.get(cell)])].sort() : held;
  }

  /** Whether a move ends somewhere else on the page. */
  isLeap(cell, other) {
    return Boolean(this.seam(cell, other) ?? this.stairs(cell, other));
  }

  /** The point on the page that a move heads for. */
  ahead(cell, other) {
    return this.seam(cell, other) ?? this.centers[this.stairs(cell, other) ? cell : other];
  }
}

class Game {
  constructor(maze) {
    this.maze = maze;
    this.rules = new Rules(maze);
    this.bestRoute = cheapestWalk(this.rules, maze.start, []);
    this.resume();
  }

  /** Go back to an earlier `progress`, or with none to the start. The clock waits for the next move. */
  resume({ steps = [], milliseconds = 0 } = {}) {
    this.trail = [this.maze.start];
    this.held = this.rules.after(this.maze.start, []);
    this.clock = new Clock(0);
    steps.every((cell) => this.move(cell));
    this.clock = new Clock(milliseconds);
  }

  get progress() {
    return { steps: this.trail.slice(1), milliseconds: Math.round(this.clock.milliseconds) };
  }

  get position() {
    return this.trail.at(-1);
  }

  get point() {
    return this.maze.centers[this.position];
  }

  get moves() {
    return this.trail.length - 1;
  }

  get cost() {
    return this.rules.costOf(this.trail);
  }

  get isWon() {
    return this.rules.goals.has(this.position);
  }

  /** The stairs in the player's cell. */
  get stairs() {
    const exits = this.rules.exits[this.position].map((to) => ({ to, way: this.rules.stairs(this.position, to) }));
    return exits.filter(({ way }) => way);
  }

  /** Step to a cell, unless no passage leads there, the rules forbid it or the game is over. */
  move(cell) {
    const { rules, position } = this;
    if (this.isWon || !rules.exits[position].includes(cell) || !rules.allows(position, cell, this.held)) return false;
    this.trail.push(cell);
    this.held = rules.after(cell, this.held);
    if (this.isWon) this.clock.stop();
    else this.clock.run();
    return true;
  }

  /** Why the rules keep the player out of a cell, if they do. */
  refusal(cell) {
    const { rules, position } = this;
    if (this.isWon || rules.allows(position, cell, this.held)) return "";
    return rules.isBarred(position, cell) ? "This passage is one-way." : `This door needs the ${rules.lock(position, cell)} key.`;
  }

  /** The player's cell and the next few on the best way to a goal, or nothing if no way leads there. */
  hint() {
    return cheapestWalk(this.rules, this.position, this.held).slice(0, HINT_STEPS + 1);
  }

  get isPerfect() {
    return this.cost === this.rules.costOf(this.bestRoute);
  }

  result() {
    const [cost, best] = [this.cost, this.rules.costOf(this.bestRoute)].map((value) => value.toLocaleString("en-US"));
    const solved = `Solved in ${this.clock} with ${counted(this.moves, "move")}`;
    if (this.rules.costs.size) return `${solved} at a cost of ${cost}; the cheapest route costs ${best}.`;
    return `${solved}; the shortest route is ${best}.`;
  }
}

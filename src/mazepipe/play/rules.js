/*
 * The rules, with no screen. A maze is:
 *   passages  pairs of cells, the lower first
 *   centers   for each cell, its [x, y] in the picture
 *   bends     by "cell other", the SVG path of each passage that is no straight line
 *   id        a digest of the puzzle, under which its progress is kept
 *   start, goals, picture (SVG), cellSize (in the picture's units), name, showsSolution
 */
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

class Game {
  constructor(maze) {
    this.maze = maze;
    this.goals = new Set(maze.goals);
    this.exits = maze.centers.map(() => []);
    for (const [cell, other] of maze.passages) {
      this.exits[cell].push(other);
      this.exits[other].push(cell);
    }
    this.resume();
    this.bestRoute = this.wayOn();
  }

  /** Go back to an earlier `progress`, or with none to the start. The clock waits for the next move. */
  resume({ steps = [], milliseconds = 0 } = {}) {
    this.trail = [this.maze.start];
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

  get moves() {
    return this.trail.length - 1;
  }

  get isWon() {
    return this.goals.has(this.position);
  }

  /** Step to a cell, unless no passage leads there or the game is over. */
  move(cell) {
    if (this.isWon || !this.exits[this.position].includes(cell)) return false;
    this.trail.push(cell);
    if (this.isWon) this.clock.stop();
    else this.clock.run();
    return true;
  }

  /** The cells of a shortest way from the player to a goal, or none if there is no way. */
  wayOn() {
    // A Map's loop also visits what is added during it, which makes this a breadth-first search.
    const cameFrom = new Map([[this.position, null]]);
    for (const cell of cameFrom.keys()) {
      if (this.goals.has(cell)) {
        const way = [];
        for (let each = cell; each !== null; each = cameFrom.get(each)) way.push(each);
        return way.reverse();
      }
      for (const other of this.exits[cell]) if (!cameFrom.has(other)) cameFrom.set(other, cell);
    }
    return [];
  }

  hint() {
    return this.wayOn().slice(0, HINT_STEPS + 1);
  }

  get isPerfect() {
    return this.moves === this.bestRoute.length - 1;
  }

  result() {
    const shortest = (this.bestRoute.length - 1).toLocaleString("en-US");
    return `Solved in ${this.clock} with ${counted(this.moves, "move")}; the shortest route is ${shortest}.`;
  }
}

/*
 * The rules, with no screen. A maze is:
 *   passages  pairs of cells, the lower first
 *   centers   for each cell, its [x, y] in the picture
 *   bends     by "cell other", the SVG path of each passage that is no straight line
 *   start, goals, picture (SVG), cellSize (in the picture's units), name, showsSolution
 */
/* exported Game, counted */

const HINT_STEPS = 6;

function counted(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

class Game {
  constructor(maze) {
    this.maze = maze;
    this.exits = maze.centers.map(() => []);
    for (const [cell, other] of maze.passages) {
      this.exits[cell].push(other);
      this.exits[other].push(cell);
    }
    // A Map's loop also visits what is added during it, which makes this a breadth-first search.
    this.stepsLeft = new Map(maze.goals.map((goal) => [goal, 0]));
    for (const [cell, steps] of this.stepsLeft) {
      for (const other of this.exits[cell]) {
        if (!this.stepsLeft.has(other)) this.stepsLeft.set(other, steps + 1);
      }
    }
    this.restart();
  }

  restart() {
    this.position = this.maze.start;
    this.moves = this.firstMove = this.lastMove = 0;
  }

  get hasRoute() {
    return this.stepsLeft.has(this.maze.start);
  }

  get isWon() {
    return this.stepsLeft.get(this.position) === 0;
  }

  /** Step to a cell, unless no passage leads there or the game is over. */
  move(cell) {
    if (this.isWon || !this.exits[this.position].includes(cell)) return false;
    this.lastMove = performance.now();
    if (!this.moves) this.firstMove = this.lastMove;
    this.position = cell;
    this.moves += 1;
    return true;
  }

  /** The exit that brings the player nearest to a point, if any brings them nearer. */
  exitToward([x, y]) {
    const distance = (cell) => Math.hypot(this.maze.centers[cell][0] - x, this.maze.centers[cell][1] - y);
    const nearer = (best, cell) => (distance(cell) < distance(best) ? cell : best);
    const nearest = this.exits[this.position].reduce(nearer, this.position);
    return nearest === this.position ? undefined : nearest;
  }

  shortestWay(from, mostSteps = Infinity) {
    const way = [from];
    for (let left = this.stepsLeft.get(from); left > 0 && way.length <= mostSteps; left--) {
      way.push(this.exits[way.at(-1)].find((cell) => this.stepsLeft.get(cell) === left - 1));
    }
    return way;
  }

  hint() {
    return this.shortestWay(this.position, HINT_STEPS);
  }

  clock() {
    const until = this.moves && !this.isWon ? performance.now() : this.lastMove;
    const seconds = Math.floor((until - this.firstMove) / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  result() {
    const shortest = this.stepsLeft.get(this.maze.start).toLocaleString("en-US");
    return `Solved in ${this.clock()} with ${counted(this.moves, "move")}; the shortest route is ${shortest}.`;
  }
}

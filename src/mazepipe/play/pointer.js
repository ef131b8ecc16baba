/* Where the dot goes when a finger or the mouse points somewhere. */
/* global distance */
/* exported Leader */

/** In cells: how near the pointer must be to the far end of a leap, to a seam's near side, and to a dot that leapt. */
const REACH = { farEnd: 0.5, seam: 1, dot: 1 };

/** One tap or drag. `move(cell)` takes a step, and says whether the rules allowed it. */
class Leader {
  constructor(game, move) {
    Object.assign(this, { game, move, hasLeapt: false });
  }

  far(point, other) {
    return distance(point, other) / this.game.maze.cellSize;
  }

  /** Walk toward a point for as long as each step comes nearer. After a leap, the dot waits for the pointer. */
  lead(point) {
    const { game } = this;
    if (this.hasLeapt && this.far(game.point, point) > REACH.dot) return;
    this.hasLeapt = false;
    while (!this.hasLeapt) {
      const [from, to] = [game.position, this.exitToward(point)];
      if (!this.move(to)) return;
      this.hasLeapt = game.rules.isLeap(from, to);
    }
  }

  tap(point) {
    const [stairs] = this.game.stairs;
    if (stairs && this.far(this.game.point, point) <= REACH.farEnd) this.move(stairs.to);
    else this.lead(point);
  }

  exitToward(point) {
    const { rules, maze, position } = this.game;
    let [best, least] = [undefined, this.far(this.game.point, point)];
    for (const exit of rules.exits[position]) {
      const [isLeap, far] = [rules.isLeap(position, exit), this.far(rules.ahead(position, exit), point)];
      if (isLeap && this.far(maze.centers[exit], point) <= REACH.farEnd) return exit;
      if (far < least && (!isLeap || far <= REACH.seam)) [best, least] = [exit, far];
    }
    return best;
  }
}

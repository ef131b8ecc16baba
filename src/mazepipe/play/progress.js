/* What has been played of each maze, kept in the browser's storage. */
/* exported Progress */

const thisVisit = new Map();

/** A browser may forbid storage or run out of it. Progress then lasts until the page is closed. */
class Progress {
  constructor(maze) {
    this.key = `mazepipe ${maze.id}`;
  }

  read() {
    try {
      return thisVisit.get(this.key) ?? JSON.parse(localStorage.getItem(this.key)) ?? {};
    } catch {
      return {};
    }
  }

  write(record) {
    thisVisit.set(this.key, record);
    try {
      localStorage.setItem(this.key, JSON.stringify(record));
    } catch {}
  }
}

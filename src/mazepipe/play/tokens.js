/* The picture's keys and doors. A key that is picked up moves to the pocket, and its doors fade. */
/* global distance, element */
/* exported Tokens */

class Tokens {
  constructor(maze, rules) {
    const keyPlaces = [...rules.keys].map(([cell, name]) => ({ name, point: maze.centers[cell] }));
    const doorPlaces = maze.locks.map(([cell, other, name]) => {
      const ahead = rules.ahead(cell, other);
      return { name, point: maze.centers[cell].map((value, axis) => (value + ahead[axis]) / 2) };
    });
    const keyParts = Tokens.partsAt(keyPlaces, "key");
    this.parts = [...keyParts, ...Tokens.partsAt(doorPlaces, "door")];
    this.pocket = new Map();
    for (const place of keyPlaces) {
      if (this.pocket.has(place.name)) continue;
      const icon = document.createElementNS(element("marks").namespaceURI, "svg");
      icon.setAttribute("viewBox", [...place.point.map((value) => value - maze.cellSize / 2), maze.cellSize, maze.cellSize]);
      icon.append(...keyParts.filter((each) => each.place === place).map(({ part }) => part.cloneNode(true)));
      this.pocket.set(place.name, icon);
    }
    element("pocket").replaceChildren(...this.pocket.values());
    element("pocket").hidden = !this.pocket.size;
  }

  /** Each shape of the picture that has this role, with the place that it lies nearest to. */
  static partsAt(places, role) {
    return [...(places.length ? element("picture").querySelectorAll(`.${role} > *`) : [])].map((part) => {
      const { x, y, width, height } = part.getBBox();
      const far = ({ point }) => distance(point, [x + width / 2, y + height / 2]);
      return { part, place: places.reduce((best, place) => (far(place) < far(best) ? place : best)) };
    });
  }

  draw(held) {
    for (const { part, place } of this.parts) part.classList.toggle("spent", held.includes(place.name));
    for (const [name, icon] of this.pocket) icon.classList.toggle("held", held.includes(name));
    element("pocket").setAttribute("aria-label", `Keys held: ${held.join(", ") || "none"}`);
  }
}

/* The cheapest walk that the rules allow: Dijkstra's search over each cell with each set of keys that can be held there. */
/* exported cheapestWalk */

const isBefore = (walk, other) => (walk.cost - other.cost || walk.steps - other.steps) < 0;

class Heap {
  constructor(first) {
    this.items = [first];
  }

  push(item) {
    const { items } = this;
    let place = items.length;
    for (; place && isBefore(item, items[(place - 1) >> 1]); place = (place - 1) >> 1) items[place] = items[(place - 1) >> 1];
    items[place] = item;
  }

  pop() {
    const { items } = this;
    const [first, last] = [items[0], items.pop()];
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && isBefore(items[child + 1], items[child])) child += 1;
      if (!isBefore(items[child], last)) break;
      [items[place], place] = [items[child], child];
    }
    if (items.length) items[place] = last;
    return first;
  }
}

/** The cells from here to a goal, for someone who holds these keys. There are none if no way leads there. */
function cheapestWalk(rules, start, keys) {
  const hands = new Map();
  const handOf = (held) => {
    const name = JSON.stringify(held);
    if (!hands.has(name)) hands.set(name, { held, reached: new Uint8Array(rules.exits.length) });
    return hands.get(name);
  };
  const waiting = new Heap({ cell: start, hand: handOf(rules.after(start, keys)), cost: 0, steps: 0 });
  for (let walk; (walk = waiting.pop()); ) {
    if (rules.goals.has(walk.cell)) return cellsOf(walk);
    for (const cell of rules.exits[walk.cell]) {
      if (!rules.allows(walk.cell, cell, walk.hand.held)) continue;
      const hand = rules.keys.has(cell) ? handOf(rules.after(cell, walk.hand.held)) : walk.hand;
      if (hand.reached[cell]) continue; // a cell costs the same from every side, so the first way in is the best
      hand.reached[cell] = 1;
      waiting.push({ cell, hand, cost: walk.cost + rules.cost(cell), steps: walk.steps + 1, before: walk });
    }
  }
  return [];
}

function cellsOf(walk) {
  const cells = [];
  for (let step = walk; step; step = step.before) cells.push(step.cell);
  return cells.reverse();
}

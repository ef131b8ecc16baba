/* Which key leads through which passage, on cells of any shape. Eight directions serve up to eight sides. */
/* exported steer, isUpright */

const DIRECTIONS = [
  { label: "→", degrees: 0, keys: ["arrowright", "d", "l", "6"] },
  { label: "C", degrees: 45, keys: ["c", "3"] },
  { label: "↓", degrees: 90, keys: ["arrowdown", "s", "j", "2"] },
  { label: "Z", degrees: 135, keys: ["z", "1"] },
  { label: "←", degrees: 180, keys: ["arrowleft", "a", "h", "4"] },
  { label: "Q", degrees: 225, keys: ["q", "7"] },
  { label: "↑", degrees: 270, keys: ["arrowup", "w", "k", "8"] },
  { label: "E", degrees: 315, keys: ["e", "9"] },
];
/** An arrow takes a passage this far off its line, sooner than leave it to a letter. */
const ARROW_REACH = 65;
/** A key that no passage needs still takes one this close to its line. */
const SPARE_REACH = 40;
/** Without this, passages halfway between two arrows could all want the same one. */
const TIE_BREAK = 0.5;
const STAIR_KEYS = { up: ["<", "pageup"], down: [">", "pagedown"] };

function bearing(rules, cell, other) {
  const [[x, y], [otherX, otherY]] = [rules.centers[cell], rules.ahead(cell, other)];
  return (Math.atan2(otherY - y, otherX - x) * 180) / Math.PI;
}

/** Whether every passage runs along an arrow, so that the keys need no explaining. */
function isUpright({ maze, rules }) {
  return maze.passages.every(([cell, other]) => bearing(rules, cell, other) % 90 === 0);
}

/** The point and label of each exit from the player's cell, and the exit that each key takes (null for a wall). */
function steer(game) {
  const { rules, position, stairs } = game;
  const pairings = rules.exits[position]
    .filter((exit) => !rules.stairs(position, exit))
    .flatMap((exit) => {
      const degrees = bearing(rules, position, exit) + TIE_BREAK;
      const off = (direction) => Math.abs(((direction.degrees - degrees + 540) % 360) - 180);
      return DIRECTIONS.map((direction) => ({ exit, direction, off: off(direction) }));
    })
    .sort((first, second) => first.off - second.off);
  const labels = new Map();
  const taken = new Map();
  const preferences = [
    ({ exit, direction, off }) => !labels.has(exit) && direction.degrees % 90 === 0 && off <= ARROW_REACH,
    ({ exit }) => !labels.has(exit),
    ({ off }) => off <= SPARE_REACH,
  ];
  for (const fits of preferences) {
    for (const pairing of pairings) {
      if (taken.has(pairing.direction) || !fits(pairing)) continue;
      taken.set(pairing.direction, pairing.exit);
      if (!labels.has(pairing.exit)) labels.set(pairing.exit, pairing.direction.label);
    }
  }
  const exits = DIRECTIONS.flatMap((direction) => direction.keys.map((key) => [key, taken.get(direction) ?? null]));
  for (const { to, way } of [...stairs].reverse()) exits.push(...[" ", ...STAIR_KEYS[way]].map((key) => [key, to]));
  return { labels: [...labels].map(([exit, label]) => [rules.ahead(position, exit), label]), exits: new Map(exits) };
}

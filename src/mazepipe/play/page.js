/* Joins the keys, the pointer and the buttons to the game and its board. */
/* global Board, Game, counted, element, isUpright, steer */

const BUTTON_KEYS = { "?": "hint", "!": "solution", r: "restart", "+": "zoom", n: "next", p: "previous" };
const CLOCK_MILLISECONDS = 200;

const mazes = document.querySelectorAll("script.maze");
let number, game, board, trail, hint, needsLabels;
let hasKeyboard = matchMedia("(hover: hover)").matches;
let dragging = null;

function show(wanted) {
  number = Math.min(Math.max(wanted, 1), mazes.length);
  const maze = JSON.parse(mazes[number - 1].textContent);
  if (mazes.length > 1) {
    element("name").textContent = `${number} of ${mazes.length}${maze.name && ` · ${maze.name}`}`;
    element("previous").hidden = element("next").hidden = false;
    element("previous").disabled = number === 1;
    element("next").disabled = number === mazes.length;
  }
  game = new Game(maze);
  board = new Board(maze);
  needsLabels = !isUpright(maze);
  element("hint").disabled = element("solution").disabled = !game.hasRoute;
  fit();
  restart();
  showSolution(maze.showsSolution);
}

function restart() {
  game.restart();
  trail = new Set();
  hint = [];
  showSolution(false);
  draw();
  board.follow(game.position);
}

function fit() {
  board.fit();
  element("zoom").hidden = !board.canZoom;
  element("zoom").setAttribute("aria-pressed", board.isZoomed);
  board.follow(game.position, 0.5);
}

function showSolution(wanted) {
  element("solution").setAttribute("aria-pressed", wanted);
  board.drawWay("solution-line", wanted ? game.shortestWay(game.maze.start) : []);
}

function move(cell) {
  const from = game.position;
  if (!game.move(cell)) return false;
  trail.add(board.passage(from, cell));
  hint = hint[1] === cell ? hint.slice(1) : [];
  return true;
}

function draw() {
  board.drawPlayer(game.position);
  board.drawPassages("trail", trail);
  board.drawWay("hint-line", hint);
  board.drawLabels(needsLabels && hasKeyboard && !game.isWon ? steer(game).labels : []);
  document.body.classList.toggle("won", game.isWon);
  element("moves").textContent = counted(game.moves, "move");
  write("clock", game.clock());
  write("status", status());
}

/** A screen reader would announce the same text again. */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function status() {
  if (game.isWon) return game.result();
  if (!game.hasRoute) return "This maze has no route from the start to a goal.";
  if (!hasKeyboard) return "Drag or tap to lead the dot to the star.";
  return `Lead the dot to the star with the mouse, or ${needsLabels ? "the keys shown beside it" : "the arrow keys"}.`;
}

/** Walk toward the pointer for as long as each step comes nearer to it. */
function chase(event) {
  const point = board.pointAt(event);
  while (move(game.exitToward(point)));
}

function turnTo(wanted) {
  show(wanted);
  location.replace(`#${number}`); // so that reloading keeps the place
}

const actions = {
  hint() {
    hint = game.hint();
    draw();
    board.follow(game.position);
  },
  solution: () => showSolution(element("solution").getAttribute("aria-pressed") === "false"),
  restart,
  zoom() {
    board.isZoomed = !board.isZoomed;
    fit();
  },
  print: () => print(),
  previous: () => turnTo(number - 1),
  next: () => turnTo(number + 1),
};
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const { exits } = steer(game);
  if (exits.has(key)) {
    hasKeyboard = true;
    move(exits.get(key));
    draw();
    board.follow(game.position);
  } else if (key in BUTTON_KEYS) {
    element(BUTTON_KEYS[key]).click();
  } else {
    return;
  }
  event.preventDefault();
});

const sheet = element("sheet");
sheet.addEventListener("pointerdown", (event) => {
  const mayScroll = board.isZoomed && event.pointerType === "touch" && !element("player").contains(event.target);
  dragging = event.isPrimary && event.button === 0 && !mayScroll ? event.pointerId : null;
  if (dragging !== null) sheet.setPointerCapture(dragging);
});
sheet.addEventListener("pointermove", (event) => {
  if (event.pointerId !== dragging) return;
  const passed = event.getCoalescedEvents?.() ?? [];
  [...passed, event].forEach(chase);
  draw();
});
// Scrolling waits for the end of a drag, or the maze would run away under the finger.
sheet.addEventListener("pointerup", (event) => {
  dragging = null;
  if (!event.isPrimary || event.button !== 0) return;
  chase(event);
  draw();
  board.follow(game.position);
});
sheet.addEventListener("pointercancel", () => (dragging = null));
// Not every browser heeds touch-action on a part of an SVG.
element("player").addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

const numberInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 1;
addEventListener("hashchange", () => numberInAddress() === number || show(numberInAddress()));
show(numberInAddress());
new ResizeObserver(fit).observe(element("window"), { box: "border-box" });
setInterval(() => write("clock", game.clock()), CLOCK_MILLISECONDS);

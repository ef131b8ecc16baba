/* Joins the keys, the pointer and the buttons to the game and its board. */
/* global Board, Game, Gestures, Leader, Progress, Tokens, advice, counted, element, isUpright, steer */

const BUTTON_KEYS = { "?": "hint", "!": "solution", n: "next", p: "previous" };
const ZOOM_STEP = 1.5;
const WHEEL_PIXELS = { perLine: 16, perDoubling: 200 };
const CLOCK_MILLISECONDS = 200;

const mazes = document.querySelectorAll("script.maze");
let number, game, board, view, tokens, saved, hint, needsLabels;
/** The progress that Restart put aside. It can be had back until the next move. */
let undone;
/** A word on the last key or tap, which the next one clears. */
let notice = "";
let hasKeyboard = matchMedia("(hover: hover)").matches;

function show(wanted) {
  if (game) pause();
  number = Math.min(Math.max(wanted, 1), mazes.length);
  const maze = JSON.parse(mazes[number - 1].textContent);
  if (mazes.length > 1) {
    element("name").textContent = `${number} of ${mazes.length}${maze.name && ` · ${maze.name}`}`;
    element("pager").hidden = false;
  }
  element("previous").disabled = number === 1;
  element("next").disabled = element("onward").hidden = number === mazes.length;
  [game, board, saved] = [new Game(maze), new Board(maze), new Progress(maze)];
  view = board.view;
  tokens = new Tokens(maze, game.rules);
  needsLabels = !isUpright(game);
  element("hint").disabled = element("solution").disabled = !game.bestRoute.length;
  const record = saved.read();
  undone = record.undone;
  resume(record.progress);
  showSolution(maze.showsSolution);
}

function resume(progress) {
  game.resume(progress);
  hint = [];
  notice = "";
  element("win").hidden = true;
  view.follow(game.point);
  draw();
}

function save() {
  if (game.moves || undone) saved.write({ progress: game.progress, undone });
}

function pause() {
  if (!game.clock.isRunning) return; // an idle tab must not write over what was played in another
  game.clock.stop();
  save();
}

function restart() {
  if (game.moves) undone = game.progress;
  showSolution(false);
  resume();
  save();
}

function undoRestart() {
  const progress = undone;
  undone = undefined;
  resume(progress);
  save();
}

function showSolution(wanted) {
  element("solution").setAttribute("aria-pressed", wanted);
  board.drawWay("solution-line", wanted ? game.bestRoute : []);
}

function move(cell) {
  const { position, held } = game;
  if (!game.move(cell)) {
    notice = game.refusal(cell) || notice;
    return false;
  }
  notice = "";
  if (game.held.length > held.length && !game.isWon) notice = `You have the ${game.rules.keys.get(cell)} key.`;
  if (game.rules.isLeap(position, cell)) board.flash();
  hint = hint[1] === cell ? hint.slice(1) : [];
  undone = undefined;
  if (game.isWon) celebrate();
  return true;
}

/** End a key press, a tap or a drag. */
function settle() {
  view.follow(game.point);
  draw();
  save();
}

function celebrate() {
  element("cheer").textContent = game.isPerfect ? "A perfect route!" : "You made it!";
  element("result").textContent = game.result();
  element("win").hidden = false;
}

function draw() {
  board.drawWay("trail", game.trail);
  board.drawWay("hint-line", hint);
  document.body.classList.toggle("won", game.isWon);
  element("restart").classList.toggle("undoes", Boolean(undone));
  tokens.draw(game.held);
  write("cost", game.maze.costs.length ? `cost ${game.cost.toLocaleString("en-US")}` : "");
  write("moves", counted(game.moves, "move"));
  write("clock", `${game.clock}`);
  drawView();
}

function drawView() {
  board.drawPlayer(game.position, needsLabels && hasKeyboard && !game.isWon ? steer(game).labels : []);
  element("zoom").disabled = !view.canZoom;
  element("zoom").setAttribute("aria-pressed", view.isZoomed);
  element("status").classList.toggle("notice", Boolean(notice));
  write("status", notice || advice(game, view, { hasKeyboard, needsLabels, canUndo: Boolean(undone) }));
}

/** A screen reader would announce the same text again. */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function turnTo(wanted) {
  show(wanted);
  location.replace(`#${number}`); // so that reloading keeps the place
}

const actions = {
  hint() {
    hint = game.hint();
    notice = hint.length ? "" : "No way leads from here to a goal. Restart to try again.";
    settle();
  },
  solution: () => showSolution(element("solution").getAttribute("aria-pressed") === "false"),
  restart: () => (undone ? undoRestart() : restart()),
  zoom() {
    if (view.isZoomed) view.showWhole();
    else view.closeIn(game.point);
    drawView();
  },
  print: () => print(),
  previous: () => turnTo(number - 1),
  next: () => turnTo(number + 1),
  onward: () => turnTo(number + 1),
  again: restart,
  dismiss: () => (element("win").hidden = true),
};
for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);

const ASK_AGAIN = "Press R again to restart, or play on.";

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const { exits } = steer(game);
  const wasAsked = notice === ASK_AGAIN && !event.repeat;
  notice = "";
  if (exits.has(key)) {
    hasKeyboard = true;
    element("window").focus(); // or Enter would press the button that was last clicked
    move(exits.get(key));
    settle();
  } else if (key === "r") {
    if (wasAsked) restart();
    else if (game.moves) notice = ASK_AGAIN;
  } else if (key === "+" || key === "=") {
    view.closeIn(game.point, ZOOM_STEP);
  } else if (key === "-") {
    view.zoomOn(game.point, 1 / ZOOM_STEP);
  } else if (key === "escape") {
    actions.dismiss();
  } else if (key in BUTTON_KEYS) {
    element(BUTTON_KEYS[key]).click();
  } else {
    drawView();
    return;
  }
  drawView();
  event.preventDefault();
});

/** The dot never walks where the player cannot see it go. */
const isInReach = () => view.isAimable && view.shows(game.point);

let beforeGesture, leader;
new Gestures(element("window"), {
  pixelUnder: (event) => view.pixelUnder(event),
  press(pixel) {
    notice = "";
    beforeGesture = { progress: game.progress, undone };
    leader = new Leader(game, move);
    actions.dismiss();
    return board.isOnHandle(game.position, pixel) || (isInReach() && !view.isZoomed) ? "lead" : "scroll";
  },
  // Scrolling waits for the end of the drag, or the maze would run away under the finger.
  lead(pixel) {
    leader.lead(view.pointAt(pixel));
    draw();
  },
  letGo: settle,
  tap(pixel) {
    if (isInReach()) leader.tap(view.pointAt(pixel));
    else view.closeIn(game.point);
    settle();
  },
  carry(from, to, zoom) {
    view.carry(from, to, zoom);
    drawView();
  },
  takeBack() {
    if (game.moves === beforeGesture.progress.steps.length) return;
    undone = beforeGesture.undone;
    resume(beforeGesture.progress);
  },
});

// A pinch on a touchpad arrives as the wheel with Ctrl.
element("window").addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !view.isZoomed) return;
  const [x, y] = view.pixelUnder(event);
  const [right, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? WHEEL_PIXELS.perLine : 1));
  if (event.ctrlKey) view.carry([x, y], [x, y], 2 ** (-down / WHEEL_PIXELS.perDoubling));
  else view.carry([x, y], [x - right, y - down]);
  drawView();
  event.preventDefault();
}, { passive: false });

const numberInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 1;
addEventListener("hashchange", () => numberInAddress() === number || show(numberInAddress()));
addEventListener("pagehide", pause);
document.addEventListener("visibilitychange", () => document.hidden && pause());
show(numberInAddress());
new ResizeObserver(() => {
  view.measure();
  drawView();
}).observe(element("window"));
setInterval(() => write("clock", `${game.clock}`), CLOCK_MILLISECONDS);

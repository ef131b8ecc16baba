/* The line under the maze. */
/* exported advice */

function advice(game, view, { hasKeyboard, needsLabels, canUndo }) {
  const [tap, swipe] = hasKeyboard ? ["Click", "Drag"] : ["Tap", "Swipe"];
  const keys = needsLabels ? "the keys shown beside it" : "the arrow keys";
  if (game.isWon) return game.result();
  if (!game.bestRoute.length) return "This maze has no route from the start to a goal.";
  if (canUndo) return "Back at the start. Undo brings your moves back.";
  if (!view.shows(game.point)) return `${tap} the maze to go back to the dot.`;
  if (!view.isAimable) return `${tap} the maze to zoom in on the dot.`;
  if (game.stairs.length) return `${tap} the dot${hasKeyboard ? " or press Space" : ""} to go ${game.stairs[0].way}stairs.`;
  if (game.moves && ruleOf(game.maze)) return ruleOf(game.maze);
  if (view.isZoomed) return `Drag the dot${hasKeyboard ? ` or use ${keys}` : " to the goal"}. ${swipe} anywhere else to scroll.`;
  return hasKeyboard ? `Lead the dot to the goal with the mouse, or ${keys}.` : "Drag or tap to lead the dot to the goal.";
}

/** What is most worth knowing about an unusual maze. */
function ruleOf(maze) {
  if (maze.locks.length) return "Each door opens once you have the key with the same shape.";
  if (maze.costs.length) return "Entering a cell costs its number. Find the cheapest route.";
  if (maze.barred.length) return "A passage with an arrow can be walked only that way.";
  if (maze.stairs.length) return "Stairs lead to the stairs with the same letter.";
  return maze.seams.length ? "An opening with a letter leads to the one with the same letter." : "";
}

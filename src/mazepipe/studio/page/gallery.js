// The first page: the ready projects, and the configs in the project's folder.

import { ask, project } from "./api.js";
import { $, confirmed, fill, h, toast } from "./dom.js";
import { readConfig } from "./files.js";
import { open, state } from "./store.js";

/** Each has a title, a line of help, and perhaps the tab to begin on. */
const STARTERS = {
  maze: ["A maze", "Any shape and size, as a picture, a sheet to print or a game."],
  "name-maze": ["A name maze", "Type a name, and its letters become the maze."],
  worksheets: ["A worksheet set", "Paste your class list. Each child gets a different maze.", "print"],
  "childrens-book": ["A children's book", "Chapters, answers and a cover, checked for the printer.", "print"],
  "hidden-picture": ["A hidden picture", "Shade the way through, and a picture appears."],
};

const hasUnsavedWork = () =>
  Boolean(state.now) && state.now.text !== state.now.saved && !Object.values(project.starters).includes(state.now.text);

async function begin(name, text, saved, tab) {
  const warning = `${state.now?.name} has changes that are not saved. Undo brings them back.`;
  if (hasUnsavedWork() && !(await confirmed("Leave this project?", warning, "Leave it"))) return;
  await open(name, text, saved, tab);
  location.hash = "editor";
}

export async function openConfig(name) {
  try {
    const text = await readConfig(name);
    // Unsaved changes to this very file are what the user has come back for.
    if (state.now?.name === name && state.now.saved === text) location.hash = "editor";
    else await begin(name, text, text);
  } catch (error) {
    toast(error.message);
  }
}

export async function drawGallery() {
  fill(
    $("starters"),
    Object.entries(STARTERS).map(([name, [title, help, tab]]) =>
      h(
        "button",
        { class: `card ${name}`, onclick: () => begin(`${name}.yaml`, project.starters[name], null, tab) },
        h("span", { class: "art" }, h("img", { src: `api/thumbnails/starter/${name}`, alt: "" })),
        h("b", {}, title),
        h("span", { class: "muted" }, help),
      ),
    ),
  );
  const { configs } = await ask("project").catch(() => project);
  $("folder").textContent = `${configs.length ? "In" : "Those that you save will be in"} ${project.folder}`;
  fill(
    $("configs"),
    configs.map((name) => h("button", { onclick: () => openConfig(name) }, name)),
  );
}

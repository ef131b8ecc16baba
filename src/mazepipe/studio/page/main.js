// Joins the pages, the form and the preview.

import { project } from "./api.js";
import { $, acceptDrops, fill, h } from "./dom.js";
import { uploading } from "./fields.js";
import { download, save } from "./files.js";
import { drawForm, showProblems } from "./form.js";
import { drawGallery, openConfig } from "./gallery.js";
import { drawPhotoPage } from "./photo.js";
import { clearPreview, events, refresh } from "./preview.js";
import { change, config, newSeed, onChange, redo, resume, scoped, state, undo } from "./store.js";

const PAGES = { gallery: drawGallery, editor: drawHeader, photo: drawPhotoPage };

function route() {
  const wanted = location.hash.slice(1);
  const page = Object.hasOwn(PAGES, wanted) && (wanted !== "editor" || state.now) ? wanted : "gallery";
  for (const name of Object.keys(PAGES)) $(name).hidden = name !== page;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${page}` ? "page" : null;
  $("actions").hidden = page !== "editor";
  PAGES[page]();
  $(page).querySelector("h1").focus();
  scrollTo(0, 0);
}

function drawHeader() {
  const { name, text, saved } = state.now;
  $("to-editor").hidden = false;
  $("undo").ariaDisabled = String(!state.past.length);
  $("redo").ariaDisabled = String(!state.future.length);
  fill($("file-state"), h("span", {}, `${name} · `), text === saved ? "saved" : "unsaved");
}

const saveNow = () => save().then(drawHeader);

function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || $("editor").hidden || $("dialog").open) return;
  const action = { s: saveNow, z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

onChange((cause) => {
  if (cause === "opened") {
    clearPreview();
    if (config.isReadable) config.problems = [];
  }
  if (cause !== "typed") drawForm();
  drawHeader();
  refresh();
});
events.addEventListener("checked", showProblems);
events.addEventListener("set", drawForm);

$("undo").addEventListener("click", undo);
$("redo").addEventListener("click", redo);
$("save").addEventListener("click", saveNow);
$("download").addEventListener("click", download);
$("new-maze").addEventListener("click", () => change([{ key: ["seed"], value: newSeed() }]));
acceptDrops(
  $("picture"),
  uploading((image) => change([{ key: [...scoped("grid"), "mask"], value: { image } }])),
);
addEventListener("keydown", shortcut);
addEventListener("hashchange", route);
// A file that misses its target would otherwise replace the page.
for (const name of ["dragover", "drop"])
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

if (state.now) await resume();
route();
if (project.config && !location.hash) await openConfig(project.config);

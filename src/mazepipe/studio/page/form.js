// The editor's tabs, and each problem beside its field.

import { bookPanel } from "./book_panel.js";
import { $, fill, h, inWords, problemText } from "./dom.js";
import { lookPanel } from "./look_panel.js";
import { mazePanel } from "./maze_panel.js";
import { stepsPanel } from "./steps_panel.js";
import { canonical, config, keep, state, typeText } from "./store.js";

function yamlPanel() {
  const box = h("textarea", {
    id: "yaml",
    class: "code",
    spellcheck: "false",
    wrap: "off",
    autocapitalize: "off",
    oninput: () => typeText(box.value),
  });
  box.value = state.now.text;
  const help = h(
    "p",
    { class: "help" },
    "Save it, and ",
    h("code", {}, `mazepipe run ${state.now.name}`),
    " makes the same mazes.",
  );
  return h(
    "div",
    { class: "yaml" },
    h("div", { class: "field", "data-key": "[]" }, h("label", { for: "yaml" }, "The project as YAML"), help, box),
  );
}

const TABS = {
  maze: ["Maze", mazePanel],
  look: ["Look", lookPanel],
  print: ["Print", bookPanel],
  more: ["More", stepsPanel],
  yaml: ["YAML", yamlPanel],
};

function showTab(name) {
  state.tab = name;
  keep();
  drawForm();
  $("panel").scrollTo(0, 0);
}

function stepThroughTabs(event) {
  const names = Object.keys(TABS);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  showTab(names.at((names.indexOf(state.tab) + step) % names.length));
  $(`tab-${state.tab}`).focus();
}

/** The control in use stays where it is on the screen, even if fields come and go above it. */
function holdingStill(redraw) {
  const { id } = document.activeElement;
  const top = () => $(id)?.getBoundingClientRect().top;
  const scroller = $("panel").scrollHeight > $("panel").clientHeight ? $("panel") : document.scrollingElement;
  const [before, { scrollTop }] = [top(), scroller];
  redraw();
  scroller.scrollTop = scrollTop;
  scroller.scrollTop += top() - before || 0;
}

export function drawForm() {
  fill(
    $("tabs"),
    Object.entries(TABS).map(([name, [words]]) =>
      h(
        "button",
        {
          id: `tab-${name}`,
          role: "tab",
          "aria-selected": String(name === state.tab),
          "aria-controls": "panel",
          tabindex: name === state.tab ? 0 : -1,
          onclick: () => showTab(name),
          onkeydown: stepThroughTabs,
        },
        words,
      ),
    ),
  );
  const unreadable = h(
    "div",
    { class: "group" },
    h("p", {}, "The YAML has a mistake, so the form cannot show it."),
    h("button", { onclick: () => showTab("yaml") }, "Open the YAML"),
  );
  holdingStill(() => fill($("panel"), config.isReadable || state.tab === "yaml" ? TABS[state.tab][1]() : unreadable));
  $("panel").setAttribute("aria-labelledby", `tab-${state.tab}`);
  markFields();
}

/** The field, or else the group of fields, whose key leads furthest toward the problem's. */
function fieldFor(problem) {
  const key = problem.key.length ? problem.key : config.suspect;
  const leads = (own) => own.every((part, place) => part === "*" || canonical(part) === canonical(key[place]));
  const fields = [...$("panel").querySelectorAll("[data-key]")].map((element) => ({
    element,
    own: JSON.parse(element.dataset.key),
  }));
  return fields
    .filter(({ own }) => leads(own))
    .sort((one, other) => one.own.length - other.own.length)
    .at(-1)?.element;
}

function goToLine(line) {
  showTab("yaml");
  const lines = state.now.text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  $("yaml").setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  $("yaml").focus();
}

function markFields() {
  for (const old of $("panel").querySelectorAll(".error")) old.remove();
  for (const old of $("panel").querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  config.problems.forEach((problem, place) => {
    const element = fieldFor(problem);
    if (!element) return;
    const line = state.tab === "yaml" && problem.line ? `Line ${problem.line}: ` : "";
    const note = h("p", { class: "error", id: `error-${place}` }, line, problemText(problem));
    const heading = element.querySelector(":scope > h2, :scope > summary, :scope > legend");
    if (heading) heading.after(note);
    else element.append(note);
    if (element.matches("details")) element.querySelector("summary").ariaInvalid = "true";
    const control = !heading && element.querySelector("input:not([type=range], [type=color]), select, textarea");
    if (control) {
      control.ariaInvalid = "true";
      control.setAttribute("aria-errormessage", note.id);
    }
  });
}

export function showProblems() {
  markFields();
  fill(
    $("problems"),
    config.problems.slice(0, 3).map((problem) => {
      const subject = problem.key.findLast((part) => typeof part === "string");
      const link =
        problem.line && h("button", { class: "link", onclick: () => goToLine(problem.line) }, `Line ${problem.line}`);
      return h("p", {}, subject && h("b", {}, `${inWords(subject)}: `), problemText(problem), " ", link);
    }),
  );
}

$("panel").addEventListener("unfolded", markFields);

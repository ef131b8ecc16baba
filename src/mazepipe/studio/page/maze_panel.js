// The Maze tab: shape, cells and paths, in plain words.

import { catalog } from "./api.js";
import { h } from "./dom.js";
import {
  chosenFields,
  fieldsOf,
  formsOf,
  idOf,
  labeled,
  leftovers,
  menu,
  pluginMenu,
  section,
  slotAt,
  slotsUnder,
  typing,
} from "./fields.js";
import { picker, pluginChoices, shapePicker } from "./pickers.js";
import { showSet } from "./preview.js";
import { canonical, change, entryName, find, get, listAt, plugin, scoped, state } from "./store.js";

const GRIDS = { square: "Squares", hex: "Honeycomb", polar: "Rings", organic: "Pebbles", triangle: "Triangles" };
const GENERATORS = {
  backtracker: "Winding",
  designed: "By level",
  hidden_picture: "Hidden picture",
  wilson: "Balanced",
  prim: "Spiky",
  division: "Rooms",
  kruskal: "Scattered",
  sidewinder: "Rows",
};
const PLACEMENTS = {
  corners: "Opposite corners",
  opposite: "Top and bottom",
  apart: "Far apart",
  center: "From the edge to the middle",
  longest: "The longest way",
  random: "Anywhere on the edge",
  inside: "Anywhere inside",
};
const SIZES = {
  width: { label: "Across", help: "", range: [3, 80] },
  height: { label: "Down", help: "", range: [3, 80] },
  rings: { label: "Rings", help: "", range: [2, 40] },
  size: { label: "Cells along an edge", help: "", range: [2, 20] },
  floors: { help: "", range: [2, 8] },
  cells: { label: "Number of cells", help: "", range: [20, 2000, 10] },
};

function sets() {
  const all = listAt(["sets"]);
  const key = ["sets", state.set];
  if (!all.length) return null;
  const choices = all.map((each, place) => [String(place), get(["name"], each) ?? `Set ${place + 1}`]);
  const add = async () => {
    const names = choices.map(([, name]) => name);
    const name = [...Array(all.length + 1).keys()]
      .map((more) => `Part ${all.length + 1 + more}`)
      .find((each) => !names.includes(each));
    await change([{ key: ["sets", all.length], action: "insert", value: { ...get(key), name } }]);
    showSet(all.length);
  };
  return section(
    "Parts",
    key,
    labeled(
      ["sets"],
      "The part to change",
      "",
      menu(idOf(["sets"]), choices, String(state.set), (place) => showSet(Number(place))),
    ),
    h(
      "div",
      { class: "row" },
      chosenFields(catalog.set, slotsUnder(key), {
        name: {},
        count: { label: "Mazes in it", usual: get(["count"]) ?? 1 },
      }),
    ),
    h(
      "div",
      { class: "buttons" },
      all.length > 1 && h("button", { id: "remove-set", onclick: () => change([{ key }]) }, "Remove this part"),
      h("button", { id: "add-set", onclick: add }, "Add a part"),
    ),
  );
}

function cells() {
  const key = scoped("grid");
  const name = canonical(get([...key, "kind"]) ?? "square");
  const kind = plugin("grid", name);
  function choose(chosen) {
    const next = plugin("grid", chosen);
    const dropped = leftovers(key, kind, next);
    const sizes = Object.entries(next.size).filter(([option]) => !kind?.schema.properties[option]);
    const growths =
      key.length > 1
        ? [["sets", state.set]]
        : [[], ...listAt(["sets"]).flatMap((each, place) => (get(["grid"], each) ? [] : [["sets", place]]))];
    change([
      { key: [...key, "kind"], value: chosen },
      ...sizes.map(([option, value]) => ({ key: [...key, option], value })),
      ...dropped,
      ...growths.flatMap((scope) => leftovers([...scope, "grow"], kind, next)),
      !next.weaves && { key: [...key, "weave"] },
    ]);
  }
  return [
    section("Shape", null, shapePicker(slotAt([...key, "mask"]), "Outline", { canBeNone: true })),
    section(
      "Cells",
      key,
      picker([...key, "kind"], "Kind of cell", pluginChoices("grid", GRIDS), name, choose),
      fieldsOf(kind?.schema, slotsUnder(key), { hints: SIZES }),
      kind?.weaves && chosenFields(catalog.grid, slotsUnder(key), { weave: { label: "Bridges and tunnels" } }),
    ),
  ];
}

function paths(pipeline, key) {
  const name = canonical(get([...key, "algorithm"]) ?? plugin("stage", "generate").delegate.usual);
  const generator = plugin("generator", name);
  const entrances = find(pipeline, "entrances");
  function choose(chosen) {
    const next = plugin("generator", chosen);
    change([
      { key: [...key, "algorithm"], value: chosen },
      ...leftovers(key, generator, next),
      next.setsEnds && entrances && { key: entrances.slice(0, -1) },
      !next.setsEnds &&
        generator?.setsEnds &&
        !entrances && { key: [...pipeline, key.at(-2) + 1], action: "insert", value: "entrances" },
    ]);
  }
  const options = Object.entries(generator?.schema.properties ?? {});
  const shapes = options.filter(([, schema]) =>
    formsOf(schema, generator.schema).some((form) => form["x-plugin"] === "mask"),
  );
  const pictures = shapes.map(([option, schema]) =>
    shapePicker(slotAt([...key, option]), "What the answer shows", { usual: schema.default }),
  );
  const route = section(
    "Paths",
    key,
    picker([...key, "algorithm"], "How they run", pluginChoices("generator", GENERATORS), name, choose),
    h("p", { class: "help" }, generator?.summary),
    fieldsOf(generator?.schema, slotsUnder(key), { except: shapes.map(([option]) => option) }),
    entrances && ends(entrances),
  );
  return [pictures.length > 0 && section("Hidden picture", null, pictures), route];
}

function ends(key) {
  const name = canonical(get([...key, "placement"]) ?? plugin("stage", "entrances").delegate.usual);
  const choices = pluginMenu("placement").map(([each, words]) => [each, PLACEMENTS[each] ?? words]);
  const choose = (value) =>
    change([
      { key: [...key, "placement"], value },
      ...leftovers(key, plugin("placement", name), plugin("placement", value)),
    ]);
  return labeled(key, "Start and finish", "", menu(idOf(key), choices, name, choose));
}

function word(pipeline) {
  const labels = find(pipeline, "labels");
  const solve = find(pipeline, "solve");
  if (!solve || (labels && !get([...labels, "word"]))) return null;
  const changesFor = (text) => {
    const key = find(pipeline, "labels");
    if (!text.trim()) return [key && { key: key.slice(0, -1) }];
    const after = listAt(pipeline).findLastIndex((entry) => entryName(entry) !== "render") + 1;
    return [
      key
        ? { key: [...key, "word"], value: text }
        : { key: [...pipeline, after], action: "insert", value: { labels: { word: text } } },
    ];
  };
  const key = [...pipeline, "*", "labels"];
  const box = h("input", {
    id: idOf(key),
    value: labels && get([...labels, "word"]),
    autocomplete: "off",
    oninput: typing("word", changesFor),
  });
  return labeled(key, "A word to spell along the way", "The false paths carry wrong letters.", box);
}

export function mazePanel() {
  state.set = Math.max(0, Math.min(state.set, listAt(["sets"]).length - 1));
  const pipeline = scoped("pipeline");
  const generate = find(pipeline, "generate");
  if (!generate) {
    return [
      sets(),
      section(
        "Maze",
        null,
        h("p", { class: "help" }, "This project has no step that generates a maze. Its steps are under More."),
      ),
    ];
  }
  const extras = section(
    "Extras",
    null,
    word(pipeline),
    !listAt(["sets"]).length &&
      find(["collect"], "book") &&
      chosenFields(catalog.settings, slotsUnder([]), { count: { label: "Number of mazes" } }),
  );
  const [hidden, route] = paths(pipeline, generate);
  return [sets(), hidden, cells(), route, extras.children.length > 1 && extras];
}

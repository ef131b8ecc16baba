// The More tab: every stage and collector of the config, each with the form that its own schema gives.

import { catalog } from "./api.js";
import { h, inWords } from "./dom.js";
import { fieldsOf, folded, idOf, labeled, leftovers, menu, pluginMenu, section, slotsUnder, unfold } from "./fields.js";
import { change, entryName, get, listAt, plugin, scoped, state } from "./store.js";

function delegateFields(key, { key: option, category, usual }) {
  const path = String(get([...key, "path"])).toLowerCase();
  const bySuffix = Object.entries(catalog.plugins[category]).find(([, each]) =>
    each.suffixes.some((suffix) => path.endsWith(suffix)),
  );
  const name = get([...key, option]) ?? usual ?? bySuffix?.[0];
  const delegate = plugin(category, name);
  const choose = (value) =>
    change([{ key: [...key, option], value }, ...leftovers(key, delegate, plugin(category, value))]);
  const select = menu(idOf([...key, option]), pluginMenu(category), name ?? "", choose);
  return [
    labeled([...key, option], inWords(option), delegate?.summary, select),
    fieldsOf(delegate?.schema, slotsUnder(key)),
  ];
}

/** A schema whose keys are the names of plugins, as those of `require` are metrics, with them spelled out. */
function withPluginKeys(schema) {
  const named = Object.keys(catalog.plugins[schema["x-plugin-keys"]] ?? {}).map((name) => [
    name,
    schema.additionalProperties,
  ]);
  return { ...schema, properties: { ...schema.properties, ...Object.fromEntries(named) } };
}

/** The main option comes first, whether it is the plugin's own or names its delegate. */
function optionFields(key, { schema, main, delegate }) {
  const fields = [fieldsOf(withPluginKeys(schema), slotsUnder(key)), delegate && delegateFields(key, delegate)];
  return main === delegate?.key ? fields.reverse() : fields;
}

function entry(list, place, category) {
  const name = entryName(get([...list, place]));
  const [key, id, found] = [[...list, place, name], idOf([...list, place]), plugin(category, name)];
  const move = (words, to) =>
    h(
      "button",
      {
        id: `${id}-${words}`,
        disabled: to < 0 || to >= listAt(list).length,
        onclick: () => change([{ key: [...list, place], action: "move", value: to }]),
      },
      words,
    );
  const build = () => [
    h("p", { class: "help" }, found?.summary),
    found && optionFields(key, found),
    h(
      "div",
      { class: "buttons" },
      move("Earlier", place - 1),
      move("Later", place + 1),
      h("button", { onclick: () => change([{ key: [...list, place] }]) }, "Remove"),
    ),
  ];
  const detail = get([...key, found?.main ?? "path"]);
  return folded(id, [inWords(name), typeof detail === "string" && h("span", { class: "muted" }, detail)], build, key);
}

function entries(title, list, category, addWords) {
  const select = menu(`${idOf(list)}-new`, pluginMenu(category), pluginMenu(category)[0][0], () => {});
  function add() {
    const isLast = category === "collector" || select.value === "render";
    const place = listAt(list).findLastIndex((each) => isLast || entryName(each) !== "render") + 1;
    unfold(idOf([...list, place]));
    change([{ key: [...list, place], action: "insert", value: select.value }]);
  }
  select.ariaLabel = addWords;
  return section(
    title,
    list,
    listAt(list).map((_, place) => entry(list, place, category)),
    h("div", { class: "adder" }, select, h("button", { id: `${idOf(list)}-add`, onclick: add }, addWords)),
  );
}

export function stepsPanel() {
  const set = ["sets", state.set];
  return [
    entries("Steps for each maze", scoped("pipeline"), "stage", "Add step"),
    entries("Files of all the mazes", ["collect"], "collector", "Add file"),
    get(set) && section(`The part ${get([...set, "name"])}`, set, fieldsOf(catalog.set, slotsUnder(set))),
    section("The whole project", null, fieldsOf(catalog.settings, slotsUnder([]), { except: ["theme", "version"] })),
  ];
}

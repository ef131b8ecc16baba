// A form field for any option, from its JSON Schema. A slot says where its value is read and written.

import { catalog, upload } from "./api.js";
import { dropZone, h, inWords, toast } from "./dom.js";
import { canonical, change, get, isMapping, plugin } from "./store.js";

const TYPING_PAUSE = 50;
const YES = ["true", "yes", "on", "1"];
const WORDS = { true: "Yes", false: "No", a3: "A3", a4: "A4", a5: "A5", kdp: "Amazon KDP", bfs: "BFS", dfs: "DFS" };
const opened = new Set();

export const idOf = (key) => `field-${key.join("-")}`;
export const isYes = (value) => YES.includes(canonical(value));
export const wordsFor = (value) => WORDS[value] ?? (/^\d/.test(value) ? String(value) : inWords(value));

export const slotAt = (key) => ({ key, read: () => get(key), changes: (value) => [{ key, value }] });

/** An option inside a value that may be written alone, as `heart` stands for `{shape: heart}`. */
export function slotIn(parent, name, spell = () => ({})) {
  const mapping = () => (isMapping(parent.read()) ? parent.read() : spell(parent.read()));
  const key = [...parent.key, name];
  const changes = (value) =>
    isMapping(parent.read()) ? [{ key, value }] : value === null ? [] : parent.changes({ ...mapping(), [name]: value });
  return { key, read: () => get([name], mapping()), changes };
}

export const write = (slot, value) => change(() => slot.changes(value));

/** A listener that sends what is typed, whenever the typing pauses. */
export function typing(id, changesFor) {
  let timer;
  return ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => change(() => changesFor(target.value), id), TYPING_PAUSE);
  };
}

export function labeled(key, label, help, ...controls) {
  const hint = help && h("p", { class: "help", id: `${idOf(key)}-help` }, help.replaceAll("`", ""));
  const box = h(
    "div",
    { class: "field", "data-key": JSON.stringify(key) },
    h("label", { for: idOf(key) }, label),
    controls,
    hint,
  );
  if (hint) box.querySelector("input, select, textarea")?.setAttribute("aria-describedby", hint.id);
  return box;
}

export function section(title, key, ...children) {
  return h("section", { class: "group", "data-key": key && JSON.stringify(key) }, h("h2", {}, title), children);
}

/** A part that is built only once it is opened, and that stays open while the form is redrawn. */
export function folded(id, title, build, key) {
  const details = h(
    "details",
    { class: "fold", open: opened.has(id), "data-key": key && JSON.stringify(key) },
    h("summary", { id }, title),
  );
  const update = () => {
    opened[details.open ? "add" : "delete"](id);
    if (!details.open || details.children.length > 1) return;
    details.append(h("div", {}, build()));
    details.dispatchEvent(new Event("unfolded", { bubbles: true }));
  };
  details.addEventListener("toggle", update);
  update();
  return details;
}

export const unfold = (id) => opened.add(id);

export function menu(id, choices, current, choose) {
  const all = choices.some(([value]) => canonical(value) === canonical(current))
    ? choices
    : [[current, current], ...choices];
  const options = all.map(([value, words]) =>
    h("option", { value, selected: canonical(value) === canonical(current) }, words),
  );
  options.forEach((option, place) => (option.value = all[place][0]));
  return h("select", { id, onchange: ({ target }) => choose(target.value) }, options);
}

export function toggle(key, label, isOn, choose, help) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    id: idOf(key),
    checked: isOn,
    onchange: () => choose(input.checked),
  });
  const hint = help && h("p", { class: "help" }, help.replaceAll("`", ""));
  return h(
    "div",
    { class: "field", "data-key": JSON.stringify(key) },
    h("label", { class: "switch" }, input, label),
    hint,
  );
}

export const uploading = (use) => (file) =>
  upload(file)
    .then(use)
    .catch((error) => toast(error.message));

/** The forms that a value may take, with references followed and null left out. */
export function formsOf(schema, root) {
  if (schema.$ref) return formsOf(root.$defs[schema.$ref.split("/").pop()], root);
  const choices = schema["x-plugin"] ? null : (schema.anyOf ?? schema.oneOf);
  return choices ? choices.flatMap((each) => formsOf(each, root)) : schema.type === "null" ? [] : [schema];
}

function flow(value) {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (isMapping(value))
    return `{${Object.entries(value)
      .map(([name, each]) => `${flow(name)}: ${flow(each)}`)
      .join(", ")}}`;
  return typeof value === "string" && /^[\p{L}\d][\p{L}\d ._/%-]*$/u.test(value) ? value : JSON.stringify(value);
}

function textBox(slot, usual, { lines, isYaml, inputmode }) {
  const value = slot.read();
  const changesFor = (text) =>
    isYaml && text.trim()
      ? [{ key: slot.key, action: "set_yaml", value: text }]
      : slot.changes(text.trim() ? text : null);
  const box = h(lines || String(value).includes("\n") ? "textarea" : "input", {
    id: idOf(slot.key),
    rows: lines,
    inputmode,
    autocomplete: "off",
    class: isYaml && "code",
    placeholder:
      usual === undefined || usual === null
        ? null
        : typeof usual === "object"
          ? flow(usual).replace(/^(\[\]|\{\})$/, "")
          : String(usual),
    // Half a list is no YAML, so a list waits until it is whole.
    ...(isYaml ? { onchange: () => change(changesFor(box.value)) } : { oninput: typing(idOf(slot.key), changesFor) }),
  });
  box.value = value === undefined ? "" : isYaml ? flow(value) : value;
  return box;
}

/** A second way to set what a text box holds. */
function beside(box, attributes, valueFor) {
  const other = h("input", { ...attributes, id: `${box.id}-${attributes.type}` });
  const follow = () => (other.value = valueFor(box.value || box.placeholder));
  other.addEventListener("input", () => {
    box.value = other.value;
    box.dispatchEvent(new Event("input"));
  });
  box.addEventListener("input", follow);
  follow();
  return h("div", { class: `with-${attributes.type}` }, other, box);
}

const paint = document.createElement("canvas").getContext("2d");

function hexOf(color) {
  paint.fillStyle = "#ffffff";
  paint.fillStyle = color;
  return paint.fillStyle.startsWith("#") ? paint.fillStyle : "#ffffff";
}

/** The plugin that a value such as `heart`, `{shape: heart}` or `{text: HI}` names. */
export function chosenPlugin(value, category, nameKey) {
  if (!isMapping(value)) return value === undefined ? undefined : canonical(value);
  const name =
    get([nameKey], value) ?? Object.keys(value).find((each) => plugin(category, each)?.main === canonical(each));
  return name && canonical(name);
}

export const pluginMenu = (category) => Object.keys(catalog.plugins[category]).map((name) => [name, wordsFor(name)]);

function pluginField(slot, form, label, help, usual) {
  const [category, nameKey] = [form["x-plugin"], form["x-plugin-key"]];
  const name = chosenPlugin(slot.read(), category, nameKey);
  const choices = [
    ["", typeof usual === "string" ? `Default (${wordsFor(usual)})` : "Default"],
    ...pluginMenu(category),
  ];
  const select = menu(idOf(slot.key), choices, name ?? "", (value) => write(slot, value || null));
  const schema = plugin(category, name)?.schema;
  const options = () => fieldsOf(schema, (option) => slotIn(slot, option, () => ({ [nameKey]: name })));
  const hasOptions = Object.keys(schema?.properties ?? {}).length > 0;
  return [
    labeled(slot.key, label, help, select),
    hasOptions && folded(`${idOf(slot.key)}-options`, `Options of ${wordsFor(name)}`, options),
  ];
}

/** `hints` may give a plainer `label` and `help`, a `usual` value, a slider's `range`, `lines`, or `choices`. */
export function field(slot, schema, root, hints = {}) {
  const { key } = slot;
  const { label = inWords(key.at(-1)), help = schema.description, usual = schema.default } = hints;
  const [value, forms] = [slot.read(), formsOf(schema, root)];
  const form = (test) => forms.find(test);
  const wrap = (...controls) => labeled(key, label, help, controls);
  const isList = (each) => each.type === "array" || each.type === "object";
  const listed = (each) =>
    each.enum ?? ("const" in each ? [each.const] : each.type === "boolean" ? [true, false] : null);

  const named = form((each) => each["x-plugin"]);
  if (named && !Array.isArray(value)) return pluginField(slot, named, label, help, usual);
  const model = form((each) => each.properties);
  if (model && (isMapping(value) || (value === undefined && forms.length === 1))) {
    return folded(idOf(key), label, () => fieldsOf({ ...model, $defs: root.$defs }, (name) => slotIn(slot, name)), key);
  }
  const takesText = hints.choices || form((each) => [each.type].flat().includes("string"));
  if (typeof value === "object" || !forms.length || (form((each) => isList(each) && each !== model) && !takesText)) {
    return wrap(textBox(slot, usual, { isYaml: true }));
  }
  if (forms.length === 1 && forms[0].type === "boolean" && usual !== null) {
    return toggle(key, label, isYes(value ?? usual), (isOn) => write(slot, isOn), help);
  }
  if (hints.choices || forms.every((each) => listed(each) || each === model)) {
    const choices =
      hints.choices ?? forms.flatMap((each) => listed(each) ?? []).map((each) => [String(each), wordsFor(each)]);
    const unset = usual === null || usual === undefined ? [["", "Default"]] : [];
    return wrap(
      menu(idOf(key), [...unset, ...choices], String(value ?? usual ?? ""), (chosen) => write(slot, chosen || null)),
    );
  }
  const isNumber = forms.every((each) => each.type === "integer" || each.type === "number");
  const box = textBox(slot, usual, { lines: hints.lines, inputmode: isNumber && "decimal" });
  if (form((each) => each.format === "path")) {
    return wrap(
      box,
      dropZone(
        `${box.id}-file`,
        "Drop a file here, or choose one",
        uploading((path) => write(slot, path)),
      ),
    );
  }
  if (form((each) => each["x-type"] === "color"))
    return wrap(beside(box, { type: "color", "aria-label": `${label}, from a palette` }, hexOf));
  const [min, max, step] =
    hints.range ?? (isNumber && forms[0].minimum === 0 && forms[0].maximum === 1 ? [0, 1, 0.05] : []);
  return wrap(
    max ? beside(box, { type: "range", min, max, step, "aria-label": `${label}, as a slider` }, Number) : box,
  );
}

export function fieldsOf(schema, slotFor, { except = [], hints = {} } = {}) {
  const options = Object.entries(schema?.properties ?? {}).filter(([name]) => !except.includes(name));
  return options.map(([name, each]) => field(slotFor(name), each, schema, hints[name]));
}

/** Just the options that `hints` names, in its order. */
export function chosenFields(schema, slotFor, hints) {
  const names = Object.keys(hints).filter((name) => schema.properties[name]);
  return names.map((name) => field(slotFor(name), schema.properties[name], schema, { help: "", ...hints[name] }));
}

export const slotsUnder = (key) => (name) => slotAt([...key, name]);

/** The changes that drop the options which one plugin had and the next one lacks. */
export function leftovers(key, from, to) {
  const lacking = Object.keys(from?.schema.properties ?? {}).filter((name) => !to?.schema.properties?.[name]);
  return lacking.map((name) => ({ key: [...key, name] }));
}

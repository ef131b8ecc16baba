// Choosing by picture: a group of radio buttons that look like tiles.

import { catalog } from "./api.js";
import { dropZone, fill, h } from "./dom.js";
import { chosenFields, chosenPlugin, fieldsOf, folded, idOf, slotIn, uploading, wordsFor, write } from "./fields.js";
import { plugin } from "./store.js";

const SHOWN_AT_FIRST = 10;
const expanded = new Set();
const pictures = new Map();

/** The same element serves each redrawn form, so that it does not blink. */
function thumbnail(group, { category, name, words }) {
  if (!pictures.has(group + name)) {
    const image = h("img", { src: `api/thumbnails/${category}/${encodeURIComponent(name)}`, alt: "", loading: "lazy" });
    const frame = h("span", { class: "thumb", "aria-hidden": "true" }, image);
    image.addEventListener("error", () => fill(frame, words.slice(0, 2)));
    pictures.set(group + name, frame);
  }
  return pictures.get(group + name);
}

/** Each choice has a `name` and `words`, and a `category` for its picture or else a `sign`. */
export function picker(key, label, choices, current, choose) {
  const id = idOf(key);
  const tiles = h("div", { class: "tiles" });
  const tile = (choice) =>
    h(
      "label",
      { class: "tile", title: choice.summary },
      h("input", {
        type: "radio",
        class: "unseen",
        name: id,
        id: `${id}-is-${choice.name}`,
        checked: choice.name === current,
        onchange: () => choose(choice.name),
      }),
      choice.sign ? h("span", { class: "thumb", "aria-hidden": "true" }, choice.sign) : thumbnail(id, choice),
      choice.words,
    );
  const more = h("button", { class: "link", id: `${id}-more`, hidden: choices.length <= SHOWN_AT_FIRST });
  const draw = () => {
    const few = choices.slice(0, SHOWN_AT_FIRST);
    const chosen = choices.find((choice) => choice.name === current);
    if (chosen && !few.includes(chosen)) few[few.length - 1] = chosen;
    fill(tiles, (expanded.has(id) ? choices : few).map(tile));
    more.textContent = expanded.has(id) ? "Show fewer" : `Show all ${choices.length}`;
    more.ariaExpanded = String(expanded.has(id));
  };
  more.addEventListener("click", () => {
    if (!expanded.delete(id)) expanded.add(id);
    draw();
  });
  draw();
  return h("fieldset", { class: "field picker", "data-key": JSON.stringify(key) }, h("legend", {}, label), more, tiles);
}

/** Every plugin of a kind. Those that `plainWords` names come first, under those words. */
export function pluginChoices(category, plainWords = {}) {
  const names = new Set([...Object.keys(plainWords), ...Object.keys(catalog.plugins[category])]);
  return [...names]
    .filter((name) => plugin(category, name))
    .map((name) => ({
      category,
      name,
      words: plainWords[name] ?? wordsFor(name),
      summary: plugin(category, name).summary,
    }));
}

const FAVORITE_SHAPES = {
  text: "Letters",
  heart: "Heart",
  star: "Star",
  circle: "Circle",
  cat: "Cat",
  dinosaur: "Dinosaur",
  rocket: "Rocket",
  butterfly: "Butterfly",
  fish: "Fish",
};

export function shapePicker(slot, label, { canBeNone, usual }) {
  const value = slot.read();
  const name = Array.isArray(value) ? "several" : (chosenPlugin(value, "mask", "shape") ?? usual ?? "none");
  const choices = [
    ...(canBeNone ? [{ name: "none", words: "Whole grid", sign: h("span", { class: "square" }) }] : []),
    ...pluginChoices("mask", FAVORITE_SHAPES).map((choice) =>
      choice.name === "text" ? { ...choice, sign: "Aa" } : choice,
    ),
    { name: "several", words: "In turns", sign: "…" },
  ].filter((choice) => choice.name === name || !["image", "several"].includes(choice.name));
  const own = choices.find((choice) => choice.name === "image");
  if (own) Object.assign(own, { words: "Your picture", sign: "✓" });

  const choose = (chosen) => write(slot, chosen === "none" ? null : chosen === "text" ? { text: "HI" } : chosen);
  const slotFor = (option) => slotIn(slot, option, () => ({ shape: name }));
  const schema = plugin("mask", name)?.schema ?? { properties: {} };
  const upFront = name === "text" ? { text: { label: "Name or word" } } : {};
  const except = Object.keys(upFront);
  const hasMore = Object.keys(schema.properties ?? {}).length > except.length;
  return [
    picker(slot.key, label, choices, name, choose),
    chosenFields(schema, slotFor, upFront),
    dropZone(
      `${idOf(slot.key)}-upload`,
      "Drop your own picture, or choose one",
      uploading((image) => write(slot, { image })),
      "image/*",
    ),
    hasMore &&
      folded(`${idOf(slot.key)}-options`, "More about this shape", () => fieldsOf(schema, slotFor, { except })),
  ];
}

// The Look tab. It writes to the config's `theme`, so that a choice reaches every picture, game and book.

import { dropZone, inWords } from "./dom.js";
import {
  chosenFields,
  chosenPlugin,
  fieldsOf,
  folded,
  formsOf,
  idOf,
  section,
  slotAt,
  slotIn,
  uploading,
  write,
} from "./fields.js";
import { picker, pluginChoices } from "./pickers.js";
import { canonical, isMapping, plugin } from "./store.js";

const THEMES = { plain: "Plain", kids: "Kids" };
const STYLES = { lines: "Lines", rounded: "Rounded", paths: "Roads", blocks: "Blocks" };
const COLORS = {
  wall_color: { label: "Walls" },
  floor_color: { label: "Floor" },
  background: {},
  solution_color: { label: "Answer" },
};
const SIGNS = { none: "–", auto: "?" };

const theme = slotAt(["theme"]);
const slotFor = (name) => slotIn(theme, name, (base) => (base ? { base } : {}));

function artPicker(name, label, schema) {
  const slot = slotFor(name);
  const value = slot.read() ?? schema.properties[name].default;
  const all = formsOf(schema.properties[name], schema)
    .flatMap((form) => form.enum ?? [])
    .filter((each) => !SIGNS[each]);
  // The travelers come first and what they are after comes second, so the finish begins halfway.
  const first = name === "goal_art" ? all.length / 2 : 0;
  const choices = [
    { name: "none", words: "None", sign: SIGNS.none },
    { name: "auto", words: "Surprise", sign: SIGNS.auto },
    ...[...all.slice(first), ...all.slice(0, first)].map((each) => ({
      category: "art",
      name: each,
      words: inWords(each),
    })),
  ];
  const isOwn = !choices.some((choice) => choice.name === canonical(value));
  if (isOwn) choices.push({ name: "own", words: "Your own", sign: "✓" });
  return [
    picker(slot.key, label, choices, isOwn ? "own" : canonical(value), (chosen) => write(slot, chosen)),
    dropZone(
      `${idOf(slot.key)}-upload`,
      `Drop a picture for the ${label.toLowerCase()}, or choose one`,
      uploading((path) => write(slot, path)),
      ".svg,.png",
    ),
  ];
}

export function lookPanel() {
  const name = chosenPlugin(theme.read(), "theme", "base") ?? "plain";
  const { schema } = plugin("theme", name) ?? plugin("theme", "plain");
  const style = slotFor("style");
  const styles = formsOf(schema.properties.style, schema)[0].enum.map((each) => ({
    category: "style",
    name: each,
    words: STYLES[each] ?? inWords(each),
  }));
  const chooseTheme = (chosen) => write(isMapping(theme.read()) ? slotFor("base") : theme, chosen);
  const except = ["style", "start_art", "goal_art", ...Object.keys(COLORS)];
  const colors = section("Colors", null, chosenFields(schema, slotFor, COLORS));
  colors.classList.add("pairs");
  return [
    section(
      "Theme",
      theme.key,
      picker(["theme", "base"], "A ready look", pluginChoices("theme", THEMES), name, chooseTheme),
      picker(style.key, "Walls", styles, canonical(style.read() ?? schema.properties.style.default), (chosen) =>
        write(style, chosen),
      ),
    ),
    colors,
    section("Pictures", null, artPicker("start_art", "Start", schema), artPicker("goal_art", "Finish", schema)),
    section(
      "Everything else",
      null,
      folded("more-look", "All options of the look", () => fieldsOf(schema, slotFor, { except })),
    ),
  ];
}

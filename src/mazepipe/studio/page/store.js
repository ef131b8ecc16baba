// The open project. Its YAML text is the one truth: the form shows that text's data, and asks the server to edit it.

import { ask, catalog, kept } from "./api.js";
import { toast } from "./dom.js";

const MOST_UNDOS = 200;
const MOST_KEPT_LETTERS = 1_000_000;
const draft = kept("draft");
const listeners = [];
let queue = Promise.resolve();
let typingIn = null;

export const newSeed = () => 1 + Math.floor(Math.random() * 999_999);

export const state = {
  /** Its `text`, its `name`, and as `saved` what its file holds, or null if it has none. */
  now: null,
  past: [],
  future: [],
  /** For a config that has no seed of its own. */
  seed: newSeed(),
  tab: "maze",
  set: 0,
  number: 1,
  answer: false,
  ...draft.read(),
};

export const config = {
  /** That of the last text that could be read. */
  data: {},
  isReadable: false,
  problems: [],
  /** The key of the change that the form made last while all was well. A problem with no key of its own stands there. */
  suspect: [],
};

export function keep() {
  const most = Math.min(MOST_UNDOS, Math.ceil(MOST_KEPT_LETTERS / (2 * (state.now?.text.length ?? 0) + 1)));
  state.past = state.past.slice(-most);
  draft.write(state);
}

export const onChange = (listener) => listeners.push(listener);

function inTurn(task) {
  queue = queue.then(task).catch((error) => toast(error.message));
  return queue;
}

export const settled = () => queue;

async function show(cause, data) {
  keep();
  if (!data) config.suspect = [];
  try {
    config.data = data ?? (await ask("edit", { text: state.now.text })).data;
    config.isReadable = true;
  } catch (error) {
    Object.assign(config, { isReadable: false, problems: error.problems });
  }
  for (const listener of listeners) listener(cause);
}

/** All that is typed into one field in one go is one step to undo. */
function step(next, field = null) {
  if (state.now && (field === null || field !== typingIn)) state.past.push(state.now);
  Object.assign(state, { now: next, future: [] });
  typingIn = field;
}

export const resume = () => inTurn(() => show("opened"));

export const open = (name, text, saved, tab = "maze") =>
  inTurn(() => {
    step({ name, text, saved });
    Object.assign(state, { tab, set: 0, number: 1, answer: false });
    return show("opened");
  });

export const markSaved = (name, text) =>
  inTurn(() => {
    const sameFile = [...state.past, ...state.future].filter((each) => each.name === state.now.name);
    for (const each of [...sameFile, state.now]) Object.assign(each, { name, saved: text });
    keep();
  });

export function typeText(text) {
  step({ ...state.now, text }, "yaml");
  keep();
  return inTurn(() => state.now.text === text && show("typed"));
}

/** `changes` may be a function, which is then asked once the earlier changes are in. */
export const change = (changes, field = null) =>
  inTurn(async () => {
    const list = (typeof changes === "function" ? changes() : changes).filter(Boolean);
    const { text, data } = await ask("edit", { text: state.now.text, changes: list });
    if (text === state.now.text) return;
    step({ ...state.now, text }, field);
    if (!config.problems.length) config.suspect = list[0].key;
    await show(field ? "typed" : "chosen", data);
  });

const travel = (from, to) => () =>
  inTurn(async () => {
    if (!state[from].length) return;
    state[to].push(state.now);
    state.now = state[from].pop();
    typingIn = null;
    await show("chosen");
  });

export const undo = travel("past", "future");
export const redo = travel("future", "past");

export const canonical = (name) => String(name).toLowerCase().replaceAll("-", "_");
export const isMapping = (value) => value?.constructor === Object;

export function get(key, from = config.data) {
  const child = (value, part) =>
    typeof value === "object" && value
      ? Object.entries(value).find(([name]) => canonical(name) === canonical(part))?.[1]
      : undefined;
  return key.reduce(child, from) ?? undefined;
}

export const listAt = (key) => (Array.isArray(get(key)) ? get(key) : []);
export const entryName = (entry) => canonical(Object.keys(entry ?? {}).find((name) => canonical(name) !== "id"));

/** The key of the first stage or collector of that name in a list. */
export function find(list, name) {
  const place = listAt(list).findIndex((entry) => entryName(entry) === name);
  return place < 0 ? null : [...list, place, name];
}

/** Where the chosen set has its `grid` or `pipeline`: in itself, or at the top with all the others. */
export const scoped = (name) => (get(["sets", state.set, name]) === undefined ? [name] : ["sets", state.set, name]);

export const bookKey = () => find(["collect"], "book");
export const plugin = (category, name) => catalog.plugins[category][canonical(name)];

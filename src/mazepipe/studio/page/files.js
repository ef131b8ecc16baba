// Saving the project, and the downloads.

import { ask, saveToDisk, startJob } from "./api.js";
import { $, confirmed, dialog, fill, h, toast } from "./dom.js";
import { shown } from "./preview.js";
import { markSaved, settled, state } from "./store.js";

const configPath = (name) => `configs/${encodeURIComponent(name)}`;
export const readConfig = async (name) => (await ask(configPath(name))).text;

async function askForAName() {
  const input = h("input", {
    id: "file-name",
    value: state.now.name.replace(/\.yaml$/, ""),
    required: true,
    autocomplete: "off",
  });
  const answer = await dialog(
    "Save the project",
    h("div", { class: "field" }, h("label", { for: "file-name" }, "Name"), input),
    h("div", { class: "buttons" }, h("button", { class: "primary", value: "save" }, "Save")),
  );
  return answer && input.value.trim().replace(/(?<!\.ya?ml)$/i, ".yaml");
}

export async function save() {
  await settled();
  const { text, saved } = state.now;
  const name = saved === null ? await askForAName() : state.now.name;
  if (!name) return;
  try {
    await ask(configPath(name), { text, replaces: saved }, "PUT").catch(async (error) => {
      if (error.status !== 409 || !(await confirmed("Replace the file?", error.message, "Replace it"))) throw error;
      await ask(configPath(name), { text, replaces: await readConfig(name) }, "PUT");
    });
    await markSaved(name, text);
    toast(`Saved ${name}`);
  } catch (error) {
    toast(`Not saved. ${error.message}`);
  }
}

/** Each is a badge, a title, a line of help, a job, and the job's parameters. */
function offers() {
  const name = state.now.name.replace(/\.ya?ml$/i, "");
  const ofAll = [
    ["HTML", "Game page", "Play it in any browser, with no network.", "game_page", { name }],
    ["ZIP", "All files", "Everything that the project makes, and the project itself.", "all_files", { name }],
  ];
  const picture = (format, title, help, answer, number = state.number) => [
    format.toUpperCase(),
    title,
    help,
    "maze_file",
    { format, answer, number, name: answer ? `${name}-answer` : name },
  ];
  if (!shown.book) {
    const { answer } = state;
    return [
      picture("pdf", "Sheet to print", "The maze on one page.", false),
      shown.maze?.isSolved && picture("pdf", "Answer sheet", "The same page, with the way through.", true),
      picture("png", "Picture", `For documents and slides${answer ? ", with the answer" : ""}.`, answer),
      picture("svg", "Drawing", `Sharp at any size${answer ? ", with the answer" : ""}.`, answer),
      ...ofAll,
    ].filter(Boolean);
  }
  const words = {
    book: ["The pages", "Ready to print."],
    cover: ["The cover", "Back, spine and front."],
    answers: ["The answers", "For the teacher."],
  };
  return [
    ...Object.entries(shown.book.pdfs).map(([role, path]) => ["PDF", ...words[role], "run_file", { path }]),
    picture("png", "The first maze as a picture", "For documents and slides.", false, 1),
    picture("svg", "The first maze as a drawing", "Sharp at any size.", false, 1),
    ...ofAll,
  ];
}

export async function download() {
  const host = h("div", { role: "status" });
  let job = null;
  async function fetchFile(name, parameters) {
    job?.cancel();
    await settled();
    job = startJob(name, { text: state.now.text, seed: state.seed, ...parameters }, { host, words: "Making the file" });
    try {
      const file = await job.result;
      if (!file) return;
      $("dialog").close();
      saveToDisk(file);
    } catch (error) {
      fill(host, h("p", { class: "error" }, error.message));
    }
  }
  const buttons = offers().map(([badge, title, help, name, parameters]) =>
    h(
      "button",
      { type: "button", class: "offer", onclick: () => fetchFile(name, parameters) },
      h("span", { class: "badge" }, badge),
      h("b", {}, title),
      h("span", { class: "muted" }, help),
    ),
  );
  await dialog("Download", h("div", { class: "offers" }, buttons), host);
  job?.cancel();
}

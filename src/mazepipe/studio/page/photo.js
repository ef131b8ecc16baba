// The page that solves a photo.

import { kept, saveToDisk, startJob, urlOf } from "./api.js";
import { $, acceptDrops, dropZone, fill, h, svg, toast } from "./dom.js";
import { uploading } from "./fields.js";

const ENDS = { start: "Start", goal: "Goal" };
const memory = kept("photo");

/** Its `path` in the project, its `page`, and the `start` and `goal` that the user gave. */
let photo = memory.read();
let [picture, route, trouble, job] = [null, null, null, null];
/** The end that the next click sets. */
let aim = null;

const take = uploading((path) => {
  [photo, picture, aim] = [{ path, page: 1 }, null, null];
  return solve();
});

async function solve() {
  memory.write(photo);
  job?.cancel();
  [route, trouble] = [null, null];
  const onEvent = (event) => {
    picture = { href: urlOf(event.picture), size: event.size };
    draw();
  };
  const own = (job = startJob("solve_photo", photo, {
    host: $("photo-progress"),
    words: "Looking for the way",
    onEvent,
  }));
  draw();
  const [found, error] = await own.result.then(
    (result) => [result, null],
    (refusal) => [null, refusal],
  );
  if (job !== own) return;
  [route, trouble, job] = [found, error, null];
  if (trouble && picture) aim = Object.keys(ENDS).find((end) => !photo[end]) ?? null;
  draw();
}

const pointOf = (end) => photo[end] ?? route?.points.at(end === "start" ? 0 : -1);

function place(end, point) {
  const other = end === "start" ? "goal" : "start";
  Object.assign(photo, { [other]: pointOf(other), [end]: point });
  aim = photo[other] ? null : other;
  memory.write(photo);
  if (aim) draw();
  else solve();
}

function hint() {
  if (!photo) return "";
  if (aim) return `Click the ${aim} in the picture.`;
  return route ? "Solved. If an end is wrong, move it." : job ? "Solving…" : "Not solved.";
}

function overlay() {
  const [width, height] = picture.size;
  const radius = Math.max(width, height) / 45;
  const mark = (end) => {
    const [x, y] = pointOf(end);
    return svg(
      "g",
      { class: `end ${end}`, transform: `translate(${x} ${y}) scale(${radius / 10})` },
      svg("circle", { r: 10 }),
      svg("text", { y: 4 }, ENDS[end][0]),
    );
  };
  const onclick = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM().inverse(),
    );
    if (aim && x >= 0 && y >= 0 && x < width && y < height) place(aim, [Math.floor(x), Math.floor(y)]);
  };
  return svg(
    "svg",
    {
      class: `photo${aim ? " aiming" : ""}`,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": route ? "The photo, with the way through" : "The photo",
      onclick,
    },
    svg("image", { href: picture.href, width, height }),
    route && svg("polyline", { points: route.points.join(" "), "stroke-width": route.width }),
    Object.keys(ENDS).filter(pointOf).map(mark),
  );
}

/** An end can be typed as well as clicked, for those who use no mouse. */
function endRow(end) {
  const onchange = () =>
    boxes.every((box) => box.value && box.checkValidity()) &&
    place(
      end,
      boxes.map((box) => Number(box.value)),
    );
  const boxes = ["x", "y"].map((axis, at) =>
    h("input", {
      id: `${end}-${axis}`,
      type: "number",
      min: 0,
      max: picture.size[at] - 1,
      placeholder: axis,
      "aria-label": `${ENDS[end]}, ${axis} in pixels`,
      value: pointOf(end) && Math.round(pointOf(end)[at]),
      onchange,
    }),
  );
  const onclick = () => {
    aim = aim === end ? null : end;
    draw();
  };
  return h(
    "div",
    { class: "end-row" },
    h(
      "button",
      { id: `aim-${end}`, "aria-pressed": String(aim === end), onclick },
      `${pointOf(end) ? "Move" : "Set"} the ${end}`,
    ),
    boxes,
  );
}

async function download(suffix) {
  try {
    const file = await startJob(
      "photo_file",
      { ...photo, suffix },
      { host: $("photo-progress"), words: "Making the file" },
    ).result;
    if (file) saveToDisk(file);
  } catch (error) {
    toast(error.message);
  }
}

function pageField() {
  const onchange = ({ target }) => {
    [photo, picture, aim] = [{ path: photo.path, page: Number(target.value) }, null, null];
    solve();
  };
  return h(
    "div",
    { class: "field" },
    h("label", { for: "photo-page" }, "Page of the PDF"),
    h("input", { id: "photo-page", type: "number", min: 1, value: photo.page, onchange }),
  );
}

function draw() {
  const zone = (id, words) => dropZone(id, words, take, "image/*,.pdf,.heic");
  const lacksEnds =
    aim && trouble?.problems.some((problem) => "start" in (problem.fix ?? {}) || "goal" in (problem.fix ?? {}));
  $("photo-hint").textContent = hint();
  $("photo").classList.toggle("empty", !photo);
  fill(
    $("photo-picture"),
    picture ? overlay() : !photo && zone("photo-file", "Drop a photo of a maze here, or choose one"),
  );
  fill(
    $("photo-form"),
    photo && zone("photo-file", "Drop another photo, or choose one"),
    photo?.path.endsWith(".pdf") && pageField(),
    lacksEnds
      ? h("p", { class: "notice" }, "The ends were not found. Click the start, and then the goal.")
      : trouble && h("p", { class: "error", role: "alert" }, trouble.message),
    route?.doubts.map((doubt) => h("p", { class: "notice" }, `Check this route: ${doubt}`)),
    picture && [h("h2", {}, "Start and goal"), Object.keys(ENDS).map(endRow)],
    photo && !route && !trouble && !job && h("button", { onclick: solve }, "Solve it"),
    route && [
      h("h2", {}, "Download the answer"),
      h(
        "div",
        { class: "chips" },
        ["png", "jpg", "pdf"].map((format, at) =>
          h(
            "button",
            { id: `photo-${format}`, class: !at && "primary", onclick: () => download(`.${format}`) },
            format.toUpperCase(),
          ),
        ),
      ),
    ],
  );
}

export function drawPhotoPage() {
  if (photo && !picture && !job) solve();
  else draw();
}

acceptDrops($("photo"), take);

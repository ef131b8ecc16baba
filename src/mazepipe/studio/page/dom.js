// Making elements, and the few widgets that every page shares. Users' text only ever becomes a text node.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children, and give the focus back to the one that has the same id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...present(children));
  if (focused) $(focused)?.focus({ preventScroll: true });
}

/** A file's name at the start stays as it is. */
export const capitalized = (text) => text.replace(/^(?!\S+\.\w)./, (letter) => letter.toUpperCase());
export const inWords = (name) => capitalized(String(name).replace(/[_-]/g, " "));
export const problemText = ({ message, suggestion }) =>
  [message, suggestion]
    .filter(Boolean)
    .map((part) => capitalized(part).replace(/([^.?!])$/, "$1."))
    .join(" ")
    .replaceAll("`", "");

let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), 4500);
}

/** Show a dialog. It resolves to the value of the button that closed it, or to "". */
export function dialog(title, ...children) {
  const close = h(
    "button",
    { type: "button", class: "quiet close", "aria-label": "Close", onclick: () => $("dialog").close() },
    "×",
  );
  fill($("dialog"), h("form", { method: "dialog" }, h("h2", { id: "dialog-title" }, title), children, close));
  $("dialog").returnValue = "";
  $("dialog").showModal();
  return new Promise((resolve) =>
    $("dialog").addEventListener("close", () => resolve($("dialog").returnValue), { once: true }),
  );
}

export function confirmed(title, text, action) {
  const buttons = [h("button", { value: "" }, "Cancel"), h("button", { class: "primary", value: "yes" }, action)];
  return dialog(title, h("p", {}, text), h("div", { class: "buttons" }, buttons));
}

/** A bar with a Cancel button. It stays unseen for a moment, so that quick work does not flicker. */
export function progressBar(host, words, cancel) {
  const bar = h("progress", { "aria-label": words });
  const label = h("span", {}, `${words}…`);
  const box = h("div", { class: "progress" }, label, bar, h("button", { type: "button", onclick: cancel }, "Cancel"));
  fill(host, box);
  return {
    show({ what, done, total }) {
      label.textContent = `${words}: ${done.toLocaleString()} of ${total.toLocaleString()} ${what}`;
      if (done < total) bar.value = done / total;
      else bar.removeAttribute("value");
    },
    remove: () => box.remove(),
  };
}

export function acceptDrops(element, take) {
  element.addEventListener("dragover", (event) => {
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take(event.dataTransfer.files[0]);
  });
  return element;
}

export function dropZone(id, words, take, accept) {
  const onchange = ({ target }) => {
    if (target.files.length) take(target.files[0]);
    target.value = "";
  };
  const input = h("input", { id, type: "file", class: "unseen", accept, onchange });
  const arrow = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: "M12 16V5m-5 5 5-5 5 5M5 20h14" }));
  return acceptDrops(h("label", { class: "drop" }, input, arrow, words), take);
}

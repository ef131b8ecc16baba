/* Tells taps, drags and pinches apart, for a mouse, a pen and fingers alike. */
/* global distance */
/* exported Gestures */

/** How many pixels a pointer may stray and still tap. */
const TAP_SLACK = { touch: 8, other: 3 };
/** The fingers of a pinch never land at quite the same time. */
const PINCH_MILLISECONDS = 400;

const between = ([x, y], [otherX, otherY]) => [(x + otherX) / 2, (y + otherY) / 2];

/**
 * `listener` has:
 *   pixelUnder(event)
 *   press(pixel)            a gesture begins; it returns what a drag from there does: "lead" or "scroll"
 *   lead(pixel)
 *   carry(from, to, zoom)   for a scroll or a pinch
 *   takeBack()              what seemed to lead was the first finger of a pinch
 *   tap(pixel), letGo()     letGo ends a drag that led
 */
class Gestures {
  constructor(surface, listener) {
    this.listener = listener;
    this.pointers = new Map();
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.down(event);
    });
    surface.addEventListener("pointermove", (event) => this.pointers.has(event.pointerId) && this.move(event));
    surface.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId) && this.up(event));
    surface.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
  }

  down(event) {
    const pixel = this.listener.pixelUnder(event);
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, pixel);
    if (this.pointers.size === 1) {
      Object.assign(this, { began: event.timeStamp, isTap: true, drag: this.listener.press(pixel) });
      return;
    }
    if (this.drag === "lead" && event.timeStamp - this.began < PINCH_MILLISECONDS) this.listener.takeBack();
    Object.assign(this, { isTap: false, drag: "scroll" });
  }

  move(event) {
    const { listener, pointers } = this;
    const [from, to] = [pointers.get(event.pointerId), listener.pixelUnder(event)];
    if (this.isTap && distance(from, to) <= (TAP_SLACK[event.pointerType] ?? TAP_SLACK.other)) return;
    this.isTap = false;
    const other = [...pointers.values()].find((pixel) => pixel !== from);
    pointers.set(event.pointerId, to);
    if (other) {
      listener.carry(between(from, other), between(to, other), (distance(to, other) + 1) / (distance(from, other) + 1));
    } else if (this.drag === "scroll") {
      listener.carry(from, to, 1);
    } else {
      for (const passed of [...(event.getCoalescedEvents?.() ?? []), event]) listener.lead(listener.pixelUnder(passed));
    }
  }

  up(event) {
    if (this.isTap) this.listener.tap(this.listener.pixelUnder(event));
    else if (this.drag === "lead") this.listener.letGo();
  }
}

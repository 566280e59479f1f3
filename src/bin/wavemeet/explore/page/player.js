// The current step, and the buttons, slider and keys that move it.

import { byId } from "./dom.js";

/** A search plays in about this many milliseconds, within the bounds on one step. */
const [PLAY_TIME, MIN_DELAY, MAX_DELAY] = [12_000, 30, 900];

/** @type {EventTarget | null} The menu in focus, if a choice has just been made in it. Space then plays. */
let picked = null;

/**
 * Whether the element in focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, defaultPrevented }) {
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (defaultPrevented || isIn("#input input, textarea")) return true;
  return key === " " && isIn("button, summary, select") && target !== picked;
}

/** @param {(step: number) => void} onStep */
export function makePlayer(onStep) {
  const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  let [step, last, timer] = [0, 0, 0];

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(last, wanted));
    scrub.value = `${step}`;
    const position = step === last ? "Answer" : `Step ${step} of ${last - 1}`;
    byId("position").textContent = scrub.ariaValueText = position;
    onStep(step);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    const delay = Math.max(MIN_DELAY, Math.min(MAX_DELAY, PLAY_TIME / last));
    timer = isPlaying ? window.setInterval(() => (step + 1 < last ? show(step + 1) : go(last)), delay) : 0;
    byId("play").ariaLabel = isPlaying ? "Pause" : "Play";
  }

  /** @param {number} wanted */
  function go(wanted) {
    setPlaying(false);
    show(wanted);
  }

  function toggle() {
    if (step === last) show(0);
    setPlaying(!timer);
  }

  /** @type {[id: string, key: string, act: () => void][]} */
  const actions = [
    ["first", "Home", () => go(0)],
    ["back", "ArrowLeft", () => go(step - 1)],
    ["play", " ", toggle],
    ["forward", "ArrowRight", () => go(step + 1)],
    ["last", "End", () => go(last)],
  ];
  for (const [id, , act] of actions) byId(id).addEventListener("click", act);
  scrub.addEventListener("input", () => go(scrub.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const action = actions.find(([, key]) => key === event.key);
    if (!action || isTaken(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action[2]();
  });
  document.addEventListener("change", ({ target }) => (picked = target));
  document.addEventListener("focusout", () => (picked = null));
  // A button that is clicked gives up the focus, or it would take Space, and a board would take the arrow keys.
  document.addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail && focused instanceof HTMLElement && focused.matches("button, summary")) focused.blur();
  });

  return {
    go,
    pause: () => setPlaying(false),
    refresh: () => show(step),
    /**
     * Plays a new search from its beginning, or shows its answer to someone who has asked for less motion.
     * @param {number} lastStep
     */
    load(lastStep) {
      last = lastStep;
      scrub.max = `${last}`;
      const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
      show(isStill ? last : 0);
      setPlaying(!isStill && last > 0);
    },
  };
}

// The fields of the current puzzle, and the messages that stand beside them.

import { byId, html } from "./dom.js";
import { mapEditor, switchEditor, type } from "./editors.js";

/** @import { Control } from "./editors.js" */
/** @import { Field, Values } from "./puzzles.js" */

/** @type {Record<string, number>} */
const ROWS = { map: 9, switches: 1, tiles: 1 };

/** @param {Field} field */
function makeControl({ key, kind, blank = "", choices = [] }) {
  const named = { id: `field-${key}`, name: key, "aria-describedby": `message-${key}` };
  if (kind === "menu")
    return html("select", named, ...choices.map(([value, label]) => html("option", { value }, label)));
  const typed = { ...named, placeholder: blank, spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  if (kind === "line") return html("input", typed);
  // A board may be pasted on several lines, which an input would join.
  return html("textarea", { ...typed, rows: ROWS[kind] ?? 2, ...(kind === "map" && { wrap: "off" }) });
}

/**
 * @param {Field[]} fields
 * @param {Values} values
 * @param {(key: string, value: string) => void} onEdit
 */
export function showFields(fields, values, onEdit) {
  /** @type {Record<string, Control>} */
  const controls = {};
  const boxes = fields.map((field) => {
    const { key, label, kind } = field;
    const control = (controls[key] = makeControl(field));
    control.value = values[key] ?? "";
    control.addEventListener("input", () => onEdit(key, control.value));
    const box = html("div", { class: `field ${kind}` }, html("label", { for: control.id }, label));
    if (kind === "map") {
      box.append(
        // A map that is painted is written anew, with `#` for its walls.
        ...mapEditor(control, () => type(controls.wall, "")),
        html("details", {}, html("summary", {}, "As text, to resize or paste"), control),
      );
    } else {
      box.append(...(kind === "switches" ? switchEditor(control, controls.start) : []), control);
    }
    box.append(html("div", { id: `message-${key}`, class: "message", role: "alert" }));
    return box;
  });
  byId("fields").replaceChildren(...boxes);
}

/**
 * On a phone the fields are folded away at first, to leave the screen to the picture.
 * @param {boolean} isOpen
 */
export function unfoldFields(isOpen) {
  byId("edit").ariaExpanded = `${isOpen}`;
  byId("edit").textContent = isOpen ? "Done" : "Edit";
}

export function clearMessages() {
  for (const message of document.querySelectorAll(".message")) message.textContent = "";
  for (const control of document.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
}

/**
 * Puts a message beside a field, or above the stage if it is about none of them.
 * @param {string} key
 * @param {"error" | "warning"} kind
 * @param {string} text
 */
export function showMessage(key, kind, text) {
  const control = document.getElementById(`field-${key}`);
  const label = html("strong", {}, kind === "error" ? "Error: " : "Note: ");
  byId(control ? `message-${key}` : "trouble").append(html("p", { class: kind }, label, text));
  if (!control) return;
  unfoldFields(true);
  if (kind === "error") control.ariaInvalid = "true";
}

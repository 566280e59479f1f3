// The fields of the current puzzle, and the messages that stand beside them.

import { byId, html } from "./dom.js";
import { mapEditor } from "./map-editor.js";
import { sizeEditor, switchEditor } from "./switch-editor.js";

/** @import { Control } from "./board.js" */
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
  const controls = Object.fromEntries(fields.map((field) => [field.key, makeControl(field)]));
  const boxes = fields.map(({ key, label, kind }) => {
    const control = controls[key];
    control.value = values[key] ?? "";
    control.addEventListener("input", () => onEdit(key, control.value));
    const box = html("div", { class: `field ${kind}` }, html("label", { for: control.id }, label));
    if (kind === "map") {
      box.append(
        ...mapEditor(controls),
        html("details", {}, html("summary", {}, "As text, to resize or paste"), control),
      );
    } else {
      box.append(...(kind === "switches" ? switchEditor(control, controls.start) : []), control);
    }
    box.append(html("div", { id: `message-${key}`, class: "message", role: "alert" }));
    return box;
  });
  byId("fields").replaceChildren(...(fields[0].kind === "switches" ? [sizeEditor(controls)] : []), ...boxes);
}

/**
 * On a phone the fields are folded away at first, to leave the screen to the picture.
 * @param {boolean} isOpen
 */
export function unfoldFields(isOpen) {
  byId("edit").ariaExpanded = `${isOpen}`;
  byId("edit").textContent = isOpen ? "Done" : "Edit";
}

/** @typedef {{ key?: string, text: string }} Message */

/** @type {string[]} The notes of the search before. */
let told = [];

/**
 * Puts a message beside a field, or above the stage if it is about none of them. Returns the field.
 * @param {"error" | "warning"} kind
 * @param {Message} message
 */
function show(kind, { key, text }) {
  const control = document.getElementById(`field-${key}`);
  const label = html("strong", {}, kind === "error" ? "Error: " : "Note: ");
  byId(control ? `message-${key}` : "trouble").append(html("p", { class: kind }, label, text));
  return control;
}

/**
 * Replaces every message. The fields open for an error, or for a note that is new.
 * @param {Message[]} notes
 * @param {Message} [error]
 */
export function showMessages(notes, error) {
  for (const message of document.querySelectorAll(".message")) message.textContent = "";
  for (const control of document.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  const faulty = error && show("error", error);
  if (faulty) {
    faulty.ariaInvalid = "true";
    unfoldFields(true);
    // The field may be out of sight.
    const name = document.querySelector(`label[for=${faulty.id}]`)?.textContent;
    byId("trouble").append(
      html("p", { class: "fault" }, `There is no answer until “${name}” is mended. ${error.text}`),
    );
  }
  for (const note of notes) if (show("warning", note) && !told.includes(note.text)) unfoldFields(true);
  told = notes.map(({ text }) => text);
}

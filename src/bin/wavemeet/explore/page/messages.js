// Rewords the engine's errors and warnings, which name a request's keys, to speak of the page's fields.

import { PUZZLES } from "./puzzles.js";

/** @import { Input } from "./address.js" */

const QUOTED_NAME = /"([a-z_]+)"/g;
const SUBJECT = /^(the )?("?)([a-z_]+)\2([:,]?) /;

/**
 * @param {string} message
 * @param {Input} input
 * @returns {{ key?: string, text: string }} The key is that of the field which the message opens with.
 */
export function reword(message, { puzzle, values }) {
  const fieldOf = (/** @type {string} */ name) =>
    PUZZLES[puzzle].fields.find(({ key }) => key === name.replace(/_file$/, ""));
  // The user's words are quoted as keys are, and "dead" is a fine word for a ladder.
  const typed = new Set(
    Object.values(values)
      .join(" ")
      .toLowerCase()
      .split(/[^a-z_]+/),
  );

  const [opening, article, quote, name = "", colon] = SUBJECT.exec(message) ?? [""];
  const field = quote && !colon && typed.has(name) ? undefined : fieldOf(name);
  // The message will stand beside its field, so a name that only labels it can go.
  const subject =
    !field || article ? opening : colon ? "" : quote ? `“${field.label}” ` : `the ${field.label.toLowerCase()} `;
  const [first, ...advice] = message.slice(opening.length).split("; ");
  // Advice about a key that has no field here cannot be taken.
  const canBeTaken = (/** @type {string} */ clause) =>
    [...clause.matchAll(QUOTED_NAME)].every(([, key]) => typed.has(key) || fieldOf(key));
  const usable = advice.map((clause) => clause.split(", or ").filter(canBeTaken).join(", or ")).filter(Boolean);
  const rest = [first, ...usable].join("; ").replace(QUOTED_NAME, (quoted, key) => {
    const label = typed.has(key) ? undefined : fieldOf(key)?.label;
    return label ? `“${label}”` : quoted;
  });
  const text = (subject + rest).replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/[^.?]$/, "$&.");
  return { key: field?.key, text };
}

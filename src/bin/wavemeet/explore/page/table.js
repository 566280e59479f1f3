// The trace table, with the current row marked and kept in sight.

import { html } from "./dom.js";
import { counted } from "./prose.js";

/** @import { Run } from "./search.js" */

/**
 * @param {Run} run
 * @param {(step: number) => void} onPick
 */
export function makeTable({ problem, timeline, traced }, onPick) {
  const rows = timeline.rows.map(({ side, state, distance, discovered }, index) => {
    const arrow = html("abbr", { title: side }, side === "forward" ? "→" : "←");
    const cells = [`${index + 1}`, arrow, state, `${distance}`, discovered.join(" ") || "–"];
    const row = html("tr", { class: side }, ...cells.map((cell) => html("td", {}, cell)));
    row.addEventListener("click", () => onPick(index + 1));
    return row;
  });
  const names = ["Step", "Side", "State", problem.setup.costs ? "Cost" : "Dist.", "Discovered"];
  const headings = names.map((name) => html("th", { scope: "col" }, name));
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...rows));
  const scroller = html("div", { class: "trace", role: "region", "aria-label": "Trace", tabindex: 0 }, table);
  if (traced.trace_cut) {
    scroller.append(html("p", { class: "hint" }, `Cut after ${counted(rows.length, "row")}. The search went on.`));
  }

  /** @param {number} step */
  function show(step) {
    rows.forEach((row, index) => {
      row.ariaCurrent = index + 1 === step ? "step" : null;
      row.classList.toggle("ahead", index + 1 > step);
    });
    // Only the table scrolls: `scrollIntoView` would drag the whole page along.
    scroller.scrollTop =
      step > rows.length ? scroller.scrollHeight : (rows[step - 1]?.offsetTop ?? 0) - scroller.clientHeight / 2;
  }
  return { element: scroller, show };
}

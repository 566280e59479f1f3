// One search on the stage: its verdict, picture and moves, and beside them the sentence, count, queues and table.

import { listMoves } from "./answer.js";
import { drawCells } from "./cells.js";
import { drawChart } from "./chart.js";
import { html } from "./dom.js";
import { drawGraph } from "./graph.js";
import { caveat, counted, figure, sentence, verdict } from "./prose.js";
import { makeTable } from "./table.js";
import { queueAt, visitsAt } from "./timeline.js";
import { makeViewport } from "./viewport.js";

/** @import { Side } from "./engine.js" */
/** @import { Picture } from "./graph.js" */
/** @import { Run } from "./search.js" */

const QUEUE_SHOWN = 12;

/**
 * @param {Run} run
 * @param {Side} side
 * @param {number} step
 */
function queueOf({ timeline, traced }, side, step) {
  const isKnown = !(traced.trace_cut && step === timeline.last);
  const states = isKnown ? queueAt(timeline, side, step) : [];
  const items = states.slice(0, QUEUE_SHOWN).map((state) => html("li", {}, state));
  const more = states.length > QUEUE_SHOWN ? `+${states.length - QUEUE_SHOWN}` : "";
  const remark = !isKnown ? "past the end of the trace" : states.length ? more : "empty";
  if (remark) items.push(html("li", { class: "remark" }, remark));
  const title = html(
    "h3",
    {},
    side === "forward" ? "Queue" : "Goal's queue",
    states.length ? ` · ${states.length}` : "",
  );
  return html("div", { class: `queue ${side}` }, title, html("ol", {}, ...items));
}

/**
 * Adds a lane to `parent`. Its picture is made by `draw`, once every lane is in place and the room is known.
 * @param {HTMLElement} parent
 * @param {Run} run
 * @param {string} title
 * @param {(step: number) => void} onPick
 */
export function addLane(parent, run, title, onPick) {
  const { timeline, traced, levels } = run;
  const viewport = makeViewport();
  const said = html("p", { class: "sentence" });
  const visited = html("strong", { class: "count" });
  const queues = html("div", { class: "queues" });
  const table = makeTable(run, onPick);
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", {}, title),
    html("span", { class: `verdict ${run.answer.status}` }, verdict(run)),
    html("span", { class: "needed" }, `${counted(traced.visited ?? 0, "state")} in all`),
  );
  const figureCard = html("div", { class: "figure" }, heading, html("p", { class: "caveat" }, caveat(run)));
  figureCard.append(viewport.element, ...listMoves(run));
  const tally = html("div", { class: "tally" }, html("div", {}, html("h3", {}, "Visited"), visited), queues);
  parent.append(
    html("section", { class: "lane card" }, figureCard, html("div", { class: "notes" }, said, tally, table.element)),
  );

  /** @type {Side[]} */
  const searching = run.method === "bidirectional" && !run.isFlood ? ["forward", "backward"] : ["forward"];
  const sides = run.problem.setup.costs ? [] : searching;
  /** @type {Picture | undefined} */
  let picture;
  return {
    /**
     * Returns whether the picture is new.
     * @param {number} tallest The largest level in any lane.
     */
    draw(tallest) {
      const drawn = viewport.fill((room) =>
        levels ? drawChart(run, levels, room, tallest) : (run.problem.map ? drawCells : drawGraph)(run, room),
      );
      picture = drawn ?? picture;
      return Boolean(drawn);
    },
    /** @param {number} wanted A step, which may lie past this lane's last. */
    show(wanted) {
      const step = Math.min(wanted, timeline.last);
      const current = picture?.show(step);
      if (current) viewport.reveal(current);
      said.textContent = sentence(run, step);
      visited.textContent = figure(step === timeline.last ? (traced.visited ?? 0) : visitsAt(timeline, step).length);
      queues.replaceChildren(...sides.map((side) => queueOf(run, side, step)));
      table.show(step);
    },
  };
}

// One search on the stage: its verdict, picture and moves, and beside them the sentence, count, queues and table.

import { VIEWS } from "./address.js";
import { listMoves } from "./answer.js";
import { drawLargeMap } from "./canvas.js";
import { drawCells } from "./cells.js";
import { drawChart } from "./chart.js";
import { html } from "./dom.js";
import { drawGraph } from "./graph.js";
import { caveat, counted, figure, sentence, verdict } from "./prose.js";
import { makeTable } from "./table.js";
import { MAX_NODES, queueAt, visitsAt, withPath } from "./timeline.js";
import { makeViewport } from "./viewport.js";

/** @import { Side } from "./engine.js" */
/** @import { Picture } from "./graph.js" */
/** @import { Run } from "./search.js" */
/** @import { View } from "./zoom.js" */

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
 * @param {Run} given
 * @param {{ onPick: (step: number) => void, others?: HTMLElement, view?: View }} parts
 */
export function addLane(parent, given, { onPick, others, view }) {
  const { problem, traced, levels, region, route } = given;
  const hasMarks = problem.map ? !region : !levels && route.path.length <= MAX_NODES;
  const timeline = withPath(given.timeline, hasMarks ? route.path : []);
  const run = { ...given, timeline };
  const viewport = makeViewport(view);
  const said = html("p", { class: "sentence" });
  const visited = html("strong", { class: "count" });
  const queues = html("div", { class: "queues" });
  const table = makeTable(run, onPick);
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", {}, VIEWS[run.method]),
    html("span", { class: `verdict ${run.answer.status}` }, verdict(run)),
    html("span", { class: "needed" }, `${counted(traced.visited ?? 0, "state")} in all`),
  );
  const figureCard = html("div", { class: "figure" }, heading, html("p", { class: "caveat" }, caveat(run)));
  figureCard.append(viewport.element, ...listMoves(run, others));
  const tally = html("div", { class: "tally" }, html("div", {}, html("h3", {}, "Visited"), visited), queues);
  const notes = html("div", { class: "notes" }, said, tally, ...(timeline.last ? [table.element] : []));
  parent.append(html("section", { class: "lane card" }, figureCard, notes));

  /** @type {Side[]} */
  const searching = run.isTwoWay ? ["forward", "backward"] : ["forward"];
  const sides = problem.setup.costs || !timeline.last ? [] : searching;
  const drawStates = region ? drawLargeMap : problem.map ? drawCells : drawGraph;
  /** @type {Picture | undefined} */
  let picture;
  return {
    view: viewport.view,
    /**
     * Returns whether the picture is new.
     * @param {number} tallest The largest level in any lane.
     */
    draw(tallest) {
      const drawn = viewport.fill((room) => (levels ? drawChart(run, levels, room, tallest) : drawStates(run, room)));
      picture = drawn ?? picture;
      return Boolean(drawn);
    },
    /** @param {number} wanted A step, which may lie past this lane's last. */
    show(wanted) {
      const step = Math.min(wanted, timeline.last);
      const current = picture?.show(step);
      // A picture that the user has zoomed stays put, except to follow a step.
      if (current && (!viewport.view() || timeline.rows[step - 1])) viewport.reveal(current);
      said.textContent = sentence(run, step);
      visited.textContent = figure(step === timeline.last ? (traced.visited ?? 0) : visitsAt(timeline, step).length);
      queues.replaceChildren(...sides.map((side) => queueOf(run, side, step)));
      table.show(step);
    },
  };
}

// Draws a map that is too large for an element for each cell.

import { centreOf, isHexagonal, sizeOf } from "./cells.js";
import { html } from "./dom.js";
import { visitsAt } from "./timeline.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */
/** @import { Run } from "./search.js" */

/** A canvas has at most so many pixels on a side, and on a cell's side. */
const [MOST_PIXELS, CELL_PIXELS] = [4096, 6];
/** @type {Record<string, string>} */
const GROUND = { "#": "wall", "~": "mud" };
/** @type {Record<string, string>} */
const ENDS = { S: "forward", G: "backward" };

/** @param {string} name A colour of the theme. */
function colourOf(name) {
  const probe = document.body.appendChild(html("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * Clears a canvas for a map, and returns ways to draw on it. Their unit is a cell.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} map
 * @param {boolean} hasHexagons
 */
function penFor(canvas, map, hasHexagons) {
  const { width, height } = sizeOf(map, hasHexagons);
  const pixels = Math.min(CELL_PIXELS, MOST_PIXELS / Math.max(width, height));
  [canvas.width, canvas.height] = [Math.ceil(width * pixels), Math.ceil(height * pixels)];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(pixels, pixels);
  /** A line or a mark of this width can be seen when the whole map is in view. */
  const bold = Math.max(1, Math.min(width, height) / 250);

  /**
   * @param {string} colour
   * @param {(row: number, column: number) => boolean} isChosen
   */
  function fill(colour, isChosen, side = 1) {
    context.fillStyle = colourOf(colour);
    for (let row = 0; row < map.length; row++) {
      for (let column = 0; column < map[row].length; column++) {
        if (!isChosen(row, column)) continue;
        const { x, y } = centreOf([row, column], hasHexagons);
        context.fillRect(x - side / 2, y - side / 2, side, side);
      }
    }
  }
  /**
   * @param {Record<string, string>} colours
   * @param {number} [side]
   */
  function fillSymbols(colours, side) {
    for (const [symbol, colour] of Object.entries(colours)) fill(colour, (r, c) => map[r][c] === symbol, side);
  }
  return { context, bold, fill, ground: () => fillSymbols(GROUND), ends: () => fillSymbols(ENDS, 3 * bold) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} map
 * @param {boolean} hasHexagons
 */
export function drawMap(canvas, map, hasHexagons) {
  const pen = penFor(canvas, map, hasHexagons);
  pen.ground();
  pen.ends();
}

/**
 * @param {Run} run
 * @param {Size} room
 * @returns {Picture}
 */
export function drawLargeMap({ problem, timeline, route, region = [] }, room) {
  const [map, hasHexagons] = [problem.map ?? [], isHexagonal(problem)];
  const [element, ground] = [html("canvas", { role: "img", "aria-label": "The map and its route" }), html("canvas")];
  drawMap(ground, map, hasHexagons);
  const { context, bold, fill, ends } = penFor(element, map, hasHexagons);
  const { width, height } = sizeOf(map, hasHexagons);
  const centre = (/** @type {string} */ state) => centreOf(state.split(",").map(Number), hasHexagons);
  const colours = { forward: colourOf("forward"), backward: colourOf("backward") };

  function drawAnswer() {
    for (const { side, distances, reach } of region) fill(side, (r, c) => (distances[r]?.[c] ?? Infinity) <= reach);
    Object.assign(context, { globalAlpha: 1, strokeStyle: colourOf("gold-line"), lineWidth: bold });
    context.beginPath();
    for (const { x, y } of route.path.map(centre)) context.lineTo(x, y);
    context.stroke();
    ends();
  }

  /** @param {number} step */
  function show(step) {
    context.globalAlpha = 1;
    context.clearRect(0, 0, width, height);
    context.drawImage(ground, 0, 0, width, height);
    context.globalAlpha = 0.3;
    if (step === timeline.last) return void drawAnswer();
    for (const { state, side } of visitsAt(timeline, step)) {
      const { x, y } = centre(state);
      context.fillStyle = colours[side];
      context.fillRect(x - 0.5, y - 0.5, 1, 1);
    }
  }
  const fit = Math.min((room.width - 24) / width, (room.height - 24) / height);
  const size = { width: width * CELL_PIXELS, height: height * CELL_PIXELS };
  return { element, size, scale: Math.max(fit, 8 / Math.min(width, height)) / CELL_PIXELS, show };
}

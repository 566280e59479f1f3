// Places a search's states in layers by distance: the start's wave from one end, and the goal's from the other.

import { legibleScale } from "./zoom.js";

/** @import { Size } from "./marks.js" */
/** @import { Node, Timeline } from "./timeline.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Size & { places: Map<string, Point>, isAcross: boolean, scale: number }} Layout */

const [MARGIN, LAYER_GAP, MARK_GAP] = [22, 26, 7];
const MAX_SCALE = 1.6;
/** A graph that would have to be smaller than this scrolls instead. */
const MIN_SCALE = 0.5;

/** @param {Timeline} timeline */
function layers({ nodes, path }) {
  const visits = [...nodes.values()].flatMap((node) => node.visits);
  const depth = (/** @type {string} */ side) => Math.max(0, ...visits.map((v) => (v.side === side ? v.distance : 0)));
  const span = path.length ? path.length - 1 : depth("forward") + depth("backward") + 1;
  /** @type {Node[][]} */
  const found = [];
  for (const node of nodes.values()) {
    const [visit] = node.visits;
    const layer = !visit ? span : visit.side === "forward" ? visit.distance : span - visit.distance;
    (found[Math.max(layer, 0)] ??= []).push(node);
  }
  return found.filter(Boolean);
}

/**
 * Each state's offset from the middle of its layer. Children follow their parents' order, so that few edges cross.
 * @param {Node[][]} layered
 */
function offsets(layered) {
  /** @type {Map<string | undefined, number>} */
  const offset = new Map();
  const parentOffset = (/** @type {Node} */ node) => offset.get(node.visits[0]?.parent) ?? 0;
  for (const layer of [...layered, ...[...layered].reverse()]) {
    layer.sort((a, b) => parentOffset(a) - parentOffset(b));
    layer.forEach(({ state }, index) => offset.set(state, index - (layer.length - 1) / 2));
  }
  return offset;
}

/**
 * Runs the layers across or down, whichever lets the marks be larger.
 * @param {Timeline} timeline
 * @param {Size} mark
 * @param {Size} room
 * @returns {Layout}
 */
export function layOut(timeline, mark, room) {
  const layered = layers(timeline);
  const offset = offsets(layered);
  const widest = Math.max(1, ...layered.map((layer) => layer.length));

  const [across, down] = [true, false].map((isAcross) => {
    const [along, beside] = isAcross ? [mark.width, mark.height] : [mark.height, mark.width];
    const [roomAlong, roomBeside] = isAcross ? [room.width, room.height] : [room.height, room.width];
    const tight = { length: layered.length * (along + LAYER_GAP), breadth: widest * (beside + MARK_GAP) };
    const fit = Math.min(MAX_SCALE, roomAlong / (tight.length + MARGIN), roomBeside / (tight.breadth + MARGIN));
    const scale = Math.max(fit, MIN_SCALE, legibleScale());
    // Room that is left over spreads the marks out, up to a point.
    const pitch = Math.min(along + 110, Math.max(roomAlong / scale - MARGIN, tight.length) / layered.length);
    const gap = Math.min(beside + 56, Math.max(roomBeside / scale - MARGIN, tight.breadth) / widest);
    const [length, breadth] = [layered.length * pitch + MARGIN, widest * gap + MARGIN];
    /** @type {Map<string, Point>} */
    const places = new Map();
    layered.forEach((layer, index) => {
      for (const { state } of layer) {
        const [a, b] = [MARGIN / 2 + (index + 0.5) * pitch, breadth / 2 + (offset.get(state) ?? 0) * gap];
        places.set(state, isAcross ? { x: a, y: b } : { x: b, y: a });
      }
    });
    return { places, isAcross, fit, scale, width: isAcross ? length : breadth, height: isAcross ? breadth : length };
  });
  return across.fit >= down.fit * 0.9 ? across : down;
}

// Seeded requests about every puzzle, of every kind.

/** Mulberry32, which gives a whole number below its argument. */
function generator(seed) {
  return (limit) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  };
}

export function question(seed) {
  const below = generator(seed);
  const pick = (...choices) => choices[below(choices.length)];
  const some = (count, make) => Array.from({ length: count }, make);
  const text = (length, letters) => some(length, () => pick(...letters)).join("");
  const shuffled = (size) =>
    some(size, (_, item) => [below(1000), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const size = 3 + below(3);

  // Each gives its options, and a function for a random state.
  const puzzles = {
    lock: () => [pick({}, { span: 2 }, { turn: "up" }, { no_wrap: true }), () => text(size, "0123456789")],
    switches: () => [pick({}, { wrap: true }), () => some(3, () => text(size, "01")).join("/")],
    slide: () => [{}, () => String(shuffled(6)).replace(/^(.,.,.),/, "$1/")],
    perm: () => [{ rules: pick("pancake", "lrx") }, () => String(shuffled(size + 2))],
    words() {
      const list = some(150, () => text(4, "abcdé"));
      return [{ list, ...pick({}, { edits: true }, { anagrams: true }) }, () => pick(...list)];
    },
    grid() {
      const map = some(size * 13, () => text(70, "....~#"));
      const rules = pick({}, { moves: "8" }, { moves: "knight" }, { octile: true }, { costs: "~=2.5" });
      return [{ map, wall: "#", ...rules }, () => `${below(map.length)},${below(70)}`];
    },
    graph() {
      const edges = some(200, (_, edge) => `v${edge % 80} v${below(80)} ${1 + below(9)}`);
      return [{ edges, weights: true, directed: pick(true, false) }, () => `v${below(80)}`];
    },
  };
  const puzzle = pick(...Object.keys(puzzles));
  const [rules, state] = puzzles[puzzle]();
  const toGoal = pick({}, {}, {}, { count: true }, { all: true, limit: 5 }, { hint: true });
  const hasCosts = rules.weights || rules.octile || rules.costs;
  const counts = hasCosts ? [] : [{ census: true }, { sample: 3, at: 3, seed }];
  const asked = pick(...some(4, () => ({ goal: state(), ...toGoal })), ...counts);
  const isOneWay = !asked.goal || (hasCosts && Object.keys(toGoal).length > 0);
  const method = pick("auto", "bfs", isOneWay ? "bfs" : "bidirectional");
  return { puzzle, ...rules, start: state(), dead: some(below(20), state), ...asked, method, max_memory: "256M" };
}

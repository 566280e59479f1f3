//! Small random puzzles, with their rules written plainly over text.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

/// A move's name, and the state that it leads to.
pub type Move = (String, String);
type Moves = dyn Fn(&str) -> Vec<Move>;

pub struct Puzzle {
    /// The keys that describe it in a request.
    pub keys: Value,
    /// Some of its states, to draw ends and dead states from.
    pub states: Vec<String>,
    pub moves: Box<Moves>,
    /// States that cannot be a start, and states that cannot be a goal.
    pub walls: BTreeSet<String>,
    pub unlisted_starts: BTreeSet<String>,
}

impl Puzzle {
    fn new(keys: Value, states: Vec<String>, moves: impl Fn(&str) -> Vec<Move> + 'static) -> Self {
        Self { keys, states, moves: Box::new(moves), walls: BTreeSet::new(), unlisted_starts: BTreeSet::new() }
    }
}

pub const KINDS: [fn(&mut Rng) -> Puzzle; 12] =
    [words, lock, mechanism, switches, lights, grid, hexagons, voxels, slide, perm, oriented, graph];

fn some<T>(count: usize, make: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(make).take(count).collect()
}

fn shuffled(len: usize, random: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    random.shuffle(&mut order);
    order
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn words(random: &mut Rng) -> Puzzle {
    const LETTERS: [char; 4] = ['a', 'b', 'é', 'ж'];
    let (edits, stem) = (random.bool(), "q".repeat(random.choice([0, 0, 20, 70]).unwrap()));
    let mut word = || {
        let len = if edits { random.usize(1..=3) } else { 3 };
        stem.clone() + &String::from_iter(some(len, || LETTERS[random.usize(..4)]))
    };
    let (list, states) = (some(30, &mut word), some(20, &mut word));
    let unlisted_starts = states.iter().filter(|word| !list.contains(word)).cloned().collect();
    let keys = json!({"puzzle": "words", "list": list, "edits": edits});
    let states = [&states[..5], &list].concat();
    let moves = move |from: &str| {
        let name = |to: &String| {
            let (a, b): (Vec<char>, Vec<char>) = (from.chars().collect(), to.chars().collect());
            let at = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
            match b.len() as isize - a.len() as isize {
                0 if at < a.len() && a[at + 1..] == b[at + 1..] => Some(format!("{}:{}", at + 1, b[at])),
                1 if edits && a[at..] == b[at + 1..] => Some(format!("{}:+{}", at + 1, b[at])),
                -1 if edits && a[at + 1..] == b[at..] => Some(format!("{}:-", at + 1)),
                _ => None,
            }
        };
        list.iter().filter_map(|to| Some((name(to)?, to.clone()))).collect()
    };
    Puzzle { unlisted_starts, ..Puzzle::new(keys, states, moves) }
}

fn lock(random: &mut Rng) -> Puzzle {
    let dials: Vec<Vec<char>> =
        (0..random.usize(1..=3)).map(|_| "0aZé9#".chars().take(random.usize(1..=6)).collect()).collect();
    let turn = random.choice(["both", "up"]).unwrap();
    let keys =
        json!({"puzzle": "lock", "symbols": dials.iter().map(String::from_iter).collect::<Vec<_>>(), "turn": turn});
    let states = some(40, || dials.iter().map(|dial| dial[random.usize(..dial.len())]).collect());
    Puzzle::new(keys, states, move |from| {
        let mut moves = Vec::new();
        for (wheel, dial) in dials.iter().enumerate() {
            for (sign, step) in [('+', 1), ('-', dial.len() - 1)].into_iter().take(if turn == "up" { 1 } else { 2 }) {
                let mut to: Vec<char> = from.chars().collect();
                to[wheel] = dial[(dial.iter().position(|&symbol| symbol == to[wheel]).unwrap() + step) % dial.len()];
                moves.push((format!("{}{sign}", wheel + 1), String::from_iter(to)));
            }
        }
        moves
    })
}

/// A lock with runs of wheels or turns of its own, and perhaps end stops.
fn mechanism(random: &mut Rng) -> Puzzle {
    let (wheels, size, span) = (random.usize(1..=4), random.i32(3..=5), random.usize(..4));
    let (turn, no_wrap) = (random.choice(["both", "up"]).unwrap(), random.bool());
    let own = some(random.usize(1..=4), || some(wheels, || random.i32(-2..=2)));
    let runs = (0..wheels).flat_map(|first| (first + 1..=wheels.min(first + span)).map(move |end| first..end));
    let runs = runs.map(|run| (0..wheels).map(|wheel| run.contains(&wheel).into()).collect());
    let mut keys = json!({"puzzle": "lock", "symbols": joined(0..size, ""), "turn": turn, "no_wrap": no_wrap});
    let turns: Vec<Vec<i32>> = if span > 0 { runs.collect() } else { own };
    keys[if span > 0 { "span" } else { "turns" }] = if span > 0 { json!(span) } else { json!(turns) };
    Puzzle::new(keys, some(40, || joined(some(wheels, || random.i32(..size).rem_euclid(size)), "")), move |from| {
        let signs = if turn == "up" { &[1][..] } else { &[1, -1] };
        let make = |steps: Vec<i32>| {
            let sums: Vec<i32> = from.bytes().zip(&steps).map(|(digit, by)| i32::from(digit - b'0') + by).collect();
            let (mut first, mut names) = (1, Vec::new());
            for run in steps.chunk_by(|a, b| a == b) {
                let last = if run.len() > 1 { format!("..{}", first + run.len() - 1) } else { String::new() };
                let by = format!("{:+}", run[0]);
                names.extend((run[0] != 0).then(|| format!("{first}{last}{}", by.trim_end_matches('1'))));
                first += run.len();
            }
            let is_allowed = !no_wrap || sums.iter().all(|sum| (0..size).contains(sum));
            is_allowed.then(|| (names.join(","), joined(sums.iter().map(|sum| sum.rem_euclid(size)), "")))
        };
        turns
            .iter()
            .flat_map(|steps| signs.iter().map(|sign| steps.iter().map(|by| by * sign).collect()))
            .filter_map(make)
            .collect()
    })
}

/// A line of lights with three states or more, and presses of its own.
fn lights(random: &mut Rng) -> Puzzle {
    let states = random.u8(3..=10);
    let count = random.usize(1..=if states > 5 { 3 } else { 4 });
    let masks = some(random.usize(1..=6), || joined(some(count, || random.u8(..2)), ""));
    let keys = json!({"puzzle": "switches", "states": states, "masks": masks});
    Puzzle::new(keys, some(40, || joined(some(count, || random.u8(..states)), "")), move |from| {
        let press = |mask: &String| {
            joined(from.bytes().zip(mask.bytes()).map(|(light, by)| (light + by - 2 * b'0') % states), "")
        };
        (1..).zip(&masks).map(|(number, mask)| (format!("#{number}"), press(mask))).collect()
    })
}

fn switches(random: &mut Rng) -> Puzzle {
    let (own, wrap) = (random.bool(), random.bool());
    let (rows, columns) = if own {
        (1, random.choice([3, 7, 64, 65, 130, 300]).unwrap())
    } else {
        (random.usize(1..=3), random.usize(1..=3))
    };
    let text = move |bits: &[bool]| {
        joined(bits.chunks(columns).map(|row| joined(row.iter().map(|&on| u8::from(on)), "")), "/")
    };
    let near = |a: usize, b: usize, size: usize| a.abs_diff(b) == 1 || wrap && a.abs_diff(b) == size - 1;
    let cross = |at: usize| {
        let (row, column) = (at / columns, at % columns);
        let flips = |(r, c)| {
            (r, c) == (row, column) || r == row && near(c, column, columns) || c == column && near(r, row, rows)
        };
        (
            format!("{row},{column}"),
            (0..rows * columns).map(|other| flips((other / columns, other % columns))).collect(),
        )
    };
    let presses: Vec<(String, Vec<bool>)> = match own {
        true => {
            (1..=random.usize(1..=7)).map(|number| (format!("#{number}"), some(columns, || random.bool()))).collect()
        }
        false => (0..rows * columns).map(cross).collect(),
    };
    let masks: Vec<String> = presses.iter().map(|press| text(&press.1)).collect();
    let keys = json!({"puzzle": "switches", "wrap": wrap && !own, "masks": own.then_some(masks)});
    let xor = |a: &[bool], b: &[bool]| a.iter().zip(b).map(|(a, b)| a ^ b).collect::<Vec<_>>();
    let mut states = some(30, || {
        text(
            &presses.iter().filter(|_| random.bool()).fold(vec![false; rows * columns], |on, press| xor(&on, &press.1)),
        )
    });
    states.extend(some(5, || text(&some(rows * columns, || random.bool()))));
    Puzzle::new(keys, states, move |from| {
        let on: Vec<bool> = from.chars().filter(|&c| c != '/').map(|c| c == '1').collect();
        presses.iter().map(|(name, press)| (name.clone(), text(&xor(&on, press)))).collect()
    })
}

fn grid(random: &mut Rng) -> Puzzle {
    let (rows, columns, wrap, clearance) = (random.i64(1..=18), random.i64(1..=18), random.bool(), random.usize(..3));
    let map: Vec<String> = some(rows as usize, || {
        some(columns as usize, || if random.u8(..4) == 0 { '#' } else { '.' }).into_iter().collect()
    });
    let (name, lengths) = random.choice([("4", [1, 1]), ("8", [1, 2]), ("knight", [5, 5]), ("", [-1, -1])]).unwrap();
    let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let mut steps: Vec<(i64, i64)> =
        square.filter(|(down, right)| lengths.contains(&(down * down + right * right))).collect();
    let reach = random.choice([1, 3, 10]).unwrap();
    steps
        .extend(some(if name.is_empty() { 4 } else { 0 }, || (random.i64(-reach..=reach), random.i64(-reach..=reach))));
    let own = joined(steps.iter().map(|(down, right)| format!("{down},{right}")), " ");
    let corners = ["cut", "graze", "clear"][clearance];
    let keys = json!({"puzzle": "grid", "map": map, "wrap": wrap, "corners": corners, "moves": if name.is_empty() { &own } else { name }});
    let is_open = move |row: i64, column: i64| {
        (wrap || (0..rows).contains(&row) && (0..columns).contains(&column))
            && map[row.rem_euclid(rows) as usize].as_bytes()[column.rem_euclid(columns) as usize] == b'.'
    };
    let cells = some(30, || (random.i64(0..rows), random.i64(0..columns)));
    let spell = |&(row, column): &(i64, i64)| format!("{row},{column}");
    let walls = cells.iter().filter(|cell| !is_open(cell.0, cell.1)).map(spell).collect();
    let moves = move |from: &str| {
        let (row, column) = from
            .split_once(',')
            .map(|(row, column)| (row.parse::<i64>().unwrap(), column.parse::<i64>().unwrap()))
            .unwrap();
        let is_allowed = |&&(down, right): &&(i64, i64)| {
            let beside = usize::from(is_open(row + down, column)) + usize::from(is_open(row, column + right));
            is_open(row + down, column + right) && ((down * right).abs() != 1 || beside >= clearance)
        };
        let take = |step: &(i64, i64)| {
            (spell(step), spell(&((row + step.0).rem_euclid(rows), (column + step.1).rem_euclid(columns))))
        };
        steps.iter().filter(is_allowed).map(take).collect()
    };
    Puzzle { walls, ..Puzzle::new(keys, cells.iter().map(spell).collect(), moves) }
}

fn hexagons(random: &mut Rng) -> Puzzle {
    let (size, parity, axis) = (some(2, || 2 * random.i64(1..=6)), random.i64(0..2), random.usize(..2));
    let (name, wrap) = (format!("hex-{}-{}", ["even", "odd"][parity as usize], ["r", "q"][axis]), random.bool());
    let steps = move |place: &[i64]| {
        let lean = if place[axis] % 2 == parity { 1 } else { -1 };
        let steps = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, lean], [-1, lean]];
        Vec::from(steps.map(|step| vec![step[axis], step[1 - axis]]))
    };
    array(random, size, json!({"moves": name, "wrap": wrap}), steps)
}

fn voxels(random: &mut Rng) -> Puzzle {
    let (size, axes) = (some(3, || random.i64(1..=5)), random.usize(1..=3));
    let steps = (0..27).map(|step| vec![step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1]);
    let steps =
        Vec::from_iter(steps.filter(|step| (1..=axes).contains(&step.iter().filter(|&&along| along != 0).count())));
    array(random, size, json!({"moves": ([6, 18, 26][axes - 1])}), move |_| steps.clone())
}

/// A map of any number of dimensions, as nested arrays.
fn array(
    random: &mut Rng,
    size: Vec<i64>,
    mut keys: Value,
    steps: impl Fn(&[i64]) -> Vec<Vec<i64>> + 'static,
) -> Puzzle {
    fn fill(size: &[i64], place: &[i64], random: &mut Rng, open: &mut BTreeSet<String>) -> Value {
        match size.get(place.len()) {
            Some(&side) => (0..side).map(|along| fill(size, &[place, &[along]].concat(), random, open)).collect(),
            None => json!(u8::from(random.u8(..3) == 0 || !open.insert(joined(place, ",")))),
        }
    }
    let (mut open, wrap) = (BTreeSet::new(), keys["wrap"] == true);
    (keys["puzzle"], keys["wall"], keys["map"]) =
        (json!("grid"), json!("1"), json!([fill(&size, &[], random, &mut open).to_string()]));
    let states = some(30, || joined(size.iter().map(|&side| random.i64(0..side)), ","));
    let walls = states.iter().filter(|&state| !open.contains(state)).cloned().collect();
    let moves = move |from: &str| {
        let place = Vec::from_iter(from.split(',').map(|along| along.parse::<i64>().unwrap()));
        let along = |step: &[i64], axis: usize| {
            if wrap { (place[axis] + step[axis]).rem_euclid(size[axis]) } else { place[axis] + step[axis] }
        };
        let take = |step: Vec<i64>| (joined(&step, ","), joined((0..size.len()).map(|axis| along(&step, axis)), ","));
        steps(&place).into_iter().map(take).filter(|step| open.contains(&step.1)).collect()
    };
    Puzzle { walls, ..Puzzle::new(keys, states, moves) }
}

fn slide(random: &mut Rng) -> Puzzle {
    let (rows, columns) = random.choice([(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (1, 14), (20, 1)]).unwrap();
    let text = move |tiles: &[usize]| match joined(tiles.chunks(columns).map(|row| joined(row, ",")), "/") {
        row if rows == 1 && columns > 1 => format!("[[{row}]]"),
        board => board,
    };
    let mut states = some(10, || text(&shuffled(rows * columns, random)));
    states.extend(some(10, || {
        let mut tiles: Vec<usize> = (1..rows * columns).collect();
        tiles.insert(random.usize(..rows * columns), 0);
        text(&tiles)
    }));
    Puzzle::new(json!({"puzzle": "slide"}), states, move |from| {
        let tiles: Vec<usize> =
            from.trim_matches(['[', ']']).split(['/', ',']).map(|tile| tile.parse().unwrap()).collect();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let beside =
            |cell: &usize| (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns) == 1;
        let slide = |cell: usize| {
            let mut after = tiles.clone();
            after.swap(cell, blank);
            (tiles[cell].to_string(), text(&after))
        };
        (0..tiles.len()).filter(beside).map(slide).collect()
    })
}

fn perm(random: &mut Rng) -> Puzzle {
    let (len, kinds, inverses) = (random.usize(1..=5), random.usize(2..=5), random.bool());
    let mut moves: Vec<(String, Vec<usize>)> =
        (0..random.usize(1..=3)).map(|number| (format!("m{number}"), shuffled(len, random))).collect();
    let rules: serde_json::Map<_, _> = moves.iter().map(|(name, order)| (name.clone(), json!(order))).collect();
    let keys = json!({"puzzle": "perm", "rules": {"moves": rules}, "inverses": inverses});
    for (name, order) in moves.clone().into_iter().filter(|_| inverses) {
        moves.push((
            name + "'",
            (0..len).map(|place| order.iter().position(|&source| source == place).unwrap()).collect(),
        ));
    }
    let states = some(20, || joined(shuffled(len, random).iter().map(|piece| piece % kinds * 7), ","));
    Puzzle::new(keys, states, move |from| {
        let labels: Vec<&str> = from.split(',').collect();
        moves
            .iter()
            .map(|(name, order)| (name.clone(), joined(order.iter().map(|&source| labels[source]), ",")))
            .collect()
    })
}

/// A KPuzzle of one orbit, in which some pieces may show fewer orientations than others.
fn oriented(random: &mut Rng) -> Puzzle {
    let (len, orientations) = (random.usize(1..=3), random.choice([2, 3, 4]).unwrap());
    let moduli = some(len, || if random.u8(..4) == 0 { 1 + usize::from(orientations == 4) } else { orientations });
    let turns = some(2, || (shuffled(len, random), some(len, || random.usize(..orientations))));
    let spec =
        |(order, twists): &(Vec<usize>, Vec<usize>)| json!({"P": {"permutation": order, "orientationDelta": twists}});
    let rules = json!({
        "orbits": [{"orbitName": "P", "numPieces": len, "numOrientations": orientations}],
        "defaultPattern": {"P": {"pieces": (0..len).collect::<Vec<_>>(), "orientation": vec![0; len], "orientationMod": moduli}},
        "moves": {"A": spec(&turns[0]), "B": spec(&turns[1])},
    });
    let states = some(20, || {
        joined(shuffled(len, random).iter().map(|&piece| format!("{piece}:{}", random.usize(..moduli[piece]))), ",")
    });
    Puzzle::new(json!({"puzzle": "perm", "rules": rules, "metric": "quarter"}), states, move |from| {
        let cells: Vec<Vec<usize>> =
            from.split(',').map(|cell| cell.split(':').map(|part| part.parse().unwrap()).collect()).collect();
        let turned = |source: usize, twist: usize| {
            format!("{}:{}", cells[source][0], (cells[source][1] + twist) % moduli[cells[source][0]])
        };
        let both_ways = |(name, (order, twists)): (&str, &(Vec<usize>, Vec<usize>))| {
            let back = (0..len).map(|place| order.iter().position(|&source| source == place).unwrap());
            [
                (name.to_owned(), joined((0..len).map(|place| turned(order[place], twists[place])), ",")),
                (format!("{name}'"), joined(back.map(|source| turned(source, orientations - twists[source])), ",")),
            ]
        };
        ["A", "B"].into_iter().zip(&turns).flat_map(both_ways).collect()
    })
}

fn graph(random: &mut Rng) -> Puzzle {
    let (size, directed) = (random.usize(1..=25), random.bool());
    let names: Vec<String> = (0..size).map(|number| format!("v{number}")).collect();
    let edges = some(size * 3 / 2, || [(); 2].map(|()| names[random.usize(..size)].clone()));
    let lines: Vec<String> = edges.iter().map(|edge| edge.join(" ")).chain(names.iter().cloned()).collect();
    Puzzle::new(json!({"puzzle": "graph", "edges": lines, "directed": directed}), names, move |from| {
        let arcs = edges.iter().flat_map(|[a, b]| [Some((a, b)), (!directed).then_some((b, a))]).flatten();
        arcs.filter(|arc| arc.0 == from).map(|arc| (arc.1.clone(), arc.1.clone())).collect()
    })
}

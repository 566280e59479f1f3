use std::collections::{HashMap, VecDeque};
use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Grid, Legend, Notation, Picture, PuzzleError, Source, Steps};
use wavemeet::{Budget, Cancel, Cells, Corners, Outcome, Proof, Search, Stop};

const _: fn() = || {
    fn fits_in_a_host<T: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + std::fmt::Debug>() {}
    fits_in_a_host::<(Grid, Legend, Steps)>();
};

/// Distances from `start` by a plain search. `beside` is how many cells beside a diagonal step must be open.
fn plain(walls: &[Vec<bool>], steps: &Steps, beside: usize, wrap: bool, start: (i32, i32)) -> HashMap<(i32, i32), u32> {
    let (rows, columns) = (walls.len() as i32, walls[0].len() as i32);
    let is_open = |(row, column): (i32, i32)| {
        (0..rows).contains(&row) && (0..columns).contains(&column) && !walls[row as usize][column as usize]
    };
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(from) = queue.pop_front() {
        for &(down, right) in steps.offsets() {
            let to = (from.0 + down, from.1 + right);
            let to = if wrap { (to.0.rem_euclid(rows), to.1.rem_euclid(columns)) } else { to };
            let open_beside = [(from.0, to.1), (to.0, from.1)].into_iter().filter(|&cell| is_open(cell)).count();
            if is_open(to) && ((down * right).abs() != 1 || open_beside >= beside) && !distances.contains_key(&to) {
                distances.insert(to, distances[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    distances
}

#[test]
fn distances_match_a_plain_search_as_walls_change() {
    let mut random = fastrand::Rng::with_seed(1);
    let all_steps = [Steps::four(), Steps::eight(), Steps::knight(), Steps::new([(0, 1), (1, 0), (-9, -2)]).unwrap()];
    for round in 0..96 {
        let (rows, columns) = (random.usize(1..30), random.usize(1..30));
        let mut walls: Vec<Vec<_>> = (0..rows).map(|_| (0..columns).map(|_| random.u8(..4) == 0).collect()).collect();
        let (steps, beside, wrap) = (&all_steps[round % 4], round % 3, random.bool());
        // The corners come first, while no step is diagonal.
        let mut grid = Grid::new(rows as u32, columns as u32, |row, column| walls[row as usize][column as usize])
            .unwrap()
            .with_corners([Corners::Cut, Corners::Graze, Corners::Clear][beside])
            .with_wrap(wrap)
            .with_steps(steps);
        for turn in 0..6 {
            let [start, goal, door] = [(); 3].map(|()| (random.u32(..rows as u32), random.u32(..columns as u32)));
            for ((row, column), is_wall) in [(door, random.bool()), (start, false)] {
                walls[row as usize][column as usize] = is_wall;
                grid.set_wall(row, column, is_wall).unwrap();
                assert_eq!(grid.is_wall(row, column), is_wall);
            }
            let distances = plain(&walls, steps, beside, wrap, (start.0 as i32, start.1 as i32));
            let [from, to] = [start, goal].map(|(row, column)| grid.cell(row, column).unwrap());
            let found = Search::new(&grid).auto().threads(1 + turn % 2).distance(from, to).found();
            assert_eq!(found, distances.get(&(goal.0 as i32, goal.1 as i32)).copied(), "{grid:?}");
        }
    }
}

#[test]
fn a_file_gives_its_marks_corners_and_warnings() {
    let source = Source::text("type octile\nheight 2\nwidth 2\nmap\nS@\n.G\n");
    let read = |legend| Grid::read(&source, &legend, &Budget::new()).unwrap().with_steps(&Steps::eight());
    let grid = read(Legend::new().start('S').goal('G'));
    let moves = |grid: &Grid| {
        let path = Search::new(grid).auto().ask(grid.marked_starts()).to(grid.marked_goals()).path().outcome;
        grid.moves(path.found().unwrap().states())
    };
    assert_eq!(moves(&grid), ["1,0", "0,1"]);
    assert_eq!(moves(&grid.with_corners(Corners::Graze)), ["1,1"]);
    assert_eq!(read(Legend::new().goal('X')).warnings(), ["no cell of the text shows \"X\""]);
}

#[test]
fn walls_and_numbers_that_are_no_cell_are_blocked() {
    let grid = Grid::from_rows([".#"], &Legend::new()).unwrap();
    let (open, search) = (grid.cell(0, 0).unwrap(), Search::new(&grid).auto());
    for blocked in [grid.cell(0, 1).unwrap(), 0, u32::MAX] {
        assert_eq!(search.distance(blocked, open), Outcome::Unreachable(Proof::StartBlocked));
        assert_eq!(search.distance(open, blocked), Outcome::Unreachable(Proof::GoalBlocked));
    }
    assert_eq!((grid.position(u32::MAX), grid.cell(1, 0), grid.is_wall(1, 0)), (None, None, true));
}

#[test]
fn bad_data_is_refused() {
    for (rows, columns) in [(0, 3), (3, 0), (1, 32_769)] {
        assert!(Grid::new(rows, columns, |_, _| false).is_err());
    }
    for rows in [&[][..], &[""], &["..", "."], &["", ".."], &["01", "10"]] {
        assert!(Grid::from_rows(rows, &Legend::new()).is_err(), "{rows:?}");
    }
    for steps in [vec![], vec![(i32::MIN, 0)], (0..1025).map(|right| (0, right)).collect()] {
        assert!(Steps::new(steps).is_err());
    }
    let error = Grid::new(2, 3, |_, _| false).unwrap().set_wall(2, 0, true).unwrap_err();
    assert_eq!(error.to_string(), "2,0 is outside the map, whose cells run from 0,0 to 1,2");
}

#[test]
fn a_picture_shows_the_path_the_walls_and_the_distances() {
    let grid = Grid::from_rows(["...#.", "..###"], &Legend::new()).unwrap();
    let path = [0, 1, 2].map(|column| grid.cell(0, column).unwrap());
    let table = Search::new(&grid).table_from([grid.cell(1, 0).unwrap()]).unwrap();
    let picture = Picture::new(grid.cells()).path(&path).distances(&table);
    let bytes = picture.to_png(&Budget::new()).unwrap();

    let mut reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (5 * 32, 2 * 32));
    let colour = |row: usize, column: usize| &pixels[32 * (row * frame.line_size + column * 3)..][..3];
    let top = [[20, 150, 90], [214, 48, 72], [30, 100, 220], [38, 42, 54], [246, 244, 238]];
    assert_eq!([0, 1, 2, 3, 4].map(|column| colour(0, column)), top);
    assert_eq!(colour(1, 0), [253, 231, 100]);

    let (file, cancel) = (tempfile::NamedTempFile::new().unwrap(), Cancel::new());
    picture.save(&file, &Budget::new()).unwrap();
    cancel.cancel();
    let stopped = Picture::new(grid.cells()).save(&file, &Budget::new().cancel_with(&cancel));
    assert_eq!(stopped, Err(PuzzleError::Stopped(Stop::Cancelled)));
    assert_eq!(std::fs::read(&file).unwrap(), bytes);

    assert!(picture.path(&[u32::MAX]).to_png(&Budget::new()).is_err());
    assert!(Picture::new(&Cells::new(0, 0, |_, _| true).unwrap()).to_png(&Budget::new()).is_err());
}

#[test]
fn a_huge_cost_that_is_gone_leaves_room_for_a_fraction() {
    let mut grid =
        Grid::new(20, 20, |_, _| false).unwrap().with_costs(|row, column| u64::from(1 + row * 20 + column)).unwrap();
    for cost in ["9000000000000000000", "1", "0.5"] {
        grid.set_cost(0, 1, cost.parse::<wavemeet::Cost>().unwrap()).unwrap();
    }
    let cheapest = Search::new(&grid).auto().cheapest_path(grid.cell(0, 0).unwrap(), grid.cell(0, 2).unwrap());
    assert_eq!(cheapest.unwrap().cost().unwrap().to_string(), "3.5");
}

#[test]
fn a_path_is_asked_and_given_in_rows_and_columns() {
    let grid = Grid::new(20, 30, |row, column| column == 15 && row < 19).unwrap();
    let path = grid.path((18, 14), (18, 16)).found().unwrap();
    assert_eq!(path.states(), [(18, 14), (19, 14), (19, 15), (19, 16), (18, 16)]);
    for blocked in [(0, 15), (20, 0), (0, u32::MAX)] {
        assert_eq!(grid.path(blocked, (0, 0)), Outcome::Unreachable(Proof::StartBlocked));
        assert_eq!(grid.path((0, 0), blocked), Outcome::Unreachable(Proof::GoalBlocked));
    }
}

//! A small game loop. Monsters follow one field to the hero, whose own route is found a slice at a time. When a door
//! shuts, the hero goes to the nearest cell that can still be reached.

use std::error::Error;
use std::time::Duration;

use wavemeet::puzzles::Grid;
use wavemeet::{Budget, Outcome, Resumable, Search};

const SIDE: u32 = 200;
/// What the hero's search may take of each frame.
const SLICE: Duration = Duration::from_micros(200);
const DOOR: (u32, u32) = (SIDE - 1, 150);
const DOOR_SHUTS_AT: u32 = 60;

fn main() -> Result<(), Box<dyn Error>> {
    // Long walls, each with a gap at one end.
    let is_wall = |row, column| column % 50 == 0 && column > 0 && row != if column == 100 { 0 } else { SIDE - 1 };
    let mut solver = Search::owning(Grid::new(SIDE, SIDE, is_wall)?).into_solver();
    let cell = |row, column| solver.space().cell(row, column).ok_or("outside the map");
    let (mut hero, treasure, mut monsters) = (cell(100, 0)?, cell(100, 199)?, [cell(0, 10)?, cell(199, 10)?]);
    let (mut search, mut route) = (Resumable::new(), Vec::new());

    for frame in 1.. {
        if frame == DOOR_SHUTS_AT {
            // A search that was paused notices the change, and begins again.
            solver.space_mut().ok_or("the map is shared")?.set_wall(DOOR.0, DOOR.1, true)?;
            route.clear();
        }

        if route.is_empty() {
            let solved = solver.ask(&[hero]).to(&[treasure]).within(&Budget::new().timeout(SLICE)).resume(&mut search);
            let bound = solved.cost_bound();
            let path = match solved.outcome {
                Outcome::Found(path) => path,
                Outcome::Unreachable(_) => {
                    let nearest =
                        solver.ask(&[hero]).to(&[treasure]).nearest().found().ok_or("the hero is in a wall")?;
                    println!("frame {frame}: no way; the nearest cell is {} steps from the treasure", nearest.gap);
                    nearest.path
                }
                Outcome::Stopped { .. } if search.is_paused() => {
                    println!("frame {frame}: still thinking; it is {} steps or more", bound.unwrap_or(0.into()));
                    continue;
                }
                Outcome::Stopped { reason, .. } => return Err(reason.into()),
            };
            println!("frame {frame}: a route of {} steps", path.distance());
            route = path.into_states();
            route.reverse();
        }
        hero = route.pop().unwrap_or(hero);

        // One field serves every monster. They move on every other frame.
        if frame % 2 == 0 {
            let to_hero = solver.ask(&[]).to(&[hero]).backward().distances()?;
            monsters = monsters.map(|monster| to_hero.next_step(solver.space(), monster).unwrap_or(monster));
        }
        if route.is_empty() {
            let places = [hero, monsters[0], monsters[1]].map(|cell| solver.space().position(cell));
            println!(
                "frame {frame}: the hero and the monsters are at {:?}",
                Vec::from_iter(places.into_iter().flatten())
            );
            break;
        }
    }
    Ok(())
}

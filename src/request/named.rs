//! The puzzles that a session keeps by name, so that later requests can change them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::admit::{admit, refusal};
use super::answer::Answer;
use super::controls::Controls;
use super::options::Request;
use super::puzzle::Puzzle;
use crate::data::{PuzzleError, quoted};
use crate::runtime::threads::lock;

const MOST_NAMES: usize = 1024;

#[derive(Default)]
pub(super) struct Named(Mutex<HashMap<String, Arc<RwLock<Puzzle>>>>);

impl Named {
    /// Loads, changes or forgets the puzzle of this name, and answers any question of the request.
    pub fn answer(&self, name: &str, request: &Request, controls: &Controls) -> Result<Answer, Box<Answer>> {
        let refuse = |fault: String| Box::new(refusal(request, controls, PuzzleError::from(fault)));
        let unnamed = Request { name: None, forget: false, ..request.clone() };
        admit(&unnamed, controls).map_err(|failure| refusal(request, controls, failure))?;
        let (is_new, has_setup) = (request.setup.puzzle.is_some(), request.setup.given().next().is_some());
        let kept = lock(&self.0).get(name).cloned();
        let puzzle = match kept {
            None if is_new && lock(&self.0).len() >= MOST_NAMES => {
                return Err(refuse(format!("a session keeps at most {MOST_NAMES} puzzles by name; forget one")));
            }
            _ if is_new => {
                // Dead states belong to the question, as in any other request.
                let setup = Request {
                    id: request.id.clone(),
                    setup: request.setup.clone(),
                    query: request.query.only_limits(),
                    ..Request::default()
                };
                let puzzle = Arc::new(RwLock::new(Puzzle::load(&setup, controls)?));
                lock(&self.0).insert(name.to_owned(), puzzle.clone());
                puzzle
            }
            None => {
                return Err(refuse(format!(
                    "no puzzle is kept as {}; give the puzzle with its name first",
                    quoted(name)
                )));
            }
            Some(puzzle) => puzzle,
        };
        if has_setup && !is_new {
            puzzle.write().unwrap_or_else(PoisonError::into_inner).change(&unnamed, controls)?;
        }
        if request.forget {
            lock(&self.0).remove(name);
        }
        let puzzle = puzzle.read().unwrap_or_else(PoisonError::into_inner);
        let mut answer = match (has_setup || request.forget) && !request.query.asks_anything() {
            true => Answer { id: request.id.clone(), ..Answer::default() },
            false => puzzle.answer(&Request { setup: Default::default(), ..unnamed }, controls),
        };
        answer.warnings.splice(..0, puzzle.warnings.iter().filter(|_| is_new).cloned());
        Ok(answer)
    }
}

//! A board's states and presses as text, and its picture for a terminal.

use super::size::Size;
use super::space::Switches;
use crate::State;
use crate::data::PuzzleError;
use crate::puzzles::notation::Notation;

impl<S: State> Switches<S> {
    /// The number of the press that leads from one state to the other. It panics if there is none.
    fn press_between(&self, from: S, to: S) -> usize {
        let flipped = from.xor_with(&to);
        // Comparing one word first spares a look at the whole of each wide mask.
        let shift = (0..S::WIDTH).step_by(64).find(|&shift| flipped.bits_at(shift) != 0).unwrap_or(0);
        let matches = |press: &S| press.bits_at(shift) == flipped.bits_at(shift) && *press == flipped;
        self.presses.iter().position(matches).expect("a move is a press")
    }
}

impl<S: State> Notation for Switches<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        Ok(Some(self.size.parse(text)?))
    }

    fn write(&self, state: S, out: &mut String) {
        for row in 0..self.size.rows {
            out.extend((row > 0).then_some('/'));
            let switches = row * self.size.columns..(row + 1) * self.size.columns;
            out.extend(switches.map(|switch| if state.bits_at(switch as u32) & 1 == 1 { '1' } else { '0' }));
        }
    }

    fn write_part(&self, switch: usize, state: u32, out: &mut String) -> bool {
        out.extend((switch > 0 && switch.is_multiple_of(self.size.columns)).then_some('/'));
        out.extend(char::from_digit(state, 2));
        switch < self.size.rows * self.size.columns && state < 2
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        self.size.write_press(self.press_between(from, to), self.own_presses, out);
    }

    /// The board as it starts, with the switches to press in brackets. Long rows are folded to fit.
    fn draw(&self, path: &[S], width: usize, _: usize) -> Option<String> {
        let Size { rows, columns } = self.size;
        let mut pressed = vec![0; rows * columns];
        for step in path.windows(2).take_while(|_| !self.own_presses) {
            pressed[self.press_between(step[0], step[1])] += 1;
        }
        // Where dead states make the order matter, or force a switch to be pressed twice, only the list of moves can show it.
        if self.own_presses || path.len() < 2 || width == 0 || pressed.iter().any(|&times| times > 1) {
            return None;
        }
        let roomy = columns * 3 <= width;
        let mut picture = String::new();
        for (switch, &times) in pressed.iter().enumerate() {
            let is_on = path[0].bits_at(switch as u32) & 1 == 1;
            let marks = if roomy { [" · ", " ● ", "[·]", "[●]"] } else { ["·", "●", "x", "X"] };
            picture.push_str(marks[times * 2 + usize::from(is_on)]);
            let column = switch % columns + 1;
            picture.extend((column == columns || !roomy && column % width == 0).then_some('\n'));
        }
        picture.push_str(if roomy { "● on   · off   [ ] press\n" } else { "● on   · off   X x press\n" });
        Some(picture)
    }
}

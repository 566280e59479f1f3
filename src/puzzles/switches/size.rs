//! The rows and columns of a board, and what follows from them alone.

use std::borrow::Cow;

use crate::State;
use crate::data::{push_number, quoted, refuse, states};

/// A board as digits with `/` between its rows, however it was typed or drawn. Other text stays as it is.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    // In a file of pairs, this is a start and a goal.
    let parts = || text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty());
    let is_pair = || parts().count() == 2 && !text.contains([' ', '[', '(']) && parts().all(|part| part.len() > 1);
    if is_tidy(text, 10) || is_pair() {
        return text.into();
    }
    let rows = match &states::rows(text, |_| false)[..] {
        [runs] if runs.iter().all(|run| run.chars().nth(1).is_some()) => runs.join("/"),
        rows => Vec::from_iter(rows.iter().map(|cells| cells.concat())).join("/"),
    };
    let digits = rows.replace(['#', '●'], "1").replace(['.', '·', '○'], "0");
    if is_tidy(&digits, 10) { digits.into() } else { text.into() }
}

/// Does it hold only `/` and the digits of so many `states`? With no early exit, many bytes are tested at once.
fn is_tidy(text: &str, states: u8) -> bool {
    text.bytes().fold(true, |all, byte| all & (b'/'..b'0' + states).contains(&byte))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn switches(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    pub fn in_one_row(self) -> Self {
        Self { rows: 1, columns: self.switches() }
    }

    /// The size of the board that `text` shows, whose switches have so many `states`.
    pub fn of(text: &str, states: u8) -> Result<Self, String> {
        Self::of_tidy(&tidy(text), states)
    }

    fn of_tidy(text: &str, states: u8) -> Result<Self, String> {
        let mut row_ends = memchr::memchr_iter(b'/', text.as_bytes()).chain([text.len()]);
        let columns = row_ends.next().unwrap_or(0);
        if !is_tidy(text, states) {
            let other = text.chars().find(|&c| c != '/' && !c.is_digit(states.into())).unwrap_or_default();
            let range =
                if states == 2 { "a switch is 0 or 1".to_owned() } else { format!("a light is 0 to {}", states - 1) };
            refuse!("{} holds {}, but {range}", quoted(text), quoted(&other.to_string()));
        } else if columns == 0 || row_ends.zip(2..).any(|(end, rows)| end + 1 != rows * (columns + 1)) {
            refuse!("{} is not a board: its rows must be equally long, and not empty", quoted(text));
        }
        Ok(Self { rows: (text.len() + 1) / (columns + 1), columns })
    }

    /// Refuses a [`tidy`] text that is no state of a board of this size.
    pub fn check(self, text: &str, states: u8) -> Result<(), String> {
        let own = Self::of_tidy(text, states)?;
        if own != self {
            let Self { rows, columns } = self;
            refuse!("{} is {} × {}, but the board is {rows} × {columns}", quoted(text), own.rows, own.columns);
        }
        Ok(())
    }

    /// Appends the name of a press: its number if it is the user's own, and otherwise the centre of its cross.
    pub fn write_press(self, press: usize, is_own: bool, out: &mut String) {
        if is_own {
            out.push('#');
            push_number(out, press as u64 + 1);
        } else {
            push_number(out, (press / self.columns) as u64);
            out.push(',');
            push_number(out, (press % self.columns) as u64);
        }
    }

    /// Reads a state of switches that are on or off.
    pub fn parse<S: State>(self, text: &str) -> Result<S, String> {
        let text = &*tidy(text);
        self.check(text, 2)?;
        let limb = |switches: &[u8]| switches.iter().rfold(0, |bits, switch| bits << 1 | u64::from(switch - b'0'));
        let (mut state, mut at) = (S::EMPTY, 0);
        for part in text.as_bytes().chunks(self.columns + 1).flat_map(|row| row[..self.columns].chunks(64)) {
            state = state.xor_at(at, limb(part));
            at += part.len() as u32;
        }
        Ok(state)
    }

    /// A switch and its neighbours. On a narrow wrapped board two neighbours may be one switch, which flips once.
    pub fn cross<S: State>(self, switch: usize, wrap: bool) -> S {
        let along = |at: usize, by: isize, size: usize| match at.checked_add_signed(by).filter(|&to| to < size) {
            None if wrap => Some((at + size).wrapping_add_signed(by) % size),
            to => to,
        };
        let (row, column) = (switch / self.columns, switch % self.columns);
        let cells = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(|(down, right)| {
            Some((along(row, down, self.rows)? * self.columns + along(column, right, self.columns)?) as u32)
        });
        cells.fold(S::EMPTY, turn_on)
    }
}

/// Sets a switch's bit, whether or not it was set.
pub(super) fn turn_on<S: State>(state: S, switch: u32) -> S {
    state.xor_at(switch, !state.bits_at(switch) & 1)
}

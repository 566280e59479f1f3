//! Which cells of a map are walls.

/// What the texts that name the walls stand for: characters, or in a table perhaps numbers, as in `255` or `-1,99`.
pub(super) struct Walls {
    pub characters: String,
    /// From each text that all reads as numbers, one of which is more than a digit.
    numbers: Vec<f64>,
    /// The characters of the other texts.
    pub beside_numbers: String,
}

impl Walls {
    pub fn new(texts: &[String], characters: String) -> Self {
        let (mut numbers, mut beside_numbers) = (Vec::new(), String::new());
        for text in texts {
            let parts = || text.split([',', ' ']).filter(|part| !part.is_empty());
            match parts().map(str::parse).collect::<Result<Vec<f64>, _>>() {
                Ok(own) if parts().any(|part| part.len() > 1) => numbers.extend(own),
                _ => beside_numbers.push_str(text),
            }
        }
        Self { characters, numbers, beside_numbers }
    }

    pub fn may_be_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Is this cell of a table one of the numbers?
    pub fn has_number(&self, cell: &str) -> bool {
        let is_named = |number: f64| self.numbers.iter().any(|&own| own == number || own.is_nan() && number.is_nan());
        self.may_be_numbers() && cell.parse().is_ok_and(is_named)
    }

    /// Appends a byte for each character of `row`: 1 if it is open, and 0 if it is a wall.
    pub fn append_open(&self, row: &str, is_open: &mut Vec<u8>) {
        if !row.is_ascii() {
            return is_open.extend(row.chars().map(|cell| u8::from(!self.characters.contains(cell))));
        }
        let first = is_open.len();
        is_open.resize(first + row.len(), 1);
        for wall in self.characters.bytes() {
            is_open[first..].iter_mut().zip(row.bytes()).for_each(|(is_open, cell)| *is_open &= u8::from(cell != wall));
        }
    }
}

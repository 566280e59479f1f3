//! Keeps long lists of costs.

use crate::runtime::prefetch::prefetch;
use crate::space::span::Span;
use crate::{Cost, CostError, Units};

/// A list of costs, as weights in the coarsest units that fit them all. While at most 256 differ, each takes a byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weights {
    span: Span,
    units: Units,
    /// For each cost, its place in `weights`. Once there are too many for that, `weights` is the list itself.
    codes: Vec<u8>,
    weights: Vec<u64>,
}

impl Weights {
    pub fn collect(costs: impl IntoIterator<Item: Into<Cost>>) -> Result<Self, CostError> {
        let (mut all, mut costs) = (Self::default(), costs.into_iter());
        while let Some(cost) = costs.next() {
            all.push(cost.into())?;
            if !all.is_coded() && all.weights.len() == all.weights.capacity() {
                all.weights.reserve(costs.size_hint().0);
            }
        }
        Ok(all)
    }

    #[inline]
    pub fn units(&self) -> Units {
        self.units
    }

    pub fn len(&self) -> usize {
        if self.is_coded() { self.codes.len() } else { self.weights.len() }
    }

    pub fn bytes(&self) -> usize {
        self.codes.capacity() + size_of::<u64>() * self.weights.capacity()
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> u64 {
        self.look_up()(place)
    }

    /// Starts to load a weight.
    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        if self.codes.is_empty() { prefetch(&self.weights, place) } else { prefetch(&self.codes, place) }
    }

    /// [`get`](Self::get), as a function that keeps both lists in registers.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(usize) -> u64 {
        let (codes, weights) = (&self.codes[..], &self.weights[..]);
        move |place| weights[codes.get(place).map_or(place, |&code| code.into())]
    }

    /// The codes, if there are any, and the weights.
    #[inline]
    pub fn lists(&self) -> (&[u8], &[u64]) {
        (&self.codes, &self.weights)
    }

    pub fn cost(&self, place: usize) -> Cost {
        self.units.sum([self.get(place)])
    }

    #[inline(always)]
    pub fn push(&mut self, cost: Cost) -> Result<(), CostError> {
        match self
            .span
            .float_within(&cost)
            .filter(|_| !self.is_coded())
            .map_or_else(|| self.code(cost), |own| Ok(Err(own)))?
        {
            Ok(code) => self.codes.push(code),
            Err(weight) => self.weights.push(weight),
        }
        Ok(())
    }

    /// Appends the cost of each ASCII character of `text`. `known` remembers their codes from call to call.
    pub fn push_ascii<E: From<CostError>>(
        &mut self,
        text: &[u8],
        known: &mut [Option<u8>; 256],
        mut cost: impl FnMut(char) -> Result<Cost, E>,
    ) -> Result<(), E> {
        if self.is_coded() {
            let (before, mut are_known) = (self.codes.len(), true);
            self.codes.extend(text.iter().map(|&byte| known[usize::from(byte)]).map(|code| {
                are_known &= code.is_some();
                code.unwrap_or(0)
            }));
            if are_known {
                return Ok(());
            }
            self.codes.truncate(before);
        }
        for &byte in text {
            self.push(cost(byte.into())?)?;
            known[usize::from(byte)] = self.codes.last().copied();
        }
        Ok(())
    }

    pub fn set(&mut self, place: usize, cost: Cost) -> Result<(), CostError> {
        match self.code(cost)? {
            Ok(code) => self.codes[place] = code,
            Err(weight) => self.weights[place] = weight,
        }
        Ok(())
    }

    /// The least and the greatest weight in these places, or two zeros if there are none.
    pub fn range(&self, places: impl Iterator<Item = usize>) -> [u64; 2] {
        let widen = |[least, most]: [u64; 2], weight: u64| [least.min(weight), most.max(weight)];
        // Most maps soon show the extremes of all their weights.
        let (all, mut found) = (self.weights.iter().copied().fold([u64::MAX, 0], widen), [u64::MAX, 0]);
        places.map(self.look_up()).find(|&weight| {
            found = widen(found, weight);
            found == all
        });
        let [least, most] = found;
        [least.min(most), most]
    }

    /// A list of `len` costs, into which each run of `(from, to, count)` is copied. Its other costs are arbitrary.
    pub fn rearranged(mut self, len: usize, runs: impl Iterator<Item = (usize, usize, usize)>) -> Self {
        fn copy<T: Copy + Default>(old: &[T], len: usize, runs: impl Iterator<Item = (usize, usize, usize)>) -> Vec<T> {
            let mut new = vec![T::default(); len];
            runs.for_each(|(from, to, count)| new[to..to + count].copy_from_slice(&old[from..from + count]));
            new
        }
        if self.is_coded() {
            self.codes = copy(&self.codes, len, runs);
        } else {
            self.weights = copy(&self.weights, len, runs);
        }
        self
    }

    /// Allows [diagonal](Units::diagonal) weights.
    pub fn make_octile(&mut self) {
        self.span = self.span.octile();
        self.convert(self.span.units()).expect("every weight has room for that");
    }

    fn is_coded(&self) -> bool {
        !self.codes.is_empty() || self.weights.is_empty()
    }

    /// The code of a cost, or its weight if the list has no codes.
    fn code(&mut self, cost: Cost) -> Result<Result<u8, u64>, CostError> {
        let span = self.span.with(cost.checked()?);
        let units = span.units();
        units.octile().weight(cost)?;
        let weight = units.weight(cost)?;
        if units != self.units {
            self.convert(units)?;
        }
        self.span = span;
        if !self.is_coded() {
            return Ok(Err(weight));
        }
        let place = self.weights.iter().position(|&known| known == weight).unwrap_or(self.weights.len());
        let Ok(code) = u8::try_from(place) else {
            self.weights =
                std::mem::take(&mut self.codes).into_iter().map(|code| self.weights[usize::from(code)]).collect();
            return Ok(Err(weight));
        };
        self.weights.extend((place == self.weights.len()).then_some(weight));
        Ok(Ok(code))
    }

    /// Changes nothing if a cost is too large for the new units.
    #[cold]
    fn convert(&mut self, units: Units) -> Result<(), CostError> {
        let old = self.units;
        units.octile().weight(old.sum(self.weights.iter().copied().max()))?;
        for weight in self.weights.iter_mut().filter(|_| !(old.has_floats() && units.has_floats())) {
            *weight = units.weight(old.sum([*weight]))?;
        }
        self.units = units;
        Ok(())
    }
}

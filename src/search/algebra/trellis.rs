//! Decodes by Viterbi's method. It suits many moves that each turn nearby dials.
//!
//! The generators are taken in [stages](super::stages). A table holds the least cost of each sum on the open dials, among
//! the counts so far that leave the closed ones right. A stage lowers each entry by every count of its generator.

use std::collections::BTreeMap;

use super::code::{Code, Generator};
use super::solutions::{Best, Lists, Wanted};
use super::stages::Stage;
use super::value::{Value, narrowest_value};
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::lazy::Lazy;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

pub(super) struct Trellis {
    /// Each with the number of its shape.
    stages: Vec<(Stage, usize)>,
    shapes: Vec<Lazy<Orbits>>,
    /// The entries of all the stages.
    pub entries: u64,
}

/// A table's entries as a matrix, in which a generator leads from each to the one below it, and from the last row to the
/// first. So a whole row is lowered at once.
struct Orbits {
    entries: BudgetedVec<u32>,
    /// The place of each entry in the matrix.
    places: BudgetedVec<u32>,
}

impl Orbits {
    fn new(stage: &Stage, order: u32, budget: &Budget) -> Result<Self, Stop> {
        let (len, mut next) = (stage.entries(), BudgetedVec::filled(0u32, 1, budget)?);
        for &(size, by) in &stage.shape {
            let (inner, stride) = (std::mem::take(&mut next), |position: u32| (position + by) % size);
            let all = next.reserve(inner.len() * size as usize, budget)?;
            (0..size).map(stride).for_each(|to| all.extend(inner.iter().map(|rest| rest + to * inner.len() as u32)));
        }
        let (mut entries, mut places) =
            (BudgetedVec::zeroed(len, budget)?, BudgetedVec::filled(u32::MAX, len, budget)?);
        let (width, mut column) = (len / order as usize, 0);
        for first in 0..len {
            budget.check_at(first)?;
            if places[first] == u32::MAX {
                let orbit = std::iter::successors(Some(first as u32), |&entry| Some(next[entry as usize]));
                for (place, entry) in (column..len).step_by(width).zip(orbit) {
                    (entries[place], places[entry as usize]) = (entry, place as u32);
                }
                column += 1;
            }
        }
        Ok(Self { entries, places })
    }
}

impl Trellis {
    pub fn new(stages: Vec<Stage>) -> Self {
        let (entries, mut shapes) = (stages.iter().map(|stage| stage.entries() as u64).sum(), BTreeMap::new());
        let with_shape = |stage: Stage| {
            let next = shapes.len();
            let number = *shapes.entry(stage.shape.clone()).or_insert(next);
            (stage, number)
        };
        let stages = stages.into_iter().map(with_shape).collect();
        Self { stages, shapes: shapes.iter().map(|_| Lazy::default()).collect(), entries }
    }

    /// About the nanoseconds that decoding takes.
    pub fn effort(&self) -> u64 {
        self.entries * 2 + self.stages.len() as u64 * 200
    }

    /// The best solutions that add `needs` to the dials. It takes for granted that there is one.
    pub fn decode(&self, code: &Code, needs: &[u32], wanted: Wanted, budget: &Budget) -> Result<Best, Stop> {
        budget.forced().note(Ran::Trellis);
        let pass = Pass { trellis: self, code, needs, budget };
        narrowest_value!(code.most, V => pass.trace_back(pass.fill::<V>()?, wanted))
    }
}

#[derive(Clone, Copy)]
struct Pass<'a> {
    trellis: &'a Trellis,
    code: &'a Code,
    needs: &'a [u32],
    budget: &'a Budget<'a>,
}

/// The table before each stage and after the last, end to end, and where each begins.
type Tables<V> = (BudgetedVec<V>, Vec<usize>);

impl Pass<'_> {
    fn parts(&self, (stage, shape): &(Stage, usize)) -> Result<(&Generator, &Orbits), Stop> {
        let (generator, budget) = (&self.code.generators[stage.generator], self.budget);
        Ok((
            generator,
            self.trellis.shapes[*shape].get_or_build(budget, || Orbits::new(stage, generator.order, budget))?,
        ))
    }

    /// The entry of a stage that an entry of the next table comes from. Its closed dials have what they need.
    #[inline]
    fn reopen(&self, stage: &Stage, entry: u32) -> usize {
        let open = |entry: u32, &(dial, stride): &(u32, u32)| {
            let (outer, inner) = if stride == 1 { (entry, 0) } else { (entry / stride, entry % stride) };
            (outer * self.code.sizes[dial as usize] + self.needs[dial as usize]) * stride + inner
        };
        stage.closed.iter().rfold(entry, open) as usize
    }

    fn fill<V: Value>(&self) -> Result<Tables<V>, Stop> {
        let (Self { trellis, code, budget, .. }, isa) = (*self, Isa::of(self.budget));
        let left = |stage: &Stage| {
            stage.closed.iter().fold(stage.entries(), |all, &(dial, _)| all / code.sizes[dial as usize] as usize)
        };
        let (mut tables, mut firsts, mut matrix) = (BudgetedVec::default(), vec![0], BudgetedVec::default());
        let all = tables.reserve(1 + trellis.stages.iter().map(|(stage, _)| left(stage)).sum::<usize>(), budget)?;
        all.push(V::ZERO);
        for part @ (stage, _) in &trellis.stages {
            let ((generator, orbits), table) = (self.parts(part)?, &all[firsts[firsts.len() - 1]..]);
            // A dial that opens now varies slowest, and so far has the sum 0.
            let before = orbits.entries.iter().map(|&entry| table.get(entry as usize).copied().unwrap_or(V::NONE));
            matrix.clear();
            matrix.reserve(orbits.entries.len(), budget)?.extend(before);
            isa.run(
                #[inline(always)]
                || lower(&mut matrix, generator),
            );
            firsts.push(all.len());
            all.extend((0..left(stage) as u32).map(|entry| matrix[orbits.places[self.reopen(stage, entry)] as usize]));
            budget.count_alone(matrix.len() as u64)?;
        }
        Ok((tables, firsts))
    }

    /// Goes back through the stages, and keeps each count by which an entry got its cost.
    fn trace_back<V: Value>(&self, (tables, firsts): Tables<V>, wanted: Wanted) -> Result<Best, Stop> {
        let (mut lists, mut nodes) = (Lists::default(), BTreeMap::from([(0, Lists::FIRST)]));
        let most = if wanted == Wanted::One { 1 } else { usize::MAX };
        for (part @ (stage, _), ends) in self.trellis.stages.iter().zip(firsts.windows(2)).rev() {
            let ((generator, orbits), table) = (self.parts(part)?, &tables[ends[0]..ends[1]]);
            let (len, width) = (orbits.entries.len(), orbits.entries.len() / generator.order as usize);
            for (entry, node) in std::mem::take(&mut nodes) {
                self.budget.check_at(node as usize)?;
                let (place, cost) =
                    (orbits.places[self.reopen(stage, entry)] as usize, tables[ends[1] + entry as usize]);
                let above = |count: u32| (count, orbits.entries[(place + len - count as usize * width) % len]);
                let is_tight = |&(count, before): &(u32, u32)| {
                    table.get(before as usize).is_some_and(|&rest| rest.into() + generator.cost(count) == cost.into())
                };
                for (count, before) in (0..generator.order).map(above).filter(is_tight).take(most) {
                    let next = *nodes.entry(before).or_insert_with(|| lists.add_node());
                    lists.join(node, next, generator.turns(count), self.budget)?;
                }
            }
        }
        lists.end(nodes[&0], self.budget)?;
        Ok(Best { total: tables[tables.len() - 1].into(), solutions: lists.into() })
    }
}

/// Lowers each entry by every count of a generator. A cost spreads one row at a time, round the orbits and then on as far
/// as going that way is ever best.
#[inline(always)]
fn lower<V: Value>(matrix: &mut [V], generator: &Generator) {
    let (order, most_up) = (generator.order as usize, generator.most_up() as usize);
    let width = matrix.len() / order;
    let ways = [(Some(generator.up), 1, most_up), (generator.down, order - 1, order - 1 - most_up)];
    for (way, step, farthest) in ways {
        let (Some(weight), mut row) = (way.map(|way| V::of(way.weight)), 0) else { continue };
        for _ in 1..order + farthest {
            let next = if row + step >= order { row + step - order } else { row + step };
            let rows = [row, next].map(|row| row * width..(row + 1) * width);
            let [from, to] = matrix.get_disjoint_mut(rows).expect("a generator changes something");
            to.iter_mut().zip(from).for_each(|(to, from)| *to = (*from + weight).min(*to));
            row = next;
        }
    }
}

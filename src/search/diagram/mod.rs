//! The distances of a space of dials as an edge-valued decision diagram (Ciardo and Siminiceanu, 2002).
//!
//! Each dial has a layer of nodes. A node has an edge for each position of its dial, which holds a value and leads to a
//! node of the next layer. A state's distance is the sum along its edges. The least value of a node is 0, and equal
//! nodes are shared. Two dials of four, from 00 with no dead states:
//!
//! ```text
//! position   0  1  2  3             0  1  2  3
//!     (a) -- 0  1  2  1 -->  (b) -- 0  1  2  1 -->  end
//! ```
//!
//! [`saturation`] builds a diagram, [`census`] and [`level`] read its states, and [`race`] decides when it is tried.

mod census;
pub(crate) mod distances;
mod layer;
mod level;
pub(crate) mod race;
mod saturation;
mod value;

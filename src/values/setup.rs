//! What all the questions of one search share.

use std::sync::Arc;

use super::batch::LookUpShared;
use super::space::ValueSpace;
use crate::query::settings::Settings;

pub(super) struct Setup<'a, P: ValueSpace> {
    pub space: Arc<P>,
    /// `None` in a search that must stay on the calling thread.
    pub look_up_shared: Option<LookUpShared<P>>,
    pub dead: Arc<Vec<P::State>>,
    pub is_bidirectional: bool,
    pub counts_moves: bool,
    pub settings: Settings<'a, u32>,
}

impl<P: ValueSpace> Clone for Setup<'_, P> {
    fn clone(&self) -> Self {
        Self { space: self.space.clone(), dead: self.dead.clone(), settings: self.settings.clone(), ..*self }
    }
}

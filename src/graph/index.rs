//! What exploration needs of a state index.

/// Stand-ins for the two endings until the number of states is known.
pub(super) const WON: u32 = u32::MAX - 2;
pub(super) const LOST: u32 = u32::MAX - 1;

/// Gives each distinct state the next free number.
pub(super) trait StateIndex<State>: Send {
    /// Every state so far, by number.
    fn states(&self) -> &[State];

    /// Numbers a starting state, which must be new.
    fn add_root(&mut self, state: State);

    /// Takes the successors of the states from `targets.len()` on, and appends their numbers.
    fn number(&mut self, successors: &[[State; 4]], targets: &mut Vec<[u32; 4]>);

    fn into_states(self) -> Vec<State>;
}

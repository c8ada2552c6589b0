//! The sentences under the board. A screen gives each a role, and the layout decides its colour,
//! and what gives way when there is no room.

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub role: Role,
    pub text: String,
}

/// In the order that the captions are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// What to do on this screen.
    Instruction,
    /// What the last turn did, or how the game ended.
    Story,
    /// How the game stands.
    Standing,
    /// What was wrong with a move.
    Fault,
    /// The right move, or what was right about one.
    Answer,
    /// A line of play that someone may be following.
    Line,
    /// More about the position, or what a record says of it.
    Note,
    Warning,
    /// A hint, a rule that has just come up, or what to do next.
    Advice,
    /// What a player can do without.
    Aside,
    /// What the pit under the cursor would do.
    Preview,
    /// The answer to the last key.
    Remark,
}

//! The known mistakes of a search.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mistake {
    LimitNine,
    LimitTen,
    LimitEleven,
    NoLimit,
    OneTooFew,
    BothDropWins,
    BlueDropIgnored,
    StopsAtBlueDrop,
    VisitedRedOnly,
    VisitedApart,
    MarblesOverlap,
    WrongOneBacksOff,
    RedAlwaysFirst,
    BlueAlwaysFirst,
    DepthFirst,
    RedMustMove,
    BothMustMove,
    RollsOverHole,
    StartCellsBlock,
    LateLimit,
    WrongFirstOnOneAxis,
    BothStopBeforeHole,
    NeverWins,
    NoAnswer,
    BlueIgnored,
}

impl Mistake {
    /// The likelier first.
    pub const ALL: [Self; 25] = [
        Self::LimitEleven,
        Self::LimitNine,
        Self::LimitTen,
        Self::NoLimit,
        Self::LateLimit,
        Self::NeverWins,
        Self::NoAnswer,
        Self::BothDropWins,
        Self::VisitedRedOnly,
        Self::StopsAtBlueDrop,
        Self::MarblesOverlap,
        Self::RedAlwaysFirst,
        Self::BlueAlwaysFirst,
        Self::WrongOneBacksOff,
        Self::RedMustMove,
        Self::BothMustMove,
        Self::BlueDropIgnored,
        Self::VisitedApart,
        Self::DepthFirst,
        Self::RollsOverHole,
        Self::StartCellsBlock,
        Self::OneTooFew,
        Self::BlueIgnored,
        Self::BothStopBeforeHole,
        Self::WrongFirstOnOneAxis,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LimitNine => "limit-9",
            Self::LimitTen => "limit-10",
            Self::LimitEleven => "limit-11",
            Self::NoLimit => "no-limit",
            Self::OneTooFew => "one-too-few",
            Self::BothDropWins => "both-drop-wins",
            Self::BlueDropIgnored => "blue-drop-ignored",
            Self::StopsAtBlueDrop => "stops-at-blue-drop",
            Self::VisitedRedOnly => "visited-red-only",
            Self::VisitedApart => "visited-apart",
            Self::MarblesOverlap => "marbles-overlap",
            Self::WrongOneBacksOff => "wrong-one-backs-off",
            Self::RedAlwaysFirst => "red-always-first",
            Self::BlueAlwaysFirst => "blue-always-first",
            Self::DepthFirst => "depth-first",
            Self::RedMustMove => "red-must-move",
            Self::BothMustMove => "both-must-move",
            Self::RollsOverHole => "rolls-over-hole",
            Self::StartCellsBlock => "start-cells-block",
            Self::LateLimit => "late-limit",
            Self::WrongFirstOnOneAxis => "wrong-first-on-one-axis",
            Self::BothStopBeforeHole => "both-stop-before-hole",
            Self::NeverWins => "never-wins",
            Self::NoAnswer => "no-answer",
            Self::BlueIgnored => "blue-ignored",
        }
    }

    /// Whether the answers then depend on the order of trying tilts, as a right search's never do.
    pub(super) fn depends_on_order(self) -> bool {
        matches!(
            self,
            Self::VisitedRedOnly
                | Self::VisitedApart
                | Self::StopsAtBlueDrop
                | Self::DepthFirst
                | Self::LateLimit
        )
    }

    /// Whether one program can show both. Two in one place of the code cannot both be there, and
    /// one that never wins hides any other.
    pub(super) fn goes_with(self, other: Self) -> bool {
        use Mistake::*;
        const PLACES: [&[Mistake]; 5] = [
            &[LimitNine, LimitTen, LimitEleven, NoLimit],
            &[BothDropWins, BlueDropIgnored, BothStopBeforeHole, BlueIgnored],
            &[VisitedRedOnly, VisitedApart],
            &[RedMustMove, BothMustMove],
            &[
                MarblesOverlap,
                WrongOneBacksOff,
                RedAlwaysFirst,
                BlueAlwaysFirst,
                WrongFirstOnOneAxis,
                BlueIgnored,
            ],
        ];
        let share_a_place =
            PLACES.iter().any(|place| place.contains(&self) && place.contains(&other));
        !share_a_place && self != NeverWins && other != NeverWins
    }
}

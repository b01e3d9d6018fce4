//! The known mistakes that programs make in their search.

/// A known bug. [`super::descriptions::mistake`] explains each one.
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
    /// Every mistake, with the likeliest first.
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

    /// Returns whether this mistake makes the answers depend on the order in which tilts are tried.
    /// The answers of a correct search never do.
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

    /// Returns whether one program can show both this mistake and `other`.
    ///
    /// Two mistakes in the same part of the code exclude each other, and [`Self::NeverWins`] hides
    /// any other mistake.
    pub(super) fn can_combine_with(self, other: Self) -> bool {
        use Mistake::*;
        const EXCLUSIVE_GROUPS: [&[Mistake]; 5] = [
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
        let are_exclusive =
            EXCLUSIVE_GROUPS.iter().any(|group| group.contains(&self) && group.contains(&other));
        !are_exclusive && self != NeverWins && other != NeverWins
    }
}

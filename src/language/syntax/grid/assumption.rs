//! What a reading of a grid takes for granted, and how a fix words that.

/// What must be true for a reading to be the right one. [`Self::claim`] puts each into words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assumption {
    // Where rows and cells end.
    LinesAreRows,
    LinesAreFullRows,
    CellsAreRows,
    BracketsHoldRows,
    BracketsHoldCells,
    AnyBracketEndsRow,
    SignEndsRow,
    CommaEndsRow,
    SpaceEndsRow,
    CommasAndSpacesEndCells,
    CharactersAreCells,
    DecimalCommas,
    WrappedRow,
    WrappedSquare,

    // Blank cells.
    NoBlankCells,
    BlanksAreCells,
    AllCellsBlank,
    ShortRowsEndInBlanks,
    GapsAreCells,
    EdgeColumnsBlank,
    EdgeSeparatorsSpare,
    FirstSeparatorSpare,
    LastSeparatorSpare,
    DoubledSeparators,
    SeparatorLinesAreNoRows,

    // What is drawn or written around the cells.
    DoubledFrame,
    CellsOutsideBars,
    HashesAreFrame,
    HashesStartComments,
    Padding,
    DashesAreCells,
    DashesAreBorder,
    BordersInsideGrid,
    SignsAreDecoration,
    OuterSignsAreFrame,
    Header,
    RowLabels,
    HeaderAndRowLabels,
    CountBelow,

    // The value of a cell.
    CellIsEmpty,
    PointEndsNumber,
    SignIsKey,
    DotsAreOneCell,
    Exponents,

    // The grid as a whole.
    OneGrid,
    NothingIsMissing,
    NumbersAreCells,
    OneRow,
    Square,
    LineIsKeys,
    LineIsOperations,
}

impl Assumption {
    /// The words that follow "if" in the title of a fix.
    pub fn claim(self) -> &'static str {
        match self {
            Self::LinesAreRows => "each line is a row",
            Self::LinesAreFullRows => "each line is a row and no cell is blank",
            Self::CellsAreRows => "each cell is a row",
            Self::BracketsHoldRows => "each pair of brackets is a row",
            Self::BracketsHoldCells => "each pair of brackets is a cell",
            Self::AnyBracketEndsRow => "each bracket or `/` ends a row",
            Self::SignEndsRow => "a `;` or a bar ends a row",
            Self::CommaEndsRow => "a comma ends a row",
            Self::SpaceEndsRow => "a space ends a row",
            Self::CommasAndSpacesEndCells => "commas and spaces both end a cell",
            Self::CharactersAreCells => "each character is a cell",
            Self::DecimalCommas => "the commas are decimal commas",
            Self::WrappedRow => "it is one row that wraps",
            Self::WrappedSquare => "it lists the cells of a square",
            Self::NoBlankCells => "no cell is blank",
            Self::BlanksAreCells => "each blank is an empty cell",
            Self::AllCellsBlank => "all the cells are blank",
            Self::ShortRowsEndInBlanks => "the shorter rows end in blank cells",
            Self::GapsAreCells => "the wide gaps are empty cells",
            Self::EdgeColumnsBlank => "the columns at the edge are blank",
            Self::EdgeSeparatorsSpare => "the separators at the edge are spare",
            Self::FirstSeparatorSpare => "each row starts with a spare separator",
            Self::LastSeparatorSpare => "each row ends in a spare separator",
            Self::DoubledSeparators => "each separator is doubled",
            Self::SeparatorLinesAreNoRows => "a line of only separators is no row",
            Self::DoubledFrame => "the frame is doubled",
            Self::CellsOutsideBars => "the spaces outside the bars are cells",
            Self::HashesAreFrame => "the `#` signs draw a board",
            Self::HashesStartComments => "the `#` signs start comments",
            Self::Padding => "the blank lines only pad the frame",
            Self::DashesAreCells => "the dashes are empty cells",
            Self::DashesAreBorder => "the dashes are a border",
            Self::BordersInsideGrid => "the borders are inside one grid",
            Self::SignsAreDecoration => "the signs are a frame, bullets or separators",
            Self::OuterSignsAreFrame => "only the outer signs are a frame",
            Self::Header => "the first line is a header",
            Self::RowLabels => "the first column holds labels",
            Self::HeaderAndRowLabels => "the first row and column are labels",
            Self::CountBelow => "the last line is a count",
            Self::CellIsEmpty => "this cell is empty",
            Self::PointEndsNumber => "the point is part of the number",
            Self::SignIsKey => "the sign is a key",
            Self::DotsAreOneCell => "the dots are one empty cell",
            Self::Exponents => "each number is an exponent",
            Self::OneGrid => "all the rows are one grid",
            Self::NothingIsMissing => "no cell or row is missing",
            Self::NumbersAreCells => "the numbers are cells and not a size",
            Self::OneRow => "it is one row",
            Self::Square => "it is a square",
            Self::LineIsKeys => "the line is a row of keys",
            Self::LineIsOperations => "the line is operations",
        }
    }

    /// Whether it only says that the grid is in one of the usual forms, which tells little.
    pub fn is_usual(self) -> bool {
        matches!(self, Self::NoBlankCells | Self::BlanksAreCells)
    }

    /// The opposite of its claim. A report that offers "if a comma ends a row" beside a usual reading
    /// describes that one as "if a comma only ends a cell".
    pub fn denial(self) -> Option<&'static str> {
        Some(match self {
            Self::SignEndsRow => "a `;` or a bar only ends a cell",
            Self::CommaEndsRow | Self::DecimalCommas => "a comma only ends a cell",
            Self::SpaceEndsRow => "a space only ends a cell",
            Self::CharactersAreCells => "each line is one cell",
            Self::WrappedRow | Self::WrappedSquare => "each line is a row",
            Self::GapsAreCells => "the wide gaps are only spacing",
            Self::DoubledSeparators | Self::DoubledFrame => "the blank columns are empty cells",
            Self::SeparatorLinesAreNoRows | Self::Padding => "the blank lines are rows",
            Self::CellsOutsideBars => "the outer bars are a frame",
            Self::SignsAreDecoration | Self::OuterSignsAreFrame => "the signs are empty cells",
            Self::Header | Self::HeaderAndRowLabels => "the first line is a row",
            Self::RowLabels => "the first column holds tiles",
            _ => return None,
        })
    }
}

package game

// Frame is a picture of one state. A colour is a CSS colour name, "#rrggbb" or "#rrggbbaa". Rows and
// columns count from 0, from the top left.
type Frame struct {
	Text    string // shown in a fixed-width font
	Grid    *Grid
	Caption string // one line on what has just happened
	Panels  []Grid // smaller grids beside the first
}

// Grid is a board or a map.
type Grid struct {
	Title      string          `json:"title,omitempty"`
	Background string          `json:"background,omitempty"` // shows around cells that are circles
	Rows       []string        `json:"rows,omitempty"`       // one character a cell
	Legend     map[string]Look `json:"legend,omitempty"`     // by character
	Heights    []string        `json:"heights,omitempty"`    // one digit a cell
	Tokens     []Token         `json:"tokens,omitempty"`
	Lines      []Line          `json:"lines,omitempty"`
	Areas      []Area          `json:"areas,omitempty"`
	Clicks     []Click         `json:"clicks,omitempty"`
}

// Look is how a cell looks.
type Look struct {
	Color  string `json:"color,omitempty"`
	Label  string `json:"label,omitempty"`  // for the legend
	Symbol string `json:"symbol,omitempty"` // a few characters to show in it
	Shape  string `json:"shape,omitempty"`  // "square", the default, or "circle"
}

// Token is a piece or an agent.
type Token struct {
	ID      string   `json:"id,omitempty"` // a token with the same ID in two frames moves smoothly
	Row     float64  `json:"row,omitempty"`
	Column  float64  `json:"column,omitempty"`
	Color   string   `json:"color,omitempty"`
	Shape   string   `json:"shape,omitempty"` // "circle", the default, "square", "triangle" or "none"
	Symbol  string   `json:"symbol,omitempty"`
	Label   string   `json:"label,omitempty"`
	Heading *float64 `json:"heading,omitempty"` // in degrees clockwise from up
	From    *Point   `json:"from,omitempty"`    // where a new token comes from
}

// Point is the middle of a cell, or a place between cells.
type Point struct {
	Row    float64 `json:"row,omitempty"`
	Column float64 `json:"column,omitempty"`
}

// Line is a line through some points.
type Line struct {
	Points []Point `json:"points,omitempty"`
	Color  string  `json:"color,omitempty"`
	Width  float64 `json:"width,omitempty"` // as a share of a cell
	Dashed bool    `json:"dashed,omitempty"`
	Label  string  `json:"label,omitempty"`
}

// Area is some cells to tint.
type Area struct {
	Cells []Point `json:"cells,omitempty"`
	Color string  `json:"color,omitempty"`
	Label string  `json:"label,omitempty"`
}

// Click is a cell that stands for a move when a person plays. Without a Row it is a whole column,
// and without a Column a whole row.
type Click struct {
	Row    *int `json:"row,omitempty"`
	Column *int `json:"column,omitempty"`
	Move   any  `json:"move"`
}

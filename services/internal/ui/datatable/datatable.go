// Package datatable lets a reader sort and search the long tables of a page.
//
// Put a table with data-rows="students" in a .scroll. The attribute's value is what its rows are called.
// A column is sorted by its cells' data-value if they have one, and otherwise by their text.
package datatable

import _ "embed"

// Script and Style are for a page that has such a table.
var (
	//go:embed datatable.js
	Script string
	//go:embed datatable.css
	Style string
)

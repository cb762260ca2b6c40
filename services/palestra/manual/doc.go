// Package manual has only tests. They run the examples in the docs as a reader would, and check
// that the README leads to every page.
package manual

package picture

import (
	"encoding/hex"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// ParseColor reads a CSS colour name, "#rgb", "#rrggbb" or "#rrggbbaa". It reports false
// for any other text.
func ParseColor(text string) (color.NRGBA, bool) {
	if named, ok := colornames.Map[strings.ToLower(text)]; ok {
		return color.NRGBA(named), true
	}
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	parts, err := hex.DecodeString(digits)
	if !ok || err != nil || len(parts) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}, true
}

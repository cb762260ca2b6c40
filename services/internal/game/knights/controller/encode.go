package controller

import (
	"math"
	"slices"
	"strconv"

	"github.com/palestra-arena/palestra/referee/knights"
)

// String returns the state byte for byte as the course's referee writes it.
func (s State) String() string {
	either := func(id knights.ID) bool { return id.Owner() != 0 }
	mine := func(id knights.ID) bool { return id.Owner() == s.ToMove }
	theirs := func(id knights.ID) bool { return id.Owner() == s.ToMove.Other() }

	out := make([]byte, 0, 2000)
	out = append(out, `{"ids": `...)
	out = s.appendMatrix(out, either)
	out = append(out, `, "enemy_knights": `...)
	out = s.appendMatrix(out, theirs)
	out = append(out, `, "enemy_knights_dict": `...)
	out = s.appendPlaces(out, theirs)
	out = append(out, `, "my_knights": `...)
	out = s.appendMatrix(out, mine)
	out = append(out, `, "my_knights_dict": `...)
	out = s.appendPlaces(out, mine)
	out = append(out, `, "time_less": `...)
	out = strconv.AppendFloat(out, s.TimeLess, 'f', -1, 64)
	if s.TimeLess == math.Trunc(s.TimeLess) {
		out = append(out, ".0"...) // a typed parser may insist on a float
	}
	return string(append(out, '}'))
}

func (s State) appendMatrix(out []byte, shown func(knights.ID) bool) []byte {
	out = append(out, "[["...)
	for square, id := range s.Board {
		switch {
		case square%8 != 0:
			out = append(out, ", "...)
		case square > 0:
			out = append(out, "], ["...)
		}
		if shown(id) {
			out = strconv.AppendInt(out, int64(id), 10)
		} else {
			out = append(out, "null"...)
		}
	}
	return append(out, "]]"...)
}

func (s State) appendPlaces(out []byte, shown func(knights.ID) bool) []byte {
	ids := slices.DeleteFunc(slices.Clone(s.Board[:]), func(id knights.ID) bool { return !shown(id) })
	slices.Sort(ids)
	out = append(out, '{')
	for i, id := range ids {
		if i > 0 {
			out = append(out, ", "...)
		}
		square := byte(slices.Index(s.Board[:], id))
		out = strconv.AppendInt(append(out, '"'), int64(id), 10)
		out = append(out, '"', ':', ' ', '[', '0'+square%8, ',', ' ', '0'+square/8, ']')
	}
	return append(out, '}')
}

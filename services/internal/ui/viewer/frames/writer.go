package frames

import (
	"encoding/binary"
	"math"
)

// Field is a named run of slots in a frame.
type Field struct {
	Offset int `json:"offset"`
	Size   int `json:"size"`
}

// tape writes frames, each of which is a row of whole numbers in slots.
//
// A frame is written as its differences from the one before: for each changed slot,
// what is added to it and how far it is from the last changed slot, both as signed
// varints, and then a zero. A page can thus wind the tape either way, by adding or
// subtracting. scripts/tape.js reads it.
type tape struct {
	fields map[string]Field
	slots  []int32
	cursor int // the slot that last changed in this frame
	frames int // how many are complete

	// What has been written since the last reel.
	bytes []byte
	texts map[string]map[int]string
}

func newTape() *tape {
	return &tape{fields: map[string]Field{}, texts: map[string]map[int]string{}}
}

// field makes room for size numbers, all 0. It must precede the first frame.
func (t *tape) field(name string, size int) Field {
	field := Field{len(t.slots), size}
	t.fields[name] = field
	t.slots = append(t.slots, make([]int32, size)...)
	return field
}

// number makes room for one number. A page keeps the history of these, for graphs.
func (t *tape) number(name string) Field { return t.field(name, 1) }

func (t *tape) at(field Field, i int) int { return int(t.slots[field.Offset+i]) }

func (t *tape) set(field Field, value int) { t.setAt(field, 0, value) }

func (t *tape) setFlag(field Field, on bool) {
	if on {
		t.set(field, 1)
	} else {
		t.set(field, 0)
	}
}

// setTime sets a number of some unit of time, up to the most that a slot holds.
func (t *tape) setTime(field Field, units float64) {
	t.set(field, int(math.Round(max(0, min(units, math.MaxInt32)))))
}

func (t *tape) setAt(field Field, i, value int) {
	slot := field.Offset + i
	if change := int32(value) - t.slots[slot]; change != 0 {
		t.bytes = binary.AppendVarint(binary.AppendVarint(t.bytes, int64(change)), int64(slot-t.cursor))
		t.slots[slot], t.cursor = int32(value), slot
	}
}

// caption attaches a text of some kind to the frame, unless it is empty.
func (t *tape) caption(kind, text string) {
	if text == "" {
		return
	}
	if t.texts[kind] == nil {
		t.texts[kind] = map[int]string{}
	}
	t.texts[kind][t.frames] = text
}

func (t *tape) endFrame() {
	t.bytes, t.cursor = append(t.bytes, 0), 0
	t.frames++
}

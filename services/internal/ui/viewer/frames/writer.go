package frames

import (
	"encoding/binary"
	"math"
)

// Field is a run of slots in a frame.
type Field struct {
	Offset int `json:"offset"`
	Size   int `json:"size"`
}

// FloatField holds a float64 exactly, as the two halves of its bits.
type FloatField struct{ high, low Field }

// Writer writes frames. A frame is a row of slots, each with a 32-bit whole number, and
// some texts. A slot keeps its value until it is set again. A text belongs to one frame.
//
// The slots are written as their differences from the frame before. Each changed slot has
// two signed varints: what is added to it, and how far it is from the last changed slot.
// A zero ends the frame. A page can thus move forward by adding, and back by subtracting.
// scripts/replay.js reads this format.
type Writer struct {
	fields      map[string]Field
	slots       []int32
	lastChanged int // the slot that changed last in this frame
	frame       int

	// deltas and texts are what has been written since the last batch.
	deltas []byte
	texts  map[string]map[int]string
	// otherBytes is the size of all the texts, and of the deltas of earlier batches.
	otherBytes int
}

func newWriter() *Writer {
	return &Writer{fields: map[string]Field{}, texts: map[string]map[int]string{}}
}

// Row declares a field of several numbers, which are all 0 at first. Every field must be
// declared before the first frame ends.
func (w *Writer) Row(name string, size int) Field {
	field := Field{Offset: len(w.slots), Size: size}
	w.fields[name] = field
	w.slots = append(w.slots, make([]int32, size)...)
	return field
}

// Number declares a field of one number. A page keeps its value in every frame, for graphs.
func (w *Writer) Number(name string) Field { return w.Row(name, 1) }

// Float is Number for a value that may be large or have a fraction.
func (w *Writer) Float(name string) FloatField {
	return FloatField{high: w.Number(name + ".high"), low: w.Number(name + ".low")}
}

// Frame returns the number of the frame that is being written, from 0.
func (w *Writer) Frame() int { return w.frame }

// At returns number i of a row.
func (w *Writer) At(field Field, i int) int { return int(w.slots[field.Offset+i]) }

// SetAt sets number i of a row.
func (w *Writer) SetAt(field Field, i, value int) {
	slot := field.Offset + i
	change := int32(value) - w.slots[slot] // this may overflow, and the reader's sum then does too
	if change == 0 {
		return
	}
	w.deltas = binary.AppendVarint(w.deltas, int64(change))
	w.deltas = binary.AppendVarint(w.deltas, int64(slot-w.lastChanged))
	w.slots[slot] = int32(value)
	w.lastChanged = slot
}

// Set sets a field of one number.
func (w *Writer) Set(field Field, value int) { w.SetAt(field, 0, value) }

// SetBool sets a field to 1 for true, or to 0 for false.
func (w *Writer) SetBool(field Field, value bool) {
	if value {
		w.Set(field, 1)
	} else {
		w.Set(field, 0)
	}
}

// SetFloat sets a field from Float.
func (w *Writer) SetFloat(field FloatField, value float64) {
	bits := math.Float64bits(value)
	w.Set(field.high, int(int32(bits>>32)))
	w.Set(field.low, int(int32(bits)))
}

// setRounded sets a field to the nearest whole number from 0 to the most that a slot holds.
func (w *Writer) setRounded(field Field, value float64) {
	w.Set(field, int(math.Round(max(0, min(value, math.MaxInt32)))))
}

// SetText attaches a text of some kind to this frame, unless the text is empty.
func (w *Writer) SetText(kind, text string) {
	if text == "" {
		return
	}
	if w.texts[kind] == nil {
		w.texts[kind] = map[int]string{}
	}
	w.texts[kind][w.frame] = text
	w.otherBytes += len(text)
}

// EndFrame ends this frame and begins the next.
func (w *Writer) EndFrame() {
	w.deltas = append(w.deltas, 0)
	w.lastChanged = 0
	w.frame++
}

// size returns the number of bytes in all the frames so far.
func (w *Writer) size() int { return w.otherBytes + len(w.deltas) }

// takeBatch returns the frames that have ended since the last call.
func (w *Writer) takeBatch() *Batch {
	batch := &Batch{Deltas: w.deltas, Texts: w.texts}
	w.otherBytes += len(w.deltas)
	w.deltas = []byte{}
	w.texts = map[string]map[int]string{}
	return batch
}

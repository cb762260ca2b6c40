package belkan

import (
	"encoding/hex"
	"math"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// PackView implements episode.Packer. It appends 43 numbers of 16 bits, little-endian and in
// hexadecimal: the 34 letters of the view, then life, collision and reset, and then the GPS and the
// oldest gift. The Python module palestra.arrays packs a view in the same way.
func (Kind) PackView(out []byte, observation *agentv1.Observation) []byte {
	view := observation.GetBelkan()
	packed := make([]byte, 0, 2*43)
	add := func(number int) {
		number = min(max(number, 0), math.MaxUint16)
		packed = append(packed, byte(number), byte(number>>8))
	}
	addFlag := func(isSet bool) {
		if isSet {
			add(1)
		} else {
			add(0)
		}
	}
	for _, letters := range [...]string{view.GetTerrain(), view.GetSurface(), view.GetHand(), view.GetBackpack()} {
		for _, letter := range letters {
			add(int(letter))
		}
	}
	add(int(view.GetLife()))
	addFlag(view.GetCollision())
	addFlag(view.GetReset_())

	var gift *agentv1.BelkanCell
	if gifts := view.GetGifts(); len(gifts) > 0 {
		gift = gifts[0]
	}
	for _, cell := range [...]*agentv1.BelkanCell{view.GetGps(), gift} {
		addFlag(cell != nil)
		add(int(cell.GetRow()))
		add(int(cell.GetColumn()))
	}
	return hex.AppendEncode(out, packed)
}

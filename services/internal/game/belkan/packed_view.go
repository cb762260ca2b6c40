package belkan

import (
	"encoding/binary"
	"encoding/hex"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// A packed view's numbers are cut off at these, so that a learner can scale them from 0 to 1.
const (
	packedLifeLimit       = 2000
	packedCoordinateLimit = 100
)

// PackView implements episode.Packer. It appends 43 numbers of 16 bits, little-endian and in
// hexadecimal: the 34 letters of the view, then life, collision and reset, and then the GPS and the
// oldest gift. The Python module palestra.arrays packs a view in the same way.
func (Kind) PackView(out []byte, observation *agentv1.Observation) []byte {
	view := observation.GetBelkan()
	packed := make([]byte, 0, 2*43)
	add := func(number int) { packed = binary.LittleEndian.AppendUint16(packed, uint16(max(number, 0))) }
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
	add(min(int(view.GetLife()), packedLifeLimit))
	addFlag(view.GetCollision())
	addFlag(view.GetReset_())

	var gift *agentv1.BelkanCell
	if gifts := view.GetGifts(); len(gifts) > 0 {
		gift = gifts[0]
	}
	for _, cell := range [...]*agentv1.BelkanCell{view.GetGps(), gift} {
		addFlag(cell != nil)
		add(min(int(cell.GetRow()), packedCoordinateLimit))
		add(min(int(cell.GetColumn()), packedCoordinateLimit))
	}
	return hex.AppendEncode(out, packed)
}

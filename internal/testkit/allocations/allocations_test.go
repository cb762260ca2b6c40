package allocations

import "testing"

func TestOnlyWhatEveryTryAllocatesCounts(t *testing.T) {
	for _, own := range []int{0, 1, 5} {
		kept, strays := make([]*[64]byte, 8), 3
		got := Count(func() func() {
			n := own + strays
			strays = max(strays-1, 0)
			return func() {
				for i := range n {
					kept[i] = new([64]byte)
				}
			}
		})
		if got != uint64(own) {
			t.Errorf("counted %d allocations of %d", got, own)
		}
	}
}

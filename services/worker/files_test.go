package worker

import "testing"

func TestFileCacheEvictsTheLeastRecentlyUsedBySize(t *testing.T) {
	cache := newFileCache(10)
	cache.put("a", make([]byte, 4))
	cache.put("b", make([]byte, 4))
	cache.put("b", make([]byte, 4)) // counts once
	cache.get("a")
	cache.put("c", make([]byte, 6))
	for sum, want := range map[string]int{"a": 4, "b": 0, "c": 6} {
		if got := len(cache.get(sum)); got != want {
			t.Errorf("%s has %d bytes in the cache, want %d", sum, got, want)
		}
	}
	cache.put("too large", make([]byte, 11))
	if cache.get("too large") != nil {
		t.Error("the cache went past its size")
	}
}

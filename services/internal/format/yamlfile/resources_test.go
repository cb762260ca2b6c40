package yamlfile_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
)

func TestLimits(t *testing.T) {
	var limits yamlfile.Limits
	if limits.Proto() != nil {
		t.Error("a file without limits has some")
	}
	text := "memory: 1.5 GB\nprocesses: 9\ndisk: 20\noutput: 3MiB\ncores: 2\ncpu_time: 1m\nbuild_time: 30s\n"
	if _, err := yamlfile.Decode("a.yaml", []byte(text), &limits); err != nil {
		t.Fatal(err)
	}
	want := &matchv1.Limits{
		MemoryMib:    1536,
		Processes:    9,
		DiskMib:      20,
		OutputMib:    3,
		Cores:        2,
		CpuSeconds:   60,
		BuildSeconds: 30,
	}
	if got := limits.Proto(); !proto.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, bad := range []string{"0", "-1", "10KB", "5b", "nan", "lots", "1e30"} {
		_, err := yamlfile.Decode("a.yaml", []byte("memory: "+bad), &limits)
		if err == nil || !strings.Contains(err.Error(), "256MiB") {
			t.Errorf("memory: %s gave %v", bad, err)
		}
	}
}

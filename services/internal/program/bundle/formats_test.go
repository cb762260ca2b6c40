package bundle_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// sample returns an archive from testdata. Each was made by 7-Zip or bzip2, most from a
// folder with the files of the pinned bundle. bomb.7z holds 100 MiB of zeros.
func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// txzOf is tgzOf with xz in place of gzip.
func txzOf(files ...string) string {
	var out bytes.Buffer
	plain, _ := gzip.NewReader(strings.NewReader(tgzOf(files...)))
	writer, _ := xz.NewWriter(&out)
	_, _ = io.Copy(writer, plain)
	writer.Close()
	return out.String()
}

// rarOf is zipOf for RAR 5, with no compression. No free program writes that format.
func rarOf(files ...string) string {
	const mainBlock, fileBlock, endBlock, hasData, hasCRC, unix = 1, 2, 5, 2, 4, 1
	out := []byte("Rar!\x1a\x07\x01\x00")
	addBlock := func(header []byte) {
		sized := append(binary.AppendUvarint(nil, uint64(len(header))), header...)
		out = append(binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(sized)), sized...)
	}
	addBlock([]byte{mainBlock, 0, 0})
	for i := 0; i < len(files); i += 2 {
		name, link := strings.CutSuffix(files[i], "@")
		data, mode := []byte(files[i+1]), uint64(0o100644)
		if link {
			mode = 0o120777
		}
		header := []byte{fileBlock, hasData}
		for _, field := range []uint64{uint64(len(data)), hasCRC, uint64(len(data)), mode} {
			header = binary.AppendUvarint(header, field)
		}
		header = binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(data))
		addBlock(append(append(header, 0, unix, byte(len(name))), name...))
		out = append(out, data...)
	}
	addBlock([]byte{endBlock, 0, 0})
	return string(out)
}

func TestEveryFormatGivesTheSameBundle(t *testing.T) {
	files := []string{"p1/agent.py", "import año\n", "p1/lib/año.py", "x = 1\n", "p1/report.pdf", "x"}
	for name, archive := range map[string]string{
		"p1.7z": sample(t, "agent.7z"), "p1.tar.bz2": sample(t, "agent.tar.bz2"), "p1.rar": rarOf(files...),
		"p1.tar.xz": txzOf(files...), "p1.tar (1).xz": txzOf(files...), "misnamed.zip": rarOf(files...),
	} {
		for _, sent := range []string{archive, zipOf(name, archive)} {
			if b, err := bundle.Open([]byte(sent)); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if b.Sum() != pinned {
				t.Errorf("%s: got %q", name, b.Names())
			}
		}
	}
}

// greedyXZ returns a whole tar.xz whose header asks for a dictionary of 4 GiB.
func greedyXZ() string {
	const blockAt, dictionaryAt, sumAt, largest = 12, 16, 20, 40
	archive := []byte(txzOf("agent.py", ""))
	archive[dictionaryAt] = largest
	binary.LittleEndian.PutUint32(archive[sumAt:], crc32.ChecksumIEEE(archive[blockAt:sumAt]))
	return string(archive)
}

func TestEveryFormatHasTheSameLimits(t *testing.T) {
	cases := []struct{ archive, want string }{
		{rarOf("../agent.py", ""), "lies outside"},
		{txzOf("/agent.py", ""), "lies outside"},
		{rarOf("agent.py@", "elsewhere"), "is a link"},
		{strings.Replace(rarOf("agent.py", "text"), "text", "next", 1), "checksum"},
		{strings.Replace(sample(t, "stored.7z"), "x = 1", "x = 2", 1), "checksum"},
		{sample(t, "password.7z"), "has a password"},
		{sample(t, "hidden-names.7z"), "has a password"},
		{sample(t, "bomb.7z"), "limit of 64 MiB"},
		{sample(t, "agent.7z")[:100], "pack it again"},
		{sample(t, "agent.tar.bz2")[:100], "pack it again"},
		{strings.TrimSuffix(txzOf("agent.py", ""), "YZ"), "pack it again"},
	}
	if runtime.GOOS == "linux" {
		cases = append(cases, struct{ archive, want string }{greedyXZ(), "within 512 MiB of memory"})
	}
	for i, c := range cases {
		_, err := bundle.Open([]byte(c.archive))
		if !errors.Is(err, bundle.ErrRefused) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %s", i, err, c.want)
		}
	}
}

// The first release kept a tar.xz as a plain file, and servers hold such bundles by their sums.
func TestAStoredBundleOfAnUnopenedArchiveKeepsItsSum(t *testing.T) {
	beside, err := bundle.Open([]byte(zipOf("a.py", "", "p1.tar.xz", txzOf("agent.py", ""))))
	if err != nil {
		t.Fatal(err)
	}
	stored := bytes.ReplaceAll(beside.Bytes(), []byte("a.py"), []byte("a.md"))
	if b, err := bundle.Open(stored); err != nil || !bytes.Equal(b.Bytes(), stored) {
		t.Errorf("it did not open as itself (%v)", err)
	}
}

package download

import (
	"strings"
	"testing"
)

func FuzzParseName(f *testing.F) {
	f.Add("Ana_71_assignsubmission_file_agent.py")
	f.Add("ana_LATE_1_2_agent.zip")
	f.Fuzz(func(t *testing.T, name string) {
		l, kind := parseName(name)
		if !strings.Contains(name, l.owner) || !strings.HasSuffix(name, l.file) ||
			strings.Trim(l.number, "0123456789") != "" ||
			kind == "" && l != (label{}) {
			t.Errorf("%q gives %+v from %q", name, l, kind)
		}
	})
}

package format_test

import (
	"io"
	"strings"
	"testing"

	"fio-editor/internal/base/format"
)

func exporter(name string, extensions ...string) format.Format {
	return format.Format{
		FileType: format.FileType{Name: name, Title: "A title", Extensions: extensions},
		Write:    func(io.Writer, format.Job) ([]string, error) { return nil, nil },
	}
}

func TestAFormatThatIsIncompleteOrTakenIsRefused(t *testing.T) {
	noWriter, noReader := exporter("b", ".b"), exporter("b", ".b")
	noWriter.Write = nil
	noReader.Kind = format.Level
	for want, f := range map[string]format.Format{
		"its name is taken":           exporter("a", ".b"),
		`extension .a belongs to "a"`: exporter("b", ".b", ".a"),
		"needs a name":                exporter("", ".b"),
		"no extension":                exporter("b"),
		`".B" is not a dot`:           exporter("b", ".B"),
		"shared by many formats":      exporter("b", ".json"),
		"no writer":                   noWriter,
		"have a reader":               noReader,
	} {
		var r format.Registry
		r.MustRegister(exporter("a", ".a"))
		if err := r.Register(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("wanted %q, got %v", want, err)
		}
		if n := len(r.Writable(format.Export, format.Level)); n != 1 {
			t.Errorf("%s: the registry has %d formats", want, n)
		}
	}
}

func TestAnExportIsFoundInAnyLetterCaseAndIsNoWayToSave(t *testing.T) {
	var r format.Registry
	r.MustRegister(exporter("a", ".a"), exporter("b", ".b"))
	if f := r.ForWriting("level.B"); f == nil || f.Name != "b" {
		t.Errorf("level.B has the format %v", f)
	}
	if r.ForSaving("level.b") != nil || r.ForWriting("level.c") != nil || len(r.Readable()) > 0 {
		t.Error("an export can be saved or opened, or an unknown extension written")
	}
}
